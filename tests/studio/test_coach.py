"""The coach says what is so, and what to show next."""

from msgspec.structs import replace

from showbot_host.studio.commands import Arrange, Pull
from showbot_host.studio.rooms import things_in
from tests.studio.first_lessons import first_lesson
from tests.studio.rehearsal import Rehearsal

SHADE_MM = (1700, 700)


def test_in_the_shade_with_nothing_shown_it_says_how_to_begin():
    room = Rehearsal()
    room.teach([SHADE_MM])
    room.wait(8)
    assert "stopped by itself" in room.hint.hint
    room.press("stop")
    room.press("teach")
    room.wait(4)
    assert room.light_percent < 25 and "Drag the robot" in room.hint.hint and room.hint.press != "go"
    assert room.hint.detail == room.stage.scenario.how_to_teach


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
    room.drag([(1200, 700)], 3)
    room.wait(3)
    assert "No reading" in room.hint.hint
    room.press("go")
    room.until(lambda: not room.notebook.draft)
    assert "no notice" in room.hint.hint + room.hint.detail


def test_it_notices_a_robot_that_rams_a_wall():
    room = Rehearsal()
    room.teach([SHADE_MM], rest_s=0)
    room.wait(12)
    assert room.hint.is_trouble and "stuck" in room.hint.hint and "rest" in room.hint.detail
    room.obey(Pull((300, 700)))
    room.wait(0.1)
    assert not room.hint.is_trouble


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
