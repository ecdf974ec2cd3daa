from fractions import Fraction

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression

from showbot_host.tables import gradient

METHODS = pytest.mark.parametrize("method", ["direct", "gradient"])


def inputs(*names):
    return [word for name in names for word in ("-x", name)]


def exact_fit(columns, output):
    """Coefficients, standard errors and squared residuals, from the normal equations in fractions."""
    design = np.array([[Fraction(1), *(Fraction(str(value)) for value in row)] for row in zip(*columns, strict=True)])
    output = np.array([Fraction(str(value)) for value in output])
    size = design.shape[1]
    work = np.hstack([design.T @ design, np.eye(size, dtype=int).astype(object)])
    for pivot in range(size):
        work[pivot] /= work[pivot, pivot]
        for row in set(range(size)) - {pivot}:
            work[row] -= work[row, pivot] * work[pivot]
    coefficients = work[:, size:] @ design.T @ output
    squares = sum((output - design @ coefficients) ** 2)
    variances = work[:, size:].diagonal() * squares / (len(output) - size)
    return coefficients.astype(float), np.sqrt(variances.astype(float)), float(squares)


@METHODS
def test_a_hundred_random_points_give_scikit_learns_plane(fit, method):
    x, y, z = np.random.default_rng(1).uniform(-50, 200, (3, 100))
    result = fit.one(fit.csv(x=x, y=y, z=z), *inputs("x", "y"), "-y", "z", "--method", method)
    points = np.column_stack([x, y])
    peer = LinearRegression().fit(points, z)
    assert [result["intercept"], *result["slopes"]] == pytest.approx([peer.intercept_, *peer.coef_], rel=1e-9)
    assert result["r_squared"] == pytest.approx(peer.score(points, z))
    assert (result["y"], result["x"]) == ("z", ["x", "y"])


@METHODS
def test_inputs_that_all_rise_with_the_year_keep_nine_digits(fit, method):
    random = np.random.default_rng(2)
    year = np.arange(1990, 2006)
    columns = {"year": year}
    for name, size in (("prices", 2.0), ("product", 2e4), ("people", 1e3)):
        columns[name] = np.round(size * (year - 1900 + random.normal(0, 0.1, 16)), 1)
    jobs = np.round(700 * year + random.normal(0, 300, 16))
    result = fit.one(fit.csv(**columns, jobs=jobs), *inputs(*columns), "-y", "jobs", "--method", method)
    coefficients, errors, squares = exact_fit(columns.values(), jobs)
    assert [result["intercept"], *result["slopes"]] == pytest.approx(coefficients, rel=1e-9)
    assert [result["intercept_standard_error"], *result["slope_standard_errors"]] == pytest.approx(errors, rel=1e-9)
    assert result["sum_of_squared_residuals"] == pytest.approx(squares, rel=1e-9)
    assert "Nearly collinear" in result["notes"][0]


def test_many_rows_of_clock_times_keep_their_slope(fit):
    ticks = np.arange(10_000)
    level = np.random.default_rng(3).normal(ticks / 100, 5)
    result = fit.one(fit.csv(time_ms=1_800_000_000_000 + ticks, level=level))
    assert result["slopes"] == pytest.approx(np.polyfit(ticks, level, 1)[:1], rel=1e-11)


def test_a_descent_that_has_not_converged_says_so(fit, monkeypatch):
    monkeypatch.setattr(gradient, "MAX_STEPS", 2000)
    a, wobble, y = np.random.default_rng(4).normal(size=(3, 30))
    arguments = (fit.csv(a=a, b=a + 1e-6 * wobble, y=y), *inputs("a", "b"), "-y", "y", "--method", "gradient")
    assert fit.one(*arguments)["converged"] is False
    assert "has not converged" in fit.text(*arguments)


def test_each_pairs_the_columns_and_a_gap_spoils_only_its_own_pair(fit):
    table = "a,b,p,q\n1,1,3,-1\n2,5,5,-5\n3,,7,0\n4,2,9,-2\n"
    first, second = fit.all(table, "--each", *inputs("a", "b"), "-y", "p", "-y", "q")
    assert (first["x"], first["slopes"], first["rows_used"]) == (["a"], pytest.approx([2]), 4)
    assert (second["x"], second["slopes"], second["rows_used"]) == (["b"], pytest.approx([-1]), 3)
    assert [result["y"] for result in fit.all(table, "--each", *inputs("a", "b"), "-y", "p")] == ["p", "p"]
    assert "3 and 2" in fit.refusal(table, "--each", *inputs("a", "b", "a"), "-y", "p", "-y", "q")


@METHODS
def test_constant_and_collinear_inputs_are_named_and_left_out(fit, method):
    a, b = np.random.default_rng(5).integers(0, 1000, (2, 20)) / 10
    table = fit.csv(a=a, stuck=[0.1] * 20, b=b, both=np.round(1e9 + a + 2 * b, 1), y=1 + 3 * a - b)
    result = fit.one(table, *inputs("a", "stuck", "b", "both"), "-y", "y", "--method", method)
    assert [result["intercept"], *result["slopes"]] == pytest.approx([1, 3, 0, -1, 0])
    assert "stuck is constant" in result["notes"][0]
    assert "both is collinear with a and b" in result["notes"][1]
    assert "stuck is constant" in fit.refusal(table, "-x", "stuck", "-y", "y")


@METHODS
def test_figures_that_do_not_exist_are_null(fit, method):
    flat = fit.one("x,y\n1,0.1\n2,0.1\n4,0.1\n", "--method", method)
    assert (flat["intercept"], flat["slopes"], flat["r_squared"]) == (0.1, [0], None)
    assert fit.one("x,y\n1,2\n2,5\n", "--method", method)["slope_standard_errors"] == [None]


def test_the_text_gives_every_figure(fit):
    text = " ".join(fit.text("light,speed\n0,1\n1,0\n2,-4\n").split())
    assert text.startswith("speed = 1.5 - 2.5 * light")
    assert "light -2.5 0.8660254038 Sum of squared residuals: 1.5 R²: 0.8928571429 Rows used: 3" in text
