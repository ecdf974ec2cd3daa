"""Each sensor against each motor: what the hand showed, and the line or curve that drives."""

from matplotlib.axes import Axes

from showbot_host.lessons import meaning
from showbot_host.reports.build_picture import DRIVEN_COLOUR, TAUGHT_COLOUR
from showbot_host.reports.dots import dots
from showbot_host.reports.recording import Taught


def draw_scatters(grid: list[list[Axes]], taught: Taught) -> None:
    """`grid` has a row for each input that is shown, and a column for each motor."""
    lesson = taught.lesson
    shown = dots(lesson.layout, lesson, taught.demonstrations)
    for index, row in zip(meaning.shown_inputs(lesson), grid, strict=True):
        source, names = lesson.layout.inputs[index], meaning.named_readings(lesson, index)
        corners = meaning.response(lesson, index)
        for motor, axes in enumerate(row):
            if points := shown[index][motor]:
                readings, heights = zip(*points, strict=True)
                axes.scatter(readings, heights, s=13, color=TAUGHT_COLOUR, alpha=0.45, linewidths=0)
            axes.plot(
                [reading for reading, _ in corners],
                [targets[motor] for _, targets in corners],
                color=DRIVEN_COLOUR,
                linewidth=0 if names else 3,
                marker="D" if names or len(corners) == 1 else "",
                markersize=9,
            )
            axes.axhline(0, color="#999999", linewidth=0.8, zorder=0)
            axes.set_xlabel(f"ms since {source.name}" if source.is_event else source.name)
            axes.spines[["top", "right"]].set_visible(False)
            axes.locator_params(nbins=5)
            if names:
                axes.set_xticks(list(names), list(names.values()))
                axes.margins(x=0.2)
            if not motor or lesson.is_posed(motor) != lesson.is_posed(motor - 1):
                axes.set_ylabel("angle, degrees" if lesson.is_posed(motor) else "forward speed, deg/s")
            else:
                axes.sharey(row[motor - 1])
    for motor, axes in enumerate(grid[0]):
        share = lesson.r_squared(motor)
        axes.set_title(lesson.layout.motor_names[motor] + ("" if share is None else f"   R² {share:.2f}"))
