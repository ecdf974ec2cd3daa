"""Picks out the poses that were meant.

With one pair of hands, a person moves the board and then the pointer, or the other way round. In between, both stand
still in a pose that was never meant. So a pose is meant once both have moved since the last one, or if it is held long.
"""

from showbot.lesson import Lesson
from showbot.wide import HALF_MAX, clamp, held

TYPE_CHECKING = False
if TYPE_CHECKING:
    from showbot.work import Work

# An angle has moved if it changes by more than this in half a second. A reading may change by 3% besides.
SLACK = 3
# In samples, after that half second: a hold that is too long for a wait on the other hand, and a sweep that is too
# long for a move from one pose to the next.
HOLD_SAMPLES = 20
SWEEP_SAMPLES = 15
# A motor must turn this far, and then stand or go on for this long, or it was only nudged.
NUDGE_SAMPLES = 8
NUDGE_DEG = 10
# A pose that was meant outweighs all else at its reading.
POSE_WEIGHT = 32
ANGLE_MOVED = 1
READING_MOVED = 2
BOTH_MOVED = 3


class Posing:
    """Its samples have angles where the others have speeds."""

    is_shown = False  # Whether there was more than a nudge.
    _has_turned = False
    _calm_samples = 0  # For how long all has stood still; or, negative, for how long it has not.

    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.queue: list[list[int]] = []
        self._turned_deg = [0] * len(lesson.rolls)

    def adding(self, speeds: list[int], sample: list[int], weight: int, is_pushed: int) -> "Work[None]":
        self._note_turns(speeds)
        if not self.queue:  # No reading is like the first pose's, so the next needs only a motor to move.
            self.queue, self._pose = [sample] * 13, sample + [-HALF_MAX] * len(sample)
        self.queue = self.queue[1:] + [sample]
        before = self.queue[-6]
        moved, calm = self._moved(before, sample), self._calm_samples
        calm = self._calm_samples = clamp(calm - 1, -99, -1) if moved else clamp(calm + 1, 1, 99)
        if not (moved or is_pushed) and (calm > HOLD_SAMPLES or self._moved(self._pose, sample) in (0, BOTH_MOVED)):
            self._pose = sample
            weight *= POSE_WEIGHT
        # A stand that was not meant still counts a little, as it may be all that is known of its reading.
        if weight and (is_pushed or not moved or (moved & ANGLE_MOVED and calm < -SWEEP_SAMPLES)):
            yield
            # The angles are from 200 ms after the readings.
            self.lesson.poses[0].add(self.queue[-4][: len(speeds)] + before[len(speeds) :], weight)
            self.is_shown |= abs(calm) > NUDGE_SAMPLES and self._has_turned

    def _note_turns(self, speeds: list[int]) -> None:
        """It adds up the speeds, as the angle of a wheel that has driven far is beyond 16 bits."""
        lesson, turned_deg = self.lesson, self._turned_deg
        for motor, output in enumerate(lesson.outputs):
            if not lesson.rolls[motor]:
                turned_deg[motor] = held(turned_deg[motor] + speeds[motor] // 10)
                self._has_turned |= abs(turned_deg[motor]) >= NUDGE_DEG
                lesson.rolls[motor] = output.kind == "either" and abs(turned_deg[motor]) >= 360
                lesson.top_dps = max(lesson.top_dps, abs(speeds[motor]))

    def _moved(self, before: list[int], now: list[int]) -> int:
        """0, ANGLE_MOVED, READING_MOVED or BOTH_MOVED."""
        moved = 0
        for motor, rolls in enumerate(self.lesson.rolls):
            if abs(now[motor] - before[motor]) > SLACK and not rolls:
                moved = ANGLE_MOVED
        for place, source in self.lesson.response.places:
            if abs(now[place] - before[place]) > (SLACK * source.unit + abs(now[place]) // 30) * source.is_level:
                moved |= READING_MOVED
        return moved
