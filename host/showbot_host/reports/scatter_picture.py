"""Each sensor against each motor: what the hand showed, and the line or curve that was fitted to it."""

from matplotlib.axes import Axes

from showbot_host.lessons.explanation import response
from showbot_host.reports.dots import heights, shown_points
from showbot_host.reports.recording import Taught
from showbot_host.reports.room_picture import DRIVEN_COLOUR, TAUGHT_COLOUR


def draw_scatters(grid: list[list[Axes]], taught: Taught) -> None:
    """`grid` has a row for each input and a column for each motor."""
    lesson = taught.lesson
    points = shown_points(lesson.layout, taught.demonstrations)
    dots = heights(lesson.layout, lesson, points)
    inputs, motors = lesson.layout.inputs, lesson.layout.motor_names
    for index, (source, row) in enumerate(zip(inputs, grid, strict=False)):
        corners = response(lesson, index)
        readings = [reading for reading, _ in corners]
        for motor, axes in enumerate(row):
            line = [at_corner[motor] for _, at_corner in corners]
            if len(points):
                axes.scatter(
                    points[:, index], dots[index][:, motor], s=13, color=TAUGHT_COLOUR, alpha=0.45, linewidths=0
                )
            axes.plot(readings, line, color=DRIVEN_COLOUR, linewidth=3, marker="o" if len(line) == 1 else "")
            axes.axhline(0, color="#999999", linewidth=0.8, zorder=0)
            axes.set_xlabel(f"ms since {source.name}" if source.is_event else source.name)
            axes.spines[["top", "right"]].set_visible(False)
            axes.locator_params(nbins=5)
        row[0].set_ylabel("speed, deg/s")
    for motor, axes in enumerate(grid[0]):
        share = lesson.r_squared(motor)
        axes.set_title(motors[motor] + ("" if share is None else f"   R² {share:.2f}"))
