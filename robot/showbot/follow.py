"""An input that the robot steers to keep."""

from showbot.floats import in_floats
from showbot.holding import Holding
from showbot.learner import Learner
from showbot.lesson import InputRule
from showbot.level import Level
from showbot.limits import HEADING_PERCENT, HEADING_UNITS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Follow(Level):
    """A reading to keep as it was shown: a line's edge, a side wall's distance or a heading. Two are kept equal."""

    kind = "follow"
    may_be_held = True

    @in_floats
    def sample(self, value: "Any", is_teaching: bool = False, is_still: bool = False) -> int:
        if self.rule.is_relative:
            if self.last is None:
                self.first_value = value
            value -= self.first_value
        return Level.sample(self, value, is_teaching)

    def equip(self, learner: "Learner", source: int) -> None:
        sources = [at for at, each in enumerate(learner.inputs) if isinstance(each, Follow)]
        if len(sources) > 2:
            raise ValueError("A robot can hold one reading, or keep two equal. Make the third Follow a Level.")
        learner.holding = Holding(learner, sources)

    @in_floats
    def was_held(self, learner: "Learner", rule: "InputRule", place: int) -> bool:
        """Always. A reading that nothing but turning moved is a heading, which counts from where each run begins."""
        holding = learner.holding
        # A floor or a wall reads in whole numbers above zero, which a weave moves further than it does a heading.
        may_be_heading = rule.unit > 1 or rule.least < 0 or rule.most - rule.least <= HEADING_UNITS
        rule.is_relative |= may_be_heading and not holding.sources[1:] and holding.turned_share * 100 > HEADING_PERCENT
        return True
