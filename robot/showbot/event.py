"""An input that sets off a manoeuvre."""

from showbot.bump_rest import BumpRest
from showbot.curve import Curve
from showbot.lesson import InputRule
from showbot.level import Level
from showbot.limits import TICK_MS
from showbot.platform import HAS_LARGE_HEAP
from showbot.wide import held

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from showbot.learner import Learner


class Event(Curve):
    """The time since `read` was last true, so that a manoeuvre of up to `span_ms` can follow a bump."""

    kind = "event"
    stored_as = "event"
    is_level = False

    def __init__(self, read: "Callable[[], Any]", name: str = "", span_ms: int = 2400, pieces: int = 7) -> None:
        self.span_ms = held(span_ms)
        Curve.__init__(self, read, name, 0, span_ms, pieces)

    def equip(self, learner: "Learner", source: int) -> None:
        Curve.equip(self, learner, source)
        if HAS_LARGE_HEAP:
            learner.bump_rest = BumpRest()

    def begin(self, rule: InputRule) -> None:
        Level.begin(self, rule)
        self.last = rule.event_ms = self.span_ms  # Long ago.
        self.step_ms = TICK_MS  # How far its clock goes in a tick.

    def sample(self, value: "Any", is_teaching: bool = False, is_still: bool = False) -> int:
        # The clock waits at 0, where nothing is learnt, until the hand has begun to pull away.
        is_now = value or (is_teaching and is_still and not self.last)
        reading = self.last = 0 if is_now else min(self.last + self.step_ms, self.span_ms)
        return reading
