"""A lesson as a hub stores it, opened with the robot's own code."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise

from showbot import version_1
from showbot.layout import describe, fingerprint
from showbot.packing import checksum, pack, take, unpack
from showbot.records import FORMAT_1, HEADER_BYTES, seal, unseal
from showbot.response import ADDS, MANOEUVRE, POSED, Response, look_up
from showbot.sums import Sums
from showbot.wide import HALF_MAX, LIMB_BITS
from showbot_host.lessons.layout import Layout
from showbot_host.lessons.limbs import wide_value
from showbot_host.lessons.move_format import MOVE_FORMAT, open_record

_MAX_LIMBS = 12
_UNREACHABLE = "the lesson has a number that no robot could reach"


@dataclass(frozen=True)
class FiveSums:
    """As the hub keeps them: in tenths or hundredths of a reading with decimals, and in the motor's own direction."""

    count: int
    readings: int
    speeds: int
    squares: int  # Of the readings.
    products: int


@dataclass(frozen=True)
class Line:
    """Forward speed, or angle = intercept + Σ slope · reading + Σ bend · max(0, knot - reading)"""

    intercept: Fraction
    slopes: tuple[Fraction, ...]  # One for each input.
    bends: tuple[dict[float, Fraction], ...]  # For each input, by knot; empty where the response is straight.


