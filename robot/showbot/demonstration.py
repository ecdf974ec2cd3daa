"""Picks out of a person's showing the part that was meant. It is the one place that says which samples count."""

from showbot.holding import add_swings
from showbot.lesson import Lesson
from showbot.outputs import STILL_DPS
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
# A pose is a spell in which neither a reading nor an angle moves by more than this, and 3% besides.
POSE_SAMPLES = 8
POSE_SLACK = 3


class Demonstration:
    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        lesson.start, lesson.rests = [], []
        self.moved_samples = 0
        self._queue: list[list[int]] = []  # Samples, each with its weight at the end.
        self._still_samples = self._pose_samples = 0
        self._stand: list[int] = []  # The sample in which it came to a stand,
        self._pose: list[int] = []  # and that in which the pose began.

    def add(self, speeds: list[int], angles: list[int], readings: list[int], weight: int) -> None:
        """A sample of weight 0 shows nothing, and only leads up to those that do."""
        queue = self._queue
        queue.append(speeds + readings + [weight])
        if weight:
            self._note_rests(queue[-1])
            if self.lesson.poses:
                self._note_pose(angles + readings, weight)
                self.lesson.top_dps = max([self.lesson.top_dps] + list(map(abs, speeds)))
        if len(queue) > REACTION_SAMPLES + REACH_SAMPLES:
            if queue[REACTION_SAMPLES][-1]:
                self._learn(len(speeds))
            queue.pop(0)

    def end(self) -> bool:
        """Tells whether more than a nudge was shown."""
        lesson = self.lesson
        if self._still_samples >= REST_SAMPLES:
            lesson.rests.append(self._stand)
        return lesson.is_enough(self.moved_samples)

    def _is_moving(self, sample: list[int]) -> bool:
        return any(
            [abs(speed) >= STILL_DPS and output.kind != "angle" for output, speed in zip(self.lesson.outputs, sample)]
        )

    def _is_after_event(self, sample: list[int]) -> bool:
        return any([0 <= sample[place] < source.span_ms for place, source, _ in self.lesson.pushes.inputs])

    def _note_rests(self, sample: list[int]) -> None:
        lesson, still_samples = self.lesson, self._still_samples
        if self._is_moving(sample) or self._is_after_event(sample):  # Standing against a wall is no rest.
            has_rested = lesson.start and still_samples >= REST_SAMPLES
            if has_rested and (still_samples == PAUSE_SAMPLES or any(gaps(lesson.pushes, self._stand, sample))):
                lesson.rests = lesson.rests[-3:] + [self._stand]
            lesson.start = lesson.start or sample
            self._still_samples = 0
        else:
            self._still_samples = min(still_samples + 1, PAUSE_SAMPLES)
            # Where it came to a stand, before anyone could carry it off. With no push yet, where it was put.
            if self._still_samples == REST_SAMPLES or not lesson.start:
                self._stand = self._queue[-REACH_SAMPLES:][0]

    def _note_pose(self, sample: list[int], weight: int) -> None:
        lesson = self.lesson
        slacks = [POSE_SLACK] * len(lesson.outputs)
        for place, source, _ in lesson.pushes.inputs:
            slacks.append((POSE_SLACK * source.unit + abs(sample[place]) // 30) * (not source.values))
        self._pose_samples = min(self._pose_samples + 1, POSE_SAMPLES)
        if not self._pose or any([abs(now - then) > slack for now, then, slack in zip(sample, self._pose, slacks)]):
            self._pose, self._pose_samples = sample, 0
        for samples in lesson.poses[: 1 + (self._pose_samples == POSE_SAMPLES or self._is_after_event(sample))]:
            samples.add(sample, weight)

    def _learn(self, motors: int) -> None:
        lesson, queue = self.lesson, self._queue
        now = queue[REACTION_SAMPLES]
        sample = now[:motors] + queue[0][motors:-1]
        for place, source, _ in lesson.pushes.inputs:
            if source.span_ms:
                # An event's clock has already waited for the hand. It leads only by what `speed()` and the motors lag.
                sample[place] = queue[REACTION_SAMPLES - 1][place]
                if not (sample[place] and now[place]):
                    return  # Nothing is learnt while a bumper holds its clock at 0.
        is_after_event = self._is_after_event(sample)
        if is_after_event or self._is_moving(sample):  # In a manoeuvre, standing still is learnt too.
            self.moved_samples = min(self.moved_samples + 1, 1000)
            lesson.add_push(sample, now[-1])
            if not is_after_event and now[-1] == 1:  # While it was being corrected, the robot was astray.
                add_swings(lesson, queue)
