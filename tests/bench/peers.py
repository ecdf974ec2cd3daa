"""Other ways to learn from the same teaching. Each takes arrays of readings and targets, and gives a predictor."""

import warnings
from copy import deepcopy

import numpy as np

from showbot.lesson import ADDS
from showbot.limits import REACH_SAMPLES, REACTION_SAMPLES, STILL_DPS


def plain_lines(readings, targets):
    """Least squares in floats, on all the inputs at once."""
    centre, mean = readings.mean(0), targets.mean(0)
    slopes = np.linalg.lstsq(readings - centre, targets - mean)[0]
    return lambda now: mean + (now - centre) @ slopes


def nearest_neighbours(k):
    """The mean of the k nearest samples, with each input scaled to its range."""

    def learn(readings, targets):
        scale = np.maximum(np.ptp(readings, axis=0), 1)
        stored, kth = readings / scale, min(k, len(readings)) - 1

        def predict(now):
            distances = ((stored - now / scale) ** 2).sum(1)
            # Every sample that ties with the k-th counts too.
            return targets[distances <= np.partition(distances, kth)[kth]].mean(0)

        return predict

    return learn


def small_network(readings, targets):
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.neural_network import MLPRegressor

    centre, scale, unit = readings.mean(0), np.maximum(readings.std(0), 1), targets.std() or 1
    network = MLPRegressor(hidden_layer_sizes=(16,), solver="lbfgs", alpha=0.1, max_iter=200, random_state=0)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        network.fit((readings - centre) / scale, targets.squeeze() / unit)
    (hidden, output), (hidden_bias, output_bias) = network.coefs_, network.intercepts_
    return lambda now: (np.maximum((now - centre) / scale @ hidden + hidden_bias, 0) @ output + output_bias) * unit


PEERS = {
    "lines": plain_lines,
    **{f"nearest-{k}": nearest_neighbours(k) for k in (1, 5, 15, 40)},
    "network": small_network,
}


def paired(samples, is_event=()):
    """Rows of readings and of targets, from samples of both: trimmed at each end and delayed as on the robot."""
    rows, events = [], [index for index, is_one in enumerate(is_event) if is_one]
    for (earlier, _), (now, targets) in zip(samples, samples[REACTION_SAMPLES:-REACH_SAMPLES], strict=False):
        # An event's clock has already waited for the hand, at 0, where nothing is learnt.
        if targets is not None and all(now[index] for index in events):
            rows.append(([now[index] if index in events else value for index, value in enumerate(earlier)], targets))
    return rows


def features_of(lesson):
    """For one row of readings or many. It keeps those that the lesson heeds, with a column for each colour."""
    heeded = [(source, len(rule.seen)) for source, rule in enumerate(lesson.inputs) if rule.role]

    def features(readings):
        columns = []
        for source, values in heeded:
            column = np.asarray(readings)[..., source]
            columns += [column == place for place in range(values)] or [column]
        return np.stack(columns, -1).astype(float)

    return features


def take_rules_away(interpreter):
    """Leaves the robot its fit, but no stops, following, probe or recoil. Its rule for light acts only on a stop.

    The rules still judge a copy of the lesson, as that decides which sensors are heeded and how each is cleaned.
    """

    def on_a_copy(rule):
        def judge(owner, learner, lesson, *others):
            answer = rule(owner, learner, copy := deepcopy(lesson), *others)
            for source, judged in zip(lesson.inputs, copy.inputs, strict=True):
                source.role, source.is_relative = judged.role, judged.is_relative
            lesson.follows, learner.holding.must_probe = copy.follows, False
            return answer

        return judge

    def fit_and_follow_nothing(learner):
        yield from fit(learner)
        lesson = learner.lesson
        for condition in (condition for stop in lesson.stops for condition in stop):
            lesson.inputs[condition.source].role = lesson.inputs[condition.source].role or ADDS
        lesson.follows, lesson.stops = 0, []

    learning = interpreter.module("showbot.learner")
    holding, rim = interpreter.module("showbot.holding").Holding, interpreter.module("showbot.rim").Rim
    holding.steer_to_hold, rim.take_over = on_a_copy(holding.steer_to_hold), on_a_copy(rim.take_over)
    fit, learning.Learner.fit = learning.Learner.fit, fit_and_follow_nothing


class Transplant:
    """Puts a peer in place of the robot's fit and its rules, inside the robot's own program.

    So it has the robot's sensors, cleaning, sampling, event clocks, limits and motors. It also gets the robot's delay
    and trimming, and its knowledge of which motors were posed. Having no rule for rests, it learns from the time that
    the robot stood too, and has a dead band, so that it can stop dead.
    """

    def __init__(self, learn, interpreter):
        self._learn, self._showings, self._predict = learn, {}, None
        take_rules_away(interpreter)
        demonstration = interpreter.module("showbot.demonstration").Demonstration
        learner = interpreter.module("showbot.learner").Learner
        add, fit = demonstration.take_sample, learner.fit

        def add_for_both(showing, speeds, angles, readings, weight):
            self._showings.setdefault(showing, []).append((list(readings), list(speeds), list(angles), weight))
            return add(showing, speeds, angles, readings, weight)

        def fit_both(learner):
            yield from fit(learner)
            self._fit(learner)

        demonstration.take_sample, learner.fit = add_for_both, fit_both
        interpreter.module("showbot.drive").targets_at = self._targets_at

    def _fit(self, learner):
        self._is_posed, self._features = np.logical_not(learner.rolls), features_of(learner.lesson)
        rows = []
        for samples in self._showings.values():
            began = next((at for at, sample in enumerate(samples) if max(map(abs, sample[1])) >= STILL_DPS), 0)
            shown = [
                (readings, (np.where(self._is_posed, angles, speeds), weight) if weight else None)
                for readings, speeds, angles, weight in samples[max(began - REACTION_SAMPLES, 0) :]
            ]
            for readings, (targets, weight) in paired(shown, [source.span_ms for source in learner.inputs]):
                rows += [(readings, targets)] * weight
        readings, targets = zip(*rows, strict=True)
        self._predict, self._known = self._learn(self._features(readings), np.array(targets, float)), {}

    def _targets_at(self, lesson, readings, event):
        if (key := tuple(readings)) not in self._known:
            targets = self._predict(self._features(readings))
            if (self._is_posed | (abs(targets) < STILL_DPS)).all():
                targets = targets * self._is_posed
            forwards = [motor.forward for motor in lesson.motors]
            self._known[key] = [round(target) for target in (targets * forwards).tolist()]
        return self._known[key]
