"""What is shown beside the room: the dots and lines, the five sums, and the lesson in words."""

from dataclasses import astuple

from showbot.wide import BIAS, LIMB_BITS
from showbot_host.hubs import ROBOT_INT_MAX, ROBOT_INT_MIN
from showbot_host.lessons.explanation import equations, response, sentences, verdict
from showbot_host.lessons.lesson import Lesson
from showbot_host.studio.notebook import Notebook


def panels(notebook: Notebook) -> dict[str, object] | None:
    """`pairs` has an entry for each input and each motor."""
    layout, lesson = notebook.layout, notebook.lesson_on_screen
    if layout is None:
        return None
    is_final = lesson is not None and lesson is notebook.lesson
    return {
        "inputs": [{"name": source.name, "is_event": source.is_event, "ends": (0, 100)} for source in layout.inputs],
        "motors": [{"name": name, "unit": "deg/s", "ends": (0, 300)} for name in layout.motor_names],
        "is_final": is_final,
        "sentences": sentences(lesson) if lesson else [],
        "equations": equations(lesson) if lesson else [],
        "advice": verdict(lesson).advice if lesson and is_final else [],
        "pairs": [
            {
                "input": source,
                "motor": motor,
                "dots": [],
                "line": [(at, speeds[motor]) for at, speeds in response(lesson, source)] if lesson else [],
                "sums": _five_sums(lesson, source, motor),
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
