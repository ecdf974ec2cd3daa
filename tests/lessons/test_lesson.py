import random
from pathlib import Path

import numpy as np
import pytest

from showbot_host.errors import UserError
from showbot_host.hubs import HUBS
from showbot_host.lessons.explanation import equations, sentences, verdict
from showbot_host.lessons.files import load_lesson, save_lesson
from showbot_host.lessons.layout import Layout
from showbot_host.lessons.lesson import FiveSums, Lesson

VERSION_1 = Path(__file__).with_name("version_1.json")
CURVE = "7 1|light 0 [25, 50, 75]"


def taught(layout, speeds_at, readings):
    return Lesson.from_samples(Layout.parse(layout), [(row, speeds_at(*row)) for row in readings])


def lights(count=300, *others):
    draw = random.Random(0)
    return [[draw.randint(0, 100), *others] for _ in range(count)]


def hump(light):
    return [400 - 6 * abs(light - 50)]


def test_the_lines_the_sums_and_r_squared_agree_with_numpy():
    draw = np.random.default_rng(0)
    readings = draw.integers(0, 100, (200, 1)) + draw.integers(0, 20, (200, 2))
    speeds = (readings @ [[3, -1], [-2, 4]] + draw.normal(50, 40, (200, 2))).astype(int)
    lesson = Lesson.from_samples(Layout.parse("7 2|a 0|b 0"), zip(readings.tolist(), speeds.tolist(), strict=True))
    solution, residuals, *_ = np.linalg.lstsq(np.c_[np.ones(200), readings], speeds)
    line, light, speed = lesson.lines[1], readings[:, 1], speeds[:, 1]
    assert [line.intercept, *line.slopes] == pytest.approx(solution[:, 1], abs=1e-3)
    assert lesson.squared_residuals(1) == pytest.approx(residuals[1])
    assert lesson.r_squared(1) == pytest.approx(1 - residuals[1] / (200 * speed.var()))
    assert lesson.five_sums(1, 1) == FiveSums(200, light.sum(), speed.sum(), light @ light, light @ speed)


def test_a_lesson_is_put_into_words():
    lesson = taught("7 2|light 0", lambda light: [5 * light, 300 - 2 * light], [[10], [80]] * 40)
    assert equations(lesson) == ["motor 1 = 0.00 + 5.00 * light", "motor 2 = 300.00 - 2.00 * light"]
    assert sentences(lesson) == [
        "As light rises from 10 to 80, motor 1 goes from 50 to 400 deg/s, and motor 2 goes from 280 to 140 deg/s."
    ]
    assert (verdict(lesson).word, verdict(lesson).advice) == ("learnt", ())


def test_the_advice_names_the_input_that_taught_nothing():
    lesson = taught("7 1|light 0|bumper 2400 [1200]", lambda *_: [200], [[40, 2400], [41, 2400]] * 40)
    assert verdict(lesson).word == "steady"
    assert [advice.split(".")[0] for advice in verdict(lesson).advice] == [
        "The light never changed by more than noise (it read 40 to 41)",
        "The bumper was never hit",
    ]


def test_a_curve_follows_a_hump_and_a_level_does_not():
    curve, level = taught(CURVE, hump, lights()), taught("7 1|light 0", hump, lights())
    assert [curve.speeds([light])[0] for light in (5, 50, 95)] == pytest.approx([130, 400, 130], abs=25)
    assert level.speeds([50])[0] < 300


def test_the_untaught_part_of_a_curve_stays_calm():
    lesson = taught(CURVE, hump, [row for row in lights() if 30 <= row[0] <= 52])
    assert all(200 <= lesson.speeds([light])[0] <= 400 for light in range(-50, 200))


def test_a_line_or_curve_bends_only_for_more_than_wobble():
    draw = random.Random(1)
    straight = taught(CURVE + "?", lambda light: [round(4 * light + draw.gauss(0, 60))], lights())
    bent = taught(CURVE + "?", lambda light: [round(hump(light)[0] + draw.gauss(0, 60))], lights())
    assert (bool(straight.lines[0].bends[0]), bool(bent.lines[0].bends[0])) == (False, True)


def test_a_small_hub_gets_the_lines_and_drives_the_same():
    lesson = taught("7 2|light 0 [12, 25, 37, 50, 62, 75, 87]", lambda light: hump(light) * 2, lights())
    small = Lesson(lesson.layout, lesson.stored_on(HUBS["technic"]))
    assert (small.samples, small.lines) == (None, lesson.lines)
    with pytest.raises(UserError, match="straight lines"):
        lesson.stored_on(HUBS["move"])


def test_a_version_1_file_opens_whole_and_saves_again(tmp_path):
    lesson = load_lesson(VERSION_1)
    assert (lesson.samples, lesson.speeds([45])) == (80, [225, 210])
    save_lesson(lesson, tmp_path / "again.json")
    assert load_lesson(tmp_path / "again.json").sealed == lesson.sealed
    with pytest.raises(UserError, match="already exists"):
        save_lesson(lesson, tmp_path / "again.json")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('lesson": 1', 'lesson": 2', "Upgrade Showbot"),
        ("|light", "|sound", "another robot"),
        ('"b1', '"b1c0', "damaged"),
        ('"b1', '"xx', "not a whole Showbot lesson"),
        ("}", "", "not a whole Showbot lesson"),
    ],
)
def test_a_newer_or_damaged_file_is_refused(tmp_path, old, new, message):
    (tmp_path / "lesson.json").write_text(VERSION_1.read_text().replace(old, new))
    with pytest.raises(UserError, match=message):
        load_lesson(tmp_path / "lesson.json")
