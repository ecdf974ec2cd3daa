"""Curves and lines through the origin, against the values certified in NIST's Statistical Reference Datasets."""

import numpy as np
import pytest

PONTIUS_DEFLECTIONS = """
    .11019 .21956 .32949 .43899 .54803 .65694 .76562 .87487 .98292 1.09146
    1.20001 1.30822 1.41599 1.52399 1.63194 1.73947 1.84646 1.95392 2.06128 2.16844
    .11052 .22018 .32939 .43886 .54798 .65739 .76596 .87474 .98300 1.09150
    1.20004 1.30818 1.41613 1.52408 1.63159 1.73965 1.84696 1.95445 2.06177 2.16829
"""


def nine_digits(expected):
    return pytest.approx(expected, rel=5e-10, abs=0)


def figures(result):
    return [result["intercept"], *result["slopes"]], [
        result["intercept_standard_error"],
        *result["slope_standard_errors"],
    ]


def test_pontius(fit):
    loads = 2 * [150_000 * step for step in range(1, 21)]
    result = fit.one(fit.csv(x=loads, y=PONTIUS_DEFLECTIONS.split()), "--degree", 2)
    coefficients, errors = figures(result)
    assert coefficients == nine_digits([0.673565789473684e-3, 0.732059160401003e-6, -0.316081871345029e-14])
    assert errors == nine_digits([0.107938612033077e-3, 0.157817399981659e-9, 0.486652849992036e-16])
    assert (result["r_squared"], result["x"]) == (nine_digits(0.999999900178537), ["x", "x^2"])


def test_wampler1(fit):
    x = np.arange(21)
    result = fit.one(fit.csv(x=x, y=np.polyval([1] * 6, x)), "--degree", 5)
    assert figures(result) == (nine_digits([1] * 6), [0] * 6)
    assert (result["sum_of_squared_residuals"], result["r_squared"]) == (0, 1)


def test_noint1(fit):
    table = fit.csv(x=range(60, 71), y=range(130, 141))
    result = fit.one(table, "--through-origin")
    assert [*result["slopes"], *result["slope_standard_errors"], result["r_squared"]] == nine_digits(
        [2.07438016528926, 0.165289256198347e-1, 0.999365492298663]
    )
    assert fit.text(table, "--through-origin").startswith("y = 2.074380165 * x\n")


@pytest.mark.parametrize("method", ["direct", "gradient"])
def test_a_rounding_residue_is_zero_but_a_small_coefficient_is_not(fit, method):
    x = np.arange(1, 30) / 10
    exact = fit.one(fit.csv(x=x, y=np.round(3 * x * x, 2)), "--degree", 3, "--method", method)
    assert figures(exact) == ([0, 0, pytest.approx(3), 0], [0] * 4)
    assert fit.one(fit.csv(x=x, y=1e-9 + 3 * x), "--method", method)["intercept"] == pytest.approx(1e-9, rel=1e-3)


def test_each_input_gets_its_powers_even_far_from_zero(fit):
    random = np.random.default_rng(1)
    a, b = random.integers(2000, 2030, 40), random.integers(-9, 9, 40)
    table = fit.csv(a=a, b=b, y=5 * a - 2 * a * a + b * b)
    for words in ((), ("--through-origin",)):
        result = fit.one(table, "-x", "a", "-x", "b", "-y", "y", "--degree", 2, *words)
        assert figures(result)[0] == pytest.approx([0, 5, -2, 0, 1], rel=1e-7, abs=0)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("--degree", 0), "from 1 to 10"),
        (("--degree", 3), "at least 4 rows"),
        (("--degree", 2, "--as-hub"), "Leave out"),
    ],
)
def test_a_curve_that_cannot_be_fitted_gets_its_cause(fit, words, message):
    assert message in fit.refusal("x,y\n1,2\n2,3\n3,9\n", *words)
