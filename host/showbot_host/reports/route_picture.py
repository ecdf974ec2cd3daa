"""A route from above, as the robot reckoned it: the push, the steps that it kept, and its last run."""

from collections import defaultdict
from collections.abc import Sequence

from matplotlib.axes import Axes

from showbot_host.lessons.route import RouteLesson
from showbot_host.reports.build_picture import DRIVEN_COLOUR, TAUGHT_COLOUR
from showbot_host.reports.recording import Demonstration
from showbot_host.telemetry import Status

_LABELS_MARGIN = 0.12  # Of the route's size, so that the numbers of its outermost steps stay inside the frame.


def draw_route(axes: Axes, route: RouteLesson, shown: Sequence[Demonstration], driven: Sequence[Status]) -> None:
    numbers: defaultdict[tuple[int, int], list[str]] = defaultdict(list)
    for number, path in enumerate(route.paths(), 1):
        axes.plot(*zip(*path, strict=True), color="0.8", linewidth=7, label="its steps" * (number == 1))
        numbers[round(path[-1][0]), round(path[-1][1])].append(str(number))
    pushed = [status for _, status in shown[-1]] if shown else []
    for statuses, colour, dashes, label in (
        (pushed, TAUGHT_COLOUR, "--", "shown"),
        (driven, DRIVEN_COLOUR, "-", "driven"),
    ):
        if places := [status.angles[:2] for status in statuses if status.angles]:
            axes.plot(*zip(*places, strict=True), color=colour, linestyle=dashes, label=label)
    for place, texts in numbers.items():
        axes.plot(*place, "o", color="0.2", markersize=4)
        axes.annotate(", ".join(texts), place, xytext=(5, 5), textcoords="offset points")
    axes.annotate("start", (0, 0), xytext=(0, -16), textcoords="offset points", horizontalalignment="center")
    axes.set(xlabel="mm ahead of the start, as the robot reckoned", ylabel="mm to the right")
    axes.margins(_LABELS_MARGIN)
    axes.set_aspect("equal", adjustable="datalim")
    axes.invert_yaxis()
    if route.steps:
        axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3, frameon=False)
