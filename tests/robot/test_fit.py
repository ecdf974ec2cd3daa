import random
from fractions import Fraction

import pytest

from tests.robot.reference import exact_line, exact_speed, value_of


def fitted(robot, readings, speeds):
    sums = robot.Sums(len(readings[0]), 1)
    for row, speed in zip(readings, speeds, strict=True):
        sums.add(row, [speed])
    return robot.fit(sums)


def coefficients(lines):
    return [Fraction(value_of(number), 128**lines.point) for number in lines.lines[0]]


def test_four_points_give_the_classic_line(robot):
    intercept, slope = coefficients(fitted(robot, [[2], [6], [9], [13]], [4, 8, 12, 21]))
    assert abs(slope - Fraction(199, 130)) < 0.00005
    assert abs(intercept - Fraction(-3, 13)) < 0.00005


def wide_apart(draw, offsets):
    return [draw.randint(-32768, 32767) for _ in offsets]


def narrow_and_offset(draw, offsets):
    return [offset + draw.randint(0, 1) for offset in offsets]


def nearly_identical(draw, offsets):
    shared = draw.randint(-32000, 32000)
    return [shared + (draw.random() < 0.1) for _ in offsets]


def nearly_multiples(draw, offsets):
    shared = draw.randint(-300, 300)
    return [shared * (offset % 100) + (draw.random() < 0.1) for offset in offsets]


def tiny(draw, offsets):
    return [draw.randint(0, 3) for _ in offsets]


@pytest.mark.parametrize("kind", [wide_apart, narrow_and_offset, nearly_identical, nearly_multiples, tiny])
def test_predictions_are_within_one_of_exact_least_squares(robot, kind):
    for seed in range(40):
        draw = random.Random(seed)
        offsets = [draw.randint(-32768, 32766) for _ in range(draw.randint(1, 4))]
        readings = [kind(draw, offsets) for _ in range(draw.choice([2, 3, 5, 8, 60]))]
        speeds = [draw.choice([-32768, 32767, draw.randint(-32768, 32767)]) for _ in readings]
        lines, exact = fitted(robot, readings, speeds), exact_line(readings, speeds)
        for row in readings:
            assert abs(lines.predict(row)[0] - min(max(exact_speed(exact, row), -32768), 32767)) <= 1, seed


def test_points_that_lie_all_but_on_one_line_are_still_told_apart(robot):
    readings, speeds = [[0, -32768], [1, -32768], [32767, -32767]], [-32768, 32767, 5]
    lines = fitted(robot, readings, speeds)
    assert [lines.predict(row)[0] for row in readings] == pytest.approx(speeds, abs=1)


def test_no_samples_predict_zero(robot):
    assert robot.fit(robot.Sums(2, 2)).predict([50, -50]) == [0, 0]


def test_one_sample_predicts_itself_everywhere(robot):
    assert fitted(robot, [[40, 7]], [-321]).predict([-32768, 32767]) == [-321]


def test_a_constant_sensor_is_ignored(robot):
    assert fitted(robot, [[32767, 1], [32767, 2], [32767, 6]], [10, 20, 60]).predict([0, 4]) == [40]


def test_the_first_of_two_identical_sensors_takes_the_whole_slope(robot):
    lines = fitted(robot, [[light, light] for light in (10, 35, 90)], [100, 350, 900])
    assert lines.predict([50, 50]) == lines.predict([50, 0]) == [500]


def test_a_prediction_beyond_16_bits_saturates(robot):
    lines = fitted(robot, [[0], [1]], [0, 30000])
    assert lines.predict([32767])[0] >= 32766
    assert lines.predict([-32768])[0] <= -32767


def test_fitting_leaves_the_sums_open_to_more(robot):
    sums = robot.Sums(1, 2)
    sums.add([0], [0, 100])
    assert robot.fit(sums).predict([10]) == [0, 100]
    sums.add([10], [50, -100])
    assert robot.fit(sums).predict([10]) == [50, -100]
