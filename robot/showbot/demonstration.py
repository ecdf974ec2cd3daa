"""Picks out of a person's showing the part that was meant. With poses.py, it alone says which samples count."""

from showbot.holding import add_swings
from showbot.inputs import latest_event
from showbot.lesson import LEAST_SAMPLES, Lesson
from showbot.outputs import STILL_DPS, Angle
from showbot.poses import Posing
from showbot.rests import gaps

# `speed()` averages over 100 ms, so one sample in that time counts every degree turned exactly once.
SAMPLE_MS = 100
# In samples. Hands react after 100 to 500 ms, so a level is paired with the speeds 300 ms later.
REACTION_SAMPLES = 3
# A sample is learnt only once this many more have come, so the reach back to the button never is.
REACH_SAMPLES = 12
# A rest outlasts that reach. A stand after which the hand goes on as before is a pause, unless it is longer still.
REST_SAMPLES = 15
PAUSE_SAMPLES = 30
SETTLING_SAMPLES = 10
LEAST_TURN_DEG = 10


class Demonstration:
    _posing: "Posing | None" = None
    _meant_samples = _still_samples = 0
    _stand: list[int]  # The sample in which it stands.

    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        lesson.start, lesson.rests = [], []
        self._queue: list[list[int]] = []
        self._weights: list[int] = []
        for output in lesson.outputs:
            if isinstance(output, Angle):
                self._posing = Posing(lesson)

    def add(self, speeds: list[int], angles: list[int], readings: list[int], weight: int) -> None:
        """A sample of weight 0 shows nothing, and only leads up to those that do."""
        lesson, sample, queue = self.lesson, speeds + readings, self._queue
        queue.append(sample)
        self._weights.append(weight)
        is_pushed = self._is_pushed(sample)
        if weight:
            self._note_rests(sample, is_pushed)
            if not lesson.start and max(map(abs, speeds)) >= STILL_DPS:
                lesson.start = sample
        if self._posing and lesson.poses:
            self._count(self._posing.add(speeds, angles + readings, weight, is_pushed) and not is_pushed)
        if len(queue) > REACTION_SAMPLES + REACH_SAMPLES:
            self._learn(len(speeds), self._weights[REACTION_SAMPLES])
            del queue[0], self._weights[0]

    def end(self) -> bool:
        """Tells whether more than a nudge was shown."""
        lesson = self.lesson
        if self._still_samples >= REST_SAMPLES:
            lesson.rests.append(self._stand)
        is_long = self._meant_samples == LEAST_SAMPLES
        is_posed = is_long and self._posing and self._posing.turned_deg >= LEAST_TURN_DEG and lesson.poses
        return bool(is_posed or ((is_long or lesson.rests) and lesson.pushes.count() >= LEAST_SAMPLES))

    def _count(self, is_meant: bool) -> None:
        self._meant_samples = min(self._meant_samples + is_meant, LEAST_SAMPLES)

    def _is_pushed(self, sample: list[int]) -> bool:
        """In a manoeuvre, standing still is part of the push."""
        moving = [speed for speed, rolls in zip(sample, self.lesson.rolls) if rolls and abs(speed) >= STILL_DPS]
        return bool(moving or latest_event(self.lesson.response.places, sample))

    def _note_rests(self, sample: list[int], is_pushed: bool) -> None:
        lesson, still_samples = self.lesson, self._still_samples
        if still_samples < SETTLING_SAMPLES:
            self._stand = sample
        has_changed = any(gaps(lesson.pushes, self._stand, sample))
        self._still_samples = min(still_samples + 1, PAUSE_SAMPLES)
        if is_pushed or has_changed:
            if lesson.start and still_samples >= (REST_SAMPLES if has_changed else PAUSE_SAMPLES):
                lesson.rests = lesson.rests[-3:] + [self._stand]
            self._still_samples = 0

    def _learn(self, motors: int, weight: int) -> None:
        lesson, queue = self.lesson, self._queue
        now = queue[REACTION_SAMPLES]
        event = latest_event(lesson.response.places, now)
        if not (weight and self._is_pushed(now)):
            return
        self._count(True)
        if not event:
            lesson.pushes.add(now[:motors] + queue[0][motors:], weight)
            if weight == 1:  # While it was being corrected, the robot was astray.
                # A lone wheel cannot turn the robot, so an angle may.
                add_swings(lesson, self._posing.queue if self._posing and sum(lesson.rolls) == 1 < motors else queue)
        elif now[event]:  # Its clock has already waited for the hand, at 0, where nothing is learnt.
            lesson.pushes.add(now, weight)
