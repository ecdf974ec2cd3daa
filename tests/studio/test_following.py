"""A follower's wiggle, its lost line, and its practice."""

from math import dist

import pytest
from msgspec.structs import replace

from showbot_host.studio.commands import Arrange, Press, Pull
from showbot_host.studio.rooms import ROOMS, things_in
from showbot_host.telemetry import Mode
from showbot_host.world.room_plan import Line
from tests.studio.first_lessons import along_the_line, first_lesson
from tests.studio.page import Page
from tests.studio.pupils import Pupil
from tests.studio.rehearsal import Rehearsal
from tests.studio.test_coach import words
from tests.studio.test_session import TESTS

LINE_ROOMS = ["follow-line", "two-sensor-line"]


def laps(room):
    return dict(room.view()["laps"])


def erase_the_line(room):
    room.obey(Arrange(replace(things_in(room.stage.scenario), lines=())))


@pytest.mark.parametrize("is_shown", [False, True])
def test_it_is_left_to_wiggle_where_its_lesson_ended_and_the_coach_says_why(is_shown):
    room = (pupil := Pupil("follow-line", 1)).room
    room.press("show" if is_shown else "teach")
    if not is_shown:
        along_the_line(pupil)
        room.obey(Press("go"))
    room.until(lambda: room.assistant.task == "probing")
    end_mm, headings_rad = room.here, []
    room.obey(Pull((1000, 700)))
    while room.assistant.task == "probing":
        assert dist(room.here, end_mm) < 100 and "It backs up and turns each way" in room.view()["coach"].detail
        headings_rad.append(room.rover.heading_rad)
        room.step()
    room.obey(Pull(None))
    assert len(headings_rad) > 100 and min(headings_rad) < headings_rad[0] < max(headings_rad)
    room.settle()
    assert room.notebook.mode == Mode.RUNNING and "edge" not in words(room)


def test_the_charts_keep_their_dots_through_the_wiggle():
    page = Page("follow-line")
    page.send("pace", fast=True)
    page.send("press", action="show")
    page.until(lambda state: state["task"] == "probing")
    page.send("pace", fast=False)
    page.wait(0.5)
    assert "trying a wiggle" in page.state["coach"]["hint"] and len(page.state["panels"]["pairs"][0]["dots"]) > 100


def test_a_wiggle_that_finds_no_edge_is_explained_until_the_next_teaching():
    room = (pupil := Pupil("follow-line", 1)).room
    room.press("teach")
    along_the_line(pupil)
    room.catch_up()
    room.obey(Press("go"))
    room.until(lambda: room.assistant.task == "probing" or room.notebook.mode != Mode.TEACHING)
    erase_the_line(room)
    room.settle()
    assert "Its wiggle found no edge, so it may steer the wrong way" in words(room)
    room.press("teach")
    assert not room.notebook.warning


def test_a_follower_that_is_held_up_gets_lost_and_the_coachs_cure_works():
    room = first_lesson("follow-line", 1)
    room.obey(Pull((1000, 700)))
    room.until(lambda: room.notebook.mode == Mode.IDLE)
    room.obey(Pull(None))
    room.wait(1)
    assert words(room) == "It lost the line, looked for it, and stopped. Press To start, then Go."
    room.press("home")
    assert "Press Go" in room.hint.hint and not room.hint.is_trouble
    room.press("go")
    room.until(lambda: room.hint.is_success, seconds=60)


def test_a_follower_of_walls_is_said_to_have_lost_its_wall():
    page = Page()
    page.open("side-wall.toml", (TESTS / "bench/teachers/side-wall.toml").read_bytes())
    page.show()
    page.send("pull", to_mm=[1000, 2900])  # Too far from the wall for an echo.
    page.until(lambda state: state["hub"]["mode"] == "idle")
    page.send("pull", to_mm=None)
    page.wait(0.5)
    assert page.state["coach"]["hint"] == "It lost the wall, looked for it, and stopped."


def test_to_start_ends_a_search_and_it_follows_the_line_again():
    room = first_lesson("follow-line", 1)
    room.drag([(1000, 700)], 0.1)
    room.wait(4)
    room.press("home")
    room.until(lambda: room.watcher.drive.has_succeeded, seconds=60)


def test_stop_just_after_it_has_stopped_by_itself_neither_teaches_nor_practises():
    room = first_lesson("follow-line", 1)
    erase_the_line(room)
    room.until(lambda: "It lost" in room.notebook.complaint)
    assert room.notebook.mode == Mode.RUNNING  # As far as the page knows.
    spells = len(room.notebook.recording.spells)
    room.press("stop")
    room.press("go")
    room.wait(1)
    room.press("stop")
    room.wait(2)
    assert [spell.mode for spell in room.notebook.recording.spells[spells:]] == [Mode.IDLE, Mode.RUNNING, Mode.IDLE]
    assert not any("pace" in line for line in room.notebook.prints)


def on_a_straight_line_of_its_own():
    room = Rehearsal("follow-line")
    line = Line(points_mm=((200, 300), (1500, 300)), width_mm=50)
    room.obey(Arrange(replace(things_in(room.stage.scenario), lines=(line,))))
    room.rover.place(250, 280, 0)
    return room


