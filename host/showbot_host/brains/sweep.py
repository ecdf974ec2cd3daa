"""Showbot's arithmetic at its extremes, beside the plain ways of keeping five sums. Fractions are the judge."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random

import numpy as np

from showbot_host.brains.guard import GuardedRobot
from showbot_host.hubs import HUB_INT_MAX, ROBOT_INT_MAX, ROBOT_INT_MIN
from showbot_host.lessons.limbs import wide_value
from showbot_host.standin.limits import Violation

Sample = tuple[list[int], list[int]]  # Readings and speeds.
TOLERANCE = 1  # Between a predicted speed and exact least squares.
_MOST_PREDICTIONS = 40
_EDGES = (ROBOT_INT_MIN, ROBOT_INT_MIN + 1, -129, -128, -1, 0, 1, 127, 128, ROBOT_INT_MAX - 1, ROBOT_INT_MAX)


@dataclass(frozen=True)
class Finding:
    is_right: bool
    text: str


def cases() -> Iterator[tuple[str, list[Sample]]]:
    random = Random(0)

    def noisy(count: int, low: int, high: int, speed: Callable[[int], int], wobble: int) -> list[Sample]:
        readings = [random.randint(low, high) for _ in range(count)]
        return [([reading], [speed(reading) + random.randint(-wobble, wobble)]) for reading in readings]

    yield "four small points", [([2], [4]), ([6], [8]), ([9], [12]), ([13], [21])]
    yield "light 30-70, speeds near 600", noisy(1000, 30, 70, lambda light: 400 + 4 * light, 50)
    yield "light 85 ± 2", noisy(20_000, 83, 87, lambda light: 1110 - 6 * light, 20)
    yield "distance 1990 ± 3 mm", noisy(1000, 1987, 1993, lambda mm: 100 * (mm - 1990), 20)
    yield "readings 32765-32767", noisy(500, 32765, 32767, lambda top: 30_000 * (top - 32766), 2000)
    yield "every pair of edge values", [([x], [y]) for x, y in itertools.product(_EDGES, _EDGES) if x <= y]
    yield "only the two extremes", [([ROBOT_INT_MIN], [ROBOT_INT_MAX]), ([ROBOT_INT_MAX], [ROBOT_INT_MIN])] * 500
    corners = [([random.choice(_EDGES) for _ in range(3)], random.choices(_EDGES, k=2)) for _ in range(300)]
    yield "3 sensors, 2 motors, edge values", corners
    twins = [(light := random.randint(-30_000, 30_000), light + random.randint(-1, 1)) for _ in range(300)]
    yield "2 sensors that differ by at most 1", [([a, b], [900 * (a - b) + a // 50]) for a, b in twins]


def _exact_coefficients(samples: Sequence[Sample], output: int) -> list[Fraction]:
    """The intercept and slopes, by Gauss-Jordan elimination on the normal equations."""
    rows = [[1, *readings, speeds[output]] for readings, speeds in samples]
    size = len(rows[0]) - 1
    matrix = [[Fraction(sum(row[i] * row[j] for row in rows)) for j in range(size + 1)] for i in range(size)]
    for i in range(size):
        pivot = [entry / matrix[i][i] for entry in matrix[i]]
        matrix = [[entry - row[i] * along for entry, along in zip(row, pivot, strict=True)] for row in matrix]
        matrix[i] = pivot
    return [row[-1] for row in matrix]


def _pairs(size: int) -> Iterator[tuple[int, ...]]:
    return itertools.combinations_with_replacement(range(size), 2)


def _exact_sums(samples: Sequence[Sample]) -> list[int]:
    rows = [[1, *readings, *speeds] for readings, speeds in samples]
    return [sum(row[i] * row[j] for row in rows) for i, j in _pairs(len(rows[0]))]


def _worst_miss(samples: Sequence[Sample], predict: Callable[[list[int]], Sequence[float]]) -> float:
    taught = sorted({tuple(readings) for readings, _ in samples})
    probes = {*taught[:: len(taught) // _MOST_PREDICTIONS + 1], taught[-1]}
    lines = [_exact_coefficients(samples, output) for output in range(len(samples[0][1]))]
    misses = []
    for readings in probes:
        for speed, (intercept, *slopes) in zip(predict(list(readings)), lines, strict=True):
            exact = intercept + sum(slope * reading for slope, reading in zip(slopes, readings, strict=True))
            misses.append(abs(speed - float(min(max(exact, Fraction(ROBOT_INT_MIN)), Fraction(ROBOT_INT_MAX)))))
    return max(misses)


def try_integers(samples: Sequence[Sample], most: int) -> Finding:
    """The five sums and the slope's two halves, in integers that end at `most`."""
    n = x_sum = y_sum = xx_sum = xy_sum = 0
    for [x], [y] in samples:
        n, x_sum, y_sum, xx_sum, xy_sum = n + 1, x_sum + x, y_sum + y, xx_sum + x * x, xy_sum + x * y
        steps = (x_sum, y_sum, xx_sum, xy_sum, n * xy_sum, x_sum * y_sum, n * xx_sum, x_sum * x_sum)
        if not all(-most - 1 <= step <= most for step in (*steps, steps[4] - steps[5])):
            return Finding(False, f"overflows at sample {n}")
    return Finding(True, "no overflow")


