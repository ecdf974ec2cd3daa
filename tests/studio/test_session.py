"""What a page is told, what it saves, and what it opens."""

import json
from itertools import count
from math import dist
from pathlib import Path

import pytest

from showbot_host.lessons.files import read_lesson
from showbot_host.lessons.limbs import wide_value
from showbot_host.reports.recording_file import read_recording
from showbot_host.simulation import simulate
from showbot_host.studio.notebook import recording_text
from showbot_host.studio.panels import limbs_of
from showbot_host.studio.rooms import ROOMS
from showbot_host.studio.terminal_text import read_terminal
from showbot_host.world.scenario import load_scenario
from tests.studio.page import Page, printed_by_show_me, wrapped

TESTS = Path(__file__).parents[1]


def sums_of(panels):
    return [int(total["text"].replace(",", "")) for total in panels["pairs"][0]["sums"]]


@pytest.mark.parametrize("name", ROOMS)
def test_show_me_narrates_and_fills_the_panels_in_every_room(name):
    page, hints = Page(name), set()
    page.send("pace", fast=True)
    page.send("press", action="show")
    page.until(lambda state: hints.add(state["coach"]["hint"]) or state["panels"]["is_final"])
    assert hints & {step.say for step in load_scenario(name).show.steps}
    panels = page.state["panels"]
    assert panels["pairs"] or panels["steps"]
    assert panels["sentences"] and all(pair["dots"] and len(pair["sums"]) == 5 for pair in panels["pairs"])


def test_the_lesson_that_is_saved_or_kept_while_teaching_is_the_one_on_screen():
    page = Page()
    earlier = page.show() and page.download("lesson")
    page.send("press", action="home")
    page.wait(1)
    page.send("press", action="teach")
    page.until(lambda state: state["hub"]["mode"] == "teaching" and not state["task"])
    page.send("pull", to_mm=[1700, 700])
    page.wait(3.5)
    page.send("pace", paused=True)
    page.wait(1)
    saved = page.download("lesson")
    assert saved != earlier and saved.decode() == page.work["lesson"]
    assert read_lesson(saved, "saved").samples == sums_of(page.state["panels"])[0] > 10


def test_limbs_are_shown_as_the_robot_holds_them():
    for value in [*range(-300, 300), 32767, -32768, 2**50 + 12345]:
        limbs = limbs_of(value)
        assert wide_value(limb + 64 for limb in limbs) == value and all(-64 <= limb < 64 for limb in limbs)


def test_a_replay_is_skipped_through_ends_with_the_sums_and_saves_whole():
    page = Page("bump-and-turn")
    taught, recording = page.show()["panels"], page.download("recording")
    page.open("mine.csv", recording)
    assert page.download("recording").count(b"\n") == recording.count(b"\n") and not page.state["hub"]["has_lesson"]
    page.send("seek", seconds=1e6)
    assert sums_of(page.state["panels"]) == sums_of(taught)
    assert [pair["dots"] for pair in page.state["panels"]["pairs"]] == [pair["dots"] for pair in taught["pairs"]]
    page.send("seek", seconds=6)
    assert page.state["hub"]["mode"] == "teaching" and page.state["seconds"] == 6


def test_kept_work_goes_on_as_one_recording_and_the_lesson_still_drives():
    first = Page()
    panels = first.show()["panels"]
    second = Page(**first.work)
    assert second.state["panels"] == panels
    second.send("press", action="go")
    second.until(lambda state: state["robot"]["at_mm"][0] > 1100 and not any(state["status"]["speeds"]))
    assert second.state["panels"] == panels and second.work["recording"].startswith(first.work["recording"])
    assert second.download("recording").count(b"\n") == second.work["recording"].count("\n")
    assert len(read_recording(second.work["recording"].splitlines(), "kept").lessons) == 1


def test_damaged_work_does_not_shut_the_room():
    page = Page(lesson="{")
    assert "kept lesson" in page.state["notice"] and page.state["source"]["kind"] == "room"


def test_files_of_version_1_open():
    page = Page()
    page.open("old.csv", (TESTS / "reports" / "version_1.csv").read_bytes())
    page.send("seek", seconds=1e6)
    assert page.state["panels"]["is_final"]
    page.open("old.toml", (TESTS / "world" / "version_1" / "keep-distance.toml").read_bytes())
    assert page.show()["source"]["name"] == "opened-room"
    page.open("old.json", (TESTS / "lessons" / "version_1.json").read_bytes())
    page.until(lambda state: state["hub"]["mode"] == "idle" and not state["task"])
    page.send("press", action="go")
    start_mm = page.state["robot"]["at_mm"]
    page.until(lambda state: dist(state["robot"]["at_mm"], start_mm) > 200, seconds=10)


