"""Reading the chosen columns of a table, and noting every row that cannot be used."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from showbot_host.tables.numbers import to_numbers
from showbot_host.tables.shape import BLANKS, Shape, find_shape
from showbot_host.tables.spelling import SPREADSHEET_ERROR, printable
from showbot_host.tables.table import Column, Flaw, Rows, Table
from showbot_host.tables.text import MAX_FILE_BYTES, open_text, plain_rows, read_sample

MAX_MAGNITUDE = 1e100  # Squares and their sums stay finite.
# polars reads a missing cell as an empty one. This extra cell shows where each row ends.
_END = "\x1e"
_SUMMARY = r"(?i)^((grand |sub)?totals?|sum|mean|average|avg|median|min(imum)?|max(imum)?|std?\.? ?dev):?$"
_LEAST_ROWS_ABOVE_A_BARE_TOTAL = 5


@dataclass(frozen=True)
class Source:
    shape: Shape
    rows: bytes  # A header of column numbers, then one line a row.
    separator: str


def open_table(path: Path, skip: int = 0) -> Source:
    with open_text(path) as file:
        sample = read_sample(file, skip)
        shape = find_shape([line.rstrip("\n") for line in sample], skip)
        text = "".join(sample[shape.first_line - 1 - skip :]) + file.read(MAX_FILE_BYTES)
    text, separator = plain_rows(text.rstrip(f"\n\x1a {shape.separator}") + "\n", shape.separator, shape.first_line)
    header = separator.join(map(str, range(len(shape.names) + 2)))
    rows = text.encode().replace(b"\n", f"{separator}{_END}\n".encode())
    return Source(shape, f"{header}\n".encode() + rows, separator)


def read_columns(
    source: Source, places: Collection[int], decimal_mark: str | None = None, where: Sequence[tuple[int, str]] = ()
) -> Table:
    """`where` keeps only the rows that have the given text in the given columns."""
    shape = source.shape
    width = len(shape.names)
    raw = [pl.col(str(place)) for place in range(width + 2)]
    cells = [column.str.strip_chars(f" \t\xa0{_END}").replace("", None) for column in raw]
    # Notes at the end of a row may be absent. Between blanks, though, any absent cell moves those after it.
    least_cells = width if shape.separator == BLANKS else shape.numeric[-1] + 1
    spoilt = {
        "no values": pl.all_horizontal(cell.is_null() for cell in cells),
        "a comment": cells[0].str.starts_with("#").and_(not shape.example[0].startswith("#"))
        & ~cells[0].str.contains(SPREADSHEET_ERROR),
        "too few cells": pl.any_horizontal(column == _END for column in raw[:least_cells]),
        "too many cells": pl.any_horizontal(cell.is_not_null() for cell in cells[width:]),
        "a total or other summary": cells[0].str.contains(_SUMMARY).and_(not re.match(_SUMMARY, shape.example[0])),
    }
    for place, text in where:
        same = cells[place].str.to_lowercase() == text.lower()
        with suppress(ValueError):
            same |= cells[place].cast(pl.Float64, strict=False) == float(text)
        spoilt[f"{shape.name(place)} other than {printable(text)}"] = ~same.fill_null(False)
    frame = (
        pl.scan_csv(
            source.rows, separator=source.separator, infer_schema=False, quote_char=None, truncate_ragged_lines=True
        )
        .select(*(cells[place] for place in places), *(test.alias(reason) for reason, test in spoilt.items()))
        .collect(engine="streaming")
    )
    flaws = [Flaw(reason, _rows(frame[reason])) for reason in spoilt]
    unusable = np.concatenate([flaw.rows for flaw in flaws])
    columns = {}
    for place in places:
        column = frame[str(place)].alias(shape.name(place))
        columns[place] = _read_column(column.scatter(unusable, None) if len(unusable) else column, shape, decimal_mark)
    if _ends_with_total(columns.values()):
        flaws.append(Flaw("the total of the rows above", np.array([frame.height - 1])))
    return Table(columns, shape.first_line, flaws)


def _rows(chosen: pl.Series) -> Rows:
    return chosen.arg_true().to_numpy().astype(np.intp)


def _read_column(cells: pl.Series, shape: Shape, decimal_mark: str | None) -> Column:
    values = to_numbers(cells, shape, decimal_mark).to_numpy()
    bad = np.flatnonzero(~(np.abs(values) <= MAX_MAGNITUDE))
    empty = cells.gather(bad).is_null().to_numpy()
    flaws = [Flaw(f"no value for {cells.name}", bad[empty])]
    too_large = np.isfinite(values[bad])
    for rows, fault in ((bad[~empty & ~too_large], "no number"), (bad[too_large], f"over {MAX_MAGNITUDE:g}")):
        if len(rows):
            flaws.append(Flaw(f"{fault} for {cells.name}, such as '{printable(cells[int(rows[0])])}'", rows))
    return Column(cells.name, values, flaws)


def _ends_with_total(columns: Collection[Column]) -> bool:
    """A spreadsheet's row of sums, with no label or with one in another language."""
    return all(
        len(values := column.values) > _LEAST_ROWS_ABOVE_A_BARE_TOTAL
        and np.isclose(values[-1], np.nansum(values[:-1]), rtol=1e-9, atol=0)
        and abs(values[-1]) > np.nanmax(np.abs(values[:-1]), initial=0)
        for column in columns
    )
