from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from showbot.five_sums import add_sample, best_line
from showbot.wide import BIAS, split
from showbot_host.lessons.limbs import wide_value

sixteen_bits = st.integers(-32767, 32767)


def sums_of(samples):
    sums = [[BIAS] * 8 for _ in range(1 + 2 * len(samples[0]))]
    for light, *speeds in samples:
        add_sample(sums, split(light), list(map(split, speeds)))
    return sums


def line_of(sums, own=0):
    slope, intercept, bottom = map(wide_value, best_line(sums, own))
    return Fraction(slope, bottom), Fraction(intercept, bottom)


def test_the_worked_example():
    sums = sums_of([(2, 4), (6, 8), (9, 12), (13, 21)])
    assert list(map(wide_value, sums)) == [4, 30, 290, 45, 437]
    assert line_of(sums) == (Fraction(199, 130), Fraction(-3, 13))


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.tuples(sixteen_bits, sixteen_bits, sixteen_bits), min_size=1, max_size=30))
def test_each_motors_misses_are_exactly_unrelated_to_the_light(samples):
    for motor in 0, 1:
        slope, intercept = line_of(sums_of(samples), 2 * motor)
        misses = [(light, speeds[motor] - intercept - slope * light) for light, *speeds in samples]
        assert sum(miss for _, miss in misses) == 0 == sum(light * miss for light, miss in misses)


def test_it_agrees_with_numpy():
    lights, speeds = np.random.default_rng(1).integers(-2000, 2000, (2, 500)).tolist()
    line = line_of(sums_of(list(zip(lights, speeds, strict=True))))
    assert list(map(float, line)) == pytest.approx(np.polyfit(lights, speeds, 1))


def test_a_light_that_never_changed_gives_the_mean_speed():
    assert line_of(sums_of([(7, 100), (7, 201)])) == (0, Fraction(301, 2))
