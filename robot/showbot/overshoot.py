"""Stops on a mark, such as tape, that is narrower than the way the robot needs to stop. It backs up to the mark."""

from showbot.drive import Driver, holds
from showbot.lesson import Lesson
from showbot.limits import BRAKING_TICKS, GLIMPSE_TICKS, RETURN_PARTS, RETURN_TICKS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Overshoot:
    met_ticks = BRAKING_TICKS  # For how long it has been on the mark. It cannot have rolled over one that it began at.
    ticks_left = 0  # Of backing up.

    def __init__(self, lesson: Lesson) -> None:
        # The border of two colours can look like a third, but no border is darker than both its sides.
        self.trusts_a_glimpse = all([condition.side for condition in sum(lesson.stops, [])])

    def back_up(self, lesson: Lesson, driver: Driver, readings: list[int], speeds: "list[Any]") -> int:
        """Changes the wheels' `speeds` if it must, and tells whether it did."""
        is_on_mark = any([holds(stop, readings, False) for stop in lesson.stops])
        if driver.stopped_at or (self.trusts_a_glimpse and driver.unsure_ticks >= GLIMPSE_TICKS):
            self.met_ticks = BRAKING_TICKS if self.ticks_left else min(self.met_ticks + is_on_mark, BRAKING_TICKS)
        else:
            if 0 < self.met_ticks < BRAKING_TICKS:
                self.ticks_left = RETURN_TICKS
            self.met_ticks = 0
        self.ticks_left = 0 if driver.stopped_at else max(self.ticks_left - 1, 0)
        for motor, rule in enumerate(lesson.motors):
            if self.ticks_left and not rule.is_posed:
                speeds[motor] = 0 if is_on_mark else speeds[motor] // -RETURN_PARTS
        return self.ticks_left
