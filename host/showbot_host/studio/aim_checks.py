"""How the coach tells that a lesson holds what a room asks for, and that the robot has been seen to do it."""

from collections.abc import Callable
from itertools import pairwise
from math import dist

from showbot.lesson import MANOEUVRE, is_learnt
from showbot_host.lessons.lesson import Lesson
from showbot_host.lessons.meaning import named_readings, speeds_at
from showbot_host.studio.robot_watcher import Drive
from showbot_host.world.floor import FAR_FROM_LINE_MM
from showbot_host.world.room import Room
from showbot_host.world.room_plan import RoomPlan
from showbot_host.world.values import Point

Place = Callable[[Room | RoomPlan, Point], bool]
Sight = Callable[[Drive, Lesson], bool]

_SLOWER_SHARE = 0.75  # Of the fast pace. Any more, and the eye would not see it slow down.
_CREEP_DPS, _TURN_DPS = 60, 20
_POSES_APART_DEG = 30
_SHADE_EDGE_MM, _NEAR_LAMP_MM, _NEAR_WALL_MM, _TOO_CLOSE_MM = 150, 750, 500, 70
_SET_OFF_MM, _BACKED_MM, _ROAMED_MM, _LONG_DRIVE_MM = 100, 80, 250, 2000
_BOARD_MOVED_MM = 300
_STOPPED_S = 1.5
_BUMPS = 3
_MANOEUVRE_STEP_MS = 100
_SEEN_SHARE = 0.6  # Of the readings that were taught.
_SKID_DEG, _ON_COURSE_DEG = 15, 6
_LAP_SHARE, _LONGEST_LAP_MM = 0.9, 4500


def in_shade(room: Room | RoomPlan, at_mm: Point) -> bool:
    return any(dist(at_mm, shade.at_mm) < shade.radius_mm + _SHADE_EDGE_MM for shade in room.shades)


def well_in_shade(room: Room | RoomPlan, at_mm: Point) -> bool:
    return any(dist(at_mm, shade.at_mm) < shade.radius_mm - _SHADE_EDGE_MM for shade in room.shades)


def by_lamp(room: Room | RoomPlan, at_mm: Point) -> bool:
    return any(dist(at_mm, lamp.at_mm) < _NEAR_LAMP_MM for lamp in room.lamps)


def on_line(room: Room, at_mm: Point) -> bool:
    return room.floor.edge_distance_mm(*at_mm) < FAR_FROM_LINE_MM


def notices_sensors(lesson: Lesson) -> bool:
    return is_learnt(lesson.rules)


def slows_in_dark(lesson: Lesson) -> bool:
    return _is_slower(_pace(lesson, _along(lesson, 0.05)), _pace(lesson, _along(lesson, 0.95)))


def hurries_in_half_light(lesson: Lesson) -> bool:
    dark, *between, bright = (_pace(lesson, _along(lesson, share)) for share in (0.05, 0.3, 0.4, 0.5, 0.6, 0.95))
    return _is_slower(dark, max(between)) and _is_slower(bright, max(between))


def obeys_colours(lesson: Lesson) -> bool:
    paces = {name: _pace(lesson, reading) for reading, name in named_readings(lesson, 0).items()}
    return paces.get("red") == 0 and _is_slower(paces.get("yellow", 0), paces.get("white", 0))


def obeys_dial(lesson: Lesson) -> bool:
    return _pace(lesson, 0) < _CREEP_DPS and _is_slower(
        _pace(lesson, _along(lesson, 1 / 3)), _pace(lesson, _along(lesson, 1))
    )


def backs_away(lesson: Lesson) -> bool:
    return _pace(lesson, _TOO_CLOSE_MM) < 0 < _pace(lesson, _along(lesson, 1))


def moves_with_distance(lesson: Lesson) -> bool:
    return abs(_pace(lesson, _along(lesson, 0)) - _pace(lesson, _along(lesson, 1))) > _POSES_APART_DEG


def opens_when_near(lesson: Lesson) -> bool:
    return _pace(lesson, _along(lesson, 0)) - _pace(lesson, _along(lesson, 1)) > _POSES_APART_DEG


def steers_with_reading(lesson: Lesson) -> bool:
    return _turn(lesson, _along(lesson, 0)) < -_TURN_DPS and _turn(lesson, _along(lesson, 1)) > _TURN_DPS