def test_the_coach_does_not_send_the_robot_away_from_a_line_that_the_pupil_drew():
    room = on_a_straight_line_of_its_own()
    room.press("teach")
    assert "along the line" in words(room) and "To start" not in words(room)
    room.press("go")
    assert room.hint.detail == "Put it on the line, and press Teach."


@pytest.mark.parametrize("action", ["home", "practise"])
def test_a_line_that_ends_is_no_problem_and_the_coach_asks_for_a_loop(action):
    room = on_a_straight_line_of_its_own()
    room.teach([(1200, 290)], seconds=5, rest_s=0.5)
    room.press(action)
    while room.notebook.mode == Mode.RUNNING:
        room.wait(0.2)
        assert not room.hint.is_trouble
    assert room.hint.is_success and "For lap times and practice, draw a loop" in words(room)
    assert dist(room.here, (1500, 300)) < 300


def test_only_a_two_wheeled_robot_on_a_line_is_offered_practice():
    assert [name for name in [*ROOMS, "car"] if Rehearsal(name).about["has_laps"]] == LINE_ROOMS
    room = Rehearsal("follow-line")
    room.press("practise")
    assert not room.view()["can_practise"] and room.notebook.mode == Mode.IDLE


@pytest.mark.parametrize("name", LINE_ROOMS)
def test_a_practice_shortens_its_laps_and_keeps_the_pushes(name):
    room = first_lesson(name, 1)
    room.until(lambda: laps(room))
    pushes, [before_s] = room.notebook.demonstrations, laps(room)["Before practice"]
    assert before_s == pytest.approx(room.watcher.drive.seconds, abs=0.1)
    assert 3400 < room.watcher.drive.path_mm < 4000 and "press Practise" in words(room)  # The line is 3,500 mm long.
    room.press("practise")
    room.wait(30)
    assert "It is practising, at" in words(room) and "Stop ends it" in words(room)
    room.until(lambda: room.notebook.mode == Mode.IDLE, seconds=61)
    room.until(lambda: not room.notebook.draft, seconds=15)
    pace = room.notebook.lesson.rules.practised_percent / 100
    assert f"It has practised, and now goes at {pace:.1f} times its first pace. Press Go" in words(room)
    assert room.notebook.demonstrations == pushes
    room.press("go")
    room.until(lambda: "After practice" in laps(room))
    assert "You did it" in words(room) and "Practise" not in words(room)
    assert list(laps(room)) == ["Before practice", "Practising", "After practice"]
    assert laps(room)["After practice"][0] < before_s * 0.7
    room.press("stop")
    timed = laps(room)
    room.press("teach")
    assert not laps(room)
    room.press("go")  # With no push.
    assert laps(room) == timed
    room.teach([room.rover.beside(400, 0)], seconds=2, rest_s=0)
    assert not laps(room)


@pytest.mark.parametrize("is_stopped", [False, True])
def test_a_practice_is_kept_through_a_reload_even_half_way(is_stopped):
    page = Page("follow-line")
    page.show()
    page.enter("follow-line", **page.work)  # The robot no longer has its sums.
    page.until(lambda state: state["can_practise"] and not state["task"])
    page.send("press", action="practise")
    page.send("pace", fast=True)
    page.until(lambda state: state["laps"])
    if is_stopped:
        page.send("press", action="stop")
        page.until(lambda state: state["panels"]["is_final"] and not page.work["is_draft"], seconds=10)
    page.send("pace", paused=True)
    page.wait(1)
    sentence = page.state["panels"]["sentences"][0]
    page.enter("follow-line", **page.work)
    page.until(lambda state: "It has practised" in state["coach"]["hint"], seconds=5)
    assert "Having practised" in sentence and page.state["panels"]["sentences"][0] == sentence
    assert page.state["panels"]["pairs"][0]["dots"]


@pytest.mark.slow
def test_the_page_practises_shows_lap_times_and_undoes_it_after_a_reload(visit, address):
    visitor = visit(f"{address}#follow-line")
    assert visitor.page.get_attribute("#practise", "aria-disabled") == "true" and "Lap times" in visitor.text("#laps")
    visitor.press("Fast")
    visitor.press("Show me")
    visitor.until("/Before practice: [\\d.]+\\ss/.test(laps.innerText)", seconds=60)
    taught = visitor.text("#words")
    visitor.press("Practise")
    visitor.until("laps.innerText.includes('Practising: ') && hint.innerText.includes('It is practising')")
    visitor.press("Stop")
    visitor.until("hint.innerText.includes('It has practised') && state.panels.is_final")
    assert not visitor.page.is_visible("#notice")
    visitor.press("Go")
    visitor.until("laps.innerText.includes('After practice: ')")
    visitor.reload()
    assert "Having practised" in visitor.text("#words")
    visitor.press("Undo")
    visitor.until(f"words.innerText === {taught!r}")
    visitor.enter("dark-seeker")
    assert not visitor.page.is_visible("#practise")
