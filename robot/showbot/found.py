"""The kinds of input that `auto` makes of a light sensor. What they are shown tells which other kind they act as."""

from showbot.choice import Choice
from showbot.curve import LineOrCurve
from showbot.floats import in_floats
from showbot.holding import Holding
from showbot.learner import Learner
from showbot.lesson import IGNORED, InputRule, Lesson
from showbot.level import Level
from showbot.limits import (
    BLACK_PERCENT,
    BRIGHTENED_PARTS,
    DARK_PERCENT,
    LEAST_BENDS_DPS,
    NOISE_VARIANCE,
    RESTLESS_PARTS,
    WORTHWHILE_SAMPLES,
)

# What a Choice makes of Color.WHITE, BLACK, GRAY and NONE.
PLAIN_COLOURS = (1941, 231, 263, 444)


class Eye(LineOrCurve):
    """It sees the room's light. Two act as two Follows if they were turned to a lamp."""

    kind = "eye"

    def equip(self, learner: Learner, source: int) -> None:
        LineOrCurve.equip(self, learner, source)
        sources = [at for at, each in enumerate(learner.inputs) if each.kind == self.kind]
        if self.may_be_held or (sources[1:] and not learner.holding):
            learner.holding = Holding(learner, sources[:2])

    @in_floats
    def was_held(self, learner: Learner, rule: InputRule, place: int) -> bool:
        start = learner.set_off[place - len(learner.outputs)] if learner.set_off else rule.most
        brightening: float = learner.holding.steering.means[place] - start
        return brightening > (rule.most - rule.least) // BRIGHTENED_PARTS + rule.unit


class Floor(Eye):
    """It sees a floor's reflection, and acts as a Follow if it was kept on a line."""

    kind = "floor"
    may_be_held = True

    @in_floats
    def was_held(self, learner: Learner, rule: InputRule, place: int) -> bool:
        holding, steering = learner.holding, learner.holding.steering
        variance: float = steering.covariances[place][place] / rule.unit**2
        is_restless: bool = NOISE_VARIANCE < variance < holding.changes * (RESTLESS_PARTS / rule.unit) ** 2
        has_bends = abs(steering.means[holding.turn_motor]) * steering.n > LEAST_BENDS_DPS or learner.poses
        # A careful hand shows little but the bends; and down the middle of a wide line, only black.
        if has_bends and (rule.role or rule.least < BLACK_PERCENT * rule.unit):  # Not stripes of colour.
            return is_restless or bool(steering.means[place] < DARK_PERCENT * rule.unit)
        # On a straight line the hand's swerves explain the changes. With stripes across the way they do not.
        return is_restless and rule.most > 2 * rule.least and holding.turned_share * steering.n > WORTHWHILE_SAMPLES


class FloorColour(Choice):
    """It takes the place of the same sensor's reflection if it was shown any colour but black, grey and white."""

    kind = "spare"
    stored_as = "spare"
    floor: Level

    def equip(self, learner: Learner, source: int) -> None:
        Choice.equip(self, learner, source)
        learner.spare, self.own_source, self.floor_source = self, source, learner.inputs.index(self.floor)

    def choose(self, lesson: Lesson) -> None:
        values = set(lesson.inputs[self.own_source].seen)
        is_coloured = len(values) > 1 and values - set(PLAIN_COLOURS)
        lesson.inputs[self.floor_source if is_coloured else self.own_source].role = IGNORED
