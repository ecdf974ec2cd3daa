"""The simulation behind the page, with the real robot code."""

from math import hypot

import numpy as np
import pytest

from showbot_host.lessons.lesson import wide_value
from showbot_host.studio.commands import Arrange, Pull
from showbot_host.studio.panels import limbs_of, panels
from showbot_host.studio.rooms import shipped_scenarios
from showbot_host.telemetry import Mode
from showbot_host.world.room_plan import Line
from tests.studio.beginners import rough_first_lesson
from tests.studio.rehearsal import Rehearsal


def first_lesson(room):
    yield from room.press("teach")
    yield from room.drag([(1300, 560)], 2)
    yield from room.press("go")


def test_rough_first_drags_teach_a_dark_seeker():
    endings = [rough_first_lesson(seed) for seed in range(20)]
    assert sum(light_percent < 15 and speed_dps < 120 for light_percent, speed_dps in endings) >= 18


def test_a_drag_rolls_the_wheels_by_the_distance_and_the_turn():
    def script(room):
        yield from room.drag([(700, 560), (900, 900)], 3)
        yield from room.wait(2)

    rover = Rehearsal(script).rover
    left_mm, right_mm = (shaft.angle_deg * np.pi * 88 / 360 for shaft in (rover.left, rover.right))
    assert hypot(rover.x_mm - 900, rover.y_mm - 900) < 45
    assert (left_mm + right_mm) / 2 == pytest.approx(440 + hypot(200, 340), rel=0.07)
    assert (right_mm - left_mm) / 140 == pytest.approx(rover.heading_rad)


@pytest.mark.parametrize(("name", "sign"), [("keep-distance", -1), ("dark-seeker", 1)])
def test_only_a_robot_that_feels_walls_is_pulled_backwards(name, sign):
    def script(room):
        yield from room.drag([(room.rover.x_mm - 500, room.rover.y_mm)], 2)

    assert sign * sum(shaft.angle_deg for shaft in Rehearsal(script, name).shafts.values()) > 1000


def test_a_driving_robot_is_lifted_and_runs_for_the_shade_again():
    def script(room):
        yield from first_lesson(room)
        yield from room.wait(4)
        room.apply(Pull((200, 300)))
        yield from room.wait(1)
        assert (room.rover.x_mm, room.rover.y_mm) == (200, 300)
        room.apply(Pull(None))
        yield from room.wait(5)

    assert Rehearsal(script).light_percent < 15


def test_teach_more_adds_to_the_sums_and_teach_starts_afresh():
    counts = []

    def script(room):
        yield from first_lesson(room)
        for action in "more", "teach":
            counts.append(room.watch.lesson.samples)
            yield from room.press(action)
            yield from room.drag([(800, 560)], 1)
            yield from room.press("go")
        counts.append(room.watch.lesson.samples)
        yield from room.press("stop")
        assert not room.rover.driven
        yield from room.press("go")
        assert room.watch.mode == Mode.RUNNING

    Rehearsal(script)
    first, more, afresh = counts
    assert more > first + 50 and afresh < first


def test_a_lesson_with_no_push_keeps_the_earlier_one():
    def script(room):
        yield from first_lesson(room)
        yield from room.press("stop")
        before = panels(room.watch.progress())
        yield from room.press("teach")
        assert panels(room.watch.progress())["sentences"] == []
        yield from room.press("go")
        assert room.watch.word == "nothing" and panels(room.watch.progress()) == before

    Rehearsal(script)


def test_the_live_sums_and_line_are_those_that_the_robot_ends_with():
    shown = []

    def script(room):
        yield from room.press("teach")
        yield from room.drag([(1300, 560)], 2)
        yield from room.wait(3)
        shown.append(panels(room.watch.progress()))
        yield from room.press("go")
        shown.append(panels(room.watch.progress()))

    lesson = Rehearsal(script).watch.lesson
    assert [each["is_final"] for each in shown] == [False, True]
    live, final = ([int(total["text"].replace(",", "")) for total in each["pairs"][0]["sums"]] for each in shown)
    assert final[0] == lesson.samples > live[0] > 20
    assert (final[2], final[4]) == (live[2], live[4])  # It only rested after that.
    count, readings, speeds, squares, products = live
    slope = (count * products - readings * speeds) / (count * squares - readings**2)
    assert float(shown[0]["equations"][0].split()[-3]) == pytest.approx(slope, abs=0.05)
    assert [total["overflows"] for total in shown[1]["pairs"][0]["sums"]] == [value > 32767 for value in final]


def test_limbs_are_shown_as_the_robot_holds_them():
    for value in [*range(-300, 300), 32767, -32768, 2**50 + 12345]:
        limbs = limbs_of(value)
        assert wide_value(limb + 64 for limb in limbs) == value and all(-64 <= limb < 64 for limb in limbs)


def test_a_drawn_line_is_seen_by_the_floor_sensor():
    def script(room):
        room.apply(Arrange(lines=()))
        yield from room.wait(2)
        assert room.watch.status.readings[0] > 70
        room.apply(Arrange(lines=(Line(((room.rover.x_mm, room.rover.y_mm),), width_mm=300),)))
        yield from room.wait(1)
        assert room.watch.status.readings[0] < 20

    Rehearsal(script, "follow-line")


@pytest.mark.parametrize("name", shipped_scenarios())
def test_the_hand_demonstrates_every_room(name):
    def script(room):
        yield from room.press("show")
        yield from room.wait(6)
        assert room.assistant.task == "showing"
        yield from room.press("go")
        yield from room.wait(1)
        assert room.rover.driven

    watch = Rehearsal(script, name).watch
    pairs = panels(watch.progress())["pairs"]
    assert len(pairs) == 2 * len(watch.layout.inputs)
    assert all(pair["dots"] and pair["line"] and len(pair["sums"]) == 5 for pair in pairs)


def test_taking_hold_takes_over_from_the_hand():
    def script(room):
        yield from room.press("show")
        yield from room.wait(1)
        yield from room.drag([(700, 200)], 1)
        yield from room.wait(10)

    room = Rehearsal(script)
    assert room.watch.mode == Mode.TEACHING and hypot(room.rover.x_mm - 700, room.rover.y_mm - 200) < 50