def try_float32(samples: Sequence[Sample]) -> Finding:
    x, y = (np.array([sample[side][0] for sample in samples], np.float32) for side in (0, 1))
    # `cumsum` adds one by one, as a hub would; `sum` would add in pairs and lose less.
    n, x_sum, y_sum, xx_sum, xy_sum = (np.cumsum(terms)[-1] for terms in (np.ones_like(x), x, y, x * x, x * y))
    if not (spread := n * xx_sum - x_sum * x_sum):
        return Finding(False, "divides by zero")
    slope = (n * xy_sum - x_sum * y_sum) / spread
    intercept = (y_sum - slope * x_sum) / n
    miss = _worst_miss(samples, lambda readings: [float(intercept + slope * np.float32(readings[0]))])
    return Finding(miss <= TOLERANCE, f"off by {miss:,.1f}")


def try_showbot(samples: Sequence[Sample], robot: GuardedRobot) -> Finding:
    sums = robot.module("showbot.sums").Sums(len(samples[0][0]), len(samples[0][1]))
    try:
        for readings, speeds in samples:
            sums.add(readings, speeds)
        kept = [wide_value(sums.total(*pair)) for pair in _pairs(len(sums.rows))]
        miss = _worst_miss(samples, robot.module("showbot.fit").fit(sums).predict)
    except Violation as violation:
        return Finding(False, str(violation))
    if kept != _exact_sums(samples):
        return Finding(False, "the sums differ from big integers")
    return Finding(miss <= TOLERANCE, f"sums exact, off by {miss:,.1f}")


def sweep(robot: GuardedRobot | None = None) -> int:
    """Prints the comparison; the exit status is 1 if Showbot is ever wrong."""
    robot = robot or GuardedRobot()
    wrong = 0
    for name, samples in cases():
        findings = {}
        if len(samples[0][0]) == 1:  # Five sums fit one line to one sensor.
            findings["plain 16-bit"] = try_integers(samples, ROBOT_INT_MAX)
            findings["plain 31-bit"] = try_integers(samples, HUB_INT_MAX)
            findings["32-bit floats"] = try_float32(samples)
        findings["Showbot"] = try_showbot(samples, robot)
        wrong += not findings["Showbot"].is_right
        print(f"{name}, {len(samples):,} samples")
        for method, finding in findings.items():
            print(f"    {method:<15}{'ok' if finding.is_right else 'FAILS':<7}{finding.text}")
    print(f'\n"Off by" is the worst gap between a predicted speed and exact least squares; over {TOLERANCE} fails.')
    print(f"Showbot's value farthest from zero was {robot.largest_value:,}, with the overflow guard on.")
    print(f"Showbot FAILS in {wrong} of the lessons." if wrong else "Showbot is right in every lesson.")
    return 1 if wrong else 0
