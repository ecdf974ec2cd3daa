"""A route as a file, a report, a picture and a program."""

import json
from math import dist
from pathlib import Path

import pytest
from pytest import approx

from showbot.packing import pack
from showbot_host.checking.check import check
from showbot_host.cli.main import main
from showbot_host.errors import UserError
from showbot_host.hubs import HUBS
from showbot_host.lessons.export import export
from showbot_host.lessons.files import lesson_text, load_lesson, read_lesson
from showbot_host.lessons.installing import with_lessons
from showbot_host.lessons.route import AttachmentMove, Drive
from showbot_host.programs import find_program
from showbot_host.simulation import simulate
from showbot_host.tables.recorded import load_recording
from showbot_host.world.story import drive, wait
from tests.bench.routes import export_gap_mm
from tests.routes.table import Played, table, written

VERSION_1 = Path(__file__).with_name("version_1.json")
EVERY_MOVE = [Drive(400), Drive(300, -80), AttachmentMove(0, 60, 200), Drive(-250, -40), Drive(0, 130)]
EVERY_MOVE += [AttachmentMove(0, 10, 100, while_driving=True), Drive(-200, 30), Drive(150)]


def test_a_route_of_version_1_opens_whole():
    route = load_lesson(VERSION_1)
    assert route.sentences() == json.loads(VERSION_1.read_text())["about"]
    assert {getattr(step, "guide", "arm") for step in route.steps} == {"", "dark on left", "wall", "tape", "arm"}


def test_a_route_of_version_3_opens_whole_and_keeps_its_grip_through_a_change():
    route = load_lesson(version_3 := VERSION_1.with_name("version_3.json"))
    assert (route.sentences(), route.floor_light) == (json.loads(version_3.read_text())["about"], 88)
    assert route.with_steps(route.steps).sealed == route.sealed and route.sealed.partition(b"@|")[2][:1] == pack([3])


def test_sim_reports_saves_records_and_draws_a_route(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    files = ["--save-lesson", "out.json", "--record", "out.csv", "--picture", "out.svg"]
    assert main(["sim", "route", "--seconds", "40", *files]) == 0
    route, report = load_lesson(Path("out.json")), capsys.readouterr().out
    assert all(line in report for line in route.sentences())
    assert "In the room: success" in report
    taught = load_recording(Path("out.csv")).lessons[-1]
    assert taught.lesson.steps == route.steps
    for statuses in [status for _, status in taught.demonstrations[-1]], taught.driven:
        assert dist(statuses[-1].angles[:2], route.paths()[-1][-1]) < 25
    assert "its steps" in Path("out.svg").read_text()


def test_an_edited_route_and_its_export_both_drive_to_where_its_path_ends(tmp_path):
    route = load_lesson(VERSION_1).with_steps(EVERY_MOVE).with_step(1, Drive(500)).with_step(8)
    assert read_lesson(lesson_text(route).encode(), "copy").steps == (Drive(500), *EVERY_MOVE[1:-1])
    (exported := tmp_path / "exported.py").write_text(export(route, find_program("route")))
    assert check(exported, HUBS["technic"]).problems == []
    storage, _ = with_lessons(b"", [route], find_program("route"), HUBS["prime"])
    ahead_mm, right_mm = route.paths()[-1][-1]
    for played in Played(table(), [drive(table())], storage=storage), Played(table(), [wait(30)], exported):
        assert (played.rover.x_mm, played.rover.y_mm) == approx((300 + ahead_mm, 300 - right_mm), abs=12)
        assert (played.heading_deg, played.rover.motors["arm"].pose_deg) == approx((-40, 10), abs=2)


def test_an_export_has_one_commented_line_for_each_step_and_the_programs_own_gears(tmp_path):
    program = written(tmp_path, "arm.close()\nlift = Motor(Port.C, gears=[12, 36])\nRoute(base, [lift]).main()")
    route = load_lesson(VERSION_1).with_steps([Drive(412), Drive(0, 88), AttachmentMove(0, 85, 300)])
    lines = [" ".join(line.split()) for line in export(route, program).splitlines()]
    first = lines.index("base.straight(412) # 1. Drive 412 mm forward.")
    assert lines[first + 1] == "base.turn(88) # 2. Turn 88 degrees right."
    assert lines[first + 2].endswith(".run_target(300, 85) # 3. Move attachment C to 85 degrees.")
    assert any(line.endswith("Motor(Port.C, gears=[1, 3])") for line in lines)


def test_an_export_uses_its_landmarks():
    assert export_gap_mm("exact, landmarks", 0) < 20


@pytest.mark.parametrize(
    "step", [Drive(20_000), Drive(0, 5_000), Drive(0, 10, "wall"), AttachmentMove(3, 0, 100), AttachmentMove(0, 0, 0)]
)
def test_a_step_that_no_robot_could_drive_is_refused(step):
    with pytest.raises(UserError, match="Step 2 "):
        load_lesson(VERSION_1).with_step(2, step)


def test_a_damaged_route_is_refused():
    saved = json.loads(VERSION_1.read_text())
    for change in {"storage": saved["storage"][:-4]}, {"layout": saved["layout"].replace("wheel C", "wheel D")}:
        with pytest.raises(UserError, match="not a whole Showbot lesson"):
            read_lesson(json.dumps(saved | change).encode(), "route.json")


def test_check_knows_a_routes_keywords(tmp_path):
    problems = check(written(tmp_path, "Route(base, name='a').teach(step=1)\nRoute(base).run(speed=2)"), HUBS["prime"])
    assert [(problem.line, "speed" in problem.cause) for problem in problems.problems] == [(11, True)]


def test_a_route_is_refused_by_another_program_and_by_a_small_hub():
    with pytest.raises(UserError, match="such as route"):
        simulate("auto", lesson=load_lesson(VERSION_1), static_check=False)
    assert "too little memory for a Route" in str(check(find_program("route"), HUBS["city"]).problems[0])
