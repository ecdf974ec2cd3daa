"""The small network in place of least squares, with all of the robot's rules."""

from collections import defaultdict

import numpy as np

from showbot.lesson import HELD, MANOEUVRE
from tests.bench.peers import features_of, small_network

CORNERS = 9


class RuledNetwork:
    """It learns from the very samples that go into the robot's sums, and drives wherever the robot's curves would.

    The rules read a lesson's curves, so those are all drawn afresh from the network. Nothing that least squares found
    is left, and nor is its judgement of which slopes are only a hand's wobble.
    """

    def __init__(self, interpreter):
        self._rows, self._networks, self._known = defaultdict(list), {}, {}
        fitting, drive = interpreter.module("showbot.fitting"), interpreter.module("showbot.drive")
        samples = interpreter.module("showbot.samples").Samples
        include, fit_lines = samples.include, fitting.Fitting.fit_lines
        self._as_parts, self._mixed, self._by_curves = fitting.as_parts, drive.mixed, drive.targets_at

        def include_for_both(samples, sample, weight, event):
            self._rows[samples] += [(list(sample), event is None)] * weight
            return include(samples, sample, weight, event)

        def fit_and_redraw(fitting, lesson, samples, motors, sources):
            yield from fit_lines(fitting, lesson, samples, motors, sources)  # It also notes the ranges and the means.
            if self._rows[samples]:
                fitting.last_gain = self._fit(lesson, self._rows[samples], motors)

        samples.include, fitting.Fitting.fit_lines = include_for_both, fit_and_redraw
        drive.targets_at = self._targets_at

    def _fit(self, lesson, rows, motors):
        """Gives the variance of the last motor that the network explains."""
        table = np.array([self._as_parts(lesson, sample) for sample, _ in rows])
        readings, targets = table[:, len(lesson.motors) :], table[:, motors]
        features = features_of(lesson)
        network = small_network(features(readings), targets)

        def predict(readings):
            return network(features(readings))

        self._networks |= {motor: (predict, place) for place, motor in enumerate(motors)}
        self._known = {}
        is_ordinary = [is_one for _, is_one in rows]  # In no manoeuvre.
        _draw(lesson, motors, predict, readings[is_ordinary])
        shown = targets[is_ordinary, -1]
        return shown.var() - (shown - predict(readings[is_ordinary])[:, -1]).var()

    def _targets_at(self, lesson, readings, event):
        if any(rule.role == HELD for rule in lesson.inputs):  # A rule has drawn its own curves over the fit's.
            return self._by_curves(lesson, readings, event)
        if (key := tuple(readings)) not in self._known:
            parts = [0] * len(lesson.motors)
            for motor, (predict, place) in self._networks.items():
                parts[motor] = round(predict(readings)[place])
            self._known[key] = self._mixed(lesson, parts)
        return self._known[key]


def _draw(lesson, motors, predict, readings):
    """Each input's curve is the network's mean answer at that reading, over all that the other inputs read."""
    bases = predict(readings).mean(0)
    for motor, base in zip(motors, bases, strict=True):
        lesson.motors[motor].base = round(base)
    for source, rule in enumerate(lesson.inputs):
        if rule.role:
            corners = sorted({round(reading) for reading in np.linspace(rule.least, rule.most, CORNERS)})
            is_own = np.arange(len(lesson.inputs)) == source
            means = np.array([predict(np.where(is_own, corner, readings)).mean(0) for corner in corners])
            for motor, values in zip(motors, (means - bases * (rule.role != MANOEUVRE)).T, strict=True):
                rule.curves[motor] = [(corner, round(value)) for corner, value in zip(corners, values, strict=True)]
