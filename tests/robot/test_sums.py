import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from showbot.sums import SUM_LIMBS
from tests.robot.reference import exact_sums, value_of, wide_of

DAY_AT_50_HZ = 24 * 3600 * 50
# The ends of 16 bits, and of one, two and three digits.
EDGES = [edge + nudge for edge in (-16384, -8192, -128, 0, 128, 8192, 16384) for nudge in (-1, 0)]
EDGES += [-32768, -32767, 1, 32767]
values = st.sampled_from(EDGES) | st.integers(-1024, 1023) | st.integers(-32768, 32767)


@st.composite
def demonstrations(draw):
    inputs, outputs = draw(st.integers(0, 4)), draw(st.integers(1, 3))
    sample = st.tuples(*(st.lists(values, min_size=size, max_size=size) for size in (inputs, outputs)))
    return draw(st.lists(sample, min_size=1, max_size=8)) * draw(st.sampled_from([1, 20]))


def values_in(sums):
    return [value_of(sums.total(row, column)) for row in range(len(sums.rows)) for column in range(row + 1)]


def totals_of(robot, samples):
    sums = robot.Sums(*map(len, samples[0]))
    assert all(sums.add(readings, speeds) for readings, speeds in samples)
    return values_in(sums)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(demonstrations())
def test_sums_equal_big_integers(robot, samples):
    assert totals_of(robot, samples) == exact_sums(samples)


def test_a_weighted_sample_counts_that_many_times(robot):
    sums = robot.Sums(1, 1)
    sums.add([-32768], [32767], 300)
    assert values_in(sums) == exact_sums([([-32768], [32767])] * 300)


@pytest.mark.parametrize("extreme", [-32768, 32767])
def test_sums_last_over_a_day_at_the_extremes_and_then_stop(robot, extreme):
    sample, nearly_full = ([extreme], [-32768]), 5_234_600
    sums, one = robot.Sums(1, 1), exact_sums([sample])
    places = [(row, column * SUM_LIMBS) for row in range(3) for column in range(row + 1)]
    for (row, start), total in zip(places, one, strict=True):  # As millions of such samples would have left them.
        limbs = wide_of(total * nearly_full)
        sums.rows[row][start : start + len(limbs)] = limbs
    taken = nearly_full + sum(sums.add(*sample) for _ in range(200))
    assert DAY_AT_50_HZ < nearly_full < taken < nearly_full + 200
    assert values_in(sums) == [total * taken for total in one]


def test_samples_are_neither_kept_nor_changed(robot):
    sums, readings, speeds = robot.Sums(2, 1), [20_000, -3], [700]
    sums.add(readings, speeds)
    sizes = list(map(len, sums.rows))
    for _ in range(500):
        sums.add(readings, speeds)
    assert list(map(len, sums.rows)) == sizes
    assert (readings, speeds) == ([20_000, -3], [700])
