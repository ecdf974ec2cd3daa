"""An input that counts from where it began."""

from showbot.floats import in_floats
from showbot.follow import hold_heading
from showbot.holding import Holding
from showbot.lesson import Lesson
from showbot.level import Level
from showbot.limits import TURNED_PERCENT
from showbot.wide import held

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from showbot.fitting import Fitting
    from showbot.learner import Learner


class Change(Level):
    """How far a reading has moved, in whole units, since the demonstration or the run began.

    If it is turning the robot that moves it, as with a heading, it is held at 0.
    """

    kind = "change"
    stored_as = "change"
    may_be_held = True

    def sample(self, value: "Any", is_teaching: bool = False, is_still: bool = False) -> int:
        self.rule.is_relative = True
        reading = self.to_counts(value)
        if self.last is None:
            self.last = reading
        return held(reading - self.last)

    def unit_for(self, value: "Any") -> int:
        return 1

    def equip(self, learner: "Learner", source: int) -> None:
        learner.holding = learner.holding or Holding([source])

    @in_floats
    def was_held(self, learner: "Learner", lesson: Lesson, steering: "Fitting") -> bool:
        holding = learner.holding
        if is_heading := holding.turned_percent > TURNED_PERCENT:
            hold_heading(holding, lesson.inputs[holding.sources[0]])
        return bool(is_heading)
