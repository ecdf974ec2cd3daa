"""The lines under a table's header, as cells. Polars reads plain numbers itself, and text is cut out only on demand."""

from collections.abc import Collection, Iterator

import numpy as np
import polars as pl

from showbot_host.tables.cells import BLANKS, split, split_numbers, tidied
from showbot_host.tables.flaws import malformed, suspects
from showbot_host.tables.shape import Shape
from showbot_host.tables.spelling import STAMP_DRESS, Kind
from showbot_host.tables.table import Flaw, Rows, rows_where
from showbot_host.tables.times import ISO, iso_microseconds

_BLOCK_LINES = 100_000  # Keeps the copies small.


class Body:
    """`plain` has the columns of numbers or ISO times among `places`, with NaN for each cell that is spelt otherwise.

    `suspects` are the only rows that may be something other than measurements.
    """

    def __init__(self, lines: pl.Series, shape: Shape, places: Collection[int], decimal_mark: str | None) -> None:
        self._lines, self._shape = lines, shape
        bare = {place: place - shape.first_cell for place in {*places} - {shape.stamp, *shape.groups}}
        numbers = [at for place, at in bare.items() if shape.kinds.get(place) == Kind.NUMBER]
        times = [at for place, at in bare.items() if place in shape.kinds and ISO.fullmatch(shape.example[place])]
        self.plain = {at + shape.first_cell: np.empty(len(lines)) for at in numbers + times}
        found = []
        for start, tidy in self._blocks(lines):
            cells = split_numbers(tidy, shape.separator, numbers, [*times, shape.width - 1], decimal_mark)
            for at, values in zip(numbers + times, self.plain.values(), strict=True):
                column = iso_microseconds(cells[str(at)]) if at in times else cells[str(at)]
                values[start : start + len(tidy)] = column.to_numpy()
            is_full = cells.select(pl.all_horizontal(pl.all().is_not_null())).to_series()
            found.append(start + suspects(tidy, is_full & bool(numbers), shape))
        self.suspects = np.concatenate(found)
        faults = pl.concat(malformed(tidy, shape) for _, tidy in self._blocks(lines.gather(self.suspects)))
        self.flaws = [Flaw(fault.name, self.suspects[rows_where(fault)]) for fault in faults]

    def text(self, place: int, rows: Rows | None = None) -> pl.Series:
        """The stripped cells of these rows, or of all. An empty or absent cell is null."""
        shape, lines = self._shape, self._lines if rows is None else self._lines.gather(rows)
        if place == shape.stamp:
            return lines.str.extract(shape.stamp_pattern, 0).str.strip_chars(STAMP_DRESS)
        if place < shape.first_cell:
            return lines.clear(len(lines))
        parts = [part - shape.first_cell for part in shape.groups.get(place, [place])]
        cells = pl.concat(split(tidy, shape.separator, parts) for _, tidy in self._blocks(lines))
        return cells.select(pl.concat_str(pl.all(), separator=BLANKS) if len(parts) > 1 else pl.all()).to_series()

    def _blocks(self, lines: pl.Series) -> Iterator[tuple[int, pl.Series]]:
        """Where each starts, and its lines, tidied and with no stamps."""
        shape = self._shape
        for start in range(0, len(lines) or 1, _BLOCK_LINES):
            block = lines.slice(start, _BLOCK_LINES)
            bare = block if shape.stamp is None else block.str.replace(shape.stamp_pattern, "")
            yield start, tidied(bare, shape.separator)
