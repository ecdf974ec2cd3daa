"""Turns a drag into the push that a hand would give: the robot rolls along the pointer's track, and never slides."""

from collections.abc import Generator, Iterator
from itertools import repeat
from math import atan, copysign, cos, degrees, dist, pi, radians, remainder, sin, tau

from showbot_host.body import steps_in
from showbot_host.studio.pointer_path import ARRIVED_MM, PointerPath
from showbot_host.studio.rooms import is_table
from showbot_host.studio.sliders import is_knocked
from showbot_host.world.rover import Rover
from showbot_host.world.script import Cue, Turn
from showbot_host.world.spec import Scenario

Speeds = tuple[float, float] | None  # Left and right; None lets the wheels be.

TOP_DPS = 800.0  # Within what the motors can repeat.
_LEAST_SHARE = 0.3
_PIVOT_DPS = 300.0
_PULL_PER_S = 8.0
_LEASH_MM, _SURE_MM = 55.0, 100.0  # A direction is sure once the pointer is this far off.
_TILTED_SLACK = 2.5  # It trails further behind where wide curves are the lesson, or a tremor would drown them.
_AHEAD_RAD, _CORNER_RAD, _BEHIND_RAD = map(radians, (15, 60, 120))
_WALL_AHEAD_MM = 500.0
_ABEAM_RAD = radians(105)
_BACKING_MM, _MOST_BACKING_MM = 70.0, 200.0  # After a bump. Any more, and the turn would come too late to be learnt.
_LONGEST_PAUSE = steps_in(5)


