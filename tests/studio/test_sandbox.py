"""The simulation behind the page, with the real robot code."""

from math import cos, dist, hypot, pi, sin

import pytest
from msgspec.structs import replace

from showbot_host.lessons.sentences import sentences
from showbot_host.studio.aims import AIMS
from showbot_host.studio.commands import Arrange, Pull, Slide, Steer, Turn
from showbot_host.studio.rooms import ROOMS, things_in
from showbot_host.telemetry import Mode
from showbot_host.world.room_plan import Line, Wall
from tests.studio.first_lessons import FIRST_LESSONS, back_into_the_wall, first_lesson, judged, off_the_walls
from tests.studio.pupils import Pupil
from tests.studio.rehearsal import Rehearsal

SHADE_MM = (1700, 700)


def rearranged(room, **changes):
    room.obey(Arrange(replace(things_in(room.stage.scenario), **changes)))


@pytest.mark.parametrize(
    "name", ["dark-seeker", "light-seeker", "stop-at-wall", "bounce", "follow-line", "remote", "route"]
)
def test_an_obvious_first_drag_works(name):
    assert sum(judged(first_lesson(name, seed)).success for seed in range(1, 4)) >= 2


def test_the_benchmark_has_a_pupil_for_every_room():
    assert set(FIRST_LESSONS) == set(ROOMS) == set(AIMS)


def test_go_adds_no_rest_but_a_robot_that_is_behind_gets_the_users_own():
    hasty, patient = Rehearsal(), Rehearsal()
    hasty.teach([SHADE_MM], seconds=1, rest_s=0.3)
    patient.teach([SHADE_MM], seconds=1, rest_s=2.5)  # It is still on its way when Go is pressed.
    for room in hasty, patient:
        room.wait(10)
    assert not hasty.notebook.lesson.rules.stops and hasty.rover.touching_wall
    assert patient.rover.left.speed_dps == 0 and patient.light_percent < 25 and not patient.rover.near_wall


def test_a_drag_rolls_mirrored_wheels_by_the_distance_and_the_turn():
    room = Rehearsal()
    room.press("teach")
    room.drag([(700, 700), (1000, 1000)], 4)
    room.catch_up()
    rover = room.rover
    left_mm, right_mm = (sign * rover.shafts[port].angle_deg * pi * 56 / 360 for sign, port in ((-1, "A"), (1, "B")))
    assert dist(room.here, (1000, 1000)) < 15
    assert (left_mm + right_mm) / 2 == pytest.approx(420 + hypot(300, 300), rel=0.05)
    assert (right_mm - left_mm) / 112 == pytest.approx(rover.heading_rad, abs=0.01)


def test_a_placed_robot_stays_put_and_the_opposite_lesson_is_learnt_without_its_swing():
    room = Rehearsal()
    room.drag([SHADE_MM], 0.2)
    room.wait(0.1)
    room.press("teach")
    assert room.here == SHADE_MM
    room.teach([(400, 700)])
    room.wait(15)
    assert room.rover.left.speed_dps == 0 and room.light_percent > 40 and abs(room.here[1] - 700) < 30


@pytest.mark.parametrize(("name", "sign"), [("keep-distance", -1), ("dark-seeker", 1)])
def test_only_a_robot_that_senses_a_wall_is_pulled_backwards(name, sign):
    room = Rehearsal(name)
    room.drag([(1900, 700)], 0.1)
    room.press("teach")
    room.drag([(1400, 700)], 2)
    assert min(sign * wheel.angle_deg for wheel in (room.rover.left, room.rover.right)) > 700


def test_a_driving_robot_is_lifted_and_turned_and_runs_for_the_shade_again():
    room = Rehearsal()
    room.teach([SHADE_MM])
    room.obey(Pull((300, 200)))
    room.obey(Turn((300, 900)))
    room.wait(0.02)
    room.obey(Turn(SHADE_MM))
    room.wait(1)
    assert room.here == (300, 200) and room.rover.heading_rad == pytest.approx(0.34, abs=0.01)
    room.obey(Pull(None))
    room.wait(8)
    assert room.light_percent < 25


def test_teach_more_adds_a_rest_and_a_lesson_with_no_push_keeps_the_earlier_one():
    room = Rehearsal()
    room.teach([SHADE_MM], rest_s=0)
    room.drag([SHADE_MM], 0.1)
    room.obey(Pull(SHADE_MM))
    room.press("more")
    room.obey(Pull(None))
    room.wait(3)
    room.press("go")
    room.wait(10)
    lesson = room.notebook.lesson
    assert lesson.rules.stops and room.rover.left.speed_dps == 0
    room.press("teach")
    assert room.notebook.lesson_on_screen is None
    room.press("go")
    assert room.notebook.lesson_on_screen is lesson and "too little" in room.hint.hint


def test_the_arrow_keys_take_over_and_the_correction_is_learnt():
    room = Rehearsal()
    room.teach([SHADE_MM])
    room.until(lambda: not room.notebook.draft)
    room.press("home")
    before = room.notebook.lesson
    room.obey(Steer(1, 1))
    room.wait(1.2)
    assert room.notebook.mode == Mode.CORRECTING and room.rover.heading_rad > 0.5 and "taken over" in room.hint.hint
    room.obey(Steer(0, 0))
    room.wait(8)
    assert room.notebook.lesson.sealed != before.sealed