class Lesson:
    """`response` is the robot's own, and counts readings as the hub does. All else here is in the sensors' units."""

    def __init__(self, layout: Layout, sealed: bytes, program: str | None = None, scenario: str | None = None) -> None:
        """Raises ValueError unless `sealed` begins with a whole lesson for `layout`.

        `program` and `scenario` say what it was taught with and in, if that is known.
        """
        self.layout, self.program, self.scenario = layout, program, scenario
        self.response = Response(len(layout.outputs), layout.robot_inputs())
        self._sums: list[Sums | None] = [None] * len(layout.outputs)  # For each motor, those that it was fitted to.
        self._rows = list(range(1, 1 + len(layout.outputs) + len(layout.inputs)))  # Of each motor and input there.
        self.is_version_1 = sealed[:1] == bytes([FORMAT_1])
        try:
            self.sealed = self._open_version_1(sealed) if self.is_version_1 else self._open(sealed)
            self._check_response()
        except (IndexError, TypeError, ZeroDivisionError):
            raise ValueError("the lesson has too few or too many numbers") from None

    def _open(self, sealed: bytes) -> bytes:
        if sealed.startswith(MOVE_FORMAT):
            self.response, sums = open_record(self.layout, sealed)
            self._sums = [sums] * len(self._sums)
            return sealed
        body = unseal(sealed)
        name, _, packed = body.partition(b"|")
        numbers = list(map(wide_value, _numbers(packed)))
        checks = _checks(self.layout)
        if name != self.layout.name.encode() or numbers[-len(checks) :] != checks:
            raise ValueError("the lesson is damaged, or is for another robot")
        if max(map(abs, numbers)) > 2 * HALF_MAX + 1:
            raise ValueError(_UNREACHABLE)
        self.response.restore(numbers[: -len(checks)])
        limbs = unseal(sealed[HEADER_BYTES + len(body) :])
        if not limbs:
            return seal(body)
        # The sums of the speeds, and then those of the angles if any motor was posed.
        both = [
            Sums(len(self.layout.outputs), len(self.layout.inputs)) for _ in range(1 + (POSED in self.response.ways))
        ]
        rows, rest = [row for sums in both for row in sums.rows], list(limbs)
        if len(rest) != sum(map(len, rows)):
            raise IndexError
        for row in rows:
            row[:] = take(rest, len(row))
        self._sums = [both[way == POSED] for way in self.response.ways]
        return seal(body) + seal(limbs)

    def _open_version_1(self, sealed: bytes) -> bytes:
        sealed, layout = sealed.rstrip(b"\0"), self.layout
        code, check = sealed[1] + (sealed[2] << LIMB_BITS), sealed[3] + (sealed[4] << LIMB_BITS)
        if (code, check) != (layout.version_1_code, checksum(layout.text.encode() + sealed[HEADER_BYTES:])):
            raise ValueError("the lesson is damaged, or is for another robot")
        knots = [list(source.knots) for source in layout.inputs]
        terms, motors = len(knots) + sum(map(len, knots)), len(layout.outputs)
        numbers = _numbers(sealed[HEADER_BYTES:])[2 * (len(knots) + motors) :]
        if len(numbers) != motors * (1 + terms):
            self._sums = [version_1.old_sums(numbers, terms, motors)] * motors
            self._rows = list(range(1 + terms, 1 + terms + motors))
            self._rows += [1 + index + sum(map(len, knots[:index])) for index in range(len(knots))]
            if numbers:
                raise IndexError
        version_1.restore(self.response, sealed, knots)
        return sealed

    def _check_response(self) -> None:
        response = self.response
        curves = [curve for curves in response.curves for curve in curves]
        if (
            len(curves) != len(response.ways) * len(response.inputs)
            or any(len(curve) % 2 or curve[::2] != sorted(curve[::2]) for curve in curves)
            or any(len(stop) % 5 or not set(stop[::5]) <= set(range(len(response.inputs))) for stop in response.stops)
            or any(source.unit not in (1, 10, 100) for source in response.inputs)
            or len(response.least + response.most) != 2 * len(response.ways + response.roles)
            or len(response.pair()) not in (0, 2)
        ):
            raise ValueError(_UNREACHABLE)

    @classmethod
    def of(cls, layout: Layout, response: Response, sums: Sequence[Sums] = ()) -> "Lesson":
        limbs = b"".join(bytes(row) for each in sums for row in each.rows)
        return cls(layout, seal(layout.name.encode() + b"|" + pack(response.numbers() + _checks(layout))) + seal(limbs))

    def packed_for(self, layout: Layout) -> bytes:
        """What a hub stores under the robot's name. A lesson of version 1 is converted for a robot of that layout."""
        response = Response(len(layout.outputs), layout.robot_inputs())
        if self.is_version_1:
            version_1.restore(response, self.sealed, [list(source.knots) for source in self.layout.inputs])
        return pack((response if self.is_version_1 else self.response).numbers() + _checks(layout))

    def is_for(self, layout: Layout) -> bool:
        """Whether a robot of that layout would drive it. For version 1, its program must also have the lesson's code."""
        if self.is_version_1:
            response = Response(len(layout.outputs), layout.robot_inputs())
            return not layout.name and bool(
                version_1.old_knots(self.sealed, (self.layout.version_1_code or 0,), response)
            )
        return (layout.name, _checks(layout)) == (self.layout.name, _checks(self.layout))

    @cached_property
    def forward(self) -> tuple[int, ...]:
        """For each motor, 1 or -1 as its own direction is forward or backward. A posed motor has 1."""
        motors = len(self.layout.outputs)
        if not self.is_version_1:
            return tuple(self.response.forwards([1] * motors))
        # It did not know, so go by whether its first and last motors oppose each other over the readings shown.
        shown = list(zip(self.response.least, self.response.most, strict=True))[motors:]
        rows = [self.speeds([least + (most - least) * step / 8 for least, most in shown]) for step in range(9)]
        if sum(row[0] * row[-1] for row in rows) >= 0:
            return (1,) * motors
        last = 1 if sum(row[-1] - row[0] for row in rows) >= 0 else -1
        return (-last,) + (last,) * (motors - 1)

    def is_posed(self, motor: int) -> bool:
        return self.response.ways[motor] == POSED

    def unit(self, source: int) -> int:
        """How many of the hub's counts make one of the sensor's units."""
        return self.response.inputs[source].unit

    def in_units(self, source: int, counts: int) -> float:
        return counts if self.unit(source) == 1 else counts / self.unit(source)

    def speeds(self, readings: Sequence[float]) -> list[int]:
        """What the robot drives on arriving at these readings: speeds in each motor's own direction, or angles."""
        counts = [round(reading * self.unit(index)) for index, reading in enumerate(readings)]
        self.response.start()
        return [target or 0 for target in self.response.drive(counts)]

    def forward_speeds(self, readings: Sequence[float]) -> list[int]:
        return [speed * sign for speed, sign in zip(self.speeds(readings), self.forward, strict=True)]

    @cached_property
    def limits(self) -> tuple[tuple[float, float], ...]:
        """The least and the most that each input was shown, and then that each motor may drive, counted forwards."""
        ends, motors = list(zip(self.response.least, self.response.most, strict=True)), len(self.layout.outputs)
        readings = [
            (self.in_units(at, least), self.in_units(at, most)) for at, (least, most) in enumerate(ends[motors:])
        ]
        speeds = [
            (-most, -least) if self._flip(at) < 0 else (least, most) for at, (least, most) in enumerate(ends[:motors])
        ]
        return (*readings, *speeds)

    def _flip(self, motor: int) -> int:
        """A response of version 1 is not counted forwards."""
        return self.forward[motor] if self.is_version_1 else 1

    @cached_property
    def lines(self) -> tuple[Line, ...]:
        """For each motor, its tables as an equation. It leaves out the limits and the stops."""
        return tuple(map(self._line, range(len(self.layout.outputs))))

    def _line(self, motor: int) -> Line:
        response, sign = self.response, self._flip(motor)
        intercept, slopes, bends = Fraction(sign * response.mixed(response.bases[:])[motor]), [], []
        for index, role in enumerate(response.roles):
            curves = [curves[index] for curves in response.curves]
            corners = sorted({reading for curve in curves for reading in curve[::2]}) or [0]
            values = [sign * response.mixed([look_up(curve, at) for curve in curves])[motor] for at in corners]
            points = [(Fraction(at, self.unit(index)), value) for at, value in zip(corners, values, strict=True)]
            pieces = [(high - low) / (right - left) for (left, low), (right, high) in pairwise(points)] or [Fraction()]
            slopes.append(pieces[-1])
            changes = zip(corners[1:], pairwise(pieces), strict=False)
            bends.append(
                {self.in_units(index, at): after - before for at, (before, after) in changes if before != after}
            )
            if role != MANOEUVRE:
                intercept += values[-1] - pieces[-1] * points[-1][0]
        return Line(intercept, tuple(slopes), tuple(bends))

    @property
    def samples(self) -> int | None:
        """None, like the other figures from the sums, if the hub could keep only the response."""
        return max((wide_value(sums.total(0, 0)) for sums in self._sums if sums), default=None)

    def five_sums(self, source: int, motor: int) -> FiveSums | None:
        if not (sums := self._sums[motor]):
            return None
        reading, speed = self._rows[len(self.layout.outputs) + source], self._rows[motor]
        places = (0, 0), (reading, 0), (speed, 0), (reading, reading), (speed, reading)
        return FiveSums(*(wide_value(sums.total(*place)) for place in places))

    def r_squared(self, motor: int) -> float | None:
        """The share of the motor's variance that its line explains.

        None if it never varied, or if what drives is no plain line: a curve, or the steering that holds a reading.
        """
        sums, line = self._sums[motor], self.lines[motor]
        if not sums or any(line.bends) or max(self.response.roles) > ADDS:
            return None
        own = self._rows[motor]
        terms = [(own, Fraction(-self.forward[motor]))]
        rows = self._rows[len(self.lines) :]
        terms += [(rows[index], slope / self.unit(index)) for index, slope in enumerate(line.slopes)]
        left = sum(a * b * wide_value(sums.spread(row, column)) for row, a in terms for column, b in terms)
        spread = wide_value(sums.spread(own, own))
        return max(0.0, float(1 - left / spread)) if spread > 0 else None  # The Move Hub keeps no squares of speeds.


def _checks(layout: Layout) -> list[int]:
    return fingerprint(describe(layout.robot_outputs(), layout.robot_inputs()))


def _numbers(packed: bytes) -> list[bytes]:
    numbers = list(unpack(packed))
    if max(map(len, numbers), default=0) > _MAX_LIMBS:
        raise ValueError(_UNREACHABLE)
    return numbers
