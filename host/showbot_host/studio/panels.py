"""What is shown beside the room: the dots and lines, the five sums, and the lesson in words."""

from dataclasses import astuple

from showbot.wide import BIAS, LIMB_BITS
from showbot_host.hubs import ROBOT_INT_MAX, ROBOT_INT_MIN
from showbot_host.lessons.explanation import equations, response, sentences, verdict
from showbot_host.lessons.layout import Layout
from showbot_host.lessons.lesson import Lesson
from showbot_host.studio.live_sums import lesson_so_far
from showbot_host.studio.watch import Progress

_MOST_DOTS = 300


def panels(progress: Progress) -> dict[str, object] | None:
    """`pairs` has an entry for each input and each motor."""
    layout = progress.layout
    if layout is None:
        return None
    # A hub that has no room to store the sums sends only its lines.
    summed = progress.lesson if progress.lesson and progress.lesson.samples else lesson_so_far(progress)
    lesson = progress.lesson or summed
    dots = _dots(layout, lesson, progress)
    return {
        "inputs": [{"name": source.name, "is_event": source.is_event} for source in layout.inputs],
        "motors": layout.motor_names,
        "is_final": progress.lesson is not None,
        "sentences": sentences(lesson) if lesson else [],
        "equations": equations(lesson) if lesson else [],
        "advice": verdict(progress.lesson).advice if progress.lesson else [],
        "pairs": [
            {
                "input": source,
                "motor": motor,
                "dots": dots.get((source, motor), []),
                "line": [(at, speeds[motor]) for at, speeds in response(lesson, source)] if lesson else [],
                "sums": _five_sums(summed, source, motor),
            }
            for motor in range(len(layout.motor_names))
            for source in range(len(layout.inputs))
        ],
    }


def limbs_of(value: int) -> list[int]:
    """As the robot holds it: lowest first, each in [-64, 63]."""
    limbs = []
    while value:
        value, limb = divmod(value + BIAS, 1 << LIMB_BITS)
        limbs.append(limb - BIAS)
    return limbs


def _five_sums(lesson: Lesson | None, source: int, motor: int) -> list[dict[str, object]]:
    sums = lesson.five_sums(source, motor) if lesson else None
    return [
        {"text": f"{value:,}", "limbs": limbs_of(value), "overflows": not ROBOT_INT_MIN <= value <= ROBOT_INT_MAX}
        for value in (astuple(sums) if sums else ())
    ]


def _dots(layout: Layout, lesson: Lesson | None, progress: Progress) -> dict[tuple[int, int], list[tuple[int, int]]]:
    if not progress.demonstrations:
        return {}
    from showbot_host.reports.dots import heights, shown_points  # numpy takes long to import, and the page can't wait.

    points = shown_points(layout, progress.demonstrations)
    points = points[:: len(points) // _MOST_DOTS + 1].round()
    return {
        (source, motor): list(zip(points[:, source].astype(int).tolist(), column, strict=True))
        for source, speeds in enumerate(heights(layout, lesson, points))
        for motor, column in enumerate(speeds.T.round().astype(int).tolist())
    }
