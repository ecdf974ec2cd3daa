"""Where the pointer has been and the robot has yet to go. A pointer can move faster than any wheel."""

from collections import deque
from math import atan2, cos, dist, remainder, tau
from typing import NamedTuple

from showbot_host.body import steps_in
from showbot_host.world.rover import Rover
from showbot_host.world.values import Point

ARRIVED_MM = 4.0
_MOST_STEPS = steps_in(60)
_PAUSE_STEPS = steps_in(1.5)
_DRAWN_POINTS = 80
_FAR_BEHIND_MM = 350.0
_TRAIL_MM = 55.0
_PACE_MEMORY = 0.8


class _Mark(NamedTuple):
    at_mm: Point
    pace_mm: float


class PointerPath:
    def __init__(self, rover: Rover) -> None:
        self._rover = rover
        self.pointer_mm: Point | None = None  # While it is pressed.
        self.points: deque[_Mark] = deque()  # One for each step, so that its pauses are kept.
        # In a step. The top one is since the robot last caught up.
        self._pace_mm = self._trailing_pace_mm = self._top_pace_mm = 0.0
        self.steps_since_move = 0
        self.is_jammed = False  # The last push turned no wheel, as when the end of a wall has caught the robot.

    @property
    def is_far_ahead(self) -> bool:
        return any(dist(self._rover.at_mm, point) > _FAR_BEHIND_MM for point in self.outline())

    @property
    def share_of_top_pace(self) -> float:
        """Of the pointer, where the robot is now. A drag that is too quick is followed in slow motion."""
        return self.points[0].pace_mm / self._top_pace_mm if self.points and self._top_pace_mm else 1.0

    @property
    def has_ended(self) -> bool:
        """The pointer was let go at the point that the robot is making for."""
        return not self.pointer_mm and len(self.points) == 1

    def outline(self) -> list[Point]:
        return [mark.at_mm for mark in list(self.points)[:: -(len(self.points) // _DRAWN_POINTS + 1)][::-1]]

    def pull(self, to_mm: Point | None) -> None:
        if to_mm and to_mm != self.pointer_mm:
            self.steps_since_move = 0
        if self.pointer_mm and not to_mm:
            self._mark(self.pointer_mm)
        self.pointer_mm = to_mm

    def extend(self) -> None:
        """Call this once a step."""
        self.steps_since_move += 1
        if self.pointer_mm and len(self.points) < _MOST_STEPS:
            self._mark(self.pointer_mm)

    def _mark(self, at_mm: Point) -> None:
        step_mm = dist(at_mm, self.points[-1].at_mm if self.points else self._rover.at_mm)
        self._pace_mm = step_mm + (self._pace_mm - step_mm) * _PACE_MEMORY
        # The robot is a little way behind the mark that it aims at, so the mark holds the pace of that stretch.
        self._trailing_pace_mm += (self._pace_mm - self._trailing_pace_mm) * min(step_mm / _TRAIL_MM, 1)
        self._top_pace_mm = max(self._trailing_pace_mm, self._top_pace_mm if len(self.points) > 1 else 0)
        self.points.append(_Mark(at_mm, self._trailing_pace_mm))

    def aim(self, leash_mm: float) -> tuple[float, float]:
        """The distance and bearing of the next point, which moves on a step unless the robot has fallen behind."""
        points = self.points
        gap_mm, off_rad = self._bearing()
        if len(points) > 1 and (self.is_blocked() or (gap_mm < leash_mm and not self._awaits_bump(gap_mm, off_rad))):
            points.popleft()
            # A pointer that has waited for it means no pause by that, but a short one within a drag is kept.
            is_pause = self.pointer_mm and len(points) < _PAUSE_STEPS
            if not is_pause and all(mark.at_mm == points[0].at_mm for mark in reversed(points)):
                self.points = deque([points[0]])
        return self._bearing()

    def _bearing(self) -> tuple[float, float]:
        rover, (x_mm, y_mm) = self._rover, self.points[0].at_mm
        off_rad = remainder(atan2(y_mm - rover.y_mm, x_mm - rover.x_mm) - rover.heading_rad, tau)
        return dist(rover.at_mm, (x_mm, y_mm)), off_rad

    def _awaits_bump(self, gap_mm: float, off_rad: float) -> bool:
        """Where the pointer took it into a wall, the robot must not cut the corner."""
        rover = self._rover
        is_in_line = abs(cos(off_rad)) > cos(tau / 8) and gap_mm * abs(cos(off_rad)) > ARRIVED_MM
        return is_in_line and bool(rover.room.contacts(*self.points[0].at_mm, rover.build.radius_mm))

    def is_blocked(self) -> bool:
        """Whether the robot is against a wall that keeps it from the next point."""
        rover, point = self._rover, self.points[0].at_mm
        if not rover.touching_wall:
            return False
        gap_mm = dist(rover.at_mm, point) or 1.0
        facing = [(there - here) / gap_mm for here, there in zip(rover.at_mm, point, strict=True)]
        in_wall = rover.room.contacts(*point, rover.build.radius_mm)
        return self.is_jammed or bool(in_wall) or rover.room.distance_mm(*rover.at_mm, *facing) < gap_mm

    def settle(self) -> None:
        """The robot is as near as it will get, which ends a drag that has been let go."""
        if self.has_ended:
            self.points.clear()
