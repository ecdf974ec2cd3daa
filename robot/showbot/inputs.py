"""The kinds of input: a level with a straight line, a level with a curve, and the time since an event."""

from showbot.wide import clamp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

TICK_MS = 20
# Half of the 16-bit range, so that the difference of two readings fits.
READING_MAX = 16383


class Level:
    """A reading that the speeds follow in a straight line. `read` is any function without arguments."""

    def __init__(self, read: "Callable[[], float]", name: str = "") -> None:
        self.read = read
        self.name = name
        self.knots: list[int] = []  # The readings at which the response may bend.
        self.span_ms = 0  # Only an event has one.

    def sample(self, hand_is_still: bool) -> int:
        reading = self.read()
        # A bare 0 or 1 would pass for noise.
        return 100 if reading is True else int(clamp(reading, -READING_MAX, READING_MAX))  # type: ignore[arg-type]


class Curve(Level):
    """A reading with a response of `pieces` straight pieces between `low` and `high`."""

    def __init__(self, read: "Callable[[], float]", name: str = "", low: int = 0, high: int = 100, pieces: int = 8):
        super().__init__(read, name)
        if not -READING_MAX <= low < high <= READING_MAX or not 0 < pieces <= high - low:
            raise ValueError("a Curve needs -16383 <= low < high <= 16383 and 1 to high - low pieces")
        for piece in range(1, pieces):
            self.knots.append(low + (high - low) // pieces * piece)


class Event(Level):
    """The time since `read` was last true, such as a bumper's. A manoeuvre of up to `span_ms` can follow it."""

    def __init__(self, read: "Callable[[], bool]", name: str = "", span_ms: int = 2400, pieces: int = 7) -> None:
        super().__init__(read, name)
        self.span_ms = self.since_ms = span_ms
        for piece in range(1, pieces):
            self.knots.append(span_ms // pieces * piece)

    def sample(self, hand_is_still: bool) -> int:
        # The clock waits at 0, where nothing is learnt, until the hand has really begun to pull away.
        if self.read() or (hand_is_still and not self.since_ms):
            self.since_ms = 0
        elif self.since_ms < self.span_ms:
            self.since_ms += TICK_MS
        return self.since_ms
