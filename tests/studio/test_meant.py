"""Drags that a robot could easily take for something that was not meant."""

from showbot_host.studio.commands import Slide
from showbot_host.studio.panels import panels
from tests.studio.rehearsal import Rehearsal
from tests.studio.test_coach import SHADE_MM, words
from tests.studio.test_sandbox import rearranged


def learnt(room):
    room.press("go")
    room.until(lambda: not (room.notebook.awaits_lesson or room.notebook.draft))
    return room.notebook.lesson


def slide(room, name, to, wait_s):
    room.obey(Slide(name, to))
    room.wait(wait_s)


def push(room, mm, seconds):
    room.drag([room.rover.beside(mm, 0)], seconds)
    room.catch_up()


def test_pulling_back_three_times_does_not_swap_forward_and_back():
    room = Rehearsal("keep-distance")
    room.press("teach")
    push(room, room.rover.room.size_mm[0] - 380 - room.here[0], 5)
    room.wait(3)
    for _ in range(3):
        slide(room, "board", 80, 1)
        push(room, -220, 1.5)
        room.wait(3)
    lesson = learnt(room)
    assert lesson.forward_speeds([80])[0] < 0 < lesson.forward_speeds([1000])[0]
    slide(room, "board", None, 0)
    room.press("home")
    room.until(lambda: room.watcher.drive.still_s > 1)
    assert 150 < room.notebook.readings[0] < 450 and room.here[0] > room.assistant.home.x_mm + 300
    stood_mm = room.here[0]
    slide(room, "board", 80, 3)
    assert room.here[0] < stood_mm - 80 and "You did it! It keeps its distance" in words(room)


def test_a_wait_between_turning_the_dial_up_and_pushing_fast_teaches_fast():
    room = Rehearsal("dial")
    room.press("teach")
    for angle_deg, seconds in (60, 6), (120, 2.5):
        slide(room, "dial", angle_deg, 2.2)
        room.wait(1)
        assert room.hint.press != "go"
        push(room, 700, seconds)
    slide(room, "dial", 0, 3)
    assert "It has learnt to stop here. Press Go" in words(room)
    learnt(room)
    slide(room, "dial", 120, 1.5)
    assert room.rover.left.speed_dps > 400 and "You did it! The dial sets its speed" in words(room)


def test_five_poses_of_a_pointer_do_not_gain_the_untouched_start_as_a_sixth():
    room, poses = Rehearsal("pointer"), {100: -80, 200: -40, 300: 0, 400: 40, 500: 80}
    room.press("teach")
    room.wait(3)
    for gap_mm, angle_deg in poses.items():
        slide(room, "board", gap_mm, 1)
        slide(room, "pointer", angle_deg, 2)
    assert learnt(room).limits[0][1] < 520
    for gap_mm, angle_deg in [*poses.items(), (None, 80)]:
        slide(room, "board", gap_mm, 2)
        assert abs(room.hands.sliders["pointer"].read() - angle_deg) < 8, gap_mm
    assert "pointer goes from -80 to 80 degrees" in panels(room.notebook)["sentences"][0]


def test_slowing_to_a_rest_in_even_light_is_steady():
    room = Rehearsal()
    rearranged(room, lamps=(), shades=())
    room.press("teach")
    x_mm, y_mm = room.here
    room.drag([(x_mm + on_mm, y_mm) for on_mm in (190, 380, 520, 610, 660, 680)], 3)
    room.wait(3)
    learnt(room)
    assert room.notebook.recording.word == "steady" and "no notice of its sensors" in words(room)


def test_teach_more_with_only_a_rest_where_it_set_off_says_why_it_cannot_stop_there():
    room = Rehearsal()
    room.teach([SHADE_MM])
    room.press("stop")
    room.press("home")
    room.press("more")
    room.wait(3)
    learnt(room)
    assert "Your last rest taught no stop, as it senses the same where you pushed it on" in words(room)
    room.until(lambda: room.hint.is_success, seconds=15)
    assert "Your last rest taught no stop" in words(room)


def test_a_wait_before_pushing_in_teach_more_is_not_taken_for_a_stop_that_failed():
    room = Rehearsal()
    room.teach([SHADE_MM])
    room.press("home")
    room.press("more")
    room.wait(3)
    assert "Show it what to do differently" in words(room)
    room.drag([SHADE_MM], 4)
    learnt(room)
    assert words(room) == "It is driving by itself. Watch: does it do what you showed it?"
