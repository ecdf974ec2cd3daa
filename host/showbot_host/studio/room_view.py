"""A room as the page is sent it, to be drawn."""

from msgspec.structs import replace

from showbot_host.studio.rooms import things_in
from showbot_host.world.colors import NAMED_COLORS
from showbot_host.world.room import Room
from showbot_host.world.spec import Scenario

CSS_COLORS = {
    name: "rgb({}% {}% {}%)".format(*(min(1.1 * band, 100) for band in rgb)) for name, rgb in NAMED_COLORS.items()
}
_LIGHT_CELLS = 3000


class RoomView:
    """Sends the light as a coarse picture, so that the page needs no model of it."""

    def __init__(self) -> None:
        self._lit_by: object = None
        self._light: list[list[float]] = []

    def of(self, scenario: Scenario, room: Room) -> dict[str, object]:
        lamps = tuple(room.lamps)  # A demonstration may be moving one.
        if self._lit_by != (lamps, scenario.room.shades):
            self._lit_by, self._light = (lamps, scenario.room.shades), _light(room)
        return {
            "size_mm": room.size_mm,
            "light": self._light,
            "floor": {"percent": scenario.room.floor.percent, "color": scenario.room.floor.color},
            "things": replace(things_in(scenario), lamps=lamps),
            "boards": [wall for wall in room.walls if wall not in scenario.room.walls],
        }


def _light(room: Room) -> list[list[float]]:
    """In percent, with the far side of the room first."""
    width_mm, depth_mm = room.size_mm
    columns = min(round((_LIGHT_CELLS * width_mm / depth_mm) ** 0.5) + 1, _LIGHT_CELLS)
    rows = _LIGHT_CELLS // columns
    xs = [(column + 0.5) * width_mm / columns for column in range(columns)]
    ys = [(row + 0.5) * depth_mm / rows for row in reversed(range(rows))]
    return [[round(room.light_percent(x, y), 1) for x in xs] for y in ys]
