"""Reading the chosen columns of a table, and noting every row that cannot be used."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np
import polars as pl

from showbot_host.errors import UserError
from showbot_host.tables.cells import BLANKS, count_cells, count_to_last_filled, split, tidied
from showbot_host.tables.conditions import COMPARISONS, Condition
from showbot_host.tables.numbers import NumberReader
from showbot_host.tables.shape import Shape
from showbot_host.tables.spelling import QUANTITY, SPREADSHEET_ERROR, Kind, brief, kind_of
from showbot_host.tables.table import Column, Flaw, Rows, Table
from showbot_host.tables.times import read_times

MAX_CELLS = 200_000_000  # Each takes about 30 bytes of memory.
MAX_MAGNITUDE = 1e100  # Squares and their sums stay finite.
_BLOCK_LINES = 50_000  # Keeps the copies small.
_SUMMARY = (
    r"(grand |sub-? ?)?totaa?l[se]?|sum(me|a)?|somme|gesamt|mean|average|avg|mittelwert|moyenne|median|std?\.? ?dev"
)
_EXTREME = "min(imum)?|max(imum)?"  # More than two of these are settings.
_LEAST_TERMS_OF_A_BARE_TOTAL = 3


@dataclass(frozen=True)
class Spelling:
    """What the user has settled."""

    decimal_mark: str | None = None
    date_order: str | None = None


def read_columns(
    lines: pl.Series, shape: Shape, places: Collection[int], spelling: Spelling, where: Sequence[tuple[int, Condition]]
) -> Table:
    """`lines` are the whole file's."""
    lines = lines.slice(shape.first_line - 1)
    lines = lines.head(len(lines) - (lines.reverse().str.contains(r'[^\s,;|"]').arg_max() or 0))
    if len(lines) * len(places) > MAX_CELLS:
        raise UserError(f"The chosen columns hold over {MAX_CELLS:,} cells. Fit a part of the file.")
    needed = {*places, *(place for place, _ in where)}
    starts = range(0, len(lines), _BLOCK_LINES)
    frame = pl.concat([_read_block(lines.slice(start, _BLOCK_LINES), shape, needed) for start in starts], rechunk=False)
    flaws = [Flaw(reason, _rows(frame[reason])) for reason in frame.columns if not reason.isdecimal()]
    flaws.append(Flaw("a total or other summary", _summaries(lines, shape.separator, where)))

    def usable(place: int) -> pl.Series:
        unusable = np.concatenate([flaw.rows for flaw in flaws])
        return frame[str(place)].clone().scatter(unusable, None) if len(unusable) else frame[str(place)]

    # Words come first, as they may pick the rows of one unit.
    for place, condition in sorted(where, key=lambda pair: pair[0] in shape.kinds):
        meets = _meets(usable(place), place, condition, shape, spelling)
        flaws.append(Flaw(condition.reason(shape.name(place)), _rows(~meets.fill_null(False))))
    columns = {place: _read_column(usable(place), place, shape, spelling) for place in places}
    flaws.append(Flaw("the total of the rows above", _bare_total(columns.values())))
    return Table(columns, shape.first_line, flaws)


def _read_block(lines: pl.Series, shape: Shape, places: set[int]) -> pl.DataFrame:
    """The text of some columns, named by place, and what can spoil a whole row, named for its reason."""
    columns = {}
    if shape.stamp is not None:
        if shape.stamp in places:
            columns[str(shape.stamp)] = lines.str.extract(shape.stamp_pattern, 0).str.strip_chars("[]->: \t")
        lines = lines.str.replace(shape.stamp_pattern, "")
    own = [place for place in range(shape.first_cell, len(shape.names)) if place != shape.stamp]
    tidy = tidied(lines, shape.separator)
    groups = {place: shape.groups.get(place, [place]) for place in places if place in own}
    cells = split(tidy, shape.separator, {0, *(place - own[0] for group in groups.values() for place in group)})
    for place in places - {shape.stamp}:
        parts = [cells[str(part - own[0])] for part in groups.get(place, ())]
        columns[str(place)] = reduce(lambda a, b: a + BLANKS + b, parts) if parts else lines.clear(len(lines))
    # Notes at the end of a row may be absent. Between blanks, though, any absent cell moves those after it.
    least_cells = len(own) if shape.separator == BLANKS else max(set(shape.kinds) - {shape.stamp}) + 1
    counts = count_cells(tidy, shape.separator)
    filled = count_to_last_filled(tidy, shape.separator) if (counts > len(own)).any() else counts
    is_comment = cells["0"].str.starts_with("#") & (not shape.example[own[0]].startswith("#"))
    flaws = {
        "no values": ~tidy.str.contains(f'[^\\s"{shape.separator}]'),
        "a comment": is_comment & ~cells["0"].str.contains(SPREADSHEET_ERROR) if is_comment.any() else is_comment,
        "too few cells": counts < least_cells,
        "too many cells": filled > len(own),
    }
    return pl.DataFrame(flaws | columns)