@pytest.mark.parametrize("lamps", [[{"at_mm": [1500, 600]}], []])
def test_a_drawn_room_saves_as_a_scenario_even_without_what_its_teacher_needs(lamps, tmp_path):
    page = Page("light-seeker")
    walls = [{"from_mm": [100, 100], "to_mm": [500, 100]}]
    page.send("arrange", things=page.state["room"]["things"] | {"lamps": lamps, "walls": walls})
    (path := tmp_path / "mine.toml").write_bytes(page.download("room"))
    scenario = load_scenario(path)
    assert scenario.room.walls[0].to_mm == (500, 100) and len(scenario.room.lamps) == len(lamps)
    assert scenario.has_teacher == bool(lamps)
    if lamps:
        assert simulate(scenario.program, scenario, "prime").recording.lessons


def test_on_a_slow_computer_fast_is_only_less_fast():
    page = Page(clock=count(step=0.004).__next__)
    page.until(lambda state: state["hub"]["mode"] == "idle" and not state["task"])
    page.send("pace", fast=True)
    page.wait(10)
    assert 10 <= page.state["seconds"] < 30


def test_a_page_left_open_records_no_more():
    page = Page()
    page.send("pace", fast=True)
    page.wait(2)
    recording = page.work["recording"]
    page.wait(5)
    assert page.work["recording"] == recording != ""


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("empty.csv", b"", "not a Showbot lesson, room or recording"),
        ("photo.png", b"\x89PNG\r\n\x1a\n\0\0\xff", "not a Showbot lesson, room or recording"),
        ("cut.json", b'{"showbot_lesson": 2, "lay', "not a whole Showbot lesson"),
        ("deep.json", b'{"showbot_lesson":2,"a":' + b"[" * 50_000, "not a whole Showbot lesson"),
        ("package.json", b'{"name": "mine"}', "not a Showbot lesson, room or recording"),
        ("main.py", b"version = '1'\nprint(version)", "not a Showbot lesson, room or recording"),
        ("late.txt", b"~ 1 5 42 300 17", "from before the teaching"),
        ("own.toml", b'version = 2\nprogram = "mine.py"', "only ready-made"),
        ("mat.toml", b'version = 2\n[room]\nsize_mm = [900, 900]\nfloor.image = "mat.png"', "cannot show a picture"),
    ],
)
def test_a_wrong_file_is_explained_and_changes_nothing(name, content, cause):
    reply = Page().load(name, content)
    assert cause in reply["notice"] and name in reply["notice"] and "loaded" not in reply
    assert "--" not in reply["notice"]
    assert "Open takes a lesson (.json), a room (.toml) or a recording (.csv)" in reply["notice"]


def test_bad_commands_get_a_notice():
    page = Page()
    too_many = page.state["room"]["things"] | {"lamps": [{"at_mm": [1, 1]}] * 101}
    assert "Reload the page" in json.loads(page.session.exchange("not JSON"))["notice"]
    for command, details in ("dance", {}), ("pull", {"to_mm": [1e300, 0]}), ("arrange", {"things": too_many}):
        assert "Reload the page" in page.send(command, **details)["notice"]
    assert "no such room" in page.send("enter", source="mine.toml", visit=2, work={})["notice"]
    assert "no lesson" in page.send("download", what="lesson")["notice"]
    assert "no hub called" in page.send("download", what="learner", hub="../move")["notice"]
    assert page.state["source"]["name"] == "dark-seeker"


def pasted(text):
    page = Page()
    warning = page.load("The pasted text", text.encode())["loaded"]["warning"]
    page.open("The pasted text", text.encode())
    page.send("seek", seconds=1e6)
    return page, warning


def test_a_terminals_text_gives_the_same_graphs_and_program():
    room, (printed, taught) = Page(), printed_by_show_me()
    room.show()
    page, warning = pasted(printed.replace("\r\n", "   \n"))
    assert sums_of(page.state["panels"]) == sums_of(taught) and not warning
    code, rooms = (each.download("program", hub="move").partition(b"#\n")[2] for each in (page, room))
    assert code == rooms != b""  # Only the room's names it in its opening comments.
    assert page.state["panels"]["pairs"][0]["dots"] == taught["pairs"][0]["dots"]


def test_text_that_a_terminal_wrapped_at_any_width_is_read_whole():
    printed, _ = printed_by_show_me("bump-and-turn")
    whole = read_terminal(printed, "text")
    for columns in range(28, 200, 3):
        entries = read_terminal(wrapped(printed, columns), "text")
        assert recording_text(entries) == recording_text(whole), columns


