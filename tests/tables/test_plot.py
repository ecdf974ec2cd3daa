import numpy as np
import pytest
from PIL import Image

from showbot_host.tables.least_squares import Model, fit_selection
from showbot_host.tables.plot import MAX_POINTS, draw
from showbot_host.tables.table import Selection


def panels(columns, by_gradient=False):
    selection = Selection([f"c{index}" for index in range(len(columns))], list(columns), [])
    return draw([fit_selection(selection, Model(by_gradient=by_gradient))]).axes


def test_one_input_gets_its_line_and_residuals():
    line, residuals = panels(np.array([[0.0, 1, 2], [1, 0, -4]]))
    assert line.lines[0].get_xydata()[[0, -1]] == pytest.approx(np.array([[0, 1.5], [2, -3.5]]))
    assert list(residuals.collections[0].get_offsets()[:, 1]) == pytest.approx([-0.5, 1, -0.5])


def test_two_inputs_get_a_plane_and_a_descent_gets_its_loss():
    plane, _, loss = panels(np.random.default_rng(0).normal(size=(3, 20)), by_gradient=True)
    assert plane.name == "3d"
    losses = loss.lines[0].get_ydata()
    assert losses[-1] < losses[0]


def test_a_large_table_is_thinned_but_keeps_its_outlier():
    columns = np.random.default_rng(0).normal(size=(2, 100_000))
    columns[1, 777] = 50
    points = panels(columns)[0].collections[0].get_offsets()
    assert len(points) <= MAX_POINTS
    assert points[:, 1].max() == 50


def test_the_picture_is_written_whatever_the_names(fit, tmp_path):
    fit.text("$\\oops{$,速度,z\n1,2,3\n2,1,5\n3,7,4\n4,4,4\n", "-x", 1, "-x", 2, "-y", 3, "--plot", tmp_path / "a.png")
    with Image.open(tmp_path / "a.png") as picture:
        assert picture.width > 1000


def test_a_picture_never_replaces_the_table(fit, tmp_path):
    assert "not a picture's name" in fit.refusal("1,2\n2,3\n", "--plot", fit.path)
    fit.path = tmp_path / "table.svg"
    assert "the table itself" in fit.refusal("1,2\n2,3\n", "--plot", fit.path)
