"""A lesson as a hub stores it, opened with the robot's own code."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from showbot.demonstration import empty_queue, follow
from showbot.lesson import (
    close_lesson,
    close_lines,
    empty_limits,
    empty_sums,
    fitted_lines,
    learn,
    speeds_for,
)
from showbot.packing import unpack
from showbot.precision import POINT
from showbot.storage import HEADER_BYTES, seal
from showbot.sums import STRIDE, Sums
from showbot.wide import BIAS, LIMB_BITS
from showbot_host.errors import UserError
from showbot_host.hubs import Hub
from showbot_host.lessons.layout import Layout

_MAX_LIMBS = 12


def wide_value(limbs: Iterable[int]) -> int:
    return sum(limb - BIAS << LIMB_BITS * place for place, limb in enumerate(limbs))


@dataclass(frozen=True)
class FiveSums:
    count: int
    readings: int
    speeds: int
    squares: int  # Of the readings.
    products: int


@dataclass(frozen=True)
class Line:
    """speed = intercept + Σ slope · reading + Σ bend · max(0, knot - reading)"""

    intercept: Fraction
    slopes: tuple[Fraction, ...]  # One for each input.
    bends: tuple[dict[int, Fraction], ...]  # For each input, by knot; empty where the response is straight.


class Lesson:
    """`limits` has the least and the most of each reading and then of each speed; `lines` one Line a motor."""

    def __init__(self, layout: Layout, sealed: bytes) -> None:
        """Raises ValueError unless `sealed` is a whole lesson for `layout`. It may be a hub's whole storage."""
        self.layout, self.sealed = layout, sealed.rstrip(b"\0")
        packed = self.sealed[HEADER_BYTES:]
        if self.sealed != _seal(layout, packed):
            raise ValueError("the lesson is damaged, or is for another robot")
        self._inputs, outputs = layout.robot_inputs(), len(layout.motor_names)
        sums = empty_sums(self._inputs, outputs)
        self._width = 1 + sums.inputs
        numbers = list(unpack(packed))[2 * (len(self._inputs) + outputs) :]
        has_sums = len(numbers) == len(sums.limbs) // STRIDE
        if not has_sums and len(numbers) != self._width * outputs:
            raise ValueError("the lesson has too few or too many numbers")
        if max(map(len, numbers)) > _MAX_LIMBS:
            raise ValueError("the lesson has a number that no robot could reach")
        self._cells = list(map(wide_value, numbers)) if has_sums else None
        self._limits, self._lines = fitted_lines(self._inputs, outputs, packed)
        self.limits = tuple(zip(self._limits[::2], self._limits[1::2], strict=True))
        self.lines = tuple(map(self._line, self._lines))

    @classmethod
    def from_samples(cls, layout: Layout, samples: Iterable[tuple[Sequence[int], Sequence[int]]]) -> "Lesson":
        """Learns every pair of readings and speeds as it stands."""
        inputs, outputs = layout.robot_inputs(), len(layout.motor_names)
        limits, sums = empty_limits(inputs, outputs), empty_sums(inputs, outputs)
        for readings, speeds in samples:
            learn(inputs, limits, sums, list(readings), list(speeds))
        return cls._closed(layout, limits, sums)

    @classmethod
    def from_demonstration(cls, layout: Layout, samples: Iterable[tuple[list[int], list[int], bool]]) -> "Lesson":
        """Learns as the robot does, from readings, speeds and whether the wheels are still, every 100 ms."""
        inputs, outputs = layout.robot_inputs(), len(layout.motor_names)
        limits, sums = empty_limits(inputs, outputs), empty_sums(inputs, outputs)
        follow(samples, empty_queue(len(inputs) + outputs), inputs, limits, sums)
        return cls._closed(layout, limits, sums)

    @classmethod
    def _closed(cls, layout: Layout, limits: list[int], sums: Sums) -> "Lesson":
        if not next(sums.totals()):
            raise UserError("There is nothing to learn from. Record a robot that is pushed for a few seconds or more.")
        return cls.from_totals(layout, limits, sums.totals())

    @classmethod
    def from_totals(cls, layout: Layout, limits: list[int], totals: Iterable[bytes]) -> "Lesson":
        return cls(layout, _seal(layout, close_lesson(limits, totals)))

    def speeds(self, readings: Sequence[int]) -> list[int]:
        """Exactly what the robot would drive."""
        return speeds_for(self._inputs, self._limits, self._lines, list(readings))

    def stored_on(self, hub: Hub) -> bytes:
        """The whole of that hub's storage: the sums if they fit, or else the lines."""
        sealed = self.sealed
        if hub.name == "move" and (not self._cells or any(source.knots for source in self.layout.inputs)):
            raise UserError(
                "The Move Hub runs only lessons of straight lines. Teach it again there, or use another hub."
            )
        if len(sealed) > hub.storage_bytes and hub.name != "move":
            sealed = _seal(self.layout, close_lines(self._limits, self._lines))
        if len(sealed) > hub.storage_bytes:
            raise UserError(
                f"This lesson takes {len(sealed)} bytes and the {hub.title} stores {hub.storage_bytes}. "
                "Use fewer inputs or pieces, or a larger hub."
            )
        return hub.whole_storage(sealed)

    @property
    def samples(self) -> int | None:
        """None, like the other figures from the sums, if the hub could keep only the lines."""
        return self._cells[0] if self._cells else None

    def five_sums(self, source: int, motor: int) -> FiveSums | None:
        if not self._cells:
            return None
        row = 1 + sum(1 + len(earlier.knots) for earlier in self.layout.inputs[:source])
        readings, speeds = self._input_row(row), self._motor_row(motor)
        return FiveSums(self._cells[0], readings[0], speeds[0], readings[row], speeds[row])

    def squared_residuals(self, motor: int) -> Fraction | None:
        if not self._cells:
            return None
        weights = [Fraction(wide_value(number), 1 << LIMB_BITS * POINT) for number in self._lines[motor]]
        *products, squares = self._motor_row(motor)
        total = squares - 2 * sum(map(Fraction.__mul__, weights, map(Fraction, products)))
        for row, weight in enumerate(weights):
            *earlier, own = self._input_row(row)
            total += weight * (weight * own + 2 * sum(map(Fraction.__mul__, weights, map(Fraction, earlier))))
        return Fraction(total)

    def r_squared(self, motor: int) -> float | None:
        """The share of the motor's variance that its line explains. None if its speed never varied."""
        residuals = self.squared_residuals(motor)
        if residuals is None or not self.samples:
            return None
        row = self._motor_row(motor)
        spread = row[-1] - Fraction(row[0] ** 2, self.samples)
        return max(0.0, float(1 - residuals / spread)) if spread else None

    def _input_row(self, row: int) -> list[int]:
        assert self._cells
        start = row * (row + 1) // 2
        return self._cells[start : start + row + 1]

    def _motor_row(self, motor: int) -> list[int]:
        assert self._cells
        start = self._width * (self._width + 1) // 2 + motor * (self._width + 1)
        return self._cells[start : start + self._width + 1]

    def _line(self, numbers: list[bytes]) -> Line:
        values = (Fraction(wide_value(number), 1 << LIMB_BITS * POINT) for number in numbers)
        intercept, slopes, bends = next(values), [], []
        for source in self.layout.inputs:
            slopes.append(next(values))
            bends.append({knot: bend for knot in source.knots if (bend := next(values))})
        return Line(intercept, tuple(slopes), tuple(bends))


def _seal(layout: Layout, packed: bytes) -> bytes:
    return seal(layout.wiring, layout.text.encode(), packed)
