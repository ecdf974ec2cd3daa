"""Which line above a table's rows names its columns, and which column a name means."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from showbot_host.tables.spelling import Kind, is_gap, is_unit, kind_of

_LOG_LEVEL = re.compile(r"(?i)\[?(info|warn|warning|debug)\]?:?")
_NAME_WITH_UNIT = re.compile(r'"[^"]*"|\S+(?:\s+[(\[][^)\]]*[)\]]|\s+/\s+\S+)?')
# What a user may leave off a name: nothing, its unit, or all from its first bracket.
_ENDINGS = ("$", r"(\([^()]*\)|\[[^\[\]]*\]|/[^()\[\]]*)$", r"[(\[/].*")

Row = list[str]
Kinds = Mapping[int, Kind]  # Of the columns that hold numbers, by place.


@dataclass(frozen=True)
class Header:
    first: int  # Indexes of lines. The last is that of the units, if they have their own.
    last: int
    names: Row


def places_named(names: Sequence[str], wanted: str) -> list[int]:
    """The columns with that very name, or else with that name in any case, or else without its unit."""
    keys = [[re.sub(ending, "", _letters(name)) for name in names] for ending in _ENDINGS]
    for spellings, sought in ((names, wanted), *((key, _letters(wanted)) for key in keys)):
        if places := [place for place, name in enumerate(spellings) if name and name == sought]:
            return places
    return []


def _letters(name: str) -> str:
    return re.sub(r"[\s_-]+", "", unicodedata.normalize("NFKC", name).casefold())


def find_header(above: Sequence[Row], kinds: Kinds, wanted: Sequence[str]) -> Header | None:
    """The line that has the names which the user wants, or else the lowest that is most like a header."""
    candidates = [index for index, row in enumerate(above) if _could_name(row, kinds)]
    if not candidates:
        return None

    def rank(index: int) -> tuple[int, bool, bool, bool, int]:
        row = above[index]
        has_numbers = any(kind_of(row[place]) == kind for place, kind in kinds.items() if place < len(row))
        found = sum(bool(places_named(row, name)) for name in wanted if not name.isdecimal())
        return found, not has_numbers, len(row) > max(kinds), not is_units(index), index

    def is_units(index: int) -> bool:
        cells = list(filter(None, above[index]))
        return index - 1 in candidates and 2 * sum(map(is_unit, cells)) > len(cells)

    first = max(candidates, key=rank)
    last = next((index for index in candidates if first < index <= first + 2 and is_units(index)), first)
    units = [unit.strip("()[]-") for unit in above[last]] if last > first else []
    pairs = zip(above[first], units + [""] * len(above[first]), strict=False)
    return Header(first, last, [f"{name} ({unit})" if unit else name for name, unit in pairs])


def _could_name(row: Row, kinds: Kinds) -> bool:
    """A status row has words among its numbers too, but it starts as the other rows do, or with its level."""
    cells = [(row[place], kind) for place, kind in kinds.items() if place < len(row) and row[place]]
    if len(row) < min(2, len(kinds)) or not cells or _LOG_LEVEL.fullmatch(row[0]):
        return False
    cell, kind = cells[0]
    return kind_of(cell) not in (kind, Kind.NUMBER) and not is_gap(cell)


def without_comment_mark(row: Row, width: int) -> Row:
    """A comment may be a header only if it has a name for every column."""
    if not row or not row[0].startswith("#") or is_gap(row[0]):
        return row
    return [row[0].lstrip("# ") or "#", *row[1:]] if len(row) >= width else []


def names_between_blanks(line: str, kinds: Kinds, example: Row) -> Row:
    """Names may hold blanks themselves. Only a reading with one name for each column, or each number, is a header."""
    if any(cell.endswith((":", "=")) for cell in example):  # A log that labels its numbers has only prose above it.
        return []
    bare = re.sub(r"^\s*(#|\S+:\s)", "", line).strip()
    readings = line.split(), re.split(r"\s{2,}", bare), _NAME_WITH_UNIT.findall(bare)
    for names in ([name.strip('"') for name in reading] for reading in readings):
        if len(names) == len(example):
            return names
    if not len(bare.split()) == len(kinds) == len(example) - sum(map(is_unit, example)):
        return []
    named = dict(zip(kinds, bare.split(), strict=True))
    return [named.get(place, "") for place in range(len(example))]
