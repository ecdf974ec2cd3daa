"""Plays a script's steps as a person would: by looking at the room, and never at a sensor's reading."""

from collections.abc import Iterator
from itertools import islice, repeat
from math import atan2, copysign, cos, dist, inf, radians, remainder, sin, tau
from random import Random
from statistics import fmean

from showbot_host.world import scenes, script
from showbot_host.world.cues import Cues
from showbot_host.world.hands import STILL, Pushing, Wish
from showbot_host.world.intent import steps_in
from showbot_host.world.person import Late, Person
from showbot_host.world.room import NOTHING_SEEN_MM
from showbot_host.world.rover import STEP_S, Rover
from showbot_host.world.track import Track, is_track
from showbot_host.world.values import Point

LONGEST_MOVE_S = 120  # They give up on a place that they cannot reach.
_KNOCK_S = 0.4
_SLOWEST_SHARE = 0.3  # Of their pace, as they ease to a stop.
_ARRIVED_MM = 40.0
_NOTICE_CORRECTIONS = 2  # An offset that outlasts this many corrections is noticed, and leant against.
_WEAVE_S = 2.5
_SHARPEST_RAD = 0.9  # How far from the robot's heading they will steer its nose.
_HEAD_ON_COSINE = cos(radians(70))


class Teacher:
    def __init__(self, person: Person, rover: Rover, random: Random) -> None:
        self._person, self._rover, self._random = person, rover, random
        self._hands, self._cues = Pushing(person, rover), Cues(person, rover, random)

    def play(self, move: script.Move, then: script.Move | None) -> Iterator[None]:
        """Yields each time that a step is to pass."""
        for wish in self._wishes(move, then):
            self._hands.obey(*wish)
            yield

    def _wishes(self, move: script.Move, then: script.Move | None) -> Iterator[Wish]:
        draw = self._random.uniform
        match move:
            case script.Go():
                yield from islice(self._go(move, not isinstance(then, script.Go)), steps_in(LONGEST_MOVE_S))
            case script.Push():
                yield from islice(self._push(move), steps_in(draw(*move.seconds)))
            case script.Turn():
                yield from islice(self._turn(radians(draw(*move.deg))), steps_in(LONGEST_MOVE_S))
            case script.Follow():
                yield from islice(self._follow(move), steps_in(draw(*move.seconds)))
            case script.Rest():
                yield from repeat(STILL, steps_in(draw(*move.seconds)))
            case script.Carry():
                pose = scenes.draw_pose(move.to, self._random)
                yield from (STILL for _ in scenes.carry(self._rover, pose, steps_in(draw(*move.seconds))))
            case script.MoveLamp():
                yield from (STILL for _ in scenes.move_lamp(self._rover, move.to_mm, scenes.LAMP_MOVE_S))
            case script.Board():
                self._cues.stand_board(move.gap_mm)
                yield from repeat(STILL, steps_in(self._person.reaction_s))
            case script.Cue():
                yield from self._cues.give(move)

    def let_go(self) -> None:
        self._cues.stand_board(None)
        self._hands.let_go()

    def _go(self, move: script.Go, stops: bool) -> Iterator[Wish]:
        rover, person = self._rover, self._person
        if not (move.to_mm or rover.room.lamps):
            return
        place = move.to_mm or rover.room.lamps[0].at_mm
        x_mm, y_mm, _ = scenes.draw_pose(script.Start(place, spread_mm=move.spread_mm), self._random)
        if rover.left is rover.right and not rover.build.steering:  # It cannot turn, so abreast will have to do.
            ahead_mm = (x_mm - rover.x_mm) * cos(rover.heading_rad) + (y_mm - rover.y_mm) * sin(rover.heading_rad)
            x_mm, y_mm = rover.beside(ahead_mm, 0)
        short_mm = max(self._random.uniform(*move.short_mm), _ARRIVED_MM)
        seen = Late(person.reaction_s)
        while (to_go_mm := dist(self._here(), (x_mm, y_mm)) - short_mm) > 0 and not self._blocked(1):
            error_rad = seen(remainder(atan2(y_mm - rover.y_mm, x_mm - rover.x_mm) - rover.heading_rad, tau))
            pace = person.pace_mm_per_s * move.pace_percent / 100
            sharpest = pace / rover.build.track_mm
            turn = min(max(error_rad / person.correction_s, -sharpest), sharpest)
            pace = self._eased(pace, to_go_mm) if stops else pace
            yield self._unless_paused(pace * max(cos(error_rad), _SLOWEST_SHARE), turn)

    def _push(self, move: script.Push) -> Iterator[Wish]:
        rover, person = self._rover, self._person
        wanted_mm = self._random.uniform(*move.mm) if move.mm else inf
        if move.gap_mm:
            wanted_mm = self._gap_mm() - self._random.uniform(*move.gap_mm)
        sign, start, heading_rad = copysign(1, wanted_mm), self._here(), rover.heading_rad
        seen = Late(person.reaction_s)
        knock = repeat(radians(self._random.uniform(*move.knock_deg)) / steps_in(_KNOCK_S), steps_in(_KNOCK_S))
        while (to_go_mm := abs(wanted_mm) - dist(self._here(), start)) > 0:
            rover.twist(next(knock, 0.0))
            if self._blocked(sign):  # They lean on the wall until they notice.
                yield from repeat((sign * person.pace_mm_per_s, 0.0), steps_in(person.reaction_s))
                return
            turn = seen(heading_rad - rover.heading_rad) / person.correction_s
            pace = self._eased(person.pace_mm_per_s, to_go_mm)
            yield self._unless_paused(pace, turn) if sign > 0 else (-pace, turn)

    def _turn(self, by_rad: float) -> Iterator[Wish]:
        sign, goal_rad = copysign(1, by_rad), self._rover.heading_rad + by_rad
        half_track_mm = self._rover.build.track_mm / 2
        while (to_go_rad := sign * (goal_rad - self._rover.heading_rad)) > 0:
            wheel_mm_per_s = self._eased(self._person.pace_mm_per_s, to_go_rad * half_track_mm)
            yield 0.0, sign * wheel_mm_per_s / half_track_mm

    def _follow(self, move: script.Follow) -> Iterator[Wish]:
        """They steer the nose the way that the line runs just ahead, and back from where they last saw it stray."""
        rover, person = self._rover, self._person
        if not is_track(rover.room.floor.lines):
            return
        line, pace = rover.room.floor.lines[0], person.pace_mm_per_s
        track = Track(line, self._nose(), rover.heading_rad)
        nose_mm = max(dist(self._nose(), self._here()), _ARRIVED_MM)
        wanted_mm = line.width_mm / 2 * {"left edge": 1, "middle": 0, "right edge": -1}[move.along]
        seen, clock_s, lasting_mm = Late(person.reaction_s), 0.0, 0.0
        while not track.ended:
            if person.pauses():
                yield STILL
                continue
            clock_s += STEP_S
            track.move_to(self._nose())
            stray_mm = seen(track.left_mm - wanted_mm) + person.aim_mm()
            lasting_mm += stray_mm * STEP_S / (_NOTICE_CORRECTIONS * person.correction_s)
            weave_mm_per_s = move.weave_mm * tau / _WEAVE_S * cos(tau * clock_s / _WEAVE_S)
            aside_rad = atan2(weave_mm_per_s - (stray_mm + lasting_mm) / person.correction_s, pace)
            aim_rad = remainder(track.direction_rad(pace * person.foresight_s) + aside_rad - rover.heading_rad, tau)
            aim_rad = min(max(aim_rad, -_SHARPEST_RAD), _SHARPEST_RAD)
            yield pace * cos(aim_rad), pace * sin(aim_rad) / nose_mm

    def _eased(self, pace_mm_per_s: float, to_go_mm: float) -> float:
        easing_mm = pace_mm_per_s * 2 * self._person.foresight_s
        return pace_mm_per_s * (max(to_go_mm / easing_mm, _SLOWEST_SHARE) if to_go_mm < easing_mm else 1.0)

    def _unless_paused(self, forward_mm_per_s: float, turn_rad_per_s: float) -> Wish:
        return STILL if self._person.pauses() else (forward_mm_per_s, turn_rad_per_s)

    def _here(self) -> Point:
        return self._rover.x_mm, self._rover.y_mm

    def _nose(self) -> Point:
        """Midway between the sensors that look down, or else the front of the chassis."""
        rover = self._rover
        poses = [rover.sensor_pose(sensor) for sensor in rover.build.sensors if sensor.looks == "down"]
        if not poses:
            return rover.beside(rover.build.radius_mm, 0)
        return fmean(pose[0] for pose in poses), fmean(pose[1] for pose in poses)

    def _gap_mm(self) -> float:
        """From the front of the chassis to the wall ahead, however far."""
        rover, gap_mm = self._rover, 0.0
        facing_x, facing_y = cos(rover.heading_rad), sin(rover.heading_rad)
        while True:
            gap_mm += (further_mm := rover.room.distance_mm(*rover.beside(gap_mm, 0), facing_x, facing_y))
            if further_mm < NOTHING_SEEN_MM:
                return gap_mm - rover.build.radius_mm

    def _blocked(self, sign: float) -> bool:
        rover = self._rover
        if not rover.touching_wall:
            return False
        going_x, going_y = sign * cos(rover.heading_rad), sign * sin(rover.heading_rad)
        contacts = rover.room.contacts(*self._here(), rover.build.radius_mm + 1)
        return any(-(away_x * going_x + away_y * going_y) > _HEAD_ON_COSINE for _, away_x, away_y in contacts)
