"""The kinds of input. Each turns what a function reads into one whole number a tick."""

from showbot.packing import check_text
from showbot.wide import HALF_MAX, held
from showbot.work import answer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

TICK_MS = 20
MAX_PIECES = 16
NO_ECHO_MM = 2000
MAX_VALUES = 8
UNSEEN = -1


class Level:
    """A reading that the speeds follow in a straight line. `read` is any function without arguments."""

    kind = "level"
    source = ""  # What `read` really reads, such as "C ambient", if that is known.
    shape = ""  # The other arguments that it was given.
    pieces = span_ms = 0
    is_level = True  # Whether a slope means anything.
    # The lesson sets these.
    unit = 1  # The counts in one unit of the sensor: 10 or 100 where a float keeps its decimals.
    values: "list[int] | None" = None  # Those that a Choice was shown.
    is_clipped = is_held = False
    # The latest reading that was believed, which is HALF_MAX as a demonstration or a run begins.
    last = HALF_MAX
    _doubted_ticks = 0

    def __init__(self, read: "Callable[[], Any]", name: str = "") -> None:
        self.read = read
        self.label = name

    def forget(self) -> None:
        """For a new lesson. A float keeps the decimals that leave it room to grow, or fewer if it outgrew them."""
        value = answer(self.read())
        unit = 1
        if isinstance(value, float) and -400 < value < 400:
            unit = 100 if -16 < value < 16 or "ambient" in self.source else 10  # Two eyes must count alike.
        self.unit = min(unit, self.unit // 10 or 1) if self.is_clipped else unit
        self.is_clipped, self.is_held = False, "reflection" in self.source

    def sample(self, is_teaching: bool, is_still: bool) -> int:
        value = answer(self.read())
        if isinstance(value, bool):
            return 100 * value  # A bare 0 or 1 would pass for noise.
        reading, unit = self.count(value), self.unit
        # Missed echoes and flashes leap upwards within one tick, so a leap is believed only once it has lasted.
        # A line follower's reading really does leap, and must not wait.
        leap = 100 * unit if self.is_held else min(10 * unit + abs(self.last) // 4, 100 * unit)
        self._doubted_ticks += 1
        if reading - self.last <= leap or self._doubted_ticks > (50 if value >= NO_ECHO_MM else 20):
            self.last, self._doubted_ticks = reading, 0
        return self.last

    def count(self, value: "Any") -> int:
        if not isinstance(value, (int, float)) or value != value:
            raise ValueError("Input %s gave %s, not a number. Use Choice." % (self.label or self.source, value))
        most = HALF_MAX // self.unit
        if not -most <= value <= most:
            self.is_clipped = True
            value = most if value > 0 else -most
        if self.unit > 1:  # Moving the point in its text takes no arithmetic in floats.
            value = (("%.2f" if self.unit > 10 else "%.1f") % (value,)).replace(".", "")
        return int(value)


class Curve(Level):
    """A reading whose response has up to `pieces` straight pieces, which lie where the readings were."""

    kind = "curve"

    def __init__(
        self, read: "Callable[[], Any]", name: str = "", low: int = 0, high: int = 100, pieces: int = 8
    ) -> None:
        if not 0 < pieces <= MAX_PIECES:
            raise ValueError("Give 1 to 16 pieces.")
        Level.__init__(self, read, name)
        self.pieces = pieces
        self.low, self.high = low, high  # A lesson of version 1 has its pieces between these.
        self.shape = " %d %d %d" % (pieces, low, high)


class LineOrCurve(Curve):
    """A Curve that leaves the bending to another input, if that one explains more."""

    kind = "either"


class Event(Curve):
    """The time since `read` was last true, so that a manoeuvre of up to `span_ms` can follow a bump."""

    kind = "event"
    is_level = False

    def __init__(self, read: "Callable[[], Any]", name: str = "", span_ms: int = 2400, pieces: int = 7) -> None:
        Curve.__init__(self, read, name, 0, span_ms, pieces)
        self.span_ms = held(span_ms)

    def sample(self, is_teaching: bool, is_still: bool) -> int:
        # The clock waits at 0, where nothing is learnt, until the hand has begun to pull away.
        is_now = answer(self.read()) or (is_teaching and is_still and not self.last)
        self.last = 0 if is_now else min(self.last + TICK_MS, self.span_ms)
        return self.last


class Change(Level):
    """How far a reading has moved, in whole units, since the demonstration or the run began."""

    kind = "change"

    def forget(self) -> None:
        self.is_clipped = self.is_held = False

    def sample(self, is_teaching: bool, is_still: bool) -> int:
        reading = self.count(answer(self.read()))
        if self.last == HALF_MAX:
            self.last = reading
        return held(reading - self.last)


class Choice(Level):
    """A reading such as a colour, with a response for each value. It reads as that value's place among those shown."""

    kind = "choice"
    is_level = False
    pieces = MAX_VALUES - 1
    values: list[int]
    _value = 0

    def forget(self) -> None:
        self.values = []

    def sample(self, is_teaching: bool, is_still: bool) -> int:
        value, values = answer(self.read()), self.values or []
        value = held(value) if isinstance(value, int) else check_text(str(value))
        # A sensor that straddles two colours sees a third, so a new value must last longer than a known one.
        ticks = 25 if self.last == HALF_MAX else min(self._doubted_ticks + 1, 25) * (value == self._value)
        self._value, self._doubted_ticks = value, ticks
        if is_teaching and ticks >= 15 and value not in values and len(values) < MAX_VALUES:
            values = self.values = values + [value]
        if ticks >= (2 if value in values else 25):
            self.last = values.index(value) if value in values else UNSEEN
        return self.last


def places(inputs: list[Level]) -> list[tuple[int, Level]]:
    """Each input with its place, counted from the end. It then serves for a whole sample as for the readings alone."""
    return list(enumerate(inputs, -len(inputs)))


def latest_event(inputs: list[tuple[int, Level]], sample: list[int]) -> int:
    """The place of the event whose manoeuvre is under way, or 0."""
    clocks = [(sample[place], place) for place, source in inputs if 0 <= sample[place] < source.span_ms]
    return min(clocks)[1] if clocks else 0
