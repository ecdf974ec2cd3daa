"""What the person's other hand does meanwhile: moves the lamp, holds up a board, carries the robot, presses things."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import cycle, repeat
from math import copysign, radians, remainder, tau
from random import Random

from msgspec.structs import replace

from showbot_host.body import FULL_FORCE_NEWTONS, steps_in
from showbot_host.world.room_plan import Wall
from showbot_host.world.rover import Rover
from showbot_host.world.script import Start
from showbot_host.world.spec import Scene
from showbot_host.world.values import Point

BOARD_WIDTH_MM = 500.0
LAMP_MOVE_S = 2.0
_GESTURE_S = 0.6


def draw_pose(start: Start, random: Random) -> tuple[float, float, float]:
    x_mm, y_mm = (at_mm + random.uniform(-start.spread_mm, start.spread_mm) for at_mm in start.at_mm)
    return x_mm, y_mm, radians(start.heading_deg + random.uniform(-start.spread_deg, start.spread_deg))


def play(scenes: Sequence[Scene], rover: Rover, random: Random) -> Iterator[bool]:
    """Goes round the scenes for ever, a step at a time. Yields whether the robot is off the floor."""
    for scene in cycle(scenes):
        if scene.carry_to:
            yield from carry(rover, draw_pose(scene.carry_to, random), steps_in(scene.seconds))
            continue
        with hands_on(scene, rover):
            yield from _on_the_floor(scene, rover)
        if scene.types:
            rover.typed += f"{scene.types}\r".encode()
    yield from repeat(False)


@contextmanager
def hands_on(scene: Scene, rover: Rover) -> Iterator[None]:
    """Lets go of everything afterwards, even if the story is dropped half way."""
    with ExitStack() as afterwards:
        if scene.board_mm is not None:
            afterwards.callback(take_down, rover, put_up_board(rover, scene.board_mm))
        for name in scene.poses_deg:
            afterwards.callback(rover.posed_deg.pop, name, None)
        for name in scene.fingers:
            rover.finger_newtons[name] = FULL_FORCE_NEWTONS
            afterwards.callback(rover.finger_newtons.pop, name, None)
        if "CENTER" in scene.hub_buttons:
            rover.button_down = True
            afterwards.callback(setattr, rover, "button_down", False)
        others = set(scene.hub_buttons) - {"CENTER"}
        for pressed, names in ((rover.other_buttons, others), (rover.controller.pressed, scene.remote_buttons)):
            pressed.update(names)
            afterwards.callback(pressed.difference_update, names)
        yield


def _on_the_floor(scene: Scene, rover: Rover) -> Iterator[bool]:
    lamp = move_lamp(rover, scene.lamp_mm, min(LAMP_MOVE_S, scene.seconds)) if scene.lamp_mm else iter(())
    gesture_steps = steps_in(min(_GESTURE_S, scene.seconds))
    bumped = False
    for step in range(steps_in(scene.seconds)):
        next(lamp, None)
        if step < gesture_steps:
            rover.twist(radians(scene.twist_deg) / gesture_steps)
            if scene.tilt_deg:
                rover.tilt_deg = _part_way(rover.tilt_deg, scene.tilt_deg, gesture_steps - step)
            for name, angle_deg in scene.poses_deg.items():
                now_deg = rover.motors[name].pose_deg
                rover.posed_deg[name] = now_deg + (angle_deg - now_deg) / (gesture_steps - step)
        yield False
        if rover.near_wall:
            bumped = True
        elif bumped and scene.until_bump:
            return


def move_lamp(rover: Rover, to_mm: tuple[float, float], seconds: float) -> Iterator[None]:
    """To so far ahead of the robot and to its left."""
    lamps, place = rover.room.lamps, rover.beside(*to_mm)
    for steps_left in range(steps_in(seconds), 0, -1):
        if lamps:
            lamps[0] = replace(lamps[0], at_mm=_part_way(lamps[0].at_mm, place, steps_left))
        yield


def put_up_board(rover: Rover, gap_mm: float) -> Wall:
    ahead_mm = gap_mm + copysign(rover.build.radius_mm, gap_mm)
    board = Wall(rover.beside(ahead_mm, BOARD_WIDTH_MM / 2), rover.beside(ahead_mm, -BOARD_WIDTH_MM / 2))
    rover.room.walls.append(board)
    return board


def take_down(rover: Rover, board: Wall | None) -> None:
    rover.room.walls[:] = [wall for wall in rover.room.walls if wall != board]


def carry(rover: Rover, pose: tuple[float, float, float], steps: int) -> Iterator[bool]:
    for steps_left in range(steps, 0, -1):
        heading_rad = rover.heading_rad + remainder(pose[2] - rover.heading_rad, tau) / steps_left
        rover.place(*_part_way(rover.at_mm, pose[:2], steps_left), heading_rad)
        yield True


def _part_way(here: Point, there: Point, steps_left: int) -> Point:
    return here[0] + (there[0] - here[0]) / steps_left, here[1] + (there[1] - here[1]) / steps_left
