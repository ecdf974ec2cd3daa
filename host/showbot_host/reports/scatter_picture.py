"""Each sensor against each motor: what the hand showed, and the line or curve that was fitted to it."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from showbot.demonstration import REACH_SAMPLES, REACTION_SAMPLES
from showbot.inputs import SAMPLE_MS
from showbot_host.lessons.words import NOTICEABLE_DPS, response
from showbot_host.reports.recording import Taught
from showbot_host.reports.room_picture import DRIVEN_COLOUR, TAUGHT_COLOUR

MAX_POINTS = 1500


def shown_points(taught: Taught) -> NDArray[np.float64]:
    """Rows of readings and speeds, picked and paired as the robot does, from the sparser telemetry."""
    inputs = taught.lesson.layout.inputs
    parts = [np.empty((0, len(taught.lesson.limits)))]
    for demonstration in taught.demonstrations:
        times_ms = np.array([time_ms for time_ms, _ in demonstration])
        rows = np.array([status.readings + status.speeds for _, status in demonstration], float)
        has_begun = np.logical_or.accumulate(np.abs(rows[:, len(inputs) :]).max(axis=1) >= NOTICEABLE_DPS)
        is_meant = has_begun & (times_ms <= times_ms[-1] - REACH_SAMPLES * SAMPLE_MS)
        for column, source in enumerate(inputs):
            if source.is_event:
                is_meant &= rows[:, column] > 0
            else:
                rows[:, column] = np.interp(times_ms - REACTION_SAMPLES * SAMPLE_MS, times_ms, rows[:, column])
        parts.append(rows[is_meant])
    points = np.concatenate(parts)
    return points[:: len(points) // MAX_POINTS + 1]


def draw_scatters(grid: list[list[Axes]], taught: Taught) -> None:
    """`grid` has a row for each input and a column for each motor."""
    lesson, points = taught.lesson, shown_points(taught)
    inputs, motors = lesson.layout.inputs, lesson.layout.motor_names
    speeds = points[:, len(inputs) :]
    fitted = np.array([lesson.speeds(row) for row in points[:, : len(inputs)].round().astype(int).tolist()])
    for index, (source, row) in enumerate(zip(inputs, grid, strict=False)):
        corners = response(lesson, index)
        readings = [reading for reading, _ in corners]
        for motor, axes in enumerate(row):
            line = [at_corner[motor] for _, at_corner in corners]
            if len(points):
                heights = speeds[:, motor]
                if len(inputs) > 1:  # Take away what the other inputs explain, so that the dots belong to this line.
                    heights = heights - fitted[:, motor] + np.interp(points[:, index], readings, line)
                axes.scatter(points[:, index], heights, s=13, color=TAUGHT_COLOUR, alpha=0.45, linewidths=0)
            axes.plot(readings, line, color=DRIVEN_COLOUR, linewidth=3, marker="o" if len(line) == 1 else "")
            axes.axhline(0, color="#999999", linewidth=0.8, zorder=0)
            axes.set_xlabel(f"ms since {source.name}" if source.is_event else source.name)
            axes.spines[["top", "right"]].set_visible(False)
            axes.locator_params(nbins=5)
        row[0].set_ylabel("speed, deg/s")
    for motor, axes in enumerate(grid[0]):
        share = lesson.r_squared(motor)
        axes.set_title(motors[motor] + ("" if share is None else f"   R² {share:.2f}"))
