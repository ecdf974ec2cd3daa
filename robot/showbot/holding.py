"""Learns to hold a reading, where least squares would learn only the hand's wobble.

Someone who keeps a robot on a line steers for bends that the sensor cannot see, so the reading explains little of the
steering. So the robot steers to keep it in the middle of its range. probe.py finds out which way that is.
"""

from showbot.division import percent_of
from showbot.fitting import Fitting, as_parts, rounded
from showbot.floats import in_floats
from showbot.learner import Learner
from showbot.lesson import HELD, Lesson
from showbot.limits import (
    CONTRAST_UNITS,
    CORRECTION_DPS,
    FIRM_PERCENT,
    HELD_DPS,
    LEAST_FIRM_PERCENT,
    MOST_FIRM_PERCENT,
    RESTLESS_PARTS,
    SAMPLE_MS,
    STILL_DPS,
    TURNED_PERCENT,
)
from showbot.program import MAY_HAVE_PAIR
from showbot.wide import HALF_MAX, clamp, held

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any


class Holding:
    """For one input or two. The last of them tells by `was_held` what it makes of the push."""

    must_probe = False
    is_car = False
    may_be_heading = False
    has_own_range = False  # As a wall or a heading has. That of a floor or a lamp is all that was seen.
    firm_percent = FIRM_PERCENT  # Of the pace, how much the inner wheel slows at either end of the range.
    firmer_percent: float = 0  # What corrections have added to that since the last fit.
    # Of the last input, from sample to sample: how often it changed, how far in all, and how far with a turn right.
    changes = moved = moved_by_turns = 0
    turned_deg = widest_deg = 0  # How much further the left wheel has gone than the right, and the most either way.

    def __init__(self, sources: list[int]) -> None:
        self.sources = sources

    def add_step(self, learner: Learner, speeds: "Sequence[int]", change: int) -> None:
        rolling = [abs(speed) for speed, rolls in zip(speeds, learner.rolls) if rolls]
        turn = rolling[0] - rolling[-1]
        if learner.poses and not rolling[1:]:  # A lone wheel cannot turn the robot, so an angle may.
            turn = learner.poses.angles[-1][learner.rolls.index(False)]
        if MAY_HAVE_PAIR:  # A lone Follow has no need of these.
            self.turned_deg = held(self.turned_deg + turn // (1000 // SAMPLE_MS))
            self.widest_deg = max(self.widest_deg, abs(self.turned_deg))
            self.changes = held(self.changes + (abs(change) > CONTRAST_UNITS))
        if self.may_be_heading and self.moved < HALF_MAX:  # That is plenty to judge by.
            self.moved += abs(change)
            self.moved_by_turns += change * clamp(turn, -1, 1)

    @in_floats
    def is_moved_by_turns(self) -> bool:
        return abs(self.moved_by_turns) / (self.moved or 1) * 100 > TURNED_PERCENT

    @in_floats
    def add_correction(self, lesson: Lesson, speeds: "Sequence[int]") -> None:
        """The harder and the longer it was steered, the firmer it gets. Being held straight makes it gentler."""
        for turn in lesson.pair[1:]:
            self.firmer_percent += abs(as_parts(lesson, speeds)[turn]) / CORRECTION_DPS - 1

    @in_floats
    def steer_to_hold(self, learner: Learner, lesson: Lesson, steering: Fitting) -> None:
        """Takes the place of the lines, if the readings were held. `steering` is for the motor that turns."""
        if lesson.pair:
            self.is_car = False
            self.pace_motor, self.turn_motor = lesson.pair
        elif learner.poses and len(learner.rolls) == 2:
            self.is_car = True
            self.pace_motor, self.turn_motor = learner.rolls.index(True), learner.rolls.index(False)
        else:
            return
        last = self.sources[-1]
        kind: Any = learner.inputs[last]
        # For the input to judge by.
        self.mean = steering.means[len(lesson.motors) + last]
        self.is_restless = self.changes > learner.pushes.sample_count // RESTLESS_PARTS
        self.must_probe = kind.was_held(learner, lesson, steering)
        was = learner.lesson.inputs[last]
        if was.role == HELD and was.curves[self.turn_motor]:
            self._carry_over(learner.lesson, lesson, was.curves[self.turn_motor][1][1])
        elif self.must_probe:
            self.draw_rule(lesson, -self.moved_by_turns)  # Only a guess, until it has tried.

    @in_floats
    def _carry_over(self, old: Lesson, lesson: Lesson, steer: int) -> None:
        """What the probe found is in no sums. `steer` is the turn at the top of the old rule's range."""
        for source in self.sources:
            rule, was = lesson.inputs[source], old.inputs[source]
            rule.least, rule.most = min(rule.least, was.least), max(rule.most, was.most)
        percent = abs(steer) / (old.motors[self.pace_motor].base or 1) * 100 * len(self.sources) + self.firmer_percent
        self.firm_percent, self.firmer_percent = clamp(rounded(percent), LEAST_FIRM_PERCENT, MOST_FIRM_PERCENT), 0
        self.must_probe, lesson.follows = False, old.follows or lesson.follows
        self.draw_rule(lesson, steer)

    @in_floats
    def draw_rule(self, lesson: Lesson, way: float) -> None:
        """`way` is positive if it is to turn right when the last reading is high."""
        wheel, steering = lesson.motors[self.pace_motor], lesson.motors[self.turn_motor]
        speed = wheel.base = clamp(wheel.base, STILL_DPS, HELD_DPS)
        if self.is_car:  # It steers from lock to lock.
            lesson.follows, steering.base = 0, (steering.least + steering.most) // 2
            steer = steering.most - steering.base
        else:  # The outer wheel keeps the pace, and the inner one slows.
            steering.base, steer = 0, percent_of(speed, self.firm_percent)
            wheel.least = steering.least = speed - steer
            wheel.most = steering.most = speed
        steer = steer // len(self.sources) * (1 if way > 0 else -1)
        for source in reversed(self.sources):
            rule = lesson.inputs[source]
            rule.role, rule.curves[self.pace_motor] = HELD, []
            rule.curves[self.turn_motor] = [(rule.least, -steer), (rule.most, steer)]
            steer = -steer
