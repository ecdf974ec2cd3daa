"""Models of pupils' first lessons. They read the room's one sentence, see only the room, and drag roughly.

Their figures are in pixels of a room drawn 650 pixels wide, because a hand knows nothing of the room's scale.
"""

from itertools import pairwise
from math import cos, dist, sin
from random import Random

from showbot_host.body import STEP_S, steps_in
from showbot_host.studio.commands import Pull, Slide
from tests.studio.rehearsal import Rehearsal

_ROOM_PX = 650
_LARGEST_WHOLE_MM, _PART_MM = 4400, 1800  # The page shows only a part of a larger room.


class Pupil:
    def __init__(self, room, seed):
        self.room, self.random = Rehearsal(room, seed), Random(f"{room} {seed}")
        self.size_mm = self.room.rover.room.size_mm
        self.pixel_mm = (self.size_mm[0] if self.size_mm[0] <= _LARGEST_WHOLE_MM else _PART_MM) / _ROOM_PX
        self.pace_px_per_s = 60 * 10 ** self.random.random()  # From a careful trace to a flick.
        self._tremor_px = self.random.uniform(1, 4)
        self._tremor = [0.0, 0.0]
        self._pointer_mm = None

    def between(self, least, most):
        return self.random.uniform(least, most)

    def near(self, point_mm, pixels):
        return tuple(mm + self.between(-pixels, pixels) * self.pixel_mm for mm in point_mm)

    def ahead(self, mm, left_mm=0):
        return self.room.rover.beside(mm, left_mm)

    def trace(self, points_mm, most_px_per_s=1000, share=1.0):
        """Moves the pressed pointer through the points, speeding up from rest and slowing to it."""
        points = [self._pointer_mm or self.room.here, *points_mm]
        pace_mm_per_s = min(self.pace_px_per_s, most_px_per_s) * self.pixel_mm * share
        whole_mm, gone_mm, along_mm = sum(dist(*ends) for ends in pairwise(points)), 0.0, 0.0
        for start, end in pairwise(points):
            while along_mm < (length_mm := dist(start, end)):
                self._point_at([a + (b - a) * along_mm / length_mm for a, b in zip(start, end, strict=True)])
                ease = min(0.25 + min(gone_mm, whole_mm - gone_mm) / (0.2 * pace_mm_per_s), 1)
                step_mm = pace_mm_per_s * ease * (1 + 0.08 * self._tremor[0]) * STEP_S
                along_mm, gone_mm = along_mm + step_mm, gone_mm + step_mm
            along_mm -= length_mm
        self._pointer_mm = points[-1]

    def _point_at(self, meant_mm):
        self._tremor = [0.96 * shake + self.random.gauss(0, 0.28) for shake in self._tremor]
        pixels = [
            round(mm / self.pixel_mm + shake * self._tremor_px)
            for mm, shake in zip(meant_mm, self._tremor, strict=True)
        ]
        self.room.obey(
            Pull(tuple(min(max(px * self.pixel_mm, 0), side) for px, side in zip(pixels, self.size_mm, strict=True)))
        )
        self.room.step()

    def let_go(self):
        self._pointer_mm = None
        self.room.obey(Pull(None))

    def drag_to(self, end_mm, **pace):
        """In a bow rather than a straight line, and one time in four with a break on the way."""
        start, bow = self.room.here, self.between(-0.08, 0.08)
        dx, dy = end_mm[0] - start[0], end_mm[1] - start[1]
        shares = [(step / 10, 4 * bow * step / 10 * (1 - step / 10)) for step in range(1, 11)]
        points = [(start[0] + dx * on - dy * off, start[1] + dy * on + dx * off) for on, off in shares]
        if self.random.random() < 0.25:
            self.trace(points[:4], **pace)
            self.room.wait(self.between(0.3, 1.5))
            points = points[4:]
        self.trace(points, **pace)
        self.let_go()

    def count_to_three(self):
        """Half of them count from when they let go, though the robot may still be catching up."""
        if self.random.random() < 0.5:
            self.room.catch_up()
        self.room.wait(self.between(2, 4))

    def slide(self, name, to, error=0):
        """A slider, with the same mouse."""
        self.room.catch_up()
        self.room.wait(self.between(0.5, 1.2))
        if to is None:
            return self.room.obey(Slide(name, None))
        slider = self.room.hands.sliders[name]
        start, end, steps = slider.read(), to + self.between(-error, error), steps_in(self.between(0.3, 1.2))
        for step in range(1, steps + 1):
            self.room.obey(Slide(name, round(start + (end - start) * step / steps)))
            self.room.step()

    def wall_ahead(self, heading_rad, gap_mm):
        """Where the robot would stand with that gap before the wall."""
        rover, (x_mm, y_mm) = self.room.rover, self._pointer_mm or self.room.here
        margin_mm = rover.build.radius_mm + gap_mm
        reaches_mm = [
            ((side_mm - margin_mm if facing > 0 else margin_mm) - at_mm) / facing
            for side_mm, at_mm, facing in zip(
                self.size_mm, (x_mm, y_mm), (cos(heading_rad), sin(heading_rad)), strict=True
            )
            if facing
        ]
        reach_mm = max(min(reaches_mm), 0)
        return x_mm + reach_mm * cos(heading_rad), y_mm + reach_mm * sin(heading_rad)
