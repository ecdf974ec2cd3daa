"""An input that the robot steers to keep."""

from showbot.fitting import Fitting
from showbot.floats import in_floats
from showbot.holding import Holding
from showbot.learner import Learner
from showbot.lesson import LINE, WALL, InputRule, Lesson
from showbot.level import Level
from showbot.limits import (
    BRIGHTEST_UNITS,
    DULL_PERCENT,
    EXPLAINED_PARTS,
    HEADING_UNITS,
    ROUGH_PARTS,
    WALL_FIRM_PERCENT,
    WALL_PARTS,
)
from showbot.platform import HAS_LARGE_HEAP
from showbot.program import KINDS, MAY_HAVE_PAIR

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Follow(Level):
    """A reading to keep as it was shown: a line's edge, a side wall's distance or a heading. Two are kept equal."""

    kind = "follow"
    may_be_held = True
    sees_marks = True
    may_follow = HAS_LARGE_HEAP or "Angle" not in KINDS  # The Technic Hub has no room for both.

    @in_floats
    def sample(self, value: "Any", is_teaching: bool = False, is_still: bool = False) -> int:
        if self.rule.is_relative:
            if self.last is None:
                self.first_value = value
            value -= self.first_value
        return Level.sample(self, value, is_teaching)

    def equip(self, learner: "Learner", source: int) -> None:
        sources = [source]
        if MAY_HAVE_PAIR:
            sources = [at for at, each in enumerate(learner.inputs) if isinstance(each, Follow)]
        if MAY_HAVE_PAIR and len(sources) > 2:
            raise ValueError("A robot can hold one reading, or keep two equal. Make the third Follow a Level.")
        learner.holding = Holding(sources)
        learner.holding.may_be_heading = True

    @in_floats
    def was_held(self, learner: Learner, lesson: Lesson, steering: Fitting) -> bool:
        """How the reading moved tells what it is of."""
        holding = learner.holding
        rule = lesson.inputs[holding.sources[-1]]
        # A floor or a wall reads in whole numbers above zero, which a weave moves further than it does a heading.
        may_be_heading = rule.unit > 1 or rule.least < 0 or rule.most - rule.least <= HEADING_UNITS
        if MAY_HAVE_PAIR and holding.sources[1:]:
            # Two eyes that see a lamp read in decimals, or rise smoothly and far.
            if rule.unit > 1 or (rule.most - rule.least > DULL_PERCENT and not holding.is_restless):
                return not keeps_lines(holding, lesson, steering)
            lesson.follows = LINE
        elif rule.is_relative or (may_be_heading and holding.is_moved_by_turns()):
            hold_heading(holding, rule)
        elif rule.most > BRIGHTEST_UNITS * rule.unit and 2 * rule.least > holding.mean:
            hold_wall(holding, lesson, rule)
        else:
            lesson.follows = LINE
        return True


def hold_heading(holding: Holding, rule: InputRule) -> None:
    """It counts from where each run begins."""
    rule.is_relative = holding.has_own_range = True
    rule.least, rule.most = -HEADING_UNITS * rule.unit, HEADING_UNITS * rule.unit


@in_floats
def hold_wall(holding: Holding, lesson: Lesson, rule: InputRule) -> None:
    mean = round(holding.mean)
    rule.least, rule.most = mean - mean // WALL_PARTS, mean + mean // WALL_PARTS
    lesson.follows, holding.firm_percent, holding.has_own_range = WALL, WALL_FIRM_PERCENT, True


@in_floats
def keeps_lines(holding: Holding, lesson: Lesson, steering: Fitting) -> "Any":
    """Two eyes do, if their lines explain the hand and turn firmly both ways, towards a lamp or away from it."""
    turn, slight = holding.turn_motor, lesson.motors[holding.pace_motor].base / ROUGH_PARTS
    firm = max(steering.variances[turn] / EXPLAINED_PARTS, slight**2, steering.means[turn] ** 2)
    return lesson.inputs[holding.sources[-1]].curves[turn] and steering.last_gain > firm
