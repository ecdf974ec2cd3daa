"""Watches what the robot does, as a person beside it would."""

from math import dist, radians
from typing import Literal

from showbot_host.world.floor import FAR_FROM_LINE_MM
from showbot_host.world.rover import STEP_S, Rover

Trouble = Literal["", "stuck", "lost", "circling"]

_STUCK_S, _LOST_S = 1.5, 1.5
_CIRCLE_MM, _CIRCLING_RAD = 500.0, radians(450)
_REMEMBERED_S = 4.0  # So that there is time to read about a robot that frees itself.


class Lookout:
    def __init__(self, rover: Rover) -> None:
        self._rover = rover
        self._floor_eyes = [sensor for sensor in rover.build.sensors if sensor.looks == "down"]
        self._angles_deg = self._motor_angles()
        self.has_moved = False  # Since the mode changed.
        self.still_s = 0.0
        self.look_afresh()

    def look_afresh(self) -> None:
        """For a robot that is not driving, or has been lifted."""
        self.trouble: Trouble = ""
        self._at_wall_s = self._off_line_s = self._trouble_s = 0.0
        self._circle_from = self._pose()

    def step(self) -> None:
        rover, angles_deg = self._rover, self._motor_angles()
        is_moving, self._angles_deg = angles_deg != self._angles_deg, angles_deg
        self.has_moved |= is_moving
        self.still_s = 0.0 if is_moving else self.still_s + STEP_S
        is_trying = bool(rover.left.driven_dps or rover.right.driven_dps)
        # One that backs off and rams again is as stuck as one that never leaves.
        at_wall_s = STEP_S if is_trying and rover.near_wall else -STEP_S / 4
        self._at_wall_s = min(max(self._at_wall_s + at_wall_s, 0), _STUCK_S)
        if self._floor_eyes and rover.room.floor.lines:
            self._off_line_s = 0.0 if self._is_near_line() or not is_trying else self._off_line_s + STEP_S
        if dist(self._pose()[:2], self._circle_from[:2]) > _CIRCLE_MM or rover.near_wall:
            self._circle_from = self._pose()
        self._trouble_s -= STEP_S
        if trouble := self._trouble_now(is_trying):
            self.trouble, self._trouble_s = trouble, _REMEMBERED_S
        elif self._trouble_s < 0:
            self.trouble = ""

    def _trouble_now(self, is_trying: bool) -> Trouble:
        if self._off_line_s > _LOST_S:
            return "lost"
        if self._at_wall_s >= _STUCK_S:
            return "stuck"
        return "circling" if is_trying and abs(self._pose()[2] - self._circle_from[2]) > _CIRCLING_RAD else ""

    def _is_near_line(self) -> bool:
        rover = self._rover
        return rover.room.floor.edge_distance_mm(*rover.sensor_pose(self._floor_eyes[0])[:2]) < FAR_FROM_LINE_MM

    def _motor_angles(self) -> list[float]:
        return [round(shaft.angle_deg, 1) for shaft in self._rover.shafts.values()]

    def _pose(self) -> tuple[float, float, float]:
        return self._rover.x_mm, self._rover.y_mm, self._rover.heading_rad
