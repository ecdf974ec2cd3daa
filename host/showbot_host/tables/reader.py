"""Reading the chosen columns of a table, and noting every row that cannot be used."""

import re
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress

import numpy as np
import polars as pl

from showbot_host.errors import UserError
from showbot_host.tables.numbers import to_numbers
from showbot_host.tables.shape import BLANKS, MAX_COLUMNS, Shape
from showbot_host.tables.spelling import SPREADSHEET_ERROR, printable
from showbot_host.tables.table import Column, Flaw, Rows, Table
from showbot_host.tables.text import plain_rows

MAX_CELLS = 200_000_000  # Each takes about 30 bytes of memory.
MAX_MAGNITUDE = 1e100  # Squares and their sums stay finite.
_NO_VALUES = "no values"
_SUMMARY = r"(?i)^((grand |sub)?totals?|sum|mean|average|avg|median|min(imum)?|max(imum)?|std?\.? ?dev):?$"
_LEAST_ROWS_ABOVE_A_BARE_TOTAL = 5


def read_columns(
    blocks: Iterable[bytes],
    shape: Shape,
    places: Collection[int],
    decimal_mark: str | None,
    where: Sequence[tuple[int, str]],
) -> Table:
    """`where` keeps only the rows that have the given text in the given columns."""
    flaw_tests = _flaw_tests(shape, places, where)
    needed = {0, *places, *(place for place, _ in where)}
    frames = []
    line = shape.first_line
    for block in blocks:
        frames.append(_cells(block, shape, needed, line).select(*map(str, places), *flaw_tests))
        line += frames[-1].height
        if (line - shape.first_line) * len(places) > MAX_CELLS:
            raise UserError(f"The chosen columns hold over {MAX_CELLS:,} cells. Fit a part of the file.")
    frame = pl.concat(frames, rechunk=False)
    frame = frame.head(frame.height - (frame[_NO_VALUES].reverse().arg_min() or 0))  # Empty last lines are no rows.
    flaws = [Flaw(reason, _rows(frame[reason])) for reason in frame.columns[len(places) :]]
    unusable = np.concatenate([flaw.rows for flaw in flaws])
    columns = {}
    for place in places:
        cells = frame.drop_in_place(str(place))
        cells = cells.scatter(unusable, None) if len(unusable) else cells
        columns[place] = _read_column(cells, shape.name(place), shape, decimal_mark)
    if _ends_with_total(columns.values()):
        flaws.append(Flaw("the total of the rows above", np.array([len(cells) - 1])))
    return Table(columns, shape.first_line, flaws)


def _cells(block: bytes, shape: Shape, places: set[int], first_line: int) -> pl.DataFrame:
    """The stripped text of some columns, named by place; how many cells each row has; and whether it has extra ones."""
    block, separator, counts = plain_rows(block, shape.separator, first_line)
    width = len(shape.names)
    extra = range(width, min(int(counts.max()), width + MAX_COLUMNS))
    header = separator.join(map(str, range(width + len(extra))))
    frame = pl.read_csv(
        f"{header}\n".encode() + block,
        separator=separator,
        columns=sorted([*places, *extra]),
        infer_schema=False,
        quote_char=None,
        truncate_ragged_lines=True,
    ).select(pl.all().str.strip_chars().replace("", None))
    overlong = pl.any_horizontal(False, *(pl.col(str(place)).is_not_null() for place in extra))
    return frame.with_columns(count=pl.Series(counts), overlong=overlong)


def _flaw_tests(shape: Shape, places: Collection[int], where: Sequence[tuple[int, str]]) -> list[pl.Expr]:
    """What can spoil a whole row, each named for its reason."""
    label, usual_label = pl.col("0"), shape.example[0]
    # Notes at the end of a row may be absent. Between blanks, though, any absent cell moves those after it.
    least_cells = len(shape.names) if shape.separator == BLANKS else shape.numeric[-1] + 1
    tests = {_NO_VALUES: pl.all_horizontal(pl.col(str(place)).is_null() for place in {0, *places})}
    if not usual_label.startswith("#"):
        tests["a comment"] = label.str.starts_with("#") & ~label.str.contains(SPREADSHEET_ERROR)
    tests |= {"too few cells": pl.col("count") < least_cells, "too many cells": pl.col("overlong")}
    if not re.match(_SUMMARY, usual_label):
        tests["a total or other summary"] = label.str.contains(_SUMMARY)
    for place, text in where:
        same = pl.col(str(place)).str.to_lowercase() == text.lower()
        with suppress(ValueError):
            same |= pl.col(str(place)).cast(pl.Float64, strict=False) == float(text)
        tests[f"{shape.name(place)} other than '{printable(text)}'"] = ~same.fill_null(False)
    return [test.alias(reason) for reason, test in tests.items()]


def _rows(chosen: pl.Series) -> Rows:
    return chosen.arg_true().to_numpy().astype(np.intp)


def _read_column(cells: pl.Series, name: str, shape: Shape, decimal_mark: str | None) -> Column:
    values = to_numbers(cells, name, shape, decimal_mark).to_numpy()
    bad = np.flatnonzero(~(np.abs(values) <= MAX_MAGNITUDE))
    empty = cells.gather(bad).is_null().to_numpy()
    flaws = [Flaw(f"no value for {name}", bad[empty])]
    too_large = np.isfinite(values[bad])
    for rows, fault in ((bad[~empty & ~too_large], "no number"), (bad[too_large], f"over {MAX_MAGNITUDE:g}")):
        if len(rows):
            flaws.append(Flaw(f"{fault} for {name}, such as '{printable(cells[int(rows[0])])}'", rows))
    return Column(name, values, flaws)


def _ends_with_total(columns: Collection[Column]) -> bool:
    """A spreadsheet's row of sums, with no label or with one in another language."""
    for column in columns:
        above, last = column.values[:-1], column.values[-1]
        if len(above) < _LEAST_ROWS_ABOVE_A_BARE_TOTAL or not abs(last) > np.fmax.reduce(np.abs(above)):
            return False
        if not np.isclose(last, np.nansum(above), rtol=1e-9, atol=0):
            return False
    return True
