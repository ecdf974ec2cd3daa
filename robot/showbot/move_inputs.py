"""The small robot's showbot.inputs. A class would take a quarter of the Move Hub's free memory, so these are tuples."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Final

    Source = tuple[Callable[[], Any], str, int, int, str]

TICK_MS = 20
READ: "Final" = 0
NAME: "Final" = 1
SPAN_MS: "Final" = 2
PIECES: "Final" = 3
READS: "Final" = 4  # Such as "B ambient", for a sensor that showbot.devices found.


def Level(read: "Callable[[], Any]", name: str = "") -> "Source":
    return read, name, 0, 0, ""


def Event(read: "Callable[[], Any]", name: str = "", span_ms: int = 2400, pieces: int = 7) -> "Source":
    """Its response is one straight ramp, whatever `pieces` says."""
    return read, name, span_ms, pieces, ""
