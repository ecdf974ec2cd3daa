"""Reading the chosen columns of a table, and noting every row that cannot be used."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np
import polars as pl
from numpy.typing import NDArray

from showbot_host.errors import UserError
from showbot_host.tables.body import Body
from showbot_host.tables.conditions import COMPARISONS, Condition
from showbot_host.tables.flaws import bare_total, summaries
from showbot_host.tables.numbers import NumberReader
from showbot_host.tables.shape import Shape
from showbot_host.tables.spelling import QUANTITY, Kind, brief, kind_of, time_unit_of
from showbot_host.tables.table import Column, Flaw, Table
from showbot_host.tables.times import read_times, since_first
from showbot_host.tables.words import read_words

MAX_CELLS = 200_000_000  # Each takes up to about 30 bytes of memory.
MAX_MAGNITUDE = 1e100  # Squares and their sums stay finite.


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
    lines = lines.head(len(lines) - (lines.str.contains(r'[^\s,;|"]').reverse().arg_max() or 0))
    if len(lines) * len(places) > MAX_CELLS:
        raise UserError(f"The chosen columns hold over {MAX_CELLS:,} cells. Fit a part of the file.")
    shown_mark = min(shape.decimal_marks) if len(shape.decimal_marks) == 1 else None
    body = Body(lines, shape, {*places, *(place for place, _ in where)}, spelling.decimal_mark or shown_mark)
    reader = _Reader(body, shape, spelling, np.ones(len(lines), dtype=bool), [])
    reader.leave_out(*body.flaws, Flaw("a total or other summary", summaries(lines, body.suspects, shape, where)))
    # Words come first, as they may pick the rows of one unit.
    for place, condition in sorted(where, key=lambda pair: pair[0] in shape.kinds):
        reader.leave_out(Flaw(condition.reason(shape.name(place)), np.flatnonzero(~reader.meets(place, condition))))
    columns = {place: reader.column(place) for place in places}
    reader.leave_out(Flaw("the total of the rows above", bare_total(columns.values())))
    return Table(columns, shape.first_line, reader.flaws)


@dataclass(frozen=True)
class _Reader:
    """A row that is left out has no say in how the other rows' cells are read."""

    body: Body
    shape: Shape
    spelling: Spelling
    usable: NDArray[np.bool_]
    flaws: list[Flaw]

    def leave_out(self, *flaws: Flaw) -> None:
        for flaw in flaws:
            self.flaws.append(flaw)
            self.usable[flaw.rows] = False

    def meets(self, place: int, condition: Condition) -> NDArray[np.bool_]:
        compare, limit = COMPARISONS[condition.sign], condition.number
        if self.shape.kinds.get(place) == Kind.TIME == kind_of(condition.value):
            values = self._from_text(self._text(place).append(pl.Series([condition.value])), place).values
            values, limit = values[:-1], values[-1]
        elif limit is not None and (place in self.shape.kinds or condition.is_ordering):
            values = self._numbers(place).values
        elif not condition.is_ordering:
            words = self._text(place).fill_null("").str.to_lowercase()
            return np.asarray(compare(words, condition.value.lower()))
        if limit is None:
            raise UserError(
                f"--where cannot compare with '{brief(condition.value)}'. Give a plain number, such as 1500.5."
            )
        return np.asarray(compare(values, limit) & ~np.isnan(values - limit))

    def column(self, place: int) -> Column:
        column = self._numbers(place)
        if place not in self.shape.kinds and np.isnan(column.values).all():
            column = read_words(self._text(place), column.name, self.shape.first_line)
        name, values = column.name, column.values
        bad = np.flatnonzero(self.usable & ~((values >= -MAX_MAGNITUDE) & (values <= MAX_MAGNITUDE)))
        spoilt = self.body.text(place, bad)
        flaws = [Flaw(f"no value for {name}", bad[spoilt.is_null().to_numpy()])]
        faults = {
            f"over {MAX_MAGNITUDE:g}": np.isfinite(values[bad]),
            "another unit or form": spoilt.str.contains(QUANTITY).fill_null(False).to_numpy(),
            "no number": spoilt.is_not_null().to_numpy(),
        }
        for fault, has_it in faults.items():  # A row counts under its first flaw, so each example must be new.
            if len(found := np.flatnonzero(has_it & ~np.isin(bad, np.concatenate([flaw.rows for flaw in flaws])))):
                flaws.append(Flaw(f"{fault} for {name}, such as '{brief(spoilt[int(found[0])])}'", bad[found]))
        unit = column.unit or time_unit_of(self.shape.example[place]) or time_unit_of(name)
        return replace(column, flaws=flaws, unit=unit)

    def _numbers(self, place: int) -> Column:
        if (values := self.body.plain.get(place)) is not None:
            values[~self.usable] = np.nan
            others = self.body.text(place, np.flatnonzero(np.isnan(values) & self.usable))
            if not others.str.contains(r"(?i)\p{N}|true|false").any():  # Gaps and words need no second look.
                if self.shape.kinds[place] != Kind.TIME:
                    return Column(self.shape.name(place), values)
                first = self.body.text(place, np.isfinite(values).argmax(0, keepdims=True))[0]
                return since_first(values, 1e6, first or "", self.shape.name(place))
        return self._from_text(self._text(place), place)

    def _text(self, place: int) -> pl.Series:
        cells = self.body.text(place)
        return cells if self.usable.all() else cells.scatter(np.flatnonzero(~self.usable), None)

    def _from_text(self, cells: pl.Series, place: int) -> Column:
        name = self.shape.name(place)
        if self.shape.kinds.get(place) == Kind.TIME:
            return read_times(cells, name, self.shape.first_line, self.spelling.date_order)
        reader = NumberReader(name, self.shape, self.spelling.decimal_mark)
        return Column(name, reader.read(cells).to_numpy(), notes=reader.notes)
