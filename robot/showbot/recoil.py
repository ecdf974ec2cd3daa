"""Drives a lesson of rim.py. It shows the curves first the rim's reading and then the one halfway, each for a while."""

from showbot.lesson import HELD, Lesson
from showbot.limits import RECOIL_TICKS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Recoil:
    ticks_left = 0

    def as_taught(self, lesson: Lesson, inputs: "list[Any]", readings: list[int]) -> list[int]:
        readings = readings[:]
        for source, rule in enumerate(lesson.inputs):
            if rule.role == HELD:
                curve = rule.curves[lesson.pair[0]]
                (rim, _), (halfway, _), (floor, _) = curve if curve[0][1] < 0 else reversed(curve)
                is_at_rim = abs(readings[source] - rim) < abs(readings[source] - floor)
                self.ticks_left = 2 * RECOIL_TICKS if is_at_rim else max(self.ticks_left - 1, 0)
                readings[source] = rim if self.ticks_left > RECOIL_TICKS else halfway if self.ticks_left else floor
        return readings