def _summaries(lines: pl.Series, separator: str, where: Sequence[tuple[int, Condition]]) -> Rows:
    """Rows with such a word as a cell, at their start, or after an empty first cell; unless most rows have one."""

    def having(words: str, chosen: pl.Series) -> pl.Series:
        whole_cell = rf'(^|[{separator}])[ "]*({words}):?[ "]*([{separator}]|$)'
        return chosen.str.contains(rf'(?i){whole_cell}|^([ "]*|[{separator}].*[{separator} "])({words})[ :{separator}]')

    rows = _rows(having(f"{_SUMMARY}|{_EXTREME}", lines))
    asked = pl.Series([condition.value for _, condition in where if condition.sign == "="], dtype=pl.String)
    if 2 * len(rows) > len(lines) or having(f"{_SUMMARY}|{_EXTREME}", asked).any():
        return rows[:0]
    is_extreme = ~having(_SUMMARY, lines.gather(rows)).to_numpy()
    return rows[~is_extreme] if is_extreme.sum() > 2 else rows


def _meets(cells: pl.Series, place: int, condition: Condition, shape: Shape, spelling: Spelling) -> pl.Series:
    compare, limit = COMPARISONS[condition.sign], condition.number
    if shape.kinds.get(place) == Kind.TIME == kind_of(condition.value):
        values = _to_numbers(cells.clone().append(pl.Series([condition.value])), place, shape, spelling)[0]
        values, limit = values[:-1], values[-1]
    elif limit is not None and (place in shape.kinds or condition.is_ordering):
        values = _to_numbers(cells, place, shape, spelling)[0]
    elif not condition.is_ordering:
        return pl.Series(compare(cells.fill_null("").str.to_lowercase(), condition.value.lower()))
    if limit is None:
        raise UserError(f"--where cannot compare with '{brief(condition.value)}'. Give a plain number, such as 1500.5.")
    return pl.Series(compare(values.fill_nan(None), limit))


def _to_numbers(cells: pl.Series, place: int, shape: Shape, spelling: Spelling) -> tuple[pl.Series, list[str]]:
    if shape.kinds.get(place) == Kind.TIME:
        values, note = read_times(cells, shape.name(place), shape.first_line, spelling.date_order)
        return values, [note]
    reader = NumberReader(shape.name(place), shape, spelling.decimal_mark)
    return reader.read(cells), reader.notes


def _rows(chosen: pl.Series) -> Rows:
    return chosen.arg_true().to_numpy().astype(np.intp)


def _read_column(cells: pl.Series, place: int, shape: Shape, spelling: Spelling) -> Column:
    numbers, notes = _to_numbers(cells, place, shape, spelling)
    name, values = shape.name(place), numbers.to_numpy()
    bad = np.flatnonzero(~(np.abs(values) <= MAX_MAGNITUDE))
    spoilt = cells.gather(bad)
    flaws = [Flaw(f"no value for {name}", bad[spoilt.is_null().to_numpy()])]
    faults = {
        f"over {MAX_MAGNITUDE:g}": np.isfinite(values[bad]),
        "another unit or form": spoilt.str.contains(QUANTITY).fill_null(False).to_numpy(),
        "no number": spoilt.is_not_null().to_numpy(),
    }
    unexplained = np.ones(len(bad), dtype=bool)
    for fault, has_it in faults.items():
        if len(rows := bad[has_it & unexplained]):
            flaws.append(Flaw(f"{fault} for {name}, such as '{brief(cells[int(rows[0])])}'", rows))
        unexplained &= ~has_it
    return Column(name, values, flaws, notes)


def _bare_total(columns: Collection[Column]) -> Rows:
    """A spreadsheet's last row of sums, with no label or with one in another language."""
    last = np.flatnonzero(np.isfinite(next(iter(columns)).values))[-1:]
    for column in columns:
        for row in last:
            above, total = np.nan_to_num(column.values[:row]), column.values[row]
            is_sum = np.isclose(total, above.sum(), rtol=1e-9, atol=0) and total not in above
            if not is_sum or np.count_nonzero(above) < _LEAST_TERMS_OF_A_BARE_TOTAL:
                return last[:0]
    return last
