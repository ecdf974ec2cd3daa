"""Joins a lesson to the robot's inputs and outputs."""

from showbot.division import percent_of
from showbot.drive import Driver
from showbot.lesson import Lesson
from showbot.limits import TICK_MS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def begin_run(lesson: Lesson, inputs: "list[Any]", outputs: "list[Any]") -> None:
    for source, rule in zip(inputs, lesson.inputs):
        source.begin(rule)
        if source.home:
            source.home.line_up(rule.least, rule.most)
    for output, motor in zip(outputs, lesson.motors):
        if output.may_be_posed:
            output.take_rule(motor)
            output.home.line_up(motor.least * motor.is_posed, motor.most * motor.is_posed)


def awaits_a_hand(parts: "list[Any]") -> bool:
    """Called once a tick. Nothing is driven or learnt while any motor has yet to be shown its place."""
    is_lost = False
    for part in parts:
        if part.home and part.home.is_lost:
            part.home.watch_hand()
            is_lost = True
    return is_lost


def speeds_for(lesson: Lesson, driver: Driver, readings: list[int], outputs: "list[Any]") -> "list[Any]":
    """One tick's speed for each motor, or None to let it go."""
    speeds = driver.targets(lesson, readings)
    for motor in range(len(outputs)):
        if outputs[motor].is_posing:
            speeds[motor] = outputs[motor].speed_for(speeds[motor], lesson.top_dps)
    return speeds


def paced(speeds: "list[Any]", inputs: "list[Any]", outputs: "list[Any]", pace: int) -> "list[Any]":
    """`pace` is in percent. A quicker robot is also done sooner with a manoeuvre, so that its path stays the same."""
    for source in inputs:
        if source.span_ms:
            source.step_ms = TICK_MS * pace // 100
    for motor in range(len(outputs)):
        if not outputs[motor].is_posing:
            speeds[motor] = percent_of(speeds[motor], pace)
    return speeds
