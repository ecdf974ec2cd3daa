"""The room from above: its light or its floor, its walls, and where the robot went."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.patches import Circle, Polygon
from matplotlib.patheffects import withStroke

from showbot_host.body import STEP_MS, Quantity
from showbot_host.world.room import Room
from showbot_host.world.stage import Pose, Result

TAUGHT_COLOUR, DRIVEN_COLOUR = "#d55e00", "#009e73"  # Red and green as on the hub, in shades that all can tell apart.
_LIGHT = LinearSegmentedColormap.from_list(
    "light", [(0, "#1b2240"), (0.3, "#6a6f8f"), (0.7, "#f2d98d"), (1, "#fffbe6")]
)
_LIGHT_PIXELS, _FLOOR_PIXELS = 90, 320  # Along the longer side. Light is smooth; a line on the floor is not.
_CARRIED_MM = 60  # No robot drives this far in one step.
_OUTLINE = [withStroke(linewidth=4, foreground="white")]
_STEPS_PER_DOT = 1000 // STEP_MS


def draw_room(axes: Axes, result: Result) -> None:
    scenario = result.scenario
    room = Room(scenario.room)
    width_mm, depth_mm = room.size_mm
    quantities = {sensor.quantity for sensor in scenario.build.sensors}
    shows_light = Quantity.AMBIENT_PERCENT in quantities and bool(room.lamps or room.shades)
    pixel_mm = max(room.size_mm) / (_LIGHT_PIXELS if shows_light else _FLOOR_PIXELS)
    xs, ys = (np.arange(pixel_mm / 2, max(side_mm, pixel_mm), pixel_mm).tolist() for side_mm in room.size_mm)
    percent_at = room.light_percent if shows_light else room.floor.percent_at
    axes.imshow(
        [[percent_at(x, y) for x in xs] for y in ys],
        cmap=_LIGHT if shows_light else "gray",
        vmin=0,
        vmax=100 if shows_light else 90,
        origin="lower",
        extent=(0, width_mm, 0, depth_mm),
        interpolation="bilinear",
    )
    for wall in room.walls:
        axes.plot(*zip(wall.from_mm, wall.to_mm, strict=True), color="#5b3a1a", linewidth=5, solid_capstyle="round")
    for lamp in room.lamps if shows_light else ():
        axes.plot(*lamp.at_mm, marker=(8, 1, 0), markersize=17, color="#ffb000", markeredgecolor="#8a5a00")

    radius_mm = scenario.build.radius_mm
    _draw_path(axes, result.taught_path, radius_mm, TAUGHT_COLOUR, (0, (3, 1.5)), "pushed by hand")
    _draw_path(axes, result.driven_path, radius_mm, DRIVEN_COLOUR, "solid", "driving by itself")
    axes.set(xlim=(0, width_mm), ylim=(0, depth_mm), xticks=[], yticks=[])
    for spine in axes.spines.values():
        spine.set(visible=True, color="#5b3a1a", linewidth=3)
    caption = f"{width_mm / 1000:g} m by {depth_mm / 1000:g} m. A dot each second; a disc at the end."
    scenes = scenario.show.scenes * bool(result.taught_path) + scenario.drive.scenes
    if shows_light and any(scene.lamp_mm for scene in scenes):
        caption += "\nThe lamp is drawn where it began; it was moved on the way."
    axes.set_xlabel(caption)
    if result.taught_path or result.driven_path:
        axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, frameon=False)


def _draw_path(
    axes: Axes, path: Sequence[Pose], radius_mm: float, colour: str, dashes: str | tuple[int, object], label: str
) -> None:
    if not path:
        return
    points = np.array(path)[:, :2]
    carried = np.flatnonzero(np.hypot(*np.diff(points, axis=0).T) > _CARRIED_MM) + 1
    broken = np.insert(points, carried, np.nan, axis=0)
    axes.plot(*broken.T, color=colour, linewidth=2.2, linestyle=dashes, label=label, path_effects=_OUTLINE)
    dots = points[::_STEPS_PER_DOT]
    axes.scatter(dots[:, 0], dots[:, 1], s=16, color=colour, edgecolors="white", linewidths=0.6, zorder=3)
    x, y, heading = path[-1]
    axes.add_patch(Circle((x, y), radius_mm, facecolor=colour, edgecolor="white", linewidth=1.2, alpha=0.8, zorder=4))
    nose = [
        (x + 0.75 * radius_mm * math.cos(heading + t), y + 0.75 * radius_mm * math.sin(heading + t))
        for t in (0, 2.5, -2.5)
    ]
    axes.add_patch(Polygon(nose, color="white", linewidth=0, zorder=5))