class Drag:
    def __init__(self, scenario: Scenario, rover: Rover) -> None:
        self._rover, self.path = rover, PointerPath(rover)
        eyes = [sensor.looks for sensor in rover.build.sensors if sensor.device.startswith("color")]
        self._feels_walls = any(sensor.device in ("force", "ultrasonic") for sensor in rover.build.sensors)
        self._turns_at_walls = any(isinstance(step, Turn) for step in scenario.show.steps)
        self._feels_behind = any(
            each.device == "force" and cos(radians(each.angle_deg)) < 0 for each in rover.build.sensors
        )
        self._sees_sideways = is_knocked(scenario) or eyes.count("out") > 1
        self._looks_down = "down" in eyes
        self._is_table = is_table(scenario)  # A route knows only what its wheels did, so it is never lifted round.
        is_tilted = any(isinstance(step, Cue) and step.tilt_deg for step in scenario.show.steps)
        self._slack = _TILTED_SLACK if is_tilted else 1.0
        self._last_turn = 0.0
        self._speeds: Speeds = None  # Of the last push.
        self.begin_afresh()

    @property
    def finds_its_way(self) -> bool:
        return self._is_table or self._sees_sideways or (self._looks_down and bool(self._rover.room.floor.lines))

    def begin_afresh(self) -> None:
        self._pushes, self._was_dragged = self._follow(), False
        self._steps_at_rest, self._pause_steps = 0, 0

    @property
    def has_finished(self) -> bool:
        wanted_steps = self._pause_steps if len(self.path.points) <= 1 else _LONGEST_PAUSE
        return not self._was_dragged or self._steps_at_rest > wanted_steps

    def end(self) -> None:
        """A robot that is behind still gets the pause that the user left between their drag and Go, and no more."""
        self._pause_steps = min(self.path.steps_since_move, _LONGEST_PAUSE)

    def push(self) -> Speeds:
        """The wheel speeds for the coming step."""
        self.path.extend()
        self._was_dragged |= bool(self.path.points)
        self._steps_at_rest = (
            0 if self._rover.left.speed_dps or self._rover.right.speed_dps else self._steps_at_rest + 1
        )
        self.path.is_jammed = bool(self._speeds and self._steps_at_rest)
        self._speeds = next(self._pushes) if self.path.points else None
        return self._speeds

    def carry(self, heading_rad: float) -> None:
        """For a robot that is not learning: lifts it to the pointer."""
        path = self.path
        if to_mm := path.pointer_mm or (path.points and path.points[-1].at_mm):
            self._rover.place(*to_mm, heading_rad)
        path.points.clear()
        self.begin_afresh()

    def _follow(self) -> Iterator[Speeds]:
        if not self._is_table:
            yield from self._set_off()
        while True:
            gap_mm, off_rad = self.path.aim(_LEASH_MM * self._slack)
            if self._is_rollable(off_rad) or gap_mm < _LEASH_MM / 2 or self.path.is_blocked():
                yield self._roll(gap_mm, off_rad)
            else:
                yield from self._change_course()

    def _set_off(self) -> Iterator[Speeds]:
        """A person aims a robot before they push it, unless the first turn is what it is to learn."""
        yield from self._await_direction()
        off_rad = self.path.aim(_SURE_MM)[1]
        is_turning_about = abs(off_rad) > _BEHIND_RAD
        is_aimed = self._sees_sideways or (self.finds_its_way and abs(off_rad) < _CORNER_RAD)  # Or it leaves its line.
        if not (self._backs_up() if is_turning_about else is_aimed):
            self._lift_round(off_rad)

    def _change_course(self) -> Iterator[Speeds]:
        """A person backs a robot off a wall, steers it round a corner, and lifts it to turn it about."""
        yield from self._await_direction()
        rover, off_rad = self._rover, self.path.aim(_SURE_MM)[1]
        if self._is_rollable(off_rad):
            return
        if abs(off_rad) > _BEHIND_RAD and self._backs_up():
            yield from self._reverse()
        elif self._is_table:
            yield from self._pivot(off_rad)
        elif rover.build.steering or (abs(off_rad) > _BEHIND_RAD and not self._faces_wall()):
            self._lift_round(off_rad)
        elif rover.near_wall:
            yield from self._pivot((yield from self._back_off(off_rad)))
        else:
            yield from self._pivot(self._as_last_time(off_rad))

    def _back_off(self, off_rad: float) -> Generator[Speeds, None, float]:
        """Gives the turn to make. A pull straight back has not yet shown which side that is to."""
        wall_mm, backing = self._rover.at_mm, (-_PIVOT_DPS, -_PIVOT_DPS)
        yield from repeat(backing, steps_in(_BACKING_MM / self._rover.mm_per_deg / _PIVOT_DPS))
        if abs(off_rad) < pi - _AHEAD_RAD:
            return self._as_last_time(off_rad)
        while dist(wall_mm, self._rover.at_mm) < _MOST_BACKING_MM and not self._rover.touching_wall:
            gap_mm, off_rad = self.path.aim(_SURE_MM)
            if gap_mm > _LEASH_MM and abs(off_rad) < _ABEAM_RAD:
                return off_rad
            if gap_mm <= _LEASH_MM:
                self.path.settle()
            yield backing if gap_mm > _LEASH_MM else None
        return off_rad if abs(off_rad) < pi - 2 * _AHEAD_RAD else self._as_last_time(off_rad)

    def _as_last_time(self, turn_rad: float) -> float:
        """Where either way round will do."""
        is_other_way = abs(turn_rad) > _BEHIND_RAD and turn_rad * self._last_turn < 0
        return turn_rad + copysign(tau, self._last_turn) * is_other_way

    def _await_direction(self) -> Iterator[Speeds]:
        while True:
            gap_mm, off_rad = self.path.aim(_SURE_MM)
            is_in_line = abs(off_rad) < _AHEAD_RAD or (abs(off_rad) > pi - 2 * _AHEAD_RAD and self._backs_up())
            if gap_mm >= _SURE_MM or (is_in_line and gap_mm > _LEASH_MM / 2):
                return
            self.path.settle()
            yield None

    def _reverse(self) -> Iterator[Speeds]:
        gap_mm, off_rad = self.path.aim(_LEASH_MM)
        while abs(off_rad) > _BEHIND_RAD or gap_mm < _LEASH_MM / 2:
            speeds = self._roll(gap_mm, remainder(off_rad + pi, tau), least_share=1)  # What follows a bump is timed.
            yield speeds and (-speeds[1], -speeds[0])
            gap_mm, off_rad = self.path.aim(_LEASH_MM)

    def _pivot(self, turn_rad: float) -> Iterator[Speeds]:
        self._last_turn = copysign(1, turn_rad)
        wheel_deg = abs(turn_rad) * self._rover.build.track_mm / 2 / self._rover.mm_per_deg
        for _ in range(steps_in(wheel_deg / _PIVOT_DPS) or 1):
            self.path.aim(2 * _SURE_MM)
            yield -self._last_turn * _PIVOT_DPS, self._last_turn * _PIVOT_DPS

    def _roll(self, gap_mm: float, off_rad: float, least_share: float = _LEAST_SHARE) -> Speeds:
        rover, build, ahead_mm = self._rover, self._rover.build, gap_mm * cos(off_rad)
        if ahead_mm < ARRIVED_MM or self.path.is_blocked():
            self.path.settle()
        if ahead_mm < ARRIVED_MM:
            return None
        # The arc that leads there, but never so tight that a trembling pointer would swing it about.
        is_arriving = gap_mm < _LEASH_MM and self.path.has_ended  # A last swerve could turn a sonar off its wall.
        bend_per_mm = 0 if is_arriving else 2 * sin(off_rad) / max(gap_mm, _SURE_MM)
        if steering := build.steering:
            lock_deg = degrees(atan(bend_per_mm * build.wheelbase_mm))
            rover.posed_deg[steering.name] = lock_deg if steering.steers == "left" else -lock_deg
        turn = bend_per_mm * build.track_mm / 2
        top_dps = TOP_DPS * max(self.path.share_of_top_pace, least_share)
        forward_dps = min(ahead_mm * _PULL_PER_S / self._slack / rover.mm_per_deg, top_dps / (1 + abs(turn)))
        return forward_dps * (1 - turn), forward_dps * (1 + turn)

    def _lift_round(self, turn_rad: float) -> None:
        self._rover.place(*self._rover.at_mm, self._rover.heading_rad + turn_rad)

    def _is_rollable(self, off_rad: float) -> bool:
        """Against a wall, the wheels may be too jammed to steer. On a table, a robot that stands is aimed first."""
        must_aim = self._steps_at_rest and (self._rover.touching_wall or self._is_table)
        return abs(off_rad) < (_AHEAD_RAD if must_aim else _CORNER_RAD)

    def _backs_up(self) -> bool:
        """A pull away from a wall could mean "reverse" or "turn round". The room's own lesson says which."""
        if self._is_table or (self._feels_behind and not self._rover.near_wall):
            return True
        return not self._turns_at_walls and self._faces_wall()

    def _faces_wall(self) -> bool:
        """Only for a robot that can tell."""
        rover = self._rover
        ahead_mm = rover.room.distance_mm(*rover.at_mm, cos(rover.heading_rad), sin(rover.heading_rad))
        is_near = rover.near_wall or ahead_mm < rover.build.radius_mm + _WALL_AHEAD_MM
        return is_near and self._feels_walls
