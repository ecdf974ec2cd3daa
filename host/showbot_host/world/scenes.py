"""What the person's other hand does meanwhile: moves the lamp, holds up a board, or carries the robot."""

from collections.abc import Iterator, Sequence
from itertools import cycle, repeat
from math import copysign, cos, radians, remainder, sin, tau
from random import Random

from msgspec.structs import replace

from showbot_host.world.intent import steps_in
from showbot_host.world.room_plan import Wall
from showbot_host.world.rover import Rover
from showbot_host.world.spec import Scene, Start
from showbot_host.world.values import Point

BOARD_WIDTH_MM = 500.0
_LAMP_MOVE_S = 2.0


def draw_pose(start: Start, random: Random) -> tuple[float, float, float]:
    x_mm, y_mm = (at_mm + random.uniform(-start.spread_mm, start.spread_mm) for at_mm in start.at_mm)
    return x_mm, y_mm, radians(start.heading_deg + random.uniform(-start.spread_deg, start.spread_deg))


def play(scenes: Sequence[Scene], rover: Rover, random: Random) -> Iterator[bool]:
    """Goes round the scenes for ever, a step at a time. Yields whether the robot is off the floor."""
    for scene in cycle(scenes):
        if scene.carry_to:
            yield from _carry(rover, draw_pose(scene.carry_to, random), steps_in(scene.seconds))
        elif scene.board_mm is None:
            yield from _on_the_floor(scene, rover)
        else:
            walls, board = rover.room.walls, _board(rover, scene.board_mm)
            walls.append(board)
            yield from _on_the_floor(scene, rover)
            walls[:] = [wall for wall in walls if wall is not board]
    yield from repeat(False)


def _on_the_floor(scene: Scene, rover: Rover) -> Iterator[bool]:
    lamps = rover.room.lamps
    lamp_to = _beside(rover, *scene.lamp_mm) if scene.lamp_mm else None
    lamp_steps = steps_in(min(_LAMP_MOVE_S, scene.seconds))
    bumped = False
    for step in range(steps_in(scene.seconds)):
        if lamp_to and lamps and step < lamp_steps:
            lamps[0] = replace(lamps[0], at_mm=_part_way(lamps[0].at_mm, lamp_to, lamp_steps - step))
        yield False
        if rover.near_wall:
            bumped = True
        elif bumped and scene.until_bump:
            return


def _carry(rover: Rover, pose: tuple[float, float, float], steps: int) -> Iterator[bool]:
    for steps_left in range(steps, 0, -1):
        heading_rad = rover.heading_rad + remainder(pose[2] - rover.heading_rad, tau) / steps_left
        rover.place(*_part_way((rover.x_mm, rover.y_mm), pose[:2], steps_left), heading_rad)
        yield True


def _part_way(here: Point, there: Point, steps_left: int) -> Point:
    return here[0] + (there[0] - here[0]) / steps_left, here[1] + (there[1] - here[1]) / steps_left


def _beside(rover: Rover, ahead_mm: float, left_mm: float) -> Point:
    along, across = cos(rover.heading_rad), sin(rover.heading_rad)
    return rover.x_mm + ahead_mm * along - left_mm * across, rover.y_mm + ahead_mm * across + left_mm * along


def _board(rover: Rover, gap_mm: float) -> Wall:
    ahead_mm = gap_mm + copysign(rover.build.radius_mm, gap_mm)
    return Wall(_beside(rover, ahead_mm, BOARD_WIDTH_MM / 2), _beside(rover, ahead_mm, -BOARD_WIDTH_MM / 2))
