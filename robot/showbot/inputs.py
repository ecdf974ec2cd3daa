"""The kinds of input: a level with a straight line, a level with a curve, and the time since an event."""

from showbot.platform import IS_MOVE_HUB
from showbot.wide import clamp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

TICK_MS = 20
# `speed()` averages over 100 ms, so one sample in that time counts every degree turned exactly once.
SAMPLE_MS = 100
# Slower than this, a wheel is only being jogged.
STILL_DPS = 30
# Half of the 16-bit range, so that the difference of two readings fits.
READING_MAX = 16383
MAX_PIECES = 16


class Level:
    """A reading that the speeds follow in a straight line. `read` is any function without arguments."""

    def __init__(self, read: "Callable[[], float]", name: str = "", span_ms: int = 0) -> None:
        self.read = read
        self.label = name
        self.span_ms = self.since_ms = span_ms  # Only an event has a span.
        if not IS_MOVE_HUB:
            self.knots: list[int] = []  # The readings at which the response may bend.
            self.may_be_straight = False

    def sample(self, hand_is_still: bool) -> int:
        reading = self.read()
        if not self.span_ms:
            # A bare 0 or 1 would pass for noise.
            return 100 if reading is True else int(clamp(reading, -READING_MAX, READING_MAX))  # type: ignore[arg-type]
        # An event's clock waits at 0, where nothing is learnt, until the hand has begun to pull away.
        if reading or (hand_is_still and not self.since_ms):
            self.since_ms = 0
        else:
            self.since_ms = min(self.since_ms + TICK_MS, self.span_ms)
        return self.since_ms


def _bend(level: Level, low: int, high: int, pieces: int) -> Level:
    if not (-READING_MAX <= low < high <= READING_MAX and 0 < pieces <= min(high - low, MAX_PIECES)):
        raise ValueError("Give 1 to 16 pieces, and a range that rises and lies within 16383 of 0.")
    width, spare = divmod(high - low, pieces)
    level.knots = [low + width * piece + spare * piece // pieces for piece in range(1, pieces)]
    return level


def Curve(read: "Callable[[], float]", name: str = "", low: int = 0, high: int = 100, pieces: int = 8) -> Level:
    """A reading whose response is made of `pieces` straight pieces between `low` and `high`."""
    if IS_MOVE_HUB:
        raise ValueError("The Move Hub has no room for a Curve. Use a Level.")
    return _bend(Level(read, name), low, high, pieces)


def LineOrCurve(read: "Callable[[], float]", name: str = "", low: int = 0, high: int = 100, pieces: int = 8) -> Level:
    """A Curve that stays a straight line unless the demonstration clearly bends."""
    level = Curve(read, name, low, high, pieces)
    level.may_be_straight = True
    return level


def Event(read: "Callable[[], bool]", name: str = "", span_ms: int = 2400, pieces: int = 7) -> Level:
    """The time since `read` was last true, so that a manoeuvre of up to `span_ms` can follow a bump.

    On the Move Hub the response is one straight ramp, whatever `pieces` says.
    """
    if IS_MOVE_HUB:
        return Level(read, name, span_ms)
    return _bend(Level(read, name, span_ms), 0, span_ms, pieces)
