"""The rooms on offer, and how a page opens, changes and saves one."""

from math import dist, sqrt
from pathlib import Path

import msgspec
from msgspec.structs import replace

from showbot_host.errors import UserError
from showbot_host.programs import ready_made
from showbot_host.studio.commands import Things
from showbot_host.world.colors import rgb_of
from showbot_host.world.contradictions import contradictions
from showbot_host.world.floor import Floor
from showbot_host.world.room import Room
from showbot_host.world.scenario import load_scenario, read_scenario, shipped_files
from showbot_host.world.script import Start
from showbot_host.world.spec import Scenario, Show
from showbot_host.world.values import Point

TABLE = "route"  # The name of a room, and of the program that makes any room a table.
# The shipped scenarios that suit a mouse, and differ in what is taught. Any other opens as a file.
ROOM_GROUPS = {
    "Easy: go and stop": {
        "dark-seeker": "Start here: shade",
        "light-seeker": "Go to the lamp",
        "stop-at-wall": "Stop at a wall",
        "steer-to-lamp": "Steer to the lamp",
        "remote": "Remote control",
    },
    "Medium: speed and steering": {
        "follow-line": "Follow a line",
        "two-sensor-line": "Line, two sensors",
        "slow-in-shade": "Slow in the shade",
        "colours": "Colours",
        "bounce": "Bounce off walls",
    },
    "Harder: with sliders": {
        "gate": "Gate",
        "pointer": "Pointer",
        "dial": "Speed dial",
        "tilt-steer": "Tilt to steer",
        "keep-distance": "Keep a distance",
        "hold-heading": "Hold a heading",
    },
    "Hardest: take care": {
        "half-light": "Half light",
        "reverse-pause-go": "Reverse, pause, go",
        "bump-and-turn": "Two bumpers",
    },
    "For teams": {TABLE: "Competition table"},
}
ROOMS = {name: title for rooms in ROOM_GROUPS.values() for name, title in rooms.items()}
RETIRED_ROOMS = {"take-over": "Hairpin"}  # Not listed. A link still opens one, as a browser may have work there.
_TAPE_MM = 20
_ASKEW_DEG = 50
_NEAR_START_MM = 150


def shipped_room(name: str) -> Scenario:
    """Suited to a few seconds of dragging, which cannot outweigh a lamp that is there only to mislead the learner."""
    scenario = load_scenario(shipped_files()[name])
    if name == "steer-to-lamp":  # Dragged past its lamp, it would probe with the light behind it, and learn to flee.
        size_mm, show = (scenario.room.lamps[0].at_mm[0], scenario.room.size_mm[1]), scenario.show
        show = replace(show, start=replace(show.start, heading_deg=_ASKEW_DEG))
        return replace(scenario, room=replace(scenario.room, size_mm=size_mm), show=show)
    is_for_bumpers = any(sensor.device == "force" for sensor in scenario.build.sensors)
    return replace(scenario, room=replace(scenario.room, lamps=())) if is_for_bumpers else scenario


def opened_room(content: bytes, name: str) -> Scenario:
    """A file from a page can name no other file, nor pass for a shipped room."""
    scenario = read_scenario(content, Path(name), with_pictures=False)
    if Path(scenario.program).stem not in ready_made():
        raise UserError(
            f'{name} names a program of its own, and the studio runs only ready-made ones. Write program = "auto".'
        )
    return replace(scenario, name="room", program=Path(scenario.program).stem)


def is_table(scenario: Scenario) -> bool:
    return scenario.program == TABLE


def with_mat(scenario: Scenario, mat_mm: tuple[int, int]) -> Scenario:
    """The table grows to hold a larger mat."""
    (width_mm, depth_mm), plan = scenario.room.size_mm, scenario.room
    return replace(scenario, room=replace(plan, size_mm=(max(width_mm, mat_mm[0]), max(depth_mm, mat_mm[1]))))


def tools_for(scenario: Scenario) -> dict[str, object]:
    """For a room as it came, so that no erasing changes them."""
    floor = scenario.room.floor
    has_mats = floor.color or any(patch.color for patch in floor.patches)
    makers = ["wall", "red", "yellow", "blue"] if has_mats else ["lamp", "shade", "wall", "line"]
    if is_table(scenario):
        makers = ["wall", "line"] if scenario.build.sensors else ["wall"]
    build = scenario.build
    can_follow = (
        len(build.wheel_ports) == 2 and not build.steering and any(each.looks == "down" for each in build.sensors)
    )
    return {
        "tools": ["move", *makers, "erase"],
        "pen_mm": floor.lines[0].width_mm if floor.lines else _TAPE_MM,
        "has_laps": can_follow and bool(floor.lines) and not is_table(scenario),
    }


def is_near_start(scenario: Scenario, at_mm: Point) -> bool:
    start = scenario.show.start
    return dist(at_mm, start.at_mm) < _NEAR_START_MM + start.spread_mm * sqrt(2)


def things_in(scenario: Scenario) -> Things:
    plan = scenario.room
    return Things(plan.lamps, plan.shades, plan.walls, plan.floor.lines, plan.floor.patches)


def furnished(scenario: Scenario, things: Things) -> Scenario:
    if any(paint.color and not rgb_of(paint.color) for paints in (things.lines, things.patches) for paint in paints):
        raise UserError("The studio does not know that colour. Reload the page.")
    floor = replace(scenario.room.floor, lines=things.lines, patches=things.patches)
    plan = replace(scenario.room, lamps=things.lamps, shades=things.shades, walls=things.walls, floor=floor)
    return replace(scenario, room=plan)


def rearrange(room: Room, before: Scenario, after: Scenario) -> None:
    """In place, because a demonstration holds on to these lists. A board that it has put up stays."""
    boards = [wall for wall in room.walls if wall not in before.room.walls]
    room.lamps[:], room.shades[:], room.walls[:] = after.room.lamps, after.room.shades, [*after.room.walls, *boards]
    if after.room.floor != before.room.floor:
        room.floor = Floor(after.room.floor, room.size_mm)


def scenario_text(scenario: Scenario, start: Start, has_own_aim: bool) -> bytes:
    """Without its teacher and checks unless they still suit it: the lamp may be erased, or the lesson another."""
    stock = scenario.show.start
    if start.at_mm != stock.at_mm:
        has_own_aim |= not is_near_start(scenario, start.at_mm)
        scenario = replace(scenario, show=replace(scenario.show, start=start))
    scenario = replace(scenario, like=None)
    if has_own_aim or next(contradictions(scenario), None):
        parts = {name: getattr(scenario, name) for name in ("version", "program", "room", "build", "flaws")}
        scenario = Scenario(**parts, show=Show(start=start))
    return msgspec.toml.encode(_stated(msgspec.to_builtins(scenario) | {"name": None}))  # Its file names it.


def _stated(value: object) -> object:
    """TOML has no null."""
    if isinstance(value, dict):
        return {key: _stated(item) for key, item in value.items() if item is not None}
    return list(map(_stated, value)) if isinstance(value, list | tuple) else value
