"""Picks out the poses that were meant.

With one pair of hands, a person moves the board and then the pointer, or the other way round. In between, both stand
still in a pose that was never meant. So a pose is meant once both have moved since the last one, or if it is held long.
"""

from showbot.lesson import Lesson
from showbot.wide import HALF_MAX, clamp

# An angle or a reading has moved if it has changed by more than this, and 3% besides, in half a second.
SLACK = 3
# In samples, after that half second: a hold that is too long for a wait on the other hand, and a sweep that is too
# long for a move from one pose to the next.
HOLD_SAMPLES = 20
SWEEP_SAMPLES = 15
# A pose that was meant outweighs all else at its reading.
POSE_WEIGHT = 32
READING_MOVED = 2
BOTH_MOVED = 3


class Posing:
    """Its samples have angles where the others have speeds."""

    turned_deg = 0  # The most that a motor has been from where it began.
    _calm_samples = 0  # For how long all has stood still; or, negative, for how long it has not.

    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.queue: list[list[int]] = []

    def add(self, speeds: list[int], sample: list[int], weight: int, is_pushed: bool) -> bool:
        """Tells whether the sample was meant."""
        lesson = self.lesson
        if not self.queue:  # No reading is like these, so the first pose needs only a motor to move.
            self._first = self._pose = sample[: len(speeds)] + [-HALF_MAX] * len(lesson.swings)
        self.queue = self.queue[-15:] + [sample]
        for motor, output in enumerate(lesson.outputs):
            # An angle is held at 16,383, so a wheel that is there has rolled.
            turned_deg = abs(sample[motor] - clamp(self._first[motor], -16000, 16000))
            self.turned_deg = max(self.turned_deg, turned_deg)
            lesson.rolls[motor] |= output.kind == "either" and turned_deg >= 360
            lesson.top_dps[motor] = max(lesson.top_dps[motor], abs(speeds[motor]))
        moved = self._moved(self.queue[-6:][0], sample)
        calm = clamp(self._calm_samples, -SWEEP_SAMPLES, HOLD_SAMPLES)
        calm = self._calm_samples = min(calm, 0) - 1 if moved else max(calm, 0) + 1
        is_meant = is_pushed or (moved == BOTH_MOVED and calm < -SWEEP_SAMPLES)
        if not (moved or is_pushed) and (calm > HOLD_SAMPLES or self._moved(self._pose, sample) % BOTH_MOVED == 0):
            self._pose, is_meant = sample, True
            weight *= POSE_WEIGHT
        if weight and (is_meant or not moved):
            lesson.poses[0].add(sample, weight)
        lesson.poses *= not all(lesson.rolls)
        return is_meant

    def _moved(self, before: list[int], now: list[int]) -> int:
        moved = 0
        for motor, rolls in enumerate(self.lesson.rolls):
            moved |= abs(now[motor] - before[motor]) > SLACK and not rolls
        for place, source in self.lesson.response.places:
            if abs(now[place] - before[place]) > (SLACK * source.unit + abs(now[place]) // 30) * source.is_level:
                moved |= READING_MOVED
        return moved