def test_a_drawn_line_is_seen_by_the_floor_sensor():
    room = Rehearsal("follow-line")
    rearranged(room, lines=())
    room.wait(1)
    assert room.notebook.status.readings[0] > 70
    rearranged(room, lines=(Line((room.here,), width_mm=300),))
    room.wait(1)
    assert room.notebook.status.readings[0] < 20


def test_a_drawing_outlasts_show_me_and_its_board_goes_when_the_user_takes_over():
    room, wall = Rehearsal("keep-distance"), Wall((100, 100), (300, 100))
    room.press("show")
    room.until(lambda: room.rover.room.walls)
    rearranged(room, walls=(wall,))
    assert len(room.rover.room.walls) == 2 and room.view()["room"]["things"].walls == (wall,)
    room.drag([(700, 400)], 1)
    room.catch_up()
    assert room.rover.room.walls == [wall] and room.notebook.mode == Mode.TEACHING and dist(room.here, (700, 400)) < 30


def test_a_dragged_car_is_steered_along_the_track():
    room = Rehearsal("car")
    room.rover.place(500, 400, 0)
    room.press("teach")
    room.drag([(900, 400), (1200, 550), (1400, 850)], 5)
    room.catch_up()
    assert dist(room.here, (1400, 850)) < 30 and room.rover.heading_rad == pytest.approx(0.98, abs=0.15)


@pytest.mark.parametrize("back_mm", [80, 160])
@pytest.mark.parametrize(("side", "word"), [(1, "left"), (-1, "right")])
def test_pulling_back_from_a_wall_and_going_to_one_side_teaches_that_side(back_mm, side, word):
    room = Rehearsal("bounce")
    room.press("teach")
    room.drag([(650, 300), (820, 300), (1000, 300), (970 - back_mm, 300), (970 - back_mm, 300 + side * 200)], 4)
    room.catch_up()
    room.wait(1)
    assert side * room.rover.heading_rad == pytest.approx(pi / 2, abs=0.7)
    room.press("go")
    room.until(lambda: room.notebook.lesson)
    assert f"turns {word}" in sentences(room.notebook.lesson)[0]
    room.until(lambda: room.rover.near_wall)
    heading_rad = room.rover.heading_rad
    room.wait(2.4)
    assert side * (room.rover.heading_rad - heading_rad) > 0.7


def test_a_rear_bump_is_dragged_as_the_coach_says():
    room = (pupil := Pupil("bump-and-turn", 1)).room
    room.press("teach")
    off_the_walls(pupil, as_told=True)
    room.press("go")
    room.until(lambda: room.watcher.drive.has_succeeded)
    assert "Teach more, then To start. Pull it backwards into a wall" in room.hint.detail
    room.press("more")
    room.press("home")
    back_into_the_wall(pupil)
    assert room.rover.pressed(room.rover.build.sensor("rear"))
    pupil.drag_to(pupil.wall_ahead(room.rover.heading_rad, 100))
    room.press("go")
    room.until(lambda: not room.notebook.awaits_lesson)
    assert any(text.startswith("After rear bumper is hit") for text in sentences(room.notebook.lesson))
    room.until(lambda: room.watcher.drive.has_succeeded, seconds=60)
    assert "You did it" in room.hint.hint and "Teach more" not in room.hint.detail


def test_the_sliders_board_can_be_taken_away_and_leaves_for_show_me():
    room = Rehearsal("gate")
    for leave in lambda: room.obey(Slide("board", None)), lambda: room.press("show"):
        room.obey(Slide("board", 200))
        room.wait(1)
        assert len(room.view()["room"]["boards"]) == 1 and room.view()["slid"][0] == 200
        leave()
        assert not room.view()["room"]["boards"] and room.view()["slid"][0] is None


def test_the_wait_between_tilting_and_pushing_teaches_no_stop():
    room = Rehearsal("tilt-steer")
    room.press("teach")
    for side in 0, 1, -1, 1, -1:
        room.obey(Slide("tilt", -25 * side))
        room.wait(4)
        assert room.view()["slid"] == [-25 * side]
        room.drag(
            [room.rover.beside(400 * sin(turn / 8), side * 400 * (1 - cos(turn / 8))) for turn in range(1, 11)], 3
        )
    room.press("go")
    room.wait(3)
    assert not room.notebook.lesson.rules.stops and room.rover.left.speed_dps > room.rover.right.speed_dps + 50
    assert "Slide the tilt left, then right" in room.hint.detail


def test_a_drag_that_catches_on_the_end_of_a_wall_does_not_jam():
    room = Rehearsal()
    rearranged(room, walls=(Wall((800, 730), (800, 1200)),))
    room.press("teach")
    room.drag([(1300, 700)], 3)
    room.wait(5)
    assert not room.hands.drag.path.points and "more slowly" not in room.hint.hint


@pytest.mark.parametrize("name", ["dark-seeker", "gate"])
def test_teach_works_straight_after_a_teaching_that_came_to_nothing(name):
    room = Rehearsal(name)
    room.press("teach")
    room.press("go")
    assert "too little" in room.hint.hint
    room.press("teach")
    assert room.notebook.mode == Mode.TEACHING
