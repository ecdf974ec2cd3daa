"""Watches what the robot does, as a person beside it would."""

from collections.abc import Sequence
from math import dist, inf, radians
from typing import Literal

from showbot_host.body import STEP_S
from showbot_host.studio.laps import LapTimer
from showbot_host.world.floor import FAR_FROM_LINE_MM
from showbot_host.world.rover import Rover
from showbot_host.world.track import Track, is_track

Trouble = Literal["", "stuck", "lost", "turned back", "circling"]

_STUCK_S, _LOST_S = 1.5, 0.2
_TURNED_BACK_MM, _LINE_END_MM = 400.0, 400.0
_CIRCLE_MM, _CIRCLING_RAD = 500.0, radians(450)
HALT_S = 0.5  # Any shorter, and a hint would flicker.
_REMEMBERED_S = 4.0  # So that there is time to read about a robot that frees itself.


class Drive:
    """All that the robot has done by itself since it was last set down or started."""

    def __init__(self, rover: Rover) -> None:
        self.rover = rover
        self._floor_eyes = [sensor for sensor in rover.build.sensors if sensor.looks == "down"]
        self.from_mm = self.here_mm = self._circle_from_mm = rover.at_mm
        self.from_rad = self._circle_from_rad = rover.heading_rad
        self.seconds = self.still_s = self.path_mm = self.reversed_mm = self.farthest_mm = 0.0
        self.bumps = 0
        self.along_line_mm = 0.0  # The farthest that it has got.
        self._track: Track | None = None
        self.reading, self.least, self.most = 0.0, inf, -inf  # Of its first sensor.
        self.trouble: Trouble = ""
        self.has_succeeded = False
        self._was_near_wall = rover.near_wall
        self._at_wall_s = self._off_line_s = self._trouble_s = 0.0

    @property
    def is_at_line_end(self) -> bool:
        ends_mm = (line.points_mm[end] for line in self.rover.room.floor.lines for end in (0, -1))
        return self.along_line_mm == inf and any(dist(self.here_mm, end_mm) < _LINE_END_MM for end_mm in ends_mm)

    def step(self, readings: Sequence[float], is_moving: bool) -> None:
        rover, before_mm = self.rover, self.here_mm
        self.here_mm = rover.at_mm
        step_mm = dist(before_mm, self.here_mm)
        self.seconds += STEP_S
        self.still_s = 0.0 if is_moving else self.still_s + STEP_S
        self.path_mm += step_mm
        self.reversed_mm += step_mm * (rover.left.speed_dps + rover.right.speed_dps < 0)
        self.farthest_mm = max(self.farthest_mm, dist(self.from_mm, self.here_mm))
        self.bumps += rover.near_wall and not self._was_near_wall
        self._was_near_wall = rover.near_wall
        if readings:
            self.reading = readings[0]
            self.least, self.most = min(self.least, self.reading), max(self.most, self.reading)
        self._follow_along(step_mm)
        self._trouble_s -= STEP_S
        if trouble := self._trouble_now():
            self.trouble, self._trouble_s = trouble, _REMEMBERED_S
        elif self._trouble_s < 0 and is_moving:
            self.trouble = ""

    def _follow_along(self, step_mm: float) -> None:
        """Among several lines there is no one way to go, so every step counts."""
        lines = self.rover.room.floor.lines
        if len(lines) == 1 and is_track(lines):
            self._track = self._track or Track(lines[0], self.here_mm, self.rover.heading_rad)
            self._track.move_to(self.here_mm)
            self.along_line_mm = inf if self._track.ended else max(self.along_line_mm, self._track.progress_mm)
        else:
            self.along_line_mm += step_mm

    def _trouble_now(self) -> Trouble:
        rover = self.rover
        is_trying = bool(rover.left.driven_dps or rover.right.driven_dps)
        # One that backs off and rams again is as stuck as one that never leaves.
        at_wall_s = STEP_S if is_trying and rover.near_wall else -STEP_S / 4
        self._at_wall_s = min(max(self._at_wall_s + at_wall_s, 0), _STUCK_S)
        self._off_line_s = self._off_line_s + STEP_S if is_trying and self._is_off_line() else 0.0
        if dist(self.here_mm, self._circle_from_mm) > _CIRCLE_MM or rover.near_wall:
            self._circle_from_mm, self._circle_from_rad = self.here_mm, rover.heading_rad
        if self._off_line_s > _LOST_S and not self.is_at_line_end:
            return "lost"
        if self._track and inf > self.along_line_mm > self._track.progress_mm + _TURNED_BACK_MM and self._floor_eyes:
            return "turned back"
        if self._at_wall_s >= _STUCK_S:
            return "stuck"
        return "circling" if is_trying and abs(rover.heading_rad - self._circle_from_rad) > _CIRCLING_RAD else ""

    def _is_off_line(self) -> bool:
        rover, floor = self.rover, self.rover.room.floor
        if not (self._floor_eyes and floor.lines):
            return False
        return floor.edge_distance_mm(*rover.sensor_pose(self._floor_eyes[0])[:2]) >= FAR_FROM_LINE_MM


class RobotWatcher:
    def __init__(self, rover: Rover) -> None:
        self._rover = rover
        self._angles_deg = self._motor_angles()
        self.has_moved = False  # Since the mode changed.
        self.still_s = 0.0
        self.drive, self.laps = Drive(rover), LapTimer(rover)

    @property
    def has_halted(self) -> bool:
        return self.still_s >= HALT_S

    def forget_drive(self, is_corrected: bool = False) -> None:
        """One that was only corrected still began where it did."""
        earlier, self.drive = self.drive, Drive(self._rover)
        self.laps.restart()
        if is_corrected:
            self.drive.from_mm, self.drive.from_rad = earlier.from_mm, earlier.from_rad

    def step(self, readings: Sequence[float], is_driving: bool) -> None:
        angles_deg = self._motor_angles()
        is_moving, self._angles_deg = angles_deg != self._angles_deg, angles_deg
        self.has_moved |= is_moving
        self.still_s = 0.0 if is_moving else self.still_s + STEP_S
        if is_driving:
            self.drive.step(readings, is_moving)

    def _motor_angles(self) -> list[float]:
        return [round(shaft.angle_deg, 1) for shaft in self._rover.shafts.values()]
