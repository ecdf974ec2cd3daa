"""Teaches on the computer, with the robot's own code."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from dataclasses import replace
from typing import Any

from showbot.demonstration import Demonstration
from showbot.fitting import Fitting
from showbot.learner import Learner
from showbot.lesson import ADDS, HELD, IGNORED, InputRule, MotorRule, latest_event
from showbot.lesson import Lesson as Rules
from showbot.limits import SAMPLE_MS
from showbot.wide import held
from showbot_host.errors import UserError
from showbot_host.lessons.layout import Layout
from showbot_host.lessons.lesson import Lesson

# Readings in the sensors' units, as a status has them; speeds; and angles, or nothing.
Sample = tuple[Sequence[float], Sequence[int], Sequence[int]]
# A row of a table was meant, so it counts for as much as a couple of seconds of pushing.
_ROW_WEIGHT = 20
_POSING_DPS = 200
_NOTHING = "There is nothing to learn from. Record a robot that is pushed for a few seconds or more."


def finish(job: Iterator[None]) -> None:
    """The robot would spread it over several ticks."""
    deque(job, maxlen=0)


def new_learner(layout: Layout, readings: Iterable[Sequence[float]], like: Lesson | None = None) -> Learner:
    """Each input has the decimals and the values that it has in `like`, or else would have at these readings."""
    inputs, motors = _as_taught(layout, like).robot_inputs(), len(layout.outputs)
    rules = Rules([MotorRule() for _ in range(motors)], [InputRule([[]] * motors) for _ in inputs], [])
    columns = zip(*readings, strict=True)
    for described, source, rule, column in zip(layout.inputs, inputs, rules.inputs, columns, strict=False):
        if described.is_choice:
            rule.seen = list(range(int(max(column)) + 1))
        elif any(reading % 1 for reading in column):
            rule.unit = source.unit_for(float(max(column, key=abs)))
    for rule, known in zip(rules.inputs, like.rules.inputs if like else (), strict=False):
        rule.unit, rule.seen, rule.is_relative = known.unit, known.seen, known.is_relative
    for source, rule in zip(inputs, rules.inputs, strict=True):
        source.begin(rule)
    return Learner(layout.robot_outputs(), inputs, rules)


def _as_taught(layout: Layout, like: Lesson | None) -> Layout:
    """Before there was a Follow, a line or a curve could be held."""
    inputs = list(layout.inputs)
    for at, role in enumerate(like.roles if like else ()):
        if role == HELD and inputs[at].kind in ("level", "curve", "either"):
            inputs[at] = replace(inputs[at], kind="follow")
    return replace(layout, inputs=tuple(inputs))


def in_counts(rules: Rules, readings: Sequence[float]) -> list[int]:
    return [held(round(reading * rule.unit)) for rule, reading in zip(rules.inputs, readings, strict=True)]


def show(learner: Learner, samples: Iterable[Sample]) -> bool:
    """One demonstration, with a sample every SAMPLE_MS. Tells whether it was more than a nudge."""
    demonstration, turned = Demonstration(learner), [0] * len(learner.outputs)
    for readings, speeds, angles in samples:
        # A robot stops reporting angles once every motor has rolled.
        turned = list(angles) or [held(at + dps * SAMPLE_MS // 1000) for at, dps in zip(turned, speeds, strict=True)]
        finish(demonstration.take_sample(list(speeds), turned, in_counts(learner.lesson, readings), 1))
    return bool(demonstration.is_enough())


def from_demonstrations(
    layout: Layout, demonstrations: Sequence[Sequence[Sample]], like: Lesson | None = None
) -> Lesson:
    """Learns as the robot does when each demonstration after the first is taught more."""
    learner = new_learner(layout, (sample[0] for samples in demonstrations for sample in samples), like)
    for samples in demonstrations:
        if show(learner, samples):
            finish(learner.fit())
    if not learner.is_fitted:
        raise UserError(_NOTHING)
    if like and learner.holding and learner.holding.must_probe:
        _take_probe_from(like.rules, learner)
    return Lesson.of(layout, learner.lesson, learner.sum_rows())


def _take_probe_from(probed: Rules, learner: Learner) -> None:
    """Only a robot can try which way to steer."""
    holding = learner.holding
    known = probed.inputs[holding.sources[-1]]
    if known.role == HELD and (curve := known.curves[holding.turn_motor]):
        for source in holding.sources:
            rule, known = learner.lesson.inputs[source], probed.inputs[source]
            rule.least, rule.most = known.least, known.most
        holding.draw_rule(learner.lesson, curve[-1][1] - curve[0][1])


def from_rows(layout: Layout, rows: Sequence[tuple[Sequence[float], Sequence[int]]]) -> Lesson:
    """Least squares through rows of readings and speeds, or angles, as they stand."""
    learner = new_learner(layout, (readings for readings, _ in rows))
    rules, samples = learner.lesson, learner.pushes
    for readings, targets in rows:
        counts = in_counts(rules, readings)
        finish(samples.include([*targets, *counts], _ROW_WEIGHT, latest_event(rules, counts)))
    if not samples.sample_count:
        raise UserError("There is nothing to learn from. Give some rows in which no event is under way.")
    for source, rule in zip(layout.inputs, rules.inputs, strict=True):
        rule.role = IGNORED if source.kind == "spare" else ADDS
    for output, motor in zip(layout.outputs, rules.motors, strict=True):
        if output.kind == "angle":
            motor.is_posed, rules.top_dps = True, _POSING_DPS
    sources = [at for at, source in enumerate(learner.inputs) if source.is_level]
    finish(Fitting().fit_lines(rules, samples, list(range(len(rules.motors))), sources))
    for motor in rules.motors:
        if not motor.is_posed:  # A wheel may always stand.
            motor.least, motor.most = min(motor.least, 0), max(motor.most, 0)
    return Lesson.of(layout, rules)


def lesson_in_hand(layout: Layout, robot: Any) -> Lesson | None:
    """What a live Robot would learn if it were clicked now, between two ticks of teaching. It is not disturbed."""
    if not (live := robot.trainer and robot.trainer.demonstration):
        return None
    devices = [*live.learner.outputs, *live.learner.inputs]
    demonstration = deepcopy(live, {id(device): device for device in devices})
    if not demonstration.is_enough():
        return None
    finish(demonstration.learner.fit())
    return Lesson.of(layout, demonstration.learner.lesson, demonstration.learner.sum_rows())
