"""The robot in a picture: from above with its wheels and sensors, and its free motors' angles over time."""

from itertools import cycle

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle, Patch, Polygon, Rectangle
from matplotlib.transforms import Affine2D

from showbot_host.body import STEP_S
from showbot_host.text import printable
from showbot_host.world.build import Build
from showbot_host.world.stage import Pose, Result

TAUGHT_COLOUR, DRIVEN_COLOUR = "#d55e00", "#009e73"  # Red and green as on the hub, in shades that all can tell apart.
_TYRE_MM, _SENSOR_MM = 18, 11
_NOSE = np.array([(0.5, 0), (-0.4, 0.3), (-0.4, -0.3)])


def draw_robot(axes: Axes, build: Build, pose: Pose, colour: str) -> None:
    """Its parts are laid out with x ahead and y to its left, and then moved to the pose."""
    parts: list[Patch] = [
        Circle((0, 0), build.radius_mm, facecolor=colour, edgecolor="white", linewidth=1.2, alpha=0.8),
        Polygon(_NOSE * build.radius_mm, color="white", linewidth=0),
    ]
    axles = [(0.0, 0.0)] if build.wheels else []
    if steering := build.steering:
        angle_deg = pose.motors_deg[build.motors.index(steering)]
        axles.append((build.wheelbase_mm, angle_deg if steering.steers == "left" else -angle_deg))
        parts.append(Rectangle((0, -_TYRE_MM), build.wheelbase_mm, 2 * _TYRE_MM, color=colour, zorder=-1))
    for ahead_mm, angle_deg in axles:
        for left_mm in (-build.track_mm / 2, build.track_mm / 2):
            corner = (ahead_mm - build.wheel_mm / 2, left_mm - _TYRE_MM / 2)
            parts.append(
                Rectangle(corner, build.wheel_mm, _TYRE_MM, angle=angle_deg, rotation_point="center", color="#222222")
            )
    for sensor in build.sensors:
        parts.append(
            Circle(build.place_mm(sensor), _SENSOR_MM, facecolor="#ffe14d", edgecolor="#222222", linewidth=0.5)
        )
    to_room = Affine2D().rotate(pose.heading_rad).translate(pose.x_mm, pose.y_mm) + axes.transData
    for part in sorted(parts, key=Patch.get_zorder):
        part.set(transform=to_room, zorder=4)
        axes.add_patch(part)


def draw_angles(axes: Axes, result: Result) -> None:
    """The demonstration and then the drive, on one clock."""
    motors = result.scenario.build.motors
    for (index, motor), dashes in zip(enumerate(motors), cycle(("solid", "dashed", "dotted", "dashdot"))):
        start = 0
        for path, colour, words in (
            (result.taught_path, TAUGHT_COLOUR, "shown"),
            (result.driven_path, DRIVEN_COLOUR, "by itself"),
        ):
            if path:
                seconds, angles_deg = (start + np.arange(len(path))) * STEP_S, [pose.motors_deg[index] for pose in path]
                axes.plot(
                    seconds, angles_deg, color=colour, linestyle=dashes, label=f" {printable(motor.name)}, {words}"
                )
            start += len(path)
        for stop_deg in motor.stops_deg or ():
            axes.axhline(stop_deg, color="#999999", linewidth=0.8, linestyle=dashes)
    axes.set(
        xlabel="seconds" + ". Grey lines are end stops." * any(motor.stops_deg for motor in motors), ylabel="degrees"
    )
    axes.spines[["top", "right"]].set_visible(False)
    if result.taught_path or result.driven_path:
        axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=4, frameon=False, fontsize=9)
