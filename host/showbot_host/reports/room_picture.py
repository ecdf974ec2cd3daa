"""The room from above: its light, its floor, its walls, and where the robot went."""

from collections.abc import Callable, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.patches import Rectangle
from matplotlib.patheffects import withStroke
from numpy.typing import NDArray

from showbot_host.body import STEP_MS, Quantity
from showbot_host.reports.build_picture import DRIVEN_COLOUR, TAUGHT_COLOUR, draw_angles, draw_robot
from showbot_host.world.build import Build
from showbot_host.world.room import Room
from showbot_host.world.stage import Pose, Result

_LIGHT = LinearSegmentedColormap.from_list(
    "light", [(0, "#1b2240"), (0.3, "#6a6f8f"), (0.7, "#f2d98d"), (1, "#fffbe6")]
)
_LIGHT_PIXELS, _FLOOR_PIXELS = 90, 320  # Along the longer side. Light is smooth; a line on the floor is not.
_WHITE_PERCENT = 90
_WOOD = "#5b3a1a"
_CARRIED_MM = 60  # No robot drives this far in one step.
_OUTLINE = [withStroke(linewidth=4, foreground="white")]
_STEPS_PER_DOT = 1000 // STEP_MS


def draw_room(axes: Axes, result: Result) -> None:
    """Free motors get a chart of their angles: under the room, or in its place if the robot has no wheels."""
    build = result.scenario.build
    if build.motors and not build.wheels:
        draw_angles(axes, result)
    elif build.motors and (cell := axes.get_subplotspec()):
        rows = cell.subgridspec(2, 1, height_ratios=(3, 1))
        axes.set_subplotspec(rows[0])
        _draw_plan(axes, result)
        draw_angles(axes.figure.add_subplot(rows[1]), result)
    else:
        _draw_plan(axes, result)


def _draw_plan(axes: Axes, result: Result) -> None:
    scenario = result.scenario
    room = Room(scenario.room)
    width_mm, depth_mm = room.size_mm
    quantities = {sensor.quantity for sensor in scenario.build.sensors}
    shows_light = Quantity.AMBIENT_PERCENT in quantities and bool(room.lamps or room.shades)
    axes.imshow(_pixels(room, shows_light), origin="lower", extent=(0, width_mm, 0, depth_mm), interpolation="bilinear")
    for ramp in room.ramps:
        size_mm = np.subtract(ramp.to_mm, ramp.from_mm)
        axes.add_patch(Rectangle(ramp.from_mm, *size_mm, fill=False, hatch="/", edgecolor=_WOOD, alpha=0.5))
        (x, y), uphill = np.add(ramp.from_mm, size_mm / 2), f"{ramp.slope_deg:g}° up →"
        axes.text(x, y, uphill, rotation=ramp.uphill_deg, ha="center", va="center", path_effects=_OUTLINE)
    for wall in room.walls:
        axes.plot(*zip(wall.from_mm, wall.to_mm, strict=True), color=_WOOD, linewidth=5, solid_capstyle="round")
    for lamp in room.lamps if shows_light else ():
        axes.plot(*lamp.at_mm, marker=(8, 1, 0), markersize=17, color="#ffb000", markeredgecolor="#8a5a00")

    _draw_path(axes, result.taught_path, scenario.build, TAUGHT_COLOUR, (0, (3, 1.5)), "shown")
    _draw_path(axes, result.driven_path, scenario.build, DRIVEN_COLOUR, "solid", "driving by itself")
    axes.set(xlim=(0, width_mm), ylim=(0, depth_mm), xticks=[], yticks=[])
    for spine in axes.spines.values():
        spine.set(visible=True, color=_WOOD, linewidth=3)
    caption = f"{width_mm / 1000:g} m by {depth_mm / 1000:g} m. A dot each second; the robot at the end."
    scenes = scenario.show.scenes * bool(result.taught_path) + scenario.drive.scenes
    if shows_light and any(scene.lamp_mm for scene in scenes):
        caption += "\nThe lamp is drawn where it began; it was moved on the way."
    axes.set_xlabel(caption)
    if result.taught_path or result.driven_path:
        axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, frameon=False)


def _pixels(room: Room, shows_light: bool) -> NDArray[np.float64]:
    """Rows of red, green and blue from 0 to 1. Markings on the floor show through the light."""
    plan = room.floor.plan
    is_marked = bool(plan.image or plan.color or plan.patches or plan.lines)
    pixel_mm = max(room.size_mm) / (_FLOOR_PIXELS if is_marked else _LIGHT_PIXELS)
    xs, ys = (np.arange(pixel_mm / 2, max(side_mm, pixel_mm), pixel_mm).tolist() for side_mm in room.size_mm)

    def sampled(percent_at: Callable[[float, float], object]) -> NDArray[np.float64]:
        return np.array([[percent_at(x, y) for x in xs] for y in ys])

    pixels = np.ones((len(ys), len(xs), 3))
    if shows_light:
        pixels *= _LIGHT(sampled(room.light_percent) / 100)[..., :3]
    if is_marked or not shows_light:
        is_grey = not (plan.image or plan.color or any(paint.color for paint in plan.patches + plan.lines))
        pixels *= np.atleast_3d(sampled(room.floor.percent_at if is_grey else room.floor.rgb_at)) / _WHITE_PERCENT
    return pixels.clip(0, 1)


def _draw_path(
    axes: Axes, path: Sequence[Pose], build: Build, colour: str, dashes: str | tuple[int, object], label: str
) -> None:
    if not path:
        return
    points = np.array([pose[:2] for pose in path])
    carried = np.flatnonzero(np.hypot(*np.diff(points, axis=0).T) > _CARRIED_MM) + 1
    broken = np.insert(points, carried, np.nan, axis=0)
    axes.plot(*broken.T, color=colour, linewidth=2.2, linestyle=dashes, label=label, path_effects=_OUTLINE)
    dots = points[::_STEPS_PER_DOT]
    axes.scatter(dots[:, 0], dots[:, 1], s=16, color=colour, edgecolors="white", linewidths=0.6, zorder=3)
    draw_robot(axes, build, path[-1], colour)
