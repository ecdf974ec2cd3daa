"""The one place that looks inside a running robot, to show its sums before it has finished with them."""

import inspect
from collections.abc import Iterable

from showbot_host.brains.cpython import CPythonBrain
from showbot_host.lessons.lesson import Lesson
from showbot_host.studio.watch import Progress


def running_totals(brain: CPythonBrain) -> tuple[bytes, ...] | None:
    """Call this from the body's step: the robot is then waiting further up the same stack, between two samples."""
    sums_class = brain.interpreter.modules["showbot.sums"].Sums
    frame = inspect.currentframe()
    while frame := frame and frame.f_back:
        if frame.f_builtins is brain.interpreter.builtins:
            for value in frame.f_locals.values():
                if isinstance(value, sums_class):
                    return tuple(value.totals())
    return None


def lesson_so_far(progress: Progress) -> Lesson | None:
    """The robot's own fit of those sums, over the range that the telemetry has shown."""
    rows = [status.readings + status.speeds for shown in progress.demonstrations for _, status in shown]
    if not (progress.layout and rows and progress.totals and progress.totals[0]):
        return None
    columns: Iterable[tuple[int, ...]] = zip(*rows, strict=True)
    limits = [limit for column in columns for limit in (min(column), max(column))]
    return Lesson.from_totals(progress.layout, limits, progress.totals)
