"""Picks out of a person's showing the part that was meant. With poses.py, it alone says which samples count."""

from showbot.holding import add_swings
from showbot.inputs import latest_event
from showbot.lesson import LEAST_SAMPLES, Lesson
from showbot.outputs import STILL_DPS
from showbot.poses import Posing
from showbot.rests import gaps
from showbot.wide import held, is_positive
from showbot.work import finish

TYPE_CHECKING = False
if TYPE_CHECKING:
    from showbot.work import Work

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


class Demonstration:
    _posing: "Posing | None" = None
    _is_first = True
    _pushed_samples = _still_samples = 0

    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        lesson.start, lesson.rests = [], []
        # A sample here has speeds, a weight and readings. Changing these in place keeps the heap in one piece.
        self._stand = lesson.pushes.least + [0]  # The one in which it stands,
        self._cause = self._stand[:]  # the one whose readings the hand is answering,
        self._queue = [self._stand[:] for _ in range(1 + REACTION_SAMPLES + REACH_SAMPLES)]  # and the latest.
        if lesson.has_poser and lesson.poses:
            self._posing = Posing(lesson)

    def add(self, speeds: list[int], angles: list[int], readings: list[int], weight: int) -> None:
        """For the computer. The robot spreads a sample over several ticks."""
        finish(self.adding(speeds, angles, readings, weight))

    def adding(self, speeds: list[int], angles: list[int], readings: list[int], weight: int) -> "Work[None]":
        """A sample of weight 0 shows nothing, and only leads up to those that do."""
        lesson, sample, queue = self.lesson, speeds + [weight] + readings, self._queue
        if self._is_first:
            for earlier in queue:
                earlier[:] = speeds + [0] + readings
        self._is_first = False
        queue.append(queue.pop(0))
        queue[-1][:] = sample
        is_pushed = self._is_pushed(sample)
        self._note_stand(sample, is_pushed or not weight)
        if weight and not lesson.start and max(map(abs, speeds)) >= STILL_DPS:
            lesson.start = sample
        if lesson.has_poser and self._posing:
            yield from self._posing.adding(speeds, angles + readings, weight, is_pushed)
            if all(lesson.rolls):
                lesson.poses, self._posing = [], None
        yield from self._learn(len(speeds))

    def end(self) -> bool:
        """Tells whether more than a nudge was shown."""
        lesson = self.lesson
        if self._still_samples >= REST_SAMPLES:
            self._rest()
        is_pushed = (self._pushed_samples >= LEAST_SAMPLES or lesson.rests) and lesson.pushes.count() >= LEAST_SAMPLES
        is_enough = is_pushed or (lesson.has_poser and self._posing and self._posing.is_shown)
        self._posing = None
        self._queue = []  # The fit needs the memory.
        return bool(is_enough)

    def _note_stand(self, sample: list[int], is_over: int) -> None:
        """A stand also ends when the readings change, as when the robot is carried off or a dial is turned."""
        still_samples = self._still_samples
        if still_samples < SETTLING_SAMPLES:
            self._stand[:] = sample
        has_changed = any(gaps(self.lesson.pushes, self._stand, sample))
        self._still_samples = min(still_samples + 1, PAUSE_SAMPLES)
        if is_over or has_changed:
            if self.lesson.start and still_samples >= (REST_SAMPLES if has_changed else PAUSE_SAMPLES):
                self._rest()
            self._still_samples = 0

    def _rest(self) -> None:
        lesson = self.lesson
        if not lesson.start or any(gaps(lesson.pushes, self._stand, lesson.start)):
            lesson.rests = lesson.rests[-3:] + [self._stand[:]]

    def _is_pushed(self, sample: list[int]) -> int:
        """In a manoeuvre, standing still is part of the push."""
        for speed, rolls in zip(sample, self.lesson.rolls):
            if rolls and abs(speed) >= STILL_DPS:
                return True
        return latest_event(self.lesson.response.places, sample)

    def _learn(self, motors: int) -> "Work[None]":
        lesson, queue = self.lesson, self._queue
        now = queue[REACTION_SAMPLES]
        places, weight = lesson.response.places, now[motors]
        event = latest_event(places, now) or latest_event(places, queue[0])
        # An event's clock has already waited for the hand, at 0, where nothing is learnt. It leads by one sample.
        cause = queue[REACTION_SAMPLES - 1 if event else 0]
        if weight and self._is_pushed(now) and (not event or 0 < cause[event] < now[event]):
            # Someone who turns away from a wall goes on after the sonar has cleared it, so the wall stays the cause.
            if event or not (self._pushed_samples and self._is_turning_away(now)):
                self._cause[:] = cause
            self._pushed_samples = held(self._pushed_samples + 1)
            yield
            lesson.pushes.add(now[:motors] + self._cause[motors + 1 :], weight)
            if weight == 1 and not event:  # While it was being corrected, the robot was astray.
                yield
                # A lone wheel cannot turn the robot, so an angle may.
                if lesson.has_poser and self._posing and sum(lesson.rolls) == 1 < motors:
                    queue = self._posing.queue
                add_swings(lesson, queue)

    def _is_turning_away(self, now: list[int]) -> bool:
        """On the spot, with two wheels going against their usual sense."""
        lesson = self.lesson
        has_sonar = "distance" in lesson.response.inputs[0].source and lesson.rolls[:2] == [True, True]
        return has_sonar and ((now[0] > 0) == (now[1] > 0)) != is_positive(lesson.pushes.sums.total(1, 2))
