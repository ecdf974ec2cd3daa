"""An input whose values are not numbers."""

from showbot.bands import add_bands
from showbot.drive import UNSEEN
from showbot.level import Level
from showbot.limits import KNOWN_VALUE_TICKS, MOST_VALUES, NEW_VALUE_TICKS, UNSEEN_VALUE_TICKS
from showbot.packing import check_text
from showbot.wide import held

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from showbot.learner import Learner


class Choice(Level):
    """A reading such as a colour, with a response for each value. It reads as that value's place among those shown."""

    kind = "choice"
    stored_as = "choice"
    is_level = False
    has_values = True
    sees_marks = True
    pieces = MOST_VALUES - 1
    latest_code = 0

    def sample(self, value: "Any", is_teaching: bool = False, is_still: bool = False) -> int:
        code, rule = held(value) if isinstance(value, int) else check_text(str(value)), self.rule
        ticks = min(self.doubted_ticks + 1, UNSEEN_VALUE_TICKS) if code == self.latest_code else 0
        if self.last is None:  # There is nothing else to believe.
            ticks = UNSEEN_VALUE_TICKS
        self.latest_code, self.doubted_ticks = code, ticks
        if is_teaching and ticks >= NEW_VALUE_TICKS and code not in rule.seen and len(rule.seen) < MOST_VALUES:
            rule.seen.append(code)
        if ticks >= (KNOWN_VALUE_TICKS if code in rule.seen else UNSEEN_VALUE_TICKS):
            self.last = rule.seen.index(code) if code in rule.seen else UNSEEN
        return self.last  # type: ignore[no-any-return]

    def equip(self, learner: "Learner", source: int) -> None:
        add_bands(learner, source, self.pieces)
