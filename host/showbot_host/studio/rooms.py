"""The rooms on offer, how a page changes one, and how one is sent to be drawn."""

from msgspec.structs import replace

from showbot_host.studio.commands import Arrange
from showbot_host.studio.first_room import FIRST_ROOM
from showbot_host.world.room import Room
from showbot_host.world.room_plan import RoomPlan
from showbot_host.world.scenario import SCENARIOS_FOLDER, Scenario, load_scenario, scenario_names

_LIGHT_COLUMNS = 80


def shipped_scenarios() -> dict[str, Scenario]:
    paths = [SCENARIOS_FOLDER / f"{name}.toml" for name in scenario_names()]
    return {scenario.name: scenario for scenario in [FIRST_ROOM, *map(load_scenario, paths)]}


def arrange(room: Room, wanted: Arrange) -> None:
    """In place, because a demonstration holds on to these lists."""
    if wanted.lamps is not None:
        room.lamps[:] = wanted.lamps
    if wanted.shades is not None:
        room.shades[:] = wanted.shades
    if wanted.walls is not None:
        room.walls[:] = wanted.walls
    if wanted.lines is not None:
        room.floor.erase_lines()
        for line in wanted.lines:
            room.floor.draw(line)


class RoomView:
    """Sends the light as a coarse picture, so that the page needs no model of it."""

    def __init__(self, plan: RoomPlan) -> None:
        self._plan = plan
        self._view: dict[str, object] = {}

    def of(self, room: Room) -> dict[str, object]:
        floor = replace(self._plan.floor, lines=tuple(room.floor.lines))
        lamps, shades, walls = tuple(room.lamps), tuple(room.shades), tuple(room.walls)
        plan = replace(self._plan, lamps=lamps, shades=shades, walls=walls, floor=floor)
        if plan != self._plan or not self._view:
            self._plan = plan
            things = {"lamps": lamps, "shades": shades, "walls": walls, "lines": floor.lines}
            self._view = {"size_mm": plan.size_mm, "light": _light(Room(plan)), **things}
        return self._view


def _light(room: Room) -> list[list[float]]:
    """In percent, with the far side of the room first."""
    width_mm, depth_mm = room.size_mm
    rows = round(_LIGHT_COLUMNS * depth_mm / width_mm)
    xs = [(column + 0.5) * width_mm / _LIGHT_COLUMNS for column in range(_LIGHT_COLUMNS)]
    ys = [(row + 0.5) * depth_mm / rows for row in reversed(range(rows))]
    return [[round(room.light_percent(x, y), 1) for x in xs] for y in ys]
