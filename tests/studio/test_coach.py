"""The coach says what is so, and its advice works."""

from itertools import cycle
from random import Random

import pytest
from msgspec.structs import replace

from showbot_host.studio.aims import AIMS
from showbot_host.studio.commands import Arrange, Pull, Steer, Use
from showbot_host.studio.rooms import ROOMS, things_in
from tests.studio.first_lessons import first_lesson
from tests.studio.obedient import BEGINNINGS, coached
from tests.studio.rehearsal import Rehearsal

SHADE_MM = (1700, 700)


def words(room):
    return f"{room.hint.hint} {room.hint.detail}"


@pytest.mark.slow
def test_a_pupil_who_does_what_each_hint_says_is_told_that_they_did_it():
    """Each room from one beginning, and each beginning twice or more. tests/bench/studio_coach.py tries them all."""
    beginnings = cycle(Random(0).sample(list(BEGINNINGS) * 2, 2 * len(BEGINNINGS)))
    ends = {name: coached(name, beginning, 1)[1][-1] for name, beginning in zip(ROOMS, beginnings, strict=False)}
    failures = {name: hint for name, hint in ends.items() if not hint.hint.startswith("You did it!")}
    assert len(failures) <= len(ROOMS) * 0.05, failures


def test_the_opposite_lesson_has_its_own_instruction_and_praise():
    room = Rehearsal()
    room.teach([SHADE_MM])
    room.wait(8)
    assert "You did it! It stopped in the shade" in words(room) and room.light_percent < 25
    room.drag([SHADE_MM], 0.1)
    room.press("teach")
    room.wait(4)
    assert "teach it the opposite" in room.hint.hint and room.hint.press != "go"
    said = [words(room)]
    for x_mm in 1300, 900, 400:
        room.drag([(x_mm, 700)], 1.3)
        said.append(words(room))
    room.wait(3)
    room.press("go")
    room.wait(10)
    assert all("into the light" in each and "shade" not in each for each in said)
    assert "You did it! It stopped in the light" in words(room) and room.notebook.readings[0] > 40


def test_it_asks_for_a_slower_drag_and_for_go_only_once_something_is_learnt():
    room = Rehearsal()
    room.press("teach")
    room.drag([(900, 700)], 0.3)
    assert "more slowly" in room.hint.hint
    room.catch_up()
    room.drag([SHADE_MM], 3)
    assert room.hint.press != "go"
    room.wait(3)
    assert room.hint.press == "go"


def test_a_lesson_in_which_no_reading_mattered_is_not_cheered():
    room = Rehearsal()
    room.obey(Arrange(replace(things_in(room.stage.scenario), shades=(), lamps=())))
    room.press("teach")
    assert "shade" not in words(room)
    room.drag([(1200, 700)], 3)
    room.wait(3)
    assert "No reading" in room.hint.hint
    room.press("go")
    room.until(lambda: not room.notebook.draft)
    assert "no notice" in words(room)


def test_it_notices_a_robot_that_rams_a_wall_and_does_not_forget_when_the_robot_gives_up():
    room = Rehearsal()
    room.teach([SHADE_MM], rest_s=0)
    room.wait(30)
    assert room.hint.is_trouble and "stuck" in room.hint.hint and "Press Teach, then To start" in room.hint.detail
    assert "Teach more" not in words(room)
    room.obey(Pull((300, 700)))
    room.wait(0.1)
    assert not room.hint.is_trouble


def test_to_start_is_asked_for_only_if_the_drive_began_elsewhere():
    room = Rehearsal()
    room.teach([SHADE_MM])
    room.obey(
        Arrange(
            replace(
                things_in(room.stage.scenario),
                shades=(replace(room.rover.room.shades[0], at_mm=(2100, 0), radius_mm=200),),
            )
        )
    )
    room.drag([(900, 900)], 0.1)
    room.until(lambda: room.hint.is_trouble)
    assert room.hint.detail.startswith("Press To start")
    room.press("home")
    room.press("go")
    room.wait(1)
    room.until(lambda: room.hint.is_trouble)
    assert "Press Teach, then To start" in room.hint.detail and room.rover.near_wall


def test_to_start_in_a_new_lesson_is_the_rooms_start_and_not_the_last_lessons():
    room = Rehearsal()
    room.drag([(600, 200)], 0.1)
    room.teach([SHADE_MM])
    room.press("teach")
    assert room.hint.press == "home" and "To start" in room.hint.hint
    room.press("home")
    assert room.here == pytest.approx((280, 700)) and "into the shade" in words(room)


@pytest.mark.parametrize("name", ["slow-in-shade", "half-light"])
def test_a_correct_lesson_is_still_praised_when_it_reaches_the_far_wall(name):
    room = first_lesson(name, 2)
    room.until(lambda: room.rover.near_wall)
    room.wait(10)
    assert room.hint.hint.startswith("You did it!") and not room.hint.is_trouble


def test_it_notices_a_lost_line_and_keeps_quiet_while_the_line_is_followed():
    room = first_lesson("follow-line", 1)
    for _ in range(40):
        room.wait(0.5)
        assert not room.hint.is_trouble
    room.drag([(1000, 700)], 0.1)
    room.wait(3)
    assert "lost the line" in room.hint.hint


def test_it_notices_circling():
    room = Rehearsal()
    room.press("teach")
    room.rover.place(1000, 700, 0)
    room.hold_keys(1, 1, seconds=6)
    room.press("go")
    room.wait(12)
    assert "circles" in room.hint.hint


@pytest.mark.parametrize("name", ROOMS)
def test_an_instruction_names_only_what_the_room_has(name):
    aim, sliders = AIMS[name], Rehearsal(name).hands.sliders
    said = " ".join([aim.how, aim.try_it, aim.next_step]).lower()
    assert all(thing in sliders for thing in ("board", "dial", "tilt", "skid", "gate", "pointer") if thing in said)
    assert not {"mark", "marks", "cm", "ruler", "remote"} & set(said.replace(".", "").split())


def test_a_keyboard_user_is_told_how_to_push_and_that_teaches_two_speeds():
    room = Rehearsal("slow-in-shade")
    room.obey(Use("keys"))
    room.press("teach")
    assert "Hold ↑" in room.hint.hint and "S slows" in room.hint.hint
    for x_mm, is_slow in (800, False), (1500, True), (2100, False):
        room.obey(Steer(1, 0, is_slow))
        room.until(lambda x_mm=x_mm: room.here[0] > x_mm)
    room.obey(Steer(0, 0))
    room.press("go")
    room.until(lambda: room.watcher.drive.has_succeeded, seconds=30)
    assert "arrow keys" in room.hint.detail


def test_a_touch_screen_is_offered_no_keys():
    room = Rehearsal()
    room.obey(Use("touch"))
    room.press("teach")
    said = [words(room)]
    room.teach([SHADE_MM])
    for _ in range(10):
        room.wait(1)
        said.append(words(room))
    assert "finger" in said[0] and "You did it" in said[-1] and not any("key" in each for each in said)


def test_with_its_mats_erased_the_colours_room_coaches_the_pupils_own_idea():
    room = Rehearsal("colours")
    room.obey(Arrange(replace(things_in(room.stage.scenario), patches=())))
    room.press("teach")
    assert "as it should drive" in words(room) and "yellow" not in words(room)
