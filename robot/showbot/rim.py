"""Learns to back away and turn at the rim of a ring. That takes longer than the sensor sees the rim, so no line can.

Its curves say to back at the rim's reading, to go at the floor's, and to turn halfway between. recoil.py plays the
first and then the last of those whenever it meets the rim.
"""

from showbot.fitting import rounded
from showbot.floats import in_floats
from showbot.learner import Learner
from showbot.lesson import HELD, MANOEUVRE, RIM, Lesson
from showbot.limits import LEAST_RECOIL_DEG, RANGE_PARTS, RECOIL_TICKS, SAMPLE_MS, TICK_MS
from showbot.wide import HALF_MAX, clamp, held

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

SAMPLES_A_SECOND = 1000 // SAMPLE_MS


class Rim:
    forwards: "Sequence[int]" = ()  # The way in which each wheel set off.
    was_backing = False
    # How often it was backed, and the sum of what it read as that began. Then the totals of how far the wheels went.
    visits = rim_total = backed_deg = turned_deg = forward_deg = 0
    forward_samples = 0

    def __init__(self, source: int) -> None:
        self.source = source

    def add_move(self, learner: Learner, speeds: "Sequence[int]", readings: "Sequence[int]") -> None:
        wheels = [speed for speed, rolls in zip(speeds, learner.rolls) if rolls]
        if len(wheels) == 2 and all(wheels):
            self.forwards = self.forwards or [clamp(speed, -1, 1) for speed in wheels]
            left, right = [speed * way // SAMPLES_A_SECOND for speed, way in zip(wheels, self.forwards)]
            is_backing = max(left, right) < 0
            if is_backing and not self.was_backing:
                self.visits, self.rim_total = held(self.visits + 1), held(self.rim_total + readings[self.source])
            self.was_backing = is_backing
            self.backed_deg = held(self.backed_deg - (left + right) // 2 * is_backing)
            if min(left, right) < 0:
                self.turned_deg = held(self.turned_deg + (left - right) // 2)
            elif max(self.forward_deg, self.forward_samples) < HALF_MAX:
                self.forward_deg += (left + right) // 2
                self.forward_samples += 1

    @in_floats
    def take_over(self, learner: Learner, lesson: Lesson) -> bool:
        """Draws the curves, if it was backed from one end of its readings and turned, and seldom left to rest."""
        rule, old = lesson.inputs[self.source], learner.lesson
        is_turned = self.visits and abs(self.turned_deg) // self.visits > LEAST_RECOIL_DEG
        rim = self.rim_total // (self.visits or 1)
        floor = learner.set_off[self.source] if learner.set_off else rim
        is_marked = abs(rim - floor) > (rule.most - rule.least) // RANGE_PARTS
        if lesson.pair and is_turned and is_marked and self.visits > 2 * len(learner.rests):
            self._draw(lesson, floor, rim)
        elif old.follows == RIM:
            rule.curves, lesson.motors = old.inputs[self.source].curves, old.motors
        else:
            return False
        for other in lesson.inputs:
            if other is not rule and other.role != MANOEUVRE:
                other.curves = [[]] * len(lesson.motors)
        lesson.follows, rule.role = RIM, HELD  # A held reading is believed at once.
        return True

    @in_floats
    def _draw(self, lesson: Lesson, floor: int, rim: int) -> None:
        seconds = self.visits * RECOIL_TICKS * TICK_MS / 1000
        pace = rounded(self.forward_deg / (self.forward_samples or 1) * SAMPLES_A_SECOND)
        back, turn = rounded(self.backed_deg / seconds), rounded(self.turned_deg / seconds)
        for motor, way, values in zip(lesson.pair, self.forwards, ((pace, 0, -back), (0, turn, 0))):
            wheel, most = lesson.motors[motor], max(pace, back, abs(turn))
            wheel.forward, wheel.base, wheel.least, wheel.most = way, 0, -most, most
            lesson.inputs[self.source].curves[motor] = sorted(zip((floor, (floor + rim) // 2, rim), values))
