"""Learns to back away and turn at the rim of a ring. That takes longer than the sensor sees the rim, so no line can.

Its curves say to back at the rim's reading, to go at the floor's, and to turn halfway between. recoil.py plays the
first and then the last of those whenever it meets the rim.
"""

from showbot.fitting import rounded
from showbot.floats import in_floats
from showbot.learner import Learner
from showbot.lesson import RIM, Lesson
from showbot.limits import HELD_DPS, LEAST_RECOIL_DEG, RECOIL_TICKS, SAMPLE_MS, TICK_MS
from showbot.wide import clamp, held

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

SAMPLES_A_SECOND = 1000 // SAMPLE_MS


class Rim:
    ways: "Sequence[int]" = ()  # In which each wheel set off.
    was_backing = False
    # How often it was backed, and the sum of what it read as that began. Then the totals of how far the wheels went.
    visits = rim_total = backed_deg = turned_deg = 0

    def __init__(self, source: int) -> None:
        self.source = source

    def add_move(self, learner: Learner, speeds: "Sequence[int]", readings: "Sequence[int]") -> None:
        wheels = [speed for speed, rolls in zip(speeds, learner.rolls) if rolls]
        if len(wheels) == 2 and all(wheels):
            self.ways = self.ways or [clamp(speed, -1, 1) for speed in wheels]
            left, right = [speed * way // SAMPLES_A_SECOND for speed, way in zip(wheels, self.ways)]
            is_backing = max(left, right) < 0
            if is_backing and not self.was_backing:
                self.visits, self.rim_total = held(self.visits + 1), held(self.rim_total + readings[self.source])
            self.was_backing = is_backing
            self.backed_deg = held(self.backed_deg - (left + right) // 2 * is_backing)
            if left * clamp(right, -1, 1) < 0 or is_backing:
                self.turned_deg = held(self.turned_deg + (left - right) // 2)

    @in_floats
    def take_over(self, learner: Learner, lesson: Lesson) -> bool:
        """Draws the curves, if it was backed from one end of its readings and turned, and was not left to rest."""
        rule, old = lesson.inputs[self.source], learner.lesson
        if old.follows == RIM and not self.visits:
            rule.curves, lesson.motors = old.inputs[self.source].curves, old.motors
        elif lesson.pair and self.visits and learner.set_off and not learner.rests:
            floor, rim = learner.set_off[self.source], self.rim_total // self.visits
            turn_deg, seconds = self.turned_deg / self.visits, RECOIL_TICKS * TICK_MS / 1000
            if 2 * abs(rim - floor) <= rule.most - rule.least or abs(turn_deg) < LEAST_RECOIL_DEG:
                return False
            pace = min(learner.pushes.most[lesson.pair[0]], -learner.pushes.least[lesson.pair[0]], HELD_DPS)
            back, turn = rounded(self.backed_deg / self.visits / seconds), rounded(turn_deg / seconds)
            for other in lesson.inputs:
                other.curves = [[]] * len(lesson.motors)
            for motor, way, values in zip(lesson.pair, self.ways, ((pace, 0, -back), (0, turn, 0))):
                wheel, most = lesson.motors[motor], max(pace, back, abs(turn))
                wheel.forward, wheel.base, wheel.least, wheel.most = way, 0, -most, most
                rule.curves[motor] = sorted(zip((floor, (floor + rim) // 2, rim), values))
        else:
            return False
        lesson.follows = RIM
        return True
