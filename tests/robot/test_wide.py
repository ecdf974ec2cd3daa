from fractions import Fraction

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from showbot_host.brains.guard import GuardedRobot
from tests.robot.reference import value_of, wide_of

guarded = GuardedRobot()
wide, decimals, packing = (guarded.module(f"showbot.{name}") for name in ("wide", "decimals", "packing"))
quick = settings(derandomize=True, deadline=None, max_examples=150)
# Runs of extreme limbs make the longest carries and the largest products.
numbers = st.integers(-(2**120), 2**120) | st.lists(st.sampled_from([0, 1, 63, 64, 65, 127]), max_size=16).map(value_of)


def test_every_16_bit_value_survives_the_round_trip():
    for value in range(-32768, 32768, 3):
        assert wide.from_int(value) == wide_of(value)
        assert wide.to_int(0, wide_of(value)) == value


@quick
@given(numbers, numbers, numbers, st.integers(0, 5))
def test_products_are_exact(total, left, right, shift):
    result = wide.add_product(wide_of(total), wide_of(left), wide_of(right), shift)
    assert result == wide_of(total + left * right * 128**shift)


@quick
@given(numbers, numbers, st.integers(1, 20))
def test_a_product_shifted_down_loses_at_most_33_for_each_limb(left, right, places):
    result = value_of(wide.add_product(b"", wide_of(left), wide_of(right), -places))
    assert abs(result - Fraction(left * right, 128**places)) <= 33 * len(wide_of(right))


@quick
@given(numbers, st.integers(0, 17))
def test_narrowing_rounds_and_saturates(value, point):
    exact = Fraction(value, 128**point)
    narrow = wide.to_int(point, wide_of(value))
    assert abs(narrow - min(max(exact, -32768), 32767)) <= (Fraction(51, 100) if abs(exact) < 32767 else 1)


@quick
@given(numbers.map(abs).filter(lambda value: value > 63), st.integers(0, 15))
@example(64, 15)
@example(8127 * 128**3, 15)
def test_reciprocals_are_within_two_of_exact(divisor, more_places):
    places = len(wide_of(divisor)) + more_places
    assert abs(value_of(wide.minus_reciprocal(wide_of(divisor), places)) + Fraction(128**places, divisor)) <= 2


@quick
@given(st.lists(numbers, max_size=8))
def test_packed_numbers_come_back_whole(values):
    assert [value_of(number) for number in packing.unpack(packing.pack([map(wide_of, values)]))] == values


@quick
@given(st.decimals(-999_999, 999_999, places=4))
def test_decimals_are_read_and_written_exactly(value):
    number = decimals.parse_decimal(f"{value:f}")
    assert value_of(number) == value * 10_000
    assert Fraction(decimals.format_decimal(number, 4)) == value


@pytest.mark.parametrize("text", ["", "-", ".", "1.2.3", "1-2", "1e3", "12 cm", "1234567", "0.00001"])
def test_what_is_not_a_plain_number_is_refused(text):
    with pytest.raises(ValueError):
        decimals.parse_decimal(text)
