"""Learns to hold a reading, where least squares would learn only the hand's wobble.

Someone who keeps a robot on a line steers for bends that the sensor cannot see, so the reading explains little of the
steering. So the robot steers to keep it in the middle of its range. probe.py finds out which way that is.
"""

from showbot.drive import add_up
from showbot.fitting import Fitting, as_parts
from showbot.floats import in_floats
from showbot.learner import Learner
from showbot.lesson import HELD, LINE, WALL, Lesson
from showbot.limits import (
    BRIGHTEST_UNITS,
    CORRECTION_SAMPLES,
    EXPLAINED_PARTS,
    FIRM_PERCENT,
    HARDEST_DPS,
    HEADING_UNITS,
    HELD_DPS,
    LEAST_STEERING_DPS,
    LINE_STEERING_DPS, LINE_PERCENT,
    ROUGH_PARTS,
    STILL_DPS,
    WALL_PARTS,
    WALL_STEERING_PARTS,
)
from showbot.samples import Samples
from showbot.wide import clamp, held

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

    Queue = list[Sequence[int]]

# Among the samples that wait: the middle of a swerve, and how far its ends are from there.
MIDDLE = 7
SWERVE_SAMPLES = 5


class Holding:
    """For one input or two, each of which tells by `was_held` what it makes of these statistics."""

    steering: "Any"
    is_holding = False
    firmer_dps = 0  # How much harder than the lesson in hand a teacher has steered.

    def __init__(self, learner: Learner, sources: list[int]) -> None:
        self.sources = sources
        self.motors = len(learner.outputs)
        # Each motor's swerve, and how much each reading changed meanwhile.
        self.swerves = Samples(self.motors + len(sources))

    def add_swerves(self, learner: Learner, speeds: "Queue", readings: "Queue") -> "Iterator[None]":
        # A lone wheel cannot turn the robot, so an angle may.
        turns = learner.poses.angles if learner.poses and sum(learner.rolls) == 1 else speeds
        sample = [_swerve(turns, MIDDLE, motor) for motor in range(self.motors)]
        for source in self.sources:
            sample.append(held(_swerve(readings, MIDDLE, source) - _swerve(readings, MIDDLE - 1, source)))
        return self.swerves.include(sample, 1, None)

    @in_floats
    def add_correction(self, lesson: Lesson, speeds: "Sequence[int]", readings: "Sequence[int]") -> None:
        """Steering the way that it was turning anyway asks for more of that, and steering against it for less."""
        for turn in lesson.pair[1:]:
            way = clamp(add_up(lesson, turn, readings), -1, 1)
            self.firmer_dps += round(way * as_parts(lesson, speeds)[turn] / CORRECTION_SAMPLES)

    @in_floats
    def steer_to_hold(self, learner: Learner, lesson: Lesson, steering: Fitting) -> "Iterator[None]":
        """Takes the place of the lines, if the readings were held. `steering` is for the motor that turns."""
        self.is_holding = self.was_drawn = False
        if lesson.pair:
            self.pace_motor, self.turn_motor = lesson.pair
        elif learner.poses and self.motors == 2:  # A car.
            self.pace_motor, self.turn_motor = learner.rolls.index(True), learner.rolls.index(False)
        else:
            return
        yield from self._ask_inputs(learner, lesson, steering)
        if self.is_holding:
            turn, last = self.turn_motor, self.sources[-1]
            for source in self.sources:
                lesson.inputs[source].role = HELD
            turning, was = steering.covariances[turn], learner.lesson.inputs[last]
            self.mean, self.pace_dps = steering.means[self.motors + last], lesson.motors[self.pace_motor].base
            # Until it has been tried, a guess: the hand steered back from where it had strayed.
            self.draw_rule(lesson, -self.link, learner.lesson) if was.role == HELD or not (
                # Two readings keep their lines if those explain the hand and turn firmly both ways, as towards a lamp.
                self.sources[1:]
                and lesson.inputs[last].curves[turn]
                and steering.last_gain
                > max(turning[turn] / EXPLAINED_PARTS, (self.pace_dps / ROUGH_PARTS) ** 2, steering.means[turn] ** 2)
            ) else None

    @in_floats
    def _ask_inputs(self, learner: Learner, lesson: Lesson, steering: Fitting) -> "Iterator[None]":
        swerving, turn = Fitting(), self.turn_motor
        yield from swerving.measure(lesson, self.swerves)
        self.steering, self.link = steering, 0.0
        for place, source in enumerate(self.sources, self.motors):
            yield
            kind: Any = learner.inputs[source]
            swerves = swerving.covariances[place]
            # For the input in hand: the variance of its changes, and the share of that which the swerves explain.
            self.changes = swerves[place]
            self.turned_share = swerves[turn] ** 2 / (swerves[place] * swerving.covariances[turn][turn] or 1)
            self.link = self.turned_share**0.5 * (1 if swerves[turn] > 0 else -1) / len(self.sources) - self.link
            if kind.was_held(learner, lesson.inputs[source], self.motors + source):
                self.is_holding = True
            self.is_holding |= learner.lesson.inputs[source].role == HELD
        self.steering = None  # It takes much memory.

    @in_floats
    def draw_rule(self, lesson: Lesson, way: float, old: "Lesson | None" = None, is_line: bool = False) -> None:
        """`way` is positive if it is to turn right when the last reading is high."""
        rules, turn = [lesson.inputs[source] for source in self.sources], self.turn_motor
        low, high = min([rule.least for rule in rules]), max([rule.most for rule in rules])
        speed, unit = clamp(self.pace_dps, STILL_DPS, HELD_DPS), rules[0].unit
        steer, follows = speed * FIRM_PERCENT // 100, 0
        if rules[0].is_relative:
            low, high = rules[0].least, rules[0].most = -HEADING_UNITS * unit, HEADING_UNITS * unit
        elif high > BRIGHTEST_UNITS * unit and 2 * low > self.mean and not rules[1:]:
            low, high = self.mean - self.mean / WALL_PARTS, self.mean + self.mean / WALL_PARTS
            steer, follows = speed // WALL_STEERING_PARTS, WALL
        elif is_line or not rules[1:] or (old and old.follows):
            steer, follows = min(speed * LINE_PERCENT // 100, LINE_STEERING_DPS), LINE
        if old and old.inputs[self.sources[-1]].role == HELD and (curve := old.inputs[self.sources[-1]].curves[turn]):
            way, low, high = curve[-1][1] - curve[0][1], min(low, curve[0][0]), max(high, curve[-1][0])
            steer = clamp(abs(way) // 2 * len(rules) + self.firmer_dps, LEAST_STEERING_DPS, HARDEST_DPS)
        self.firmer_dps, self.was_drawn = 0, True
        wheel, steering = lesson.motors[self.pace_motor], lesson.motors[turn]
        wheel.base = speed
        if lesson.pair:  # The outer wheel keeps the pace, and the inner one slows.
            lesson.follows, steering.base = follows, 0
            wheel.least = steering.least = speed - steer
            wheel.most = steering.most = speed
        else:  # A car steers from lock to lock.
            steering.base = (steering.least + steering.most) // 2
            steer = steering.most - steering.base
        steer = steer // len(rules) * (1 if way > 0 else -1)
        for rule in reversed(rules):
            rule.curves[self.pace_motor] = []
            rule.curves[turn] = [(round(held(low)), -steer), (round(held(high)), steer)]
            steer = -steer


def _swerve(queue: "Queue", middle: int, place: int) -> int:
    """Taking off the value at both ends leaves a swerve, without the bend of the line that it was on."""
    ends = queue[middle - SWERVE_SAMPLES][place] + queue[middle + SWERVE_SAMPLES][place]
    return held(queue[middle][place] - ends // 2)
