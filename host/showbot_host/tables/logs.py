"""What logs put beside a number in a cell of its own: a label before it, a unit after it, a date before a time."""

import re

from showbot_host.tables.header import Kinds, Row
from showbot_host.tables.spelling import CLOCK, DATE, LABEL, Kind, is_unit

Groups = dict[int, range]  # For some columns, the places whose cells are read together as that column.


def groups_of(rows: list[Row], kinds: Kinds, names: Row, may_have_words: bool) -> Groups:
    """`rows` are typical. A number is read with its label and unit so that a change in either shows."""
    columns = list(zip(*rows, strict=True))
    is_spare = {place for place in range(len(columns)) if place not in kinds and may_have_words and not names[place]}
    example, groups = rows[0], {}
    for place, kind in kinds.items():
        start, end = place, place + 1
        if kind == Kind.TIME:
            start -= place > 0 and bool(re.fullmatch(f"(?i)(?:{DATE}) {CLOCK}", " ".join(example[place - 1 : end])))
        else:
            for before in (place - 2, place - 1):
                if is_spare.issuperset(range(before, place)) and re.fullmatch(LABEL, "".join(example[before:place])):
                    start = before
            end += end in is_spare and all(map(is_unit, columns[end]))
        if end - start > 1:
            groups[place] = range(start, end)
    return groups


def labels(example: Row, kinds: Kinds, groups: Groups) -> Row:
    """A log names each number as it goes, as in `level: 10`."""
    texts = ("".join(example[part] for part in groups.get(place, [place])) for place in range(len(example)))
    matches = (re.match(LABEL, text) if kinds.get(place) != Kind.TIME else None for place, text in enumerate(texts))
    return [match[0][:-1].strip() if match and place in kinds else "" for place, match in enumerate(matches)]
