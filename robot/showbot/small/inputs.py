"""The small robot's kinds of input. A class would take a quarter of the Move Hub's free memory, so these are tuples."""

from showbot.program import KINDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Final

    Source = tuple[Callable[[], Any], str, int, int, bool, Any]

# The bundler drops the code behind any of these that is false.
HAS_DIAL = "Dial" in KINDS
MAY_LEAP = "Level" in KINDS or "Light" in KINDS
HAS_LEVEL = MAY_LEAP or HAS_DIAL
HAS_FOLLOW = "Follow" in KINDS
HAS_EVENT = "Event" in KINDS

READ: "Final" = 0
NAME: "Final" = 1
SPAN_MS: "Final" = 2
PIECES: "Final" = 3
FOLLOWS: "Final" = 4
DIAL: "Final" = 5  # Its motor.


def Level(read: "Callable[[], Any]", name: str = "") -> "Source":
    return read, name, 0, 0, False, None


Light = Level  # It has no room to allow for another light.


def Dial(motor: "Any", name: str = "") -> "Source":
    return motor.angle, name, 0, 0, False, motor


def Follow(read: "Callable[[], Any]", name: str = "") -> "Source":
    return read, name, 0, 0, True, None


def Event(read: "Callable[[], Any]", name: str = "", span_ms: int = 2400, pieces: int = 7) -> "Source":
    """Its response is one straight ramp, whatever `pieces` says."""
    return read, name, span_ms, pieces, False, None