def test_text_that_a_terminal_cut_gives_what_is_left_and_says_what_is_missing():
    printed, taught = printed_by_show_me()
    page, warning = pasted(printed[printed.index("~ 1 ") + 3 :])
    assert sums_of(page.state["panels"]) == sums_of(taught) and page.state["panels"]["pairs"][0]["dots"]
    page, warning = pasted(printed[: printed.index("~+") + 9])
    assert "ends before the whole lesson" in warning and not page.state["hub"]["has_lesson"]
    page.send("seek", seconds=8)
    assert page.state["panels"]["pairs"][0]["dots"]
    assert "cut, and are left out: 1." in pasted(printed.replace("~ 1 0 ", "~ 1 0\n~", 1))[1]


def push(page, to_mm, seconds=6):
    page.send("press", action="teach")
    page.until(lambda state: state["hub"]["mode"] == "teaching" and not state["task"])
    page.send("pull", to_mm=to_mm)
    page.send("pull", to_mm=None)
    page.wait(seconds)


def test_a_teaching_that_comes_to_nothing_or_is_undone_leaves_the_earlier_sums_and_dots():
    page = Page()
    pairs, earlier = page.show()["panels"]["pairs"], {part: page.work[part] for part in ("lesson", "start")}
    for action in "teach", "go", "go":
        page.send("press", action=action)
        page.wait(2)
    page.wait(10)
    assert page.state["hub"]["mode"] == "running" and page.state["panels"]["pairs"] == pairs
    push(page, [300, 200])
    assert page.work["is_draft"] and page.state["panels"]["pairs"] != pairs
    draft = Page(**page.work).state["panels"]["pairs"]
    assert draft[0]["dots"] and draft[0]["dots"] != pairs[0]["dots"]
    undone = Page(**page.work | earlier | {"is_draft": False})
    undone.send("press", action="go")
    undone.wait(10)
    assert undone.state["panels"]["pairs"] == pairs


def test_a_lesson_opens_in_its_own_room_and_drives_there():
    lamp, page = Page("light-seeker"), Page("dark-seeker")
    lamp.show()
    page.open("lamp.json", lamp.download("lesson"))
    page.wait(1)
    page.send("press", action="go")
    page.until(lambda state: "You did it! It found the lamp" in state["coach"]["hint"], seconds=30)
    assert page.state["source"]["name"] == "light-seeker"


def test_a_lesson_from_another_place_starts_there_after_a_reload_and_in_its_saved_room(tmp_path):
    page = Page()
    page.wait(1)
    page.send("pull", to_mm=[1700, 700])
    page.send("pull", to_mm=None)
    push(page, [400, 700], seconds=8)
    page.send("press", action="go")
    page.until(lambda state: state["panels"]["is_final"])
    (path := tmp_path / "mine.toml").write_bytes(page.download("room"))
    saved = load_scenario(path)
    assert saved.show.start.at_mm == saved.drive.starts[0].at_mm == pytest.approx((1700, 700), abs=10)
    assert not saved.success and "shade" not in saved.description + saved.how_to_teach
    again = Page(**page.work)
    assert again.state["robot"]["at_mm"] == pytest.approx([1700, 700], abs=10)
    again.wait(1)
    again.send("press", action="go")
    again.until(lambda state: "It stopped in the light" in state["coach"]["hint"], seconds=30)


@pytest.mark.parametrize(
    ("room", "tool", "pen_mm"), [("colours", "red", 20), ("take-over", "line", 20), ("follow-line", "line", 50)]
)
def test_a_room_keeps_its_tools_when_all_is_erased(room, tool, pen_mm):
    source = Page(room, things={kind: [] for kind in Page(room).state["room"]["things"]}).state["source"]
    assert tool in source["tools"] and source["pen_mm"] == pen_mm


def test_the_rooms_are_grouped_from_easy_to_hard():
    groups = json.loads(Page().session.greeting())["offer"]["groups"]
    titles = [title.partition(":")[0] for title in groups]
    assert titles == ["Easy", "Medium", "Harder", "Hardest", "For teams", "Your own"]
    assert [name for rooms in groups.values() for name in rooms][: len(ROOMS)] == list(ROOMS)


@pytest.mark.parametrize("name", ["dark-seeker", "route"])
def test_teach_more_keeps_the_lesson_on_screen_and_teach_clears_it(name):
    page = Page(name)
    shown = page.show()["panels"]
    for action, sentences in ("more", shown["sentences"]), ("teach", []):
        page.send("press", action=action)
        page.until(lambda state: state["hub"]["mode"] == "teaching")
        page.wait(0.5)
        assert page.state["panels"]["sentences"] == sentences and not page.state["panels"]["is_final"]
        assert (page.state["panels"]["steps"] or None) == (shown["steps"] if sentences else None)
        page.send("press", action="go")
        page.until(lambda state: "too little" in state["coach"]["hint"])
