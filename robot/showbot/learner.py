"""The sums of all that a robot was shown, and how a lesson is made of them."""

from showbot.drive import manoeuvre_at, targets_at
from showbot.fitting import Fitting, as_float
from showbot.five_sums import SUM_L, SUM_LL, SUM_LM, N
from showbot.floats import in_floats
from showbot.lesson import ADDS, InputRule, Lesson, MotorRule, latest_event
from showbot.level import Level
from showbot.limits import LEAST_REPLAY_WEIGHT, LEAST_SAMPLES, TO_AND_FRO_SQUARES
from showbot.rests import add_stop, gaps
from showbot.samples import Samples, apart
from showbot.wheel import Wheel, guess_forwards
from showbot.wide import clamp, held

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any


class Learner:
    # What the kinds of input and output bring. A program that names none of them is sent none of their code.
    poses: "Any" = None  # Until every motor has rolled.
    holding: "Any" = None
    side_sonar: "Any" = None
    rim: "Any" = None
    bump_rest: "Any" = None
    spare: "Any" = None
    may_bend = False

    is_fitted = False
    # Of the latest demonstration: the readings at which the pushing began, and those at which it rested.
    set_off: "Sequence[int] | None"
    last_set_off: "Sequence[int] | None" = None  # Of the latest in which it was pushed at all.
    rests: "list[Sequence[int]]"

    def __init__(self, outputs: list[Wheel], inputs: list[Level], lesson: Lesson) -> None:
        """`lesson` is the one to add to, which may be blank."""
        self.outputs = outputs
        self.inputs = inputs
        self.lesson = lesson
        self.pushes = Samples(len(outputs + inputs))  # Speeds, while the wheels moved.
        self.rolls = [True] * len(outputs)
        for motor, output in enumerate(outputs):
            if output.may_be_posed:
                output.equip(self, motor)  # type: ignore[attr-defined]
        for source, each in enumerate(inputs):
            if each.pieces or each.may_be_held:
                each.equip(self, source)  # type: ignore[attr-defined]

    def all_samples(self) -> list[Samples]:
        """Those that the inputs keep bands for. Angles alone are never pushed."""
        if not self.poses:
            return [self.pushes]
        return [self.pushes] * any(self.rolls + [output.may_roll for output in self.outputs]) + [self.poses.samples]

    def sum_rows(self) -> list[bytes]:
        """For the computer's reports."""
        return self.pushes.rows + (self.poses.samples.rows if self.poses else [])

    def fit(self) -> "Iterator[None]":
        """Makes the lesson afresh. Only the stops, and which way is forward, carry over."""
        old, pushes, inputs = self.lesson, self.pushes, self.inputs
        lesson = Lesson([MotorRule() for _ in old.motors], [], old.stops)
        for was in old.inputs:
            rule = InputRule([[]] * len(old.motors), ADDS, was.unit, 0, 0, was.seen, was.is_relative)
            rule.event_ms = was.event_ms
            rule.is_clipped = was.is_clipped
            lesson.inputs.append(rule)
        if self.spare:
            self.spare.choose(lesson)
        sources = [source for source, rule in enumerate(lesson.inputs) if rule.role and inputs[source].is_level]
        wheels = [motor for motor, rolls in enumerate(self.rolls) if rolls]
        posing = Fitting() if self.poses else None
        if self.poses:
            yield from self.poses.fit_poses(self, lesson, posing, sources)
        if wheels and pushes.sample_count >= LEAST_SAMPLES:
            _find_forward(lesson, old, pushes, wheels, guess_forwards(self.outputs)[wheels[0]])
            fitting = Fitting()
            yield from fitting.fit_lines(lesson, pushes, wheels, sources)
            _limit(lesson, old, wheels)
            if self.rim and self.rim.take_over(self, lesson):
                self.holding.must_probe = False
            elif self.holding:
                yield
                self.holding.steer_to_hold(self, lesson, posing if posing and not lesson.pair else fitting)
                if self.side_sonar:
                    self.side_sonar.try_instead(self, lesson, fitting)
            start = self.last_set_off = self.set_off or self.last_set_off
            for rest in self.rests:
                yield
                if not start or any(gaps(inputs, pushes, rest, start)):  # Or it would never set off.
                    add_stop(lesson, inputs, pushes, wheels[0], self.set_off, rest)
            if self.bump_rest:
                self.bump_rest.stop_there(lesson)
            if self.rests and not self.set_off and lesson.stops is old.stops:
                print("It cannot stop here, as it was pushed on at the same readings.")
        if self.spare and self.spare.gives_way(self, lesson):
            yield from self.fit()
        else:
            self.lesson, self.is_fitted = lesson, True

    def replay(self) -> "Iterator[None]":
        """A stored lesson has no sums. This makes some, by showing it each corner of its own curves."""
        lesson, shown = self.lesson, []
        for source, rule in enumerate(lesson.inputs):
            for reading in dict(sum(rule.curves, [(rule.least, 0), (rule.most, 0)])):
                shown.append((source, clamp(reading, rule.least, rule.most)))
        weight = max(lesson.sample_count // len(shown), LEAST_REPLAY_WEIGHT)
        for source, reading in shown:
            readings = [rule.event_ms or (rule.least + rule.most) // 2 for rule in lesson.inputs]
            readings[source] = reading
            targets = targets_at(lesson, readings, manoeuvre_at(lesson, readings))
            sample = [held(target) * rule.forward for target, rule in zip(targets, lesson.motors)] + readings
            for samples in self.all_samples():
                yield from samples.include(sample, weight, latest_event(lesson, readings))


@in_floats
def _find_forward(lesson: Lesson, old: Lesson, pushes: Samples, wheels: list[int], guess: int) -> None:
    """Forward is the way that the first wheel mostly went. Another goes with it, or against it if it is mirrored."""
    first = wheels[0]
    lesson.pair = wheels if len(wheels) == 2 else []
    sums = list(map(as_float, apart(pushes.rows[first])))
    is_to_and_fro = sums[N] * sums[SUM_LL] > TO_AND_FRO_SQUARES * sums[SUM_L] ** 2  # Then that tells nothing.
    for motor in wheels:
        went = guess if is_to_and_fro else sums[SUM_L]
        if motor != first:
            went *= as_float(apart(pushes.rows[motor])[SUM_LM + 2 * first])
        # A pair keeps its ways, as a replay or a correction may be mostly turns.
        lesson.motors[motor].forward = old.motors[motor].forward if motor in old.pair else -1 if went < 0 else 1


def _limit(lesson: Lesson, old: Lesson, wheels: list[int]) -> None:
    """A wheel may stand, or go at any speed that it was shown. A pair's limits are alike, or one would make it veer."""
    shown = [[rule.least * rule.forward, rule.most * rule.forward] for rule in lesson.motors]
    for motor in wheels:
        rule, was = lesson.motors[motor], old.motors[motor]
        speeds = [0, was.least, was.most]
        for alike in lesson.pair or [motor]:
            speeds += shown[alike]
        rule.least, rule.most = min(speeds), max(speeds)
