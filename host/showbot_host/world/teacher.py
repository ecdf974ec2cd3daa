"""Plays a script's steps as a person would: by looking at the room, and never at a sensor's reading."""

from collections.abc import Iterator
from itertools import islice, repeat
from math import atan2, copysign, cos, dist, inf, radians, remainder, sin, tau
from random import Random

from showbot_host.body import STEP_S, steps_in
from showbot_host.world import scenes, script
from showbot_host.world.cues import Cues
from showbot_host.world.hands import STILL, Wish, hands_for
from showbot_host.world.line_follower import LineFollower
from showbot_host.world.person import Late, Person
from showbot_host.world.room import NOTHING_SEEN_MM
from showbot_host.world.rover import Rover
from showbot_host.world.track import is_track

LONGEST_MOVE_S = 120  # They give up on a place that they cannot reach.
_KNOCK_S = 0.4
_POSING_SHARE, _POSING_DPS = 0.7, 120  # With this share of a push to go, the other hand sets to work.
_SLOWEST_SHARE = 0.3  # Of their pace, as they ease to a stop.
_ARRIVED_MM = 40.0
_NEARLY_THERE_MM = 300.0
_BUMP_COSINE = cos(radians(76))  # At any flatter angle the robot only brushes a wall.


class Teacher:
    def __init__(self, person: Person, rover: Rover, random: Random, by_remote: bool) -> None:
        self._person, self._rover, self._random = person, rover, random
        self._hands, self._cues = hands_for(by_remote, person, rover), Cues(person, rover, random)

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
            case script.Face():
                aim_rad = radians(self._random.gauss(move.heading_deg, self._person.aim_deg))
                yield from self._turn(remainder(aim_rad - self._rover.heading_rad, tau))
            case script.Arc():
                yield from islice(self._arc(move.radius_mm, radians(draw(*move.deg))), steps_in(LONGEST_MOVE_S))
            case script.Follow():
                yield from islice(self._follow(move), steps_in(draw(*move.seconds)))
            case script.Rest():
                yield from repeat(STILL, steps_in(draw(*move.seconds)))
            case script.Carry():
                pose = scenes.draw_pose(move.to, self._random)
                was_tilt_deg = self._rover.tilt_deg
                self._rover.tilt_deg = (was_tilt_deg[0] + move.tilt_deg, was_tilt_deg[1])
                yield from (STILL for _ in scenes.carry(self._rover, pose, steps_in(draw(*move.seconds))))
                self._rover.tilt_deg = was_tilt_deg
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
        while (to_go_mm := dist(rover.at_mm, (x_mm, y_mm)) - short_mm) > 0 and not self._blocked(1):
            bearing_rad = remainder(atan2(y_mm - rover.y_mm, x_mm - rover.x_mm) - rover.heading_rad, tau)
            if to_go_mm + short_mm < _NEARLY_THERE_MM:  # Nobody swerves at the end for an exact spot.
                to_go_mm, bearing_rad = (to_go_mm + short_mm) * cos(bearing_rad) - short_mm, 0.0
                if to_go_mm <= 0:
                    return
            error_rad = seen(bearing_rad)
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
        sign, start, heading_rad = copysign(1, wanted_mm), rover.at_mm, rover.heading_rad
        seen = Late(person.reaction_s)
        knock = repeat(radians(self._random.uniform(*move.knock_deg)) / steps_in(_KNOCK_S), steps_in(_KNOCK_S))
        while (to_go_mm := abs(wanted_mm) - dist(rover.at_mm, start)) > 0:
            if to_go_mm < abs(wanted_mm) * _POSING_SHARE:
                for name, angle_deg in move.poses_deg.items():
                    now_deg, most_deg = rover.motors[name].pose_deg, _POSING_DPS * STEP_S
                    rover.posed_deg[name] = min(max(angle_deg, now_deg - most_deg), now_deg + most_deg)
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

    def _arc(self, radius_mm: float, by_rad: float) -> Iterator[Wish]:
        sign, goal_rad = copysign(1, by_rad), self._rover.heading_rad + by_rad
        outer_mm = abs(radius_mm) + self._rover.build.track_mm / 2
        while sign * (goal_rad - self._rover.heading_rad) > 0 and not self._blocked(copysign(1, radius_mm)):
            turn = self._person.pace_mm_per_s / outer_mm
            yield self._unless_paused(turn * radius_mm, sign * turn)

    def _follow(self, move: script.Follow) -> Iterator[Wish]:
        if not is_track(self._rover.room.floor.lines):
            return
        follower = LineFollower(self._person, self._rover, move.along, move.weave_mm)
        while not follower.track.ended:
            if self._person.pauses():
                yield STILL
            else:
                follower.look()
                yield follower.wish()

    def _eased(self, pace_mm_per_s: float, to_go_mm: float) -> float:
        easing_mm = pace_mm_per_s * 2 * self._person.foresight_s
        return pace_mm_per_s * (max(to_go_mm / easing_mm, _SLOWEST_SHARE) if to_go_mm < easing_mm else 1.0)

    def _unless_paused(self, forward_mm_per_s: float, turn_rad_per_s: float) -> Wish:
        return STILL if self._person.pauses() else (forward_mm_per_s, turn_rad_per_s)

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
        contacts = rover.room.contacts(*rover.at_mm, rover.build.radius_mm + 1)
        return any(-(away_x * going_x + away_y * going_y) > _BUMP_COSINE for _, away_x, away_y in contacts)
