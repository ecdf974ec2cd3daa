"""The kinds of input that `auto` makes of its sensors. What they are shown tells which other kind they act as."""

from showbot.choice import Choice
from showbot.curve import LineOrCurve
from showbot.drive import look_up
from showbot.fitting import Fitting
from showbot.floats import in_floats
from showbot.follow import hold_wall, keeps_lines
from showbot.holding import Holding
from showbot.learner import Learner
from showbot.lesson import IGNORED, LINE, InputRule, Lesson
from showbot.level import Level
from showbot.limits import (
    BEND_DEG,
    BENDS_DEG,
    BLACK_PERCENT,
    BRIGHTENED_PARTS,
    COLOUR_PARTS,
    CONTRAST_UNITS,
    DULL_PERCENT,
    EDGE_PARTS,
    LINE_PACE_PARTS,
    SAMPLE_MS,
    SIDE_WALL_MM,
    SIDE_WALL_PARTS,
)
from showbot.platform import HAS_LARGE_HEAP
from showbot.rim import Rim

# What a Choice makes of Color.BLACK and NONE, and of WHITE and GRAY.
BLACKS = (231, 444)
PLAIN_COLOURS = BLACKS + (1941, 263)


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
        is_likely = holding.mean < DULL_PERCENT or holding.sources[1:] or (HAS_LARGE_HEAP and _is_midway(holding, rule))
        has_bends = holding.widest_deg > (BEND_DEG if is_likely else BENDS_DEG)
        is_line = (
            (holding.is_restless or has_bends)
            and rule.most - rule.least > 2 * CONTRAST_UNITS
            and max(paces) - min(paces) < lesson.motors[pace].base // LINE_PACE_PARTS  # Not stripes that set its pace,
            and (not HAS_LARGE_HEAP or rule.role or rule.least < BLACK_PERCENT)  # nor patches of colour.
        )
        lesson.follows = LINE if is_line else 0
        return is_line


@in_floats
def _is_midway(holding: Holding, rule: InputRule) -> bool:
    """On an edge, the average lies well between the two sides. On a floor with a mark or two, it is the floor's."""
    margin = max((rule.most - rule.least) // EDGE_PARTS, 2 * CONTRAST_UNITS)
    return rule.least + margin < holding.mean < rule.most - margin


class Sonar(LineOrCurve):
    """It acts as a Follow if it stayed near one distance while the robot rolled far, as it does from a side wall."""

    kind = "sonar"
    may_follow = True

    def equip(self, learner: Learner, source: int) -> None:
        LineOrCurve.equip(self, learner, source)
        learner.holding = learner.holding or Holding([source])

    @in_floats
    def was_held(self, learner: Learner, lesson: Lesson, steering: Fitting) -> bool:
        holding = learner.holding
        rule, pace = lesson.inputs[holding.sources[0]], holding.pace_motor
        rolled_deg = steering.means[pace] * steering.n * SAMPLE_MS / 1000
        is_beside = rule.most < min(SIDE_WALL_MM, rule.least + rolled_deg / SIDE_WALL_PARTS)
        mean, quarter = round(holding.mean), (rule.most - rule.least) // 4
        effect = look_up(rule.curves[pace], mean + quarter) - look_up(rule.curves[pace], mean - quarter)
        is_steady = (
            abs(effect) < lesson.motors[pace].base // LINE_PACE_PARTS // 2
        )  # Unlike a distance that is kept ahead.
        if is_held := lesson.pair and is_beside and is_steady and not learner.rests:
            hold_wall(holding, lesson, rule)
        return bool(is_held)


class FloorColour(Choice):
    """It takes the place of the same sensor's reflection if any colour but black, grey and white made a difference."""

    kind = "spare"
    stored_as = "spare"
    floor: Level
    has_given_way = False  # For the one fit that follows.

    def equip(self, learner: Learner, source: int) -> None:
        Choice.equip(self, learner, source)
        learner.spare, self.own_source, self.floor_source = self, source, learner.inputs.index(self.floor)

    def choose(self, lesson: Lesson) -> None:
        values = set(lesson.inputs[self.own_source].seen)
        is_coloured = len(values) > 1 and values - set(PLAIN_COLOURS) and not self.has_given_way
        lesson.inputs[self.floor_source if is_coloured else self.own_source].role = IGNORED
        self.has_given_way = False

    def gives_way(self, learner: Learner, lesson: Lesson) -> bool:
        """Whether the lesson must be fitted again by the reflection, which sees an edge or narrow tape better."""
        rule = lesson.inputs[self.own_source]
        if rule.role and not self._sets_a_motor(lesson):
            # Nor must a colour that it was never shown stop it.
            rule.role, rule.curves = IGNORED, [[]] * len(lesson.motors)
            stops = [rule.seen[each.reading] for each in sum(lesson.stops, []) if each.source == self.own_source]
            is_black_enough = set(stops) <= set(BLACKS) and self._is_the_rest_pale(learner, rule)
            self.has_given_way = not lesson.follows and (not stops or is_black_enough)
        return self.has_given_way

    def _sets_a_motor(self, lesson: Lesson) -> bool:
        for motor, curve in enumerate(lesson.inputs[self.own_source].curves):
            values, rule = [value for _, value in curve], lesson.motors[motor]
            pace = 0 if rule.is_posed else lesson.motors[lesson.pair[0] if motor in lesson.pair else motor].base
            if values and max(values) - min(values) > pace // COLOUR_PARTS:
                return True
        return False

    def _is_the_rest_pale(self, learner: Learner, rule: InputRule) -> bool:
        """Whether the reflection can tell every other colour from black."""
        bands = [bands for bands in learner.pushes.bands if bands.source == self.own_source][0]
        place = len(learner.outputs) + self.floor_source
        others = [value for value, code in enumerate(rule.seen) if code not in BLACKS and bands.samples_at(value)]
        return all([bands.average_at(value, place) > DULL_PERCENT for value in others])
