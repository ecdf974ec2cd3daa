"""The dots of a scatter: what the hand showed, as far as the telemetry tells."""

from bisect import bisect
from collections.abc import Iterator, Sequence

from showbot.lesson import MANOEUVRE
from showbot.samples import Samples
from showbot_host.lessons import meaning
from showbot_host.lessons.layout import Layout
from showbot_host.lessons.learning import new_learner, show
from showbot_host.lessons.lesson import Lesson
from showbot_host.reports.recording import Demonstration, resampled

MAX_DOTS = 400

Dots = list[tuple[float, float]]
Row = tuple[list[float], list[int]]  # Readings in the sensors' units, and each motor's speed or angle.


class _Kept(Samples):
    """Keeps the samples that the robot would only add up."""

    def __init__(self, width: int) -> None:
        super().__init__(width)
        self.samples: list[Sequence[int]] = []

    def include(self, sample: Sequence[int], weight: int, event: int | None) -> Iterator[None]:
        self.least, self.most = list(map(min, self.least, sample)), list(map(max, self.most, sample))
        self.samples.append(sample)
        self.sample_count += 1
        return iter(())


def _picked(layout: Layout, demonstrations: Sequence[Demonstration]) -> tuple[list[Row], list[Row]]:
    """The pushes and rests, and the poses, that the robot's own code takes from them."""
    shown, motors = [list(resampled(layout, each)) for each in demonstrations], len(layout.outputs)
    learner = new_learner(layout, (sample[0] for samples in shown for sample in samples))
    pushes, poses = _Kept(motors + len(layout.inputs)), _Kept(motors + len(layout.inputs))
    learner.pushes = pushes
    if learner.poses:
        learner.poses.samples = poses
    learner.holding = learner.rim = None
    rests: list[Sequence[int]] = []
    for samples in shown:
        show(learner, samples)
        rests += [[*[0] * motors, *rest] for rest in learner.rests]

    def rows(samples: list[Sequence[int]]) -> list[Row]:
        units = [rule.unit for rule in learner.lesson.inputs]
        return [
            ([at / unit for at, unit in zip(row[motors:], units, strict=True)], list(row[:motors]))
            for row in samples[:: len(samples) // MAX_DOTS + 1]
        ]

    return rows(pushes.samples) + rows(rests), rows(poses.samples if learner.poses else [])


def dots(layout: Layout, lesson: Lesson | None, demonstrations: Sequence[Demonstration]) -> list[list[Dots]]:
    """For each input and each motor, readings with forward speeds or angles.

    What the other inputs explain is taken off, so that the dots belong to that input's own line.
    """
    pushes, poses = _picked(layout, demonstrations)
    if lesson:
        signs: Sequence[int] = lesson.forward
        posed = [lesson.is_posed(motor) for motor in range(len(signs))]
    else:
        posed = [bool(poses) and output.kind != "wheel" for output in layout.outputs]
        signs = [-1 if sum(row[1][at] for row in pushes) < 0 and not posed[at] else 1 for at in range(len(posed))]
    charts = []
    for source in range(len(layout.inputs)):
        kinds = {
            False: _chart(layout, lesson, source, pushes, signs),
            True: _chart(layout, lesson, source, poses, signs),
        }
        charts.append([[(at, values[motor]) for at, values in kinds[is_posed]] for motor, is_posed in enumerate(posed)])
    return charts


def _chart(
    layout: Layout, lesson: Lesson | None, source: int, rows: list[Row], signs: Sequence[int]
) -> list[tuple[float, list[float]]]:
    """A sample in a manoeuvre belongs to the latest event alone."""
    inputs, points = layout.inputs, []
    levels = [at for at, each in enumerate(inputs) if at != source and not each.is_event]
    is_shared = lesson and lesson.roles[source] != MANOEUVRE and any(meaning.has_curves(lesson, at) for at in levels)
    for readings, targets in rows:
        events = [(readings[at], at) for at, each in enumerate(inputs) if each.is_event and readings[at] < each.span_ms]
        if min(events)[1] != source if events else inputs[source].is_event:
            continue
        values: list[float] = [target * sign for target, sign in zip(targets, signs, strict=True)]
        if lesson and is_shared:
            drawn = _along(meaning.response(lesson, source), readings[source])
            driven = lesson.forward_speeds(readings)
            values = [value - there + here for value, there, here in zip(values, driven, drawn, strict=True)]
        points.append((readings[source], values))
    return points


def _along(corners: meaning.Corners, reading: float) -> Sequence[float]:
    after = bisect(corners, reading, key=lambda corner: corner[0])
    if not 0 < after < len(corners):
        return corners[-1 if after else 0][1]
    (left, lows), (right, highs) = corners[after - 1 : after + 1]
    return [low + (high - low) * (reading - left) / (right - left) for low, high in zip(lows, highs, strict=True)]
