import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from showbot.sums import STRIDE
from tests.robot.reference import exact_sums, value_of, wide_of

DAY_AT_50_HZ = 24 * 3600 * 50
# The ends of 16 bits, of the tally's speeds, and of one, two and three digits.
EDGES = [edge + nudge for edge in (-16384, -8192, -1024, -128, 0, 128, 1024, 8192, 16384) for nudge in (-1, 0)]
EDGES += [-32768, -32767, 1, 32767]
values = st.sampled_from(EDGES) | st.integers(-1024, 1023) | st.integers(-32768, 32767)


@st.composite
def demonstrations(draw):
    inputs, outputs = draw(st.integers(0, 4)), draw(st.integers(1, 3))
    sample = st.tuples(*(st.lists(values, min_size=size, max_size=size) for size in (inputs, outputs)))
    return draw(st.lists(sample, min_size=1, max_size=8)) * draw(st.sampled_from([1, 20]))


def totals_of(robot, samples):
    sums = robot.Sums(*map(len, samples[0]))
    assert all(sums.add(readings, speeds) for readings, speeds in samples)
    return list(map(value_of, sums.totals()))


@settings(derandomize=True, deadline=None, max_examples=60)
@given(demonstrations())
def test_sums_equal_big_integers(robot, samples):
    assert totals_of(robot, samples) == exact_sums(samples)


@pytest.mark.parametrize("reading", [1, 127, 16383, -1, -32768, 32767])
@pytest.mark.parametrize("speeds", [[-1024, 1023], [-993, 31]])
def test_the_tally_is_carried_in_time_when_nothing_cancels(robot, reading, speeds):
    samples = [([reading, reading], speeds)] * 1100
    assert totals_of(robot, samples) == exact_sums(samples)


def test_swollen_limbs_take_the_largest_products(robot):
    draw = random.Random(1).choice
    speeds = [-1024, -993, -1, 31, 1023] * 10 + [-32768, 1024, 32767]
    samples = [([draw(EDGES), draw(EDGES)], [draw(speeds), draw(speeds)]) for _ in range(6000)]
    assert totals_of(robot, samples) == exact_sums(samples)


@pytest.mark.parametrize("extreme", [-32768, 32767])
def test_sums_last_over_a_day_at_the_extremes_and_then_stop(robot, extreme):
    sample, nearly_full = ([extreme], [-32768]), 5_234_600
    sums, one = robot.Sums(1, 1), exact_sums([sample])
    for index, total in enumerate(one):  # As millions of such samples would have left them.
        limbs = wide_of(total * nearly_full)
        sums.limbs[index * STRIDE : index * STRIDE + len(limbs)] = limbs
    taken = nearly_full + sum(sums.add(*sample) for _ in range(200))
    assert DAY_AT_50_HZ < nearly_full < taken < nearly_full + 200
    assert list(map(value_of, sums.totals())) == [total * taken for total in one]


def test_samples_are_neither_kept_nor_changed(robot):
    sums, readings, speeds = robot.Sums(2, 1), [20_000, -3], [700]
    sums.add(readings, speeds)
    sizes = {name: len(value) for name, value in vars(sums).items() if isinstance(value, list)}
    for _ in range(500):
        sums.add(readings, speeds)
    assert {name: len(getattr(sums, name)) for name in sizes} == sizes
    assert (readings, speeds) == ([20_000, -3], [700])
