"""Learns to hold a reading, where least squares would learn only the hand's wobble.

Someone who keeps a robot on a line steers for bends that the sensor cannot see, so the reading explains little of the
steering. So the robot steers to keep it in the middle of its range. probe.py finds out which way that is.
"""

from showbot.drive import add_up
from showbot.fitting import Fitting, as_parts, rounded
from showbot.floats import in_floats
from showbot.learner import Learner
from showbot.lesson import HELD, Lesson
from showbot.limits import (
    CORRECTION_DPS,
    FIRM_PERCENT,
    HELD_DPS,
    LEAST_FIRM_PERCENT,
    MOST_FIRM_PERCENT,
    SAMPLE_MS,
    STILL_DPS,
)
from showbot.wide import HALF_MAX, clamp, held

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any


class Holding:
    """For one input or two. The last of them tells by `was_held` what it makes of the push."""

    must_probe = False
    firm_percent = FIRM_PERCENT  # Of the pace, how much the inner wheel slows at either end of the range.
    firmer_percent = 0  # What corrections have added to that since the last fit.
    # Of the last input: the samples, how far it moved between them, and how much of that went with a turn to the right.
    steps = moved = moved_by_turns = 0
    turned_deg = widest_deg = 0  # How much further the left wheel has gone than the right, and the most either way.

    def __init__(self, sources: list[int]) -> None:
        self.sources = sources

    def add_step(self, learner: Learner, speeds: "Sequence[int]", change: int) -> None:
        rolling = [abs(speed) for speed, rolls in zip(speeds, learner.rolls) if rolls]
        turn = rolling[0] - rolling[-1]
        if learner.poses and not rolling[1:]:  # A lone wheel cannot turn the robot, so an angle may.
            turn = learner.poses.angles[-1][learner.rolls.index(False)]
        self.turned_deg = held(self.turned_deg + turn // (1000 // SAMPLE_MS))
        self.widest_deg = max(self.widest_deg, abs(self.turned_deg))
        if max(self.steps, self.moved) < HALF_MAX:
            self.steps += 1
            self.moved += abs(change)
            self.moved_by_turns += change * clamp(turn, -1, 1)

    @in_floats
    def add_correction(self, lesson: Lesson, speeds: "Sequence[int]", readings: "Sequence[int]") -> None:
        """Steering the way that it was turning anyway asks for more of that, and steering against it for less."""
        for turn in lesson.pair[1:]:
            way = clamp(add_up(lesson, turn, readings), -1, 1)
            self.firmer_percent += round(way * as_parts(lesson, speeds)[turn] / CORRECTION_DPS)

    @in_floats
    def steer_to_hold(self, learner: Learner, lesson: Lesson, steering: Fitting) -> None:
        """Takes the place of the lines, if the readings were held. `steering` is for the motor that turns."""
        if lesson.pair:
            self.pace_motor, self.turn_motor = lesson.pair
        elif learner.poses and len(learner.rolls) == 2:  # A car.
            self.pace_motor, self.turn_motor = learner.rolls.index(True), learner.rolls.index(False)
        else:
            return
        last, old, way = self.sources[-1], learner.lesson, -self.moved_by_turns  # Only a guess, until it has tried.
        rule, was, place = lesson.inputs[last], old.inputs[last], len(lesson.motors) + last
        # For the input to judge by.
        self.mean, self.spread = steering.means[place], steering.covariances[place][place] ** 0.5
        self.change = self.moved / (self.steps or 1)
        kind: Any = learner.inputs[last]
        self.must_probe = is_held = kind.was_held(learner, lesson, steering)
        if was.role == HELD and was.curves[self.turn_motor]:
            self.must_probe, is_held = False, True
            (low, start), (high, end) = was.curves[self.turn_motor]
            rule.least, rule.most, way, lesson.follows = min(rule.least, low), max(rule.most, high), end - start, old.follows
            firm_percent = abs(way) * len(self.sources) * 50 // max(old.motors[self.pace_motor].base, STILL_DPS)
            self.firm_percent = clamp(firm_percent + self.firmer_percent, LEAST_FIRM_PERCENT, MOST_FIRM_PERCENT)
        self.firmer_percent = 0
        if is_held:
            self.draw_rule(lesson, way)

    @in_floats
    def draw_rule(self, lesson: Lesson, way: float) -> None:
        """`way` is positive if it is to turn right when the last reading is high."""
        wheel, steering = lesson.motors[self.pace_motor], lesson.motors[self.turn_motor]
        speed = wheel.base = clamp(wheel.base, STILL_DPS, HELD_DPS)
        if lesson.pair:  # The outer wheel keeps the pace, and the inner one slows.
            steering.base, steer = 0, speed * self.firm_percent // 100
            wheel.least = steering.least = speed - steer
            wheel.most = steering.most = speed
        else:  # A car steers from lock to lock.
            lesson.follows, steering.base = 0, (steering.least + steering.most) // 2
            steer = steering.most - steering.base
        steer = steer // len(self.sources) * (1 if way > 0 else -1)
        first, last = lesson.inputs[self.sources[0]], lesson.inputs[self.sources[-1]]
        low, high = min(first.least / first.unit, last.least / last.unit), max(first.most / first.unit, last.most / last.unit)
        for source in reversed(self.sources):
            rule = lesson.inputs[source]
            rule.role, rule.curves[self.pace_motor] = HELD, []
            rule.curves[self.turn_motor] = [(rounded(low * rule.unit), -steer), (rounded(high * rule.unit), steer)]
            steer = -steer
