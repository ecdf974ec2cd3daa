import json
from pathlib import Path

import numpy as np
import pytest

from showbot_host.errors import UserError
from showbot_host.hubs import HUBS
from showbot_host.lessons.explanation import equations
from showbot_host.lessons.files import load_lesson, load_sealed, replaced_text, save_lesson
from showbot_host.lessons.layout import Layout
from showbot_host.lessons.learning import from_rows
from showbot_host.lessons.lesson import Lesson
from showbot_host.lessons.matching import layouts_of, program_for
from showbot_host.lessons.sentences import sentences
from showbot_host.lessons.storing import stored_with
from showbot_host.programs import find_program, ready_made
from showbot_host.simulation import simulate
from showbot_host.world.story import wait

VERSION_1 = Path(__file__).with_name("version_1.json")


def sloping(name, slope=3):
    return from_rows(Layout.parse(f"{name}|wheel A|level, C ambient, light"), [([x], [slope * x]) for x in range(50)])


def test_the_lines_agree_with_numpy():
    draw = np.random.default_rng(0)
    readings = draw.integers(0, 100, (200, 1)) + draw.integers(0, 40, (200, 2))
    speeds = (readings @ [[3], [-2]] + draw.normal(200, 20, (200, 1))).astype(int)
    layout = Layout.parse("|wheel A|level, , a|level, , b")
    line = from_rows(layout, list(zip(readings.tolist(), speeds.tolist(), strict=True))).lines[0]
    intercept, *slopes = np.linalg.lstsq(np.c_[np.ones(200), readings], speeds[:, 0])[0]
    assert (line.intercept, list(line.slopes)) == (pytest.approx(intercept, abs=2), pytest.approx(slopes, abs=0.01))


@pytest.mark.parametrize("name", ["light_seeker", "rilybot", "car", "hold_heading", "tilt_steer", "colour_driver"])
def test_a_rehearsal_gives_the_layout_that_the_robot_prints(name):
    printed = simulate(name, hub="prime", story=[wait(1)], static_check=False).recording.layout
    assert printed in layouts_of(ready_made()[name])


def test_a_version_1_lesson_is_matched_by_its_code_and_converted():
    lesson = load_lesson(VERSION_1.with_name("version_1_light_seeker.json"))
    assert program_for(lesson, None).stem == "light_seeker"
    with pytest.raises(UserError, match="such as light_seeker"):
        program_for(lesson, "line_follower")
    layout = layouts_of(find_program("light_seeker"))[0]
    converted = lesson.sealed_for(layout)
    assert Lesson(layout, converted).speeds([45]) == lesson.speeds([45]) == [225, 210]


def test_storing_keeps_other_lessons_and_gives_back_the_one_that_it_replaces(tmp_path):
    hub, storage = HUBS["technic"], b"mine"
    for lesson in sloping("a"), sloping("b"):
        storage, replaced = stored_with(storage, lesson, hub)
    assert (storage[:4], replaced) == (b"mine", b"")
    later, replaced = stored_with(storage, sloping("b", 5), hub)
    (path := tmp_path / "old.json").write_text(replaced_text(replaced, []))
    assert stored_with(later, load_sealed(path), hub)[0] == storage
    with pytest.raises(UserError, match="without its robot's description"):
        load_lesson(path)
    with pytest.raises(UserError, match="damaged"):
        stored_with(storage, replaced[:-1], hub)
    with pytest.raises(UserError, match="forget"):
        stored_with(storage, sloping("c" * 60), hub)


def test_a_version_1_file_opens_whole_and_saves_again(tmp_path):
    lesson = load_lesson(VERSION_1)
    assert (lesson.samples, lesson.speeds([45])) == (80, [225, 210])
    assert equations(lesson) == ["motor 1 = 0.00 + 5.00 * light", "motor 2 = 300.00 - 2.00 * light"]
    assert sentences(lesson) == json.loads(VERSION_1.read_text())["about"]
    save_lesson(lesson, tmp_path / "again.json")
    assert load_lesson(tmp_path / "again.json").sealed == lesson.sealed
    with pytest.raises(UserError, match="already exists"):
        save_lesson(lesson, tmp_path / "again.json")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('lesson": 1', 'lesson": 4', "Upgrade Showbot"),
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
