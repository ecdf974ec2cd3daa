"""What is shown beside the room: the dots and lines, the five sums, and the lesson in words."""

from dataclasses import astuple
from math import inf

from showbot.wide import BIAS, LIMB_BITS
from showbot_host.hubs import ROBOT_INT_MAX, ROBOT_INT_MIN
from showbot_host.lessons.explanation import equations, verdict
from showbot_host.lessons.layout import Layout
from showbot_host.lessons.lesson import Lesson
from showbot_host.lessons.meaning import named_readings, response, shown_inputs
from showbot_host.lessons.route import RouteLesson
from showbot_host.lessons.sentences import sentences
from showbot_host.lessons.working import arithmetic, conclusion, forward_sums, restart_readings
from showbot_host.reports.dots import dots
from showbot_host.studio.notebook import Notebook
from showbot_host.studio.route_steps import steps_view
from showbot_host.telemetry import Mode

_MOST_DOTS = 300


def panels(notebook: Notebook) -> dict[str, object] | None:
    """`pairs` has an entry for each motor and each input that is worth a chart."""
    layout, lesson = notebook.layout, notebook.lesson_on_screen
    if layout is None:
        return None
    is_final = lesson is not None and lesson is notebook.lesson and notebook.mode != Mode.TEACHING
    motors = range(len(layout.outputs))
    layout, wording = notebook.wording.of(layout), notebook.wording
    lesson = lesson and type(lesson)(wording.of(lesson.layout), lesson.sealed)
    sources = shown_inputs(lesson) if lesson else [i for i, each in enumerate(layout.inputs) if each.kind != "spare"]
    steps = steps_view(lesson) if isinstance(lesson, RouteLesson) else []
    scatter = dots(layout, lesson, notebook.demonstrations)
    return {
        "inputs": [_input(layout, lesson, source) | {"is_shown": source in sources} for source in range(len(scatter))],
        "motors": [_motor(layout, lesson, motor) for motor in motors],
        "is_final": is_final,
        "steps": steps if layout.is_route else None,
        "sentences": sentences(lesson) if lesson else [],
        "legend": wording.legend(layout) if lesson else [],
        "equations": equations(lesson) if lesson else [],
        "advice": verdict(lesson).advice if lesson and is_final else [],
        "pairs": [
            {
                "input": source,
                "motor": motor,
                "dots": _thinned(scatter[source][motor]),
                "line": _line(lesson, source, motor) if lesson else [],
                "restarts": restart_readings(lesson, source) if lesson else [],
                "sums": _five_sums(lesson, source, motor),
                "arithmetic": arithmetic(lesson, source, motor) if lesson else [],
                "conclusion": conclusion(lesson, source, motor) if lesson else [],
            }
            for motor in motors
            for source in sources
            if not layout.is_route
        ],
    }


def status_view(notebook: Notebook) -> dict[str, object] | None:
    """With each motor as its charts have it: forwards, or by its angle."""
    status, lesson = notebook.status, notebook.lesson_on_screen
    if status is None:
        return None
    speeds = list(status.speeds)
    for motor, way in enumerate(lesson.forward if lesson else ()):
        speeds[motor] = (
            status.angles[motor] if lesson and lesson.is_posed(motor) and status.angles else speeds[motor] * way
        )
    return {"samples": status.samples, "readings": status.readings, "speeds": speeds}


def limbs_of(value: int) -> list[int]:
    """As the robot holds it: lowest first, each in [-64, 63]."""
    limbs = []
    while value:
        value, limb = divmod(value + BIAS, 1 << LIMB_BITS)
        limbs.append(limb - BIAS)
    return limbs


def _input(layout: Layout, lesson: Lesson | None, index: int) -> dict[str, object]:
    """`ends` are always on its axis, and the hub's sums take `counts` for each one that it reads."""
    source = layout.inputs[index]
    return {
        "name": f"ms since {source.name}" if source.is_event else source.name,
        "is_event": source.is_event,
        "ends": (0, source.span_ms or (100 if source.source.endswith(("ambient", "reflection")) else 10)),
        "labels": (list(named_readings(lesson, index).values()) if lesson else []) if source.is_choice else None,
        "counts": lesson.unit(index) if lesson else 1,
    }


def _motor(layout: Layout, lesson: Lesson | None, motor: int) -> dict[str, object]:
    is_posed = lesson.is_posed(motor) if lesson else layout.outputs[motor].kind == "angle"
    return {
        "name": layout.motor_names[motor],
        "unit": "degrees" if is_posed else "deg/s",
        "ends": (0, 45 if is_posed else 300),
    }


def _line(lesson: Lesson, source: int, motor: int) -> list[tuple[float, int]]:
    """A stop may reach below zero, where no reading of light or distance does."""
    least = 0 if lesson.limits[source][0] >= 0 else -inf
    return [(max(at, least), speeds[motor]) for at, speeds in response(lesson, source)]


def _thinned(points: list[tuple[float, float]]) -> list[tuple[float, int]]:
    return [(round(reading, 2), round(speed)) for reading, speed in points[:: len(points) // _MOST_DOTS + 1]]


def _five_sums(lesson: Lesson | None, source: int, motor: int) -> list[dict[str, object]]:
    sums = forward_sums(lesson, source, motor) if lesson else None
    return [
        {"text": f"{value:,}", "limbs": limbs_of(value), "overflows": not ROBOT_INT_MIN <= value <= ROBOT_INT_MAX}
        for value in (astuple(sums) if sums else ())
    ]
