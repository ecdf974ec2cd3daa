"""Fits the lines. A slope, a bend or a veer is kept only if it explains more than a hand's wobble would.

With one input the slope is that of five_sums.py: n ΣLM - ΣL ΣM over n ΣL² - ΣL ΣL. Both are worked out exactly. Floats
only divide them, solve for several inputs, and judge what is worth keeping.
"""

from showbot.five_sums import SUM_L, SUM_LL, SUM_LM, N, cross
from showbot.floats import in_floats
from showbot.lesson import Lesson, mixed
from showbot.limits import (
    DRIFT_PARTS,
    EXPLAINED_TURN_PARTS,
    EXPLAINED_TURN_PERCENT,
    LEAST_VARIANCE,
    MARGIN_PARTS,
    NOISE_VARIANCE,
    TO_AND_FRO_PARTS,
    TURN_PARTS,
    VEER_PARTS,
    WORTHWHILE_SAMPLES,
)
from showbot.samples import Samples, apart
from showbot.wide import BIAS, LIMB_MASK, held

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator, Sequence
    from typing import Any


@in_floats
def as_float(wide: "Sequence[int]") -> float:
    value = 0.0
    for limb in reversed(wide):
        value = value * (LIMB_MASK + 1) + limb - BIAS
    return value


@in_floats
def rounded(value: "Any") -> int:
    return round(held(value))


@in_floats
def as_parts(lesson: Lesson, values: "Sequence[Any]") -> list[float]:
    """Counts the motors' values forwards, and those of a pair of wheels as pace and turn. Any others stay."""
    parts = list(values)
    for motor, rule in enumerate(lesson.motors):
        parts[motor] *= rule.forward / (2 if motor in lesson.pair else 1)
    return mixed(lesson, parts)


@in_floats
def eliminate(matrix: list[list[float]], own: int, floor: float) -> None:
    """One step of Gauss-Jordan elimination on the covariances of everything with everything.

    Afterwards the row of input `own` has its slope for each motor, and a motor's own place has the variance that is
    still unexplained. The slope is 0 unless more than `floor` of the input's variance was still unexplained.
    """
    left = matrix[own][own]
    slopes = [value / left if left > floor else 0 for value in matrix[own]]
    for at, row in enumerate(matrix):
        matrix[at] = [value - row[own] * slope for value, slope in zip(row, slopes)]
    matrix[own] = slopes


class Fitting:
    """The statistics of some samples, in the order of a sample, with the motors counted as in `as_parts`."""

    @in_floats
    def measure(self, lesson: Lesson, samples: Samples) -> "Generator[None, None, list[list[float]]]":
        """Gives the covariance of everything with everything."""
        matrix: list[Any] = []
        totals = []
        for sums in map(apart, samples.rows):
            count, row = as_float(sums[N]) or 1, []
            totals.append(sums[SUM_L])
            for products, total in zip(sums[SUM_LM::2] + [sums[SUM_LL]], totals):
                yield
                # Exact up to here, as a float would lose a small spread about a large mean. n has the fewest
                # digits, so it is the quicker one to multiply by.
                row.append(as_float(cross(products, sums[N], sums[SUM_L], total)) / count / count)
            for earlier, covariance in zip(matrix, row):
                earlier.append(covariance)
            matrix.append(row)
        self.n, self.means = count, as_parts(lesson, [as_float(total) / count for total in totals])
        for _ in range(2):  # The columns become rows, twice. Each number is moved, as a small heap has room for few.
            yield
            matrix = [as_parts(lesson, [row.pop(0) for row in matrix]) for _ in matrix]
        self.variances = [row[at] for at, row in enumerate(matrix)]
        return matrix

    @in_floats
    def fit_lines(self, lesson: Lesson, samples: Samples, motors: list[int], sources: list[int]) -> "Iterator[None]":
        """Gives these motors their bases, their lines on these inputs, and any bends."""
        first_input, lesson.sample_count = len(lesson.motors), samples.sample_count
        for place, rule in enumerate(lesson.motors + lesson.inputs):
            if place in motors or place >= first_input:
                rule.least, rule.most = samples.least[place], samples.most[place]
        solved, drifted = (yield from self.measure(lesson, samples)), []
        for source in sources:
            yield
            place = first_input + source
            drift = min(abs(self.means[place]), 100 * lesson.inputs[source].unit) / DRIFT_PARTS
            drifted += [source] * (solved[place][place] < drift * drift)
            eliminate(solved, place, max(NOISE_VARIANCE, drift * drift))
        for motor in motors:
            yield
            mean, variance = self.means[motor], self.variances[motor]
            left, gain = variance, variance - solved[motor][motor]
            steady, least_gain = _if_unexplained(lesson, motor, mean, variance, gain)
            lesson.motors[motor].base, self.last_gain = rounded(mean), gain
            if gain > least_gain and self._is_worthwhile(gain, left, len(sources)):
                left -= gain
                for source in sources:
                    if slope := solved[first_input + source][motor]:
                        self._draw_line(lesson, motor, source, slope)
            for bands in samples.bands:
                corners, gain = yield from bands.try_curve(lesson, motor, self.n)
                # A bend may lie in a few samples, such as one swerve, so it must explain twice what a line must.
                is_clear = gain > 2 * least_gain and bands.source not in drifted
                if is_clear and self._is_worthwhile(gain, left, len(corners) - 2):
                    bands.take_curve(lesson, motor, corners)
                    left -= gain
            if left == variance:
                lesson.motors[motor].base = rounded(steady)

    @in_floats
    def _is_worthwhile(self, gain: float, left: float, terms: int) -> bool:
        return gain * self.n > (left - gain) * WORTHWHILE_SAMPLES * max(terms, 1)

    @in_floats
    def _draw_line(self, lesson: Lesson, motor: int, source: int, slope: float) -> None:
        """A least-squares line goes through the averages, and the motor's own is its base."""
        rule, mean = lesson.inputs[source], self.means[len(lesson.motors) + source]
        margin = (rule.most - rule.least) // MARGIN_PARTS
        ends = held(rule.least - margin), held(rule.most + margin)
        rule.curves[motor] = [(end, rounded(slope * (end - mean))) for end in ends]


@in_floats
def _if_unexplained(lesson: Lesson, motor: int, mean: float, variance: float, gain: float) -> tuple[float, float]:
    """What it drives if no reading matters, and the least variance that a reading must explain in order to matter."""
    least_gain: float
    rule, steady, least_gain = lesson.motors[motor], mean, LEAST_VARIANCE
    is_to_and_fro = variance > mean * mean
    if motor in lesson.pair[1:]:
        pace = max(lesson.motors[lesson.pair[0]].base, rule.most / TO_AND_FRO_PARTS)
        is_clear = gain * 100 > variance * EXPLAINED_TURN_PERCENT
        least_gain += (pace / (EXPLAINED_TURN_PARTS if is_clear else TURN_PARTS)) ** 2
        if is_to_and_fro or abs(mean) <= pace / VEER_PARTS:
            steady = 0
    elif is_to_and_fro and not rule.is_posed:
        # Pulling it back through the same readings, for another go, does not mean "go slower".
        steady, least_gain = (rule.most - rule.least) / TO_AND_FRO_PARTS, variance / TO_AND_FRO_PARTS
    return steady, least_gain
