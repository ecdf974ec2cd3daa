"""The plainest kind of input, on which the others build. It turns what a function reads into one count a tick."""

from showbot.floats import in_floats
from showbot.lesson import HELD, InputRule
from showbot.limits import (
    FLASH_TICKS,
    HUNDREDTHS_BELOW,
    LEAP_PARTS,
    LEAP_UNITS,
    NO_ECHO_MM,
    NO_ECHO_TICKS,
    SURE_LEAP_UNITS,
    TENTHS_BELOW,
    TRUE_COUNTS,
)
from showbot.program import MAKES_INPUTS
from showbot.wide import HALF_MAX, clamp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

NOT_A_NUMBER = "The input %s gave %s, which is not a number. Use a Choice."


class Level:
    """A reading that the speeds follow in a straight line. `read` is any function without arguments."""

    kind = "level"
    stored_as = "level"  # Kinds that share this drive each other's lessons.
    shape = ""  # The other arguments that it was given.
    reads = ""  # What `read` really reads, such as "C ambient", if that is known. It only tells lessons apart.
    is_level = True  # Whether a slope means anything.
    has_values = False  # Whether it reads as one of a few values, which have no order.
    # A kind with either of these has a method `equip`, to give the learner what it needs beyond the five sums.
    may_be_held = False
    may_follow = False  # Whether follower.py drives it, if it was kept on a line or by a wall.
    is_room_light = False
    sees_marks = False  # Whether it looks at the floor, where a stop may be narrow enough to roll over.
    pieces = 0  # Into how many its line may bend.
    needed_corners = 2  # The fewest that are worth storing.
    home: "Any" = None  # For a motor whose angle is read.
    facing: "Any" = None  # For the first that `auto` found, if any of them may face a black floor.
    span_ms = 0  # For how long an event counts.

    def __init__(self, read: "Callable[[], Any]", name: str = "") -> None:
        self.read = read
        self.label = name
        self.begin(InputRule([]))

    def details(self) -> str:
        return "%s, %s, %s" % (self.shape, self.reads, self.label)

    def begin(self, rule: InputRule) -> None:
        """Called as a demonstration or a run begins."""
        self.rule = rule
        self.last: Any = None  # The latest reading that was believed.
        self.doubted_ticks = 0

    def sample(self, value: "Any", is_teaching: bool = False, is_still: bool = False) -> int:
        """A leap upwards is believed only once it has lasted, unless the reading is one that is held."""
        reading, unit, last = self.to_counts(value), self.rule.unit, self.last
        self.doubted_ticks += 1
        if last is not None and value is not True:
            leap = SURE_LEAP_UNITS * unit
            if not (self.rule.role == HELD or (self.may_be_held and is_teaching)):
                leap = min(LEAP_UNITS * unit + abs(last) // LEAP_PARTS, leap)
            if reading - last > leap and self.doubted_ticks <= (NO_ECHO_TICKS if value >= NO_ECHO_MM else FLASH_TICKS):
                return last  # type: ignore[no-any-return]
        self.last, self.doubted_ticks = reading, 0
        return reading

    @in_floats
    def to_counts(self, value: "Any") -> int:
        """A sensor gives its decimals in a float, which ends here."""
        most = HALF_MAX // self.rule.unit
        try:
            self.rule.is_clipped |= not -most <= value <= most
            return TRUE_COUNTS if value is True else round(clamp(value, -most, most) * self.rule.unit)
        except (TypeError, ValueError):
            raise ValueError(NOT_A_NUMBER % (self.label or self.reads, value) if MAKES_INPUTS else value)  # noqa: B904

    def unit_for(self, value: "Any") -> int:
        """For a new lesson. A float keeps the decimals that leave it room to grow, or fewer if it outgrew them."""
        unit = 1
        if self.is_level and isinstance(value, float) and -TENTHS_BELOW < value < TENTHS_BELOW:
            unit = 100 if -HUNDREDTHS_BELOW < value < HUNDREDTHS_BELOW else 10
        return min(unit, self.rule.unit // 10 or 1) if self.rule.is_clipped else unit
