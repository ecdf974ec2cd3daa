"""Teaches on the computer, with the robot's own code."""

from collections.abc import Iterable, Sequence
from copy import copy, deepcopy
from typing import Any

from showbot.curves import fit_motors
from showbot.demonstration import SAMPLE_MS, Demonstration
from showbot.inputs import Level
from showbot.lesson import Lesson as RobotLesson
from showbot.response import ADDS, POSED, ROLLS
from showbot.wide import held
from showbot.work import finish
from showbot_host.errors import UserError
from showbot_host.lessons.layout import Layout
from showbot_host.lessons.lesson import Lesson

# Readings in the sensors' units, as a status has them; speeds; and angles, or nothing.
Sample = tuple[Sequence[float], Sequence[int], Sequence[int]]
# A row of a table was meant, so it counts for as much as a couple of seconds of pushing.
_ROW_WEIGHT = 20
_POSING_DPS = 200
_NOTHING = "There is nothing to learn from. Record a robot that is pushed for a few seconds or more."


def blank_lesson(layout: Layout, readings: Iterable[Sequence[float]], like: Lesson | None = None) -> RobotLesson:
    """Each input has the decimals and the values that it has in `like`, or else would have at these readings."""
    inputs = layout.robot_inputs()
    for source, column in zip(inputs, zip(*readings, strict=True), strict=False):
        if source.values is not None:
            source.values = list(range(int(max(column)) + 1))
        elif any(reading % 1 for reading in column):
            source.read = float(max(column, key=abs)).__float__
            source.forget()
    for source, known in zip(inputs, like.response.inputs if like else (), strict=False):
        source.unit, source.values = known.unit, copy(known.values)
    return RobotLesson(layout.robot_outputs(), inputs)


def in_counts(inputs: list[Level], readings: Sequence[float]) -> list[int]:
    return [held(round(reading * source.unit)) for source, reading in zip(inputs, readings, strict=True)]


def show(lesson: RobotLesson, samples: Iterable[Sample]) -> bool:
    """One demonstration, with a sample every SAMPLE_MS. Tells whether it was more than a nudge."""
    demonstration, turned = Demonstration(lesson), [0] * len(lesson.outputs)
    for readings, speeds, angles in samples:
        # A robot stops reporting angles once every motor has rolled.
        turned = list(angles) or [held(at + dps * SAMPLE_MS // 1000) for at, dps in zip(turned, speeds, strict=True)]
        demonstration.add(list(speeds), turned, in_counts(lesson.response.inputs, readings), 1)
    return demonstration.end()


def from_demonstrations(
    layout: Layout, demonstrations: Sequence[Sequence[Sample]], like: Lesson | None = None
) -> Lesson:
    """Learns as the robot does when each demonstration after the first is taught more."""
    lesson = blank_lesson(layout, (sample[0] for samples in demonstrations for sample in samples), like)
    for samples in demonstrations:
        if show(lesson, samples):
            finish(lesson.fit())
    if not lesson.fitted:
        raise UserError(_NOTHING)
    return _as_lesson(layout, lesson)


def from_rows(layout: Layout, rows: Sequence[tuple[Sequence[float], Sequence[int]]]) -> Lesson:
    """Least squares through rows of readings and speeds, or angles, as they stand."""
    lesson = blank_lesson(layout, (readings for readings, _ in rows))
    response, samples, motors = lesson.response, lesson.pushes, range(len(layout.outputs))
    for readings, targets in rows:
        samples.add(list(targets) + in_counts(response.inputs, readings), _ROW_WEIGHT)
    if not samples.count():
        raise UserError("There is nothing to learn from. Give some rows in which no event is under way.")
    response.roles = [ADDS * (source.kind != "spare") for source in layout.inputs]
    response.ways = [POSED if output.kind == "angle" else ROLLS for output in layout.outputs]
    response.top_dps = _POSING_DPS * (POSED in response.ways)
    finish(fit_motors(response, samples, list(motors)))
    for motor in motors:
        if response.ways[motor]:  # A wheel may always stand.
            response.least[motor], response.most[motor] = min(response.least[motor], 0), max(response.most[motor], 0)
    return Lesson.of(layout, response)


def lesson_in_hand(layout: Layout, robot: Any) -> Lesson | None:
    """What a live Robot would learn if it were clicked now, between two ticks of teaching. It is not disturbed."""
    if not (live := robot.modes.demonstration):
        return None
    devices = [*live.lesson.outputs, *live.lesson.response.inputs]
    demonstration = deepcopy(live, {id(device): device for device in devices})
    if not demonstration.end():
        return None
    finish(demonstration.lesson.fit())
    return _as_lesson(layout, demonstration.lesson)


def _as_lesson(layout: Layout, lesson: RobotLesson) -> Lesson:
    return Lesson.of(layout, lesson.response, [samples.sums for samples in lesson.fitted])