def steers_against_reading(lesson: Lesson) -> bool:
    return _turn(lesson, -_SKID_DEG) > _TURN_DPS and _turn(lesson, _SKID_DEG) < -_TURN_DPS


def turns_after_bump(lesson: Lesson) -> bool:
    return any(abs(left - right) > 2 * _CREEP_DPS for left, right in _after_bump(lesson))


def knows_two_bumpers(lesson: Lesson) -> bool:
    return lesson.roles.count(MANOEUVRE) > 1


def pauses_after_bump(lesson: Lesson) -> bool:
    """For longer than it takes to pass from reverse to forward."""
    paces = [(left + right) / 2 for left, right in _after_bump(lesson)]
    is_pause = any(max(map(abs, pair)) < _CREEP_DPS for pair in pairwise(paces))
    return is_pause and min(paces) < -_CREEP_DPS


def stopped(drive: Drive, _: Lesson) -> bool:
    return drive.path_mm > _SET_OFF_MM and drive.still_s > _STOPPED_S and not drive.rover.near_wall


def stopped_in(place: Place, is_inside: bool = True) -> Sight:
    return lambda drive, lesson: stopped(drive, lesson) and place(drive.rover.room, drive.here_mm) == is_inside


def stopped_at_wall(drive: Drive, lesson: Lesson) -> bool:
    return stopped(drive, lesson) and drive.reading < _NEAR_WALL_MM


def stopped_on_red(drive: Drive, lesson: Lesson) -> bool:
    return stopped(drive, lesson) and named_readings(lesson, 0).get(int(drive.reading)) == "red"


def stopped_or_drove_on(drive: Drive, lesson: Lesson) -> bool:
    return stopped(drive, lesson) if lesson.rules.stops else drive.path_mm > _LONG_DRIVE_MM


def backed_away(drive: Drive, _: Lesson) -> bool:
    return drive.reversed_mm > _BACKED_MM


def met_most_readings(drive: Drive, lesson: Lesson) -> bool:
    least, most = lesson.limits[0]
    return drive.most - drive.least > (most - least) * _SEEN_SHARE


def saw_board_move(drive: Drive, _: Lesson) -> bool:
    return drive.most - drive.least > _BOARD_MOVED_MM


def reached_light(drive: Drive, lesson: Lesson) -> bool:
    return met_most_readings(drive, lesson) and drive.reading > _along(lesson, 0.8)


def came_back_on_course(drive: Drive, _: Lesson) -> bool:
    return drive.most - drive.least > _SKID_DEG and abs(drive.reading) < _ON_COURSE_DEG


def bumped_again_and_again(drive: Drive, _: Lesson) -> bool:
    return drive.bumps >= _BUMPS


def roamed(drive: Drive, _: Lesson) -> bool:
    return drive.bumps >= _BUMPS and drive.farthest_mm > _ROAMED_MM


def lapped(drive: Drive, _: Lesson) -> bool:
    line_mm = max(sum(dist(*ends) for ends in pairwise(line.points_mm)) for line in drive.rover.room.floor.lines)
    return drive.path_mm > _ROAMED_MM and drive.along_line_mm > min(line_mm * _LAP_SHARE, _LONGEST_LAP_MM)


def _along(lesson: Lesson, share: float) -> float:
    """A reading of the first sensor, from the least that was taught at 0 to the most at 1."""
    least, most = lesson.limits[0]
    return least + (most - least) * share


def _pace(lesson: Lesson, reading: float) -> float:
    """Or a posed motor's angle."""
    speeds = speeds_at(lesson, 0, reading)
    return sum(speeds) / len(speeds)


def _turn(lesson: Lesson, reading: float) -> float:
    """To the right."""
    speeds = speeds_at(lesson, 0, reading)
    return (speeds[0] - speeds[-1]) / 2


def _is_slower(slow_dps: float, fast_dps: float) -> bool:
    return 0 < slow_dps < fast_dps * _SLOWER_SHARE


def _after_bump(lesson: Lesson) -> list[list[int]]:
    """The wheels' speeds through the manoeuvre of the first bumper."""
    source = next(index for index, each in enumerate(lesson.layout.inputs) if each.is_event)
    span_ms = lesson.layout.inputs[source].span_ms * (lesson.roles[source] == MANOEUVRE)
    return [speeds_at(lesson, source, time_ms) for time_ms in range(0, span_ms, _MANOEUVRE_STEP_MS)]
