"""Picks out of a person's showing the part that was meant. With poses.py, it alone says which samples count."""

from showbot.learner import Learner
from showbot.lesson import latest_event
from showbot.limits import (
    LEAST_SAMPLES,
    MOST_RESTS,
    PAUSE_SAMPLES,
    REACH_SAMPLES,
    REACTION_SAMPLES,
    REST_SAMPLES,
    SETTLING_SAMPLES,
    STILL_DPS,
)
from showbot.rests import gaps
from showbot.wide import held

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

    Values = Sequence[int]

QUEUE_SAMPLES = REACTION_SAMPLES + 1 + REACH_SAMPLES


class Demonstration:
    pushed_samples = still_samples = 0
    # The readings in which it stands, and those at which it was last pushed.
    stand: "Values"
    arrival: "Values" = ()

    def __init__(self, learner: Learner) -> None:
        self.learner = learner
        learner.set_off, learner.rests = None, []
        # Of the samples that wait, oldest first.
        self.speeds: list[tuple[int, ...]] = []
        self.readings: list[tuple[int, ...]] = []
        self.weights = [0] * QUEUE_SAMPLES
        if learner.poses:
            learner.poses.begin_showing(len(learner.rolls))

    def take_sample(self, speeds: list[int], angles: list[int], readings: list[int], weight: int) -> "Iterator[None]":
        """A sample of weight 0 shows nothing, and only leads up to those that do."""
        learner = self.learner
        enqueue(self.speeds, tuple(speeds))
        enqueue(self.readings, tuple(readings))
        enqueue(self.weights, weight)
        is_pushed = self._is_pushed(-1)
        self._note_stand(learner, readings, is_pushed or not weight)
        if weight and not learner.set_off and max(map(abs, speeds)) >= STILL_DPS:
            learner.set_off = readings
        if learner.poses:
            yield from learner.poses.watch(learner, speeds, angles, self.readings, weight, is_pushed)
        if self.weights[REACTION_SAMPLES] and self._is_pushed(REACTION_SAMPLES):
            yield from self._learn(learner, self.weights[REACTION_SAMPLES])

    def is_enough(self) -> "Any":
        """Ends it, and tells whether more than a nudge was shown."""
        learner = self.learner
        if self.still_samples >= REST_SAMPLES:
            self._rest(learner)
        if learner.bump_rest:
            learner.bump_rest.note_end(learner.lesson, self.readings)
        is_pushed = (
            self.pushed_samples >= LEAST_SAMPLES or learner.rests
        ) and learner.pushes.sample_count >= LEAST_SAMPLES
        return is_pushed or (learner.poses and learner.poses.is_shown)

    def _note_stand(self, learner: Learner, readings: "Values", is_over: bool) -> None:
        """A stand also ends when the readings change, as when the robot is carried off or a dial is turned."""
        still_samples = self.still_samples
        if still_samples < SETTLING_SAMPLES:
            self.stand = readings
        has_changed = any(gaps(learner.inputs, learner.pushes, self.stand, readings))
        self.still_samples = held(still_samples + 1)
        if is_over or has_changed:
            # If the readings changed as it stood, and it was then pushed, it was only waiting for that.
            is_rest = has_changed or not any(gaps(learner.inputs, learner.pushes, self.stand, self.arrival))
            if learner.set_off and is_rest and still_samples >= (REST_SAMPLES if has_changed else PAUSE_SAMPLES):
                self._rest(learner)
            self.still_samples = 0
        if is_over:
            self.arrival = readings

    def _rest(self, learner: Learner) -> None:
        if not learner.set_off or any(gaps(learner.inputs, learner.pushes, self.stand, learner.set_off)):
            learner.rests = learner.rests[1 - MOST_RESTS :] + [self.stand]

    def _is_pushed(self, at: int) -> bool:
        """In a manoeuvre, standing still is part of the push."""
        for speed, rolls in zip(self.speeds[at], self.learner.rolls):
            if rolls and abs(speed) >= STILL_DPS:
                return True
        return latest_event(self.learner.lesson, self.readings[at]) is not None

    def _learn(self, learner: Learner, weight: int) -> "Iterator[None]":
        """Pairs the speeds with the readings that the hand was answering."""
        now, cause = self.readings[REACTION_SAMPLES], self.readings[0]
        event = latest_event(learner.lesson, now)
        if event is None:
            event = latest_event(learner.lesson, cause)
        if event is not None:
            # An event's clock has already waited for the hand, at 0, where nothing is learnt. It leads by one sample.
            cause = self.readings[REACTION_SAMPLES - 1]
            if not 0 < cause[event] < now[event]:
                return
        self.pushed_samples = held(self.pushed_samples + 1)
        yield from learner.pushes.include(self.speeds[REACTION_SAMPLES] + cause, weight, event)
        if learner.rim and weight == 1 and event is None:
            learner.rim.add_move(learner, self.speeds[REACTION_SAMPLES], cause)
        if learner.holding and event is None:
            if weight == 1:
                last = learner.holding.sources[-1]
                change = held(now[last] - self.readings[REACTION_SAMPLES - 1][last])
                learner.holding.add_step(learner, self.speeds[REACTION_SAMPLES], change)
            else:
                learner.holding.add_correction(learner.lesson, self.speeds[REACTION_SAMPLES])


def enqueue(queue: "list[Any]", item: "Any") -> None:
    """The first item also stands for all the time before it."""
    queue[:] = (queue or [item] * QUEUE_SAMPLES)[1:] + [item]
