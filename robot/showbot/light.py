"""An input that is the room's light, whose stop holds in a brighter or a dimmer room."""

from showbot.division import percent_of
from showbot.drive import look_up
from showbot.lesson import Lesson
from showbot.level import Level
from showbot.limits import (
    LEAST_LIGHT_PERCENT,
    LEVELLED_TICKS,
    MOST_LIGHT_PERCENT,
    NEARER_PARTS,
    SAME_LIGHT_PERCENT,
)
from showbot.wide import HALF_MAX, clamp, held

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Light(Level):
    """A Level for `ambient`."""

    kind = "light"
    is_room_light = True


class Daylight:
    """Tells how today's light compares with the lesson's, by the reading furthest from the stop in each.

    That is only a guess, as the robot may have set off somewhere else. So if the reading comes no nearer to the stop
    for a while, it stops wherever either light would have it stop.
    """

    levelled_ticks = LEVELLED_TICKS
    furthest = nearest = HALF_MAX  # Counted towards the stop.

    def as_taught(self, lesson: Lesson, inputs: "list[Any]", readings: list[int]) -> list[int]:
        """What each would read in the lesson's light. With stops to both sides, there is no telling."""
        conditions = lesson.stops[0] if len(lesson.stops) == 1 else []
        lights = [each for each in conditions if inputs[each.source].is_room_light and each.side]
        readings = readings[:]
        if lights:
            side, rule = lights[0].side, lesson.inputs[lights[0].source]
            reading = readings[lights[0].source] * side
            self.furthest, self.nearest = min(self.furthest, reading), min(self.nearest, reading)
            self.levelled_ticks = held(self.levelled_ticks + 1)
            if reading > self.nearest + abs(reading) // NEARER_PARTS + rule.unit:
                self.nearest, self.levelled_ticks = reading, 0
            taught = rule.least if side > 0 else rule.most
            percent = look_up([(0, 0), (abs(self.furthest), 100), (held(abs(self.furthest)) * 2, 200)], taught)
            percent = clamp(percent, LEAST_LIGHT_PERCENT, MOST_LIGHT_PERCENT)
            percent -= clamp(percent - 100, -SAME_LIGHT_PERCENT, SAME_LIGHT_PERCENT)
            if self.levelled_ticks < LEVELLED_TICKS or (percent - 100) * side > 0:
                for each in lights:
                    readings[each.source] = held(percent_of(readings[each.source], percent))
        return readings
