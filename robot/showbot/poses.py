"""Picks out the poses that were meant, and fits them.

With one pair of hands, a person moves the board and then the pointer, or the other way round. In between, both stand
still in a pose that was never meant. So a pose is meant once both have moved since the last one, or if it is held long.
"""

from showbot.demonstration import enqueue
from showbot.fitting import Fitting
from showbot.learner import Learner
from showbot.lesson import Lesson, latest_event
from showbot.limits import (
    HELD_POSE_SAMPLES,
    NUDGE_DEG,
    NUDGE_SAMPLES,
    POSE_REACTION_SAMPLES,
    POSE_SAMPLES,
    POSE_WEIGHT,
    REST_SAMPLES,
    SAMPLE_MS,
    SLACK_DEG,
    SLACK_PARTS,
    SLACK_UNITS,
    START_POSE_WEIGHT,
    SWEEP_SAMPLES,
    TURN_DEG,
)
from showbot.samples import Samples
from showbot.wide import HALF_MAX, held

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    Values = Sequence[int]


class Poses:
    def __init__(self, learner: Learner) -> None:
        self.samples = Samples(len(learner.pushes.least))  # They have angles where the others have speeds.
        self.top_dps = learner.lesson.top_dps
        self.poses_set = learner.lesson.sample_count  # A lesson that is added to has enough already.

    def begin_showing(self, motors: int) -> None:
        self.is_shown = self.has_turned = False  # Whether there was more than a nudge, and any turn at all.
        self.calm_samples = self.moving_samples = 0
        self.angles: list[Values] = []  # Of the samples that wait.
        self.turned_deg = [0] * motors

    def watch(
        self,
        learner: Learner,
        speeds: "Values",
        angles: "Values",
        readings: "list[Values]",
        weight: int,
        is_pushed: bool,
    ) -> "Iterator[None]":
        """`readings` are those of all the samples that wait."""
        self._note_turns(learner, speeds)
        if not self.angles:  # No reading is like the first pose's, so the next needs only a motor to move.
            self.pose = angles, [-HALF_MAX] * len(learner.inputs)
            self.start = angles, readings[-1]
        enqueue(self.angles, tuple(angles))
        now, before = (angles, readings[-1]), -1 - POSE_SAMPLES
        earlier = self.angles[before], readings[before]
        has_turned, has_changed = _moves(learner, earlier, now)
        has_left_a_stand = has_changed and self.calm_samples >= REST_SAMPLES
        if has_left_a_stand and not self.has_turned and _moves(learner, self.start, earlier)[1]:
            # A board was set, and then moved on, so the motor was already right for it.
            self.poses_set = held(self.poses_set + 1)
            yield from self._include(learner, earlier[0], earlier[1], weight * POSE_WEIGHT * POSE_SAMPLES)
        is_calm = not (has_turned or has_changed)
        self.calm_samples = held(self.calm_samples + 1) * is_calm
        self.moving_samples = held(self.moving_samples + 1) * (not is_calm)
        is_turned_since, is_changed_since = _moves(learner, self.pose, now)
        if is_calm and not is_pushed and (self.calm_samples > HELD_POSE_SAMPLES or is_turned_since == is_changed_since):
            self.pose, self.poses_set = now, held(self.poses_set + is_turned_since)  # type: ignore[assignment]
            weight *= POSE_WEIGHT
        # A stand that was not meant still counts a little, as it may be all that is known of its reading.
        if weight and (
            is_pushed or (is_calm and self.has_turned) or (has_turned and self.moving_samples > SWEEP_SAMPLES)
        ):
            yield from self._include(learner, self.angles[before + POSE_REACTION_SAMPLES], readings[before], weight)
            self.is_shown |= self.has_turned and self.calm_samples + self.moving_samples > NUDGE_SAMPLES

    def _include(self, learner: Learner, angles: "Values", readings: "Values", weight: int) -> "Iterator[None]":
        return self.samples.include(tuple(angles) + tuple(readings), weight, latest_event(learner.lesson, readings))

    def _note_turns(self, learner: Learner, speeds: "Values") -> None:
        """It adds up the speeds, as the angle of a wheel that has driven far is beyond 16 bits."""
        for motor, output in enumerate(learner.outputs):
            if not learner.rolls[motor]:
                turned_deg = self.turned_deg[motor] = held(
                    self.turned_deg[motor] + speeds[motor] // (1000 // SAMPLE_MS)
                )
                self.has_turned |= abs(turned_deg) >= NUDGE_DEG
                learner.rolls[motor] = output.may_roll and abs(turned_deg) >= TURN_DEG
                self.top_dps = max(self.top_dps, abs(speeds[motor]))
        if all(learner.rolls):
            learner.poses = None

    def fit_poses(self, learner: Learner, lesson: Lesson, fitting: Fitting, sources: list[int]) -> "Iterator[None]":
        posed = [motor for motor, rolls in enumerate(learner.rolls) if not rolls]
        for motor in posed:
            lesson.motors[motor].is_posed = True
        lesson.top_dps = self.top_dps
        if self.poses_set == 1:
            yield from self._include(learner, self.start[0], self.start[1], START_POSE_WEIGHT)
        yield from fitting.fit_lines(lesson, self.samples, posed, sources)
        for bands in self.samples.bands:
            for motor in posed:
                bands.end_at_echo(lesson, motor)


def _moves(learner: Learner, before: "tuple[Values, Values]", now: "tuple[Values, Values]") -> tuple[bool, bool]:
    """Whether any angle has moved between two poses, and whether any reading has."""
    (old_angles, old_readings), (angles, readings) = before, now
    has_turned = has_changed = False
    for old, angle, rolls in zip(old_angles, angles, learner.rolls):
        has_turned |= abs(angle - old) > SLACK_DEG and not rolls
    for old, reading, source in zip(old_readings, readings, learner.inputs):
        slack = SLACK_UNITS * source.rule.unit + abs(reading) // SLACK_PARTS
        has_changed |= abs(reading - old) > slack * source.is_level
    return has_turned, has_changed
