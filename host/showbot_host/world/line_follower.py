"""How a person keeps a robot on the first line of the floor."""

from math import atan2, cos, dist, remainder, sin, tau
from statistics import fmean

from showbot_host.body import STEP_S
from showbot_host.world.hands import Wish
from showbot_host.world.person import Late, Person
from showbot_host.world.rover import Rover
from showbot_host.world.script import Along
from showbot_host.world.track import Track
from showbot_host.world.values import Point

_NOTICE_CORRECTIONS = 2  # An offset that outlasts this many corrections is noticed, and leant against.
_WEAVE_S = 2.5
_SHARPEST_RAD = 0.9  # How far from the robot's heading they will steer its nose.
_SHORTEST_NOSE_MM = 40.0
_SIDES = {"left edge": 1, "middle": 0, "right edge": -1}


class LineFollower:
    """They steer the nose the way that the line runs just ahead, and back from where they last saw it stray."""

    def __init__(self, person: Person, rover: Rover, along: Along, weave_mm: float = 0) -> None:
        self._person, self._rover, self._weave_mm = person, rover, weave_mm
        line = rover.room.floor.lines[0]
        self.track = Track(line, self._nose(), rover.heading_rad)
        self.stray_mm = 0.0  # To the left, as they see it.
        self._wanted_mm = line.width_mm / 2 * _SIDES[along]
        self._nose_mm = max(dist(self._nose(), rover.at_mm), _SHORTEST_NOSE_MM)
        self._seen = Late(person.reaction_s)
        self._clock_s = self._lasting_mm = 0.0

    def look(self) -> None:
        """Call it once a step."""
        self.track.move_to(self._nose())
        self.stray_mm = self._seen(self.track.left_mm - self._wanted_mm) + self._person.aim_mm()

    def wish(self) -> Wish:
        """Call it once for each step in which they steer."""
        person, pace = self._person, self._person.pace_mm_per_s
        self._clock_s += STEP_S
        self._lasting_mm += self.stray_mm * STEP_S / (_NOTICE_CORRECTIONS * person.correction_s)
        weave_mm_per_s = self._weave_mm * tau / _WEAVE_S * cos(tau * self._clock_s / _WEAVE_S)
        aside_rad = atan2(weave_mm_per_s - (self.stray_mm + self._lasting_mm) / person.correction_s, pace)
        way_rad = self.track.direction_rad(pace * person.foresight_s) + aside_rad
        aim_rad = min(max(remainder(way_rad - self._rover.heading_rad, tau), -_SHARPEST_RAD), _SHARPEST_RAD)
        return pace * cos(aim_rad), pace * sin(aim_rad) / self._nose_mm

    def _nose(self) -> Point:
        """Midway between the sensors that look down, or else the front of the chassis."""
        rover = self._rover
        poses = [rover.sensor_pose(sensor) for sensor in rover.build.sensors if sensor.looks == "down"]
        if not poses:
            return rover.beside(rover.build.radius_mm, 0)
        return fmean(pose[0] for pose in poses), fmean(pose[1] for pose in poses)
