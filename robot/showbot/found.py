"""The kinds of input that `auto` makes of its sensors. What they are shown tells which other kind they act as."""

from showbot.curve import LineOrCurve
from showbot.drive import look_up
from showbot.fitting import Fitting
from showbot.floats import in_floats
from showbot.follow import hold_wall, keeps_lines
from showbot.holding import Holding
from showbot.learner import Learner
from showbot.lesson import HELD, LINE, InputRule, Lesson
from showbot.limits import (
    BEND_DEG,
    BENDS_DEG,
    BLACK_PERCENT,
    BRIGHTENED_PARTS,
    CONTRAST_UNITS,
    DULL_PERCENT,
    EDGE_PARTS,
    LINE_PACE_PARTS,
    SAMPLE_MS,
    SIDE_WALL_MM,
    SIDE_WALL_PARTS,
    TWO_SHADES_PERCENT,
    WALL_PARTS,
)
from showbot.platform import HAS_LARGE_HEAP
from showbot.rim import Rim

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Eye(LineOrCurve):
    """It sees the room's light. Two act as two Follows if they were turned to a lamp."""

    kind = "eye"
    is_room_light = HAS_LARGE_HEAP

    def equip(self, learner: Learner, source: int) -> None:
        LineOrCurve.equip(self, learner, source)
        sources = [at for at, each in enumerate(learner.inputs) if each.kind == self.kind]
        if self.may_be_held or (sources[1:] and not learner.holding):
            learner.holding = Holding(sources[:2])
        if HAS_LARGE_HEAP and self.may_be_held:
            learner.rim = Rim(source)

    @in_floats
    def was_held(self, learner: Learner, lesson: Lesson, steering: Fitting) -> bool:
        source = learner.holding.sources[-1]
        rule: InputRule = lesson.inputs[source]
        brightening: float = learner.holding.mean - (learner.set_off[source] if learner.set_off else rule.most)
        has_brightened = brightening > (rule.most - rule.least) // BRIGHTENED_PARTS + rule.unit
        return has_brightened and not keeps_lines(learner.holding, lesson, steering)


class Floor(Eye):
    """It sees a floor's reflection, and acts as a Follow if it was kept on a line."""

    kind = "floor"
    is_room_light = False
    may_be_held = True
    sees_marks = True
    may_follow = HAS_LARGE_HEAP  # The Technic Hub has no room for that beside the rest of `auto`.

    @in_floats
    def was_held(self, learner: Learner, lesson: Lesson, steering: Fitting) -> bool:
        holding = learner.holding
        rule, pace = lesson.inputs[holding.sources[-1]], holding.pace_motor
        paces = [0] + list(dict(rule.curves[pace]).values())
        # An edge makes a reading restless. On a dull floor, or with no sensor on an edge, only the bends tell.
        has_bends = holding.widest_deg > (BEND_DEG if holding.mean < DULL_PERCENT or holding.sources[1:] else BENDS_DEG)
        is_on_edge = holding.is_restless
        if HAS_LARGE_HEAP:
            variance = steering.variances[len(lesson.motors) + holding.sources[-1]]
            is_on_edge = _is_on_edge(learner, lesson, rule, variance)
        is_line = (
            (is_on_edge or has_bends)
            and rule.most - rule.least > 2 * CONTRAST_UNITS
            and max(paces) - min(paces) < lesson.motors[pace].base // LINE_PACE_PARTS  # Not stripes that set its pace,
            and (not HAS_LARGE_HEAP or rule.role or rule.least < BLACK_PERCENT)  # nor patches of colour.
        )
        lesson.follows = LINE if is_line else 0
        return is_line


@in_floats
def _is_on_edge(learner: Learner, lesson: Lesson, rule: InputRule, variance: float) -> "Any":
    """A closer look, by whether the average reading lies well between dark and light."""
    holding, margin = learner.holding, max((rule.most - rule.least) // EDGE_PARTS, 2 * CONTRAST_UNITS)
    is_midway = rule.least + margin < holding.mean < rule.most - margin
    if holding.is_restless:  # So is a straight push over a printed mat, to a mark.
        return is_midway or holding.sources[1:] or holding.widest_deg > BEND_DEG or not learner.rests
    has_more = learner.rests or any([any(other.curves) for other in lesson.inputs if other is not rule])
    is_patchy = variance * 100 > (holding.mean - rule.least) * (rule.most - holding.mean) * TWO_SHADES_PERCENT
    return is_midway and not (has_more or is_patchy)


class Sonar(LineOrCurve):
    """It acts as a Follow if it stayed near one distance while the robot rolled far, as it does from a side wall."""

    kind = "sonar"
    may_follow = True

    def equip(self, learner: Learner, source: int) -> None:
        LineOrCurve.equip(self, learner, source)
        kinds = [each.kind for each in learner.inputs]
        if Floor.kind in kinds or kinds.count(Eye.kind) > 1:  # A line or a lamp comes first.
            learner.side_sonar, self.other_holding = learner.side_sonar or self, Holding([source])
        else:
            learner.holding = learner.holding or Holding([source])

    def try_instead(self, learner: Learner, lesson: Lesson, steering: Fitting) -> None:
        """If the learner's own holding found nothing held, it tries the other, and keeps that if it is a wall."""
        if lesson.pair and HELD not in [rule.role for rule in lesson.inputs]:
            first, learner.holding = learner.holding, self.other_holding
            learner.holding.steer_to_hold(learner, lesson, steering)
            if lesson.follows:
                self.other_holding = first
            else:
                learner.holding = first

    @in_floats
    def was_held(self, learner: Learner, lesson: Lesson, steering: Fitting) -> bool:
        holding = learner.holding
        source, pace = holding.sources[0], holding.pace_motor
        rule = lesson.inputs[source]
        rolled_deg = steering.means[pace] * steering.n * SAMPLE_MS / 1000
        is_beside = rule.most < min(SIDE_WALL_MM, rule.least + rolled_deg / SIDE_WALL_PARTS)
        mean, quarter = round(holding.mean), (rule.most - rule.least) // 4
        effect = look_up(rule.curves[pace], mean + quarter) - look_up(rule.curves[pace], mean - quarter)
        # Unlike a distance that is kept ahead.
        is_steady = abs(effect) < lesson.motors[pace].base // LINE_PACE_PARTS // 2
        is_a_stop = any([abs(rest[source] - mean) > mean // WALL_PARTS for rest in learner.rests])
        if is_held := lesson.pair and is_beside and is_steady and not is_a_stop:
            hold_wall(holding, lesson, rule)
        return bool(is_held)
