"""What `check` refuses in a program's use of Showbot itself."""

import tracemalloc
from pathlib import Path

import pytest

from showbot_host.checking import accepted
from showbot_host.checking.check import check, runnable_files
from showbot_host.checking.robots import rehearsed_faults
from showbot_host.errors import UserError
from showbot_host.hubs import HUBS

START = """from pybricks.parameters import *; from pybricks.pupdevices import *; from pybricks.tools import wait
from showbot.inputs import Event, Follow, Level; from showbot.robot import Robot
"""
PARTS = "eye, a, b = ColorDistanceSensor(Port.C), Motor(Port.A), Motor(Port.B)\n"
ROBOT = "Robot([Level(eye.reflection)], [a, b])"


@pytest.fixture
def write(tmp_path):
    def write(source, start=START + PARTS):
        (tmp_path / "main.py").write_text(start + source)
        return tmp_path / "main.py"

    return write


def assert_found(faults, words):
    assert [(line, words in fault.cause) for (_, line), fault in faults] == [(4, True)] * bool(words)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("Robot([Level(eye.reflection)], [DCMotor(Port.D)]).main()", "DCMotor on port D cannot feel a push"),
        (f"DCMotor(Port.D).dc(50); {ROBOT}.main()", ""),
        ("Robot([Follow(eye.reflection, name) for name in 'abc'], [a, b]).main()", "not three"),
        ("Robot([Follow(eye.reflection, name) for name in 'ab'], [a, b]).main()", ""),
        ("Robot([Level(eye.reflection), Level(eye.ambient)], [a]).main()", "`reflection` and `ambient`"),
        ("Robot([Level(lambda: eye.ambient() - eye.distance())], [a]).main()", "`distance` and `ambient`"),
        (f"{ROBOT}.run(until=lambda: eye.distance() < 30)", "port C change its mode"),
        (f"{ROBOT}.run(until=lambda: eye.color() == Color.RED)", ""),
        (f"{ROBOT}.run(until=lambda: eye.reflection() > 50 and eye.ambient() > 0)", ""),
        (f"{ROBOT}.run(); Robot([Level(eye.ambient)], [a], name='dark').run()", ""),
        (f"s = ColorSensor(Port.D); {ROBOT}.run(lambda: s.color(False) == s.color())", "`color` and `color(False)`"),
        (f"input() == 'train' and Robot([Level(eye.ambient)], [DCMotor(Port.D)]) or {ROBOT}", "DCMotor"),
        (f"[robot.run(untill=None) for robot in [{ROBOT}]]", "`run()` has no `untill=`"),
    ],
)
def test_the_parts_of_a_robot_are_judged(write, line, words):
    assert_found(rehearsed_faults(write(line), HUBS["prime"]), words)


def test_the_ev3_reads_colour_and_reflection_in_two_modes(write):
    start = START.replace("pupdevices", "ev3devices") + PARTS.replace("DistanceSensor(Port.C", "Sensor(Port.S1")
    assert_found(rehearsed_faults(write(f"{ROBOT}.run(eye.color)", start), HUBS["ev3"]), "`reflection` and `color`")


def test_wrong_keywords_are_found_even_where_no_rehearsal_goes(write):
    lines = {
        "from showbot.outputs import Angle; from showbot.storage import forget as erase": None,
        "robot = Robot(inputs=[Event(eye.reflection, span_ms=900)], motors=[Angle(motor=a)], name='x')": None,
        "robot.run(untill=None)": "there is `until`",
        "if a.angle() == 12345:": None,
        "    robot.teach(again=True)": "`teach()` has no `again=`. It takes `more`.",
        "    Robot(sensors=[], motors=[])": "`Robot()` has no `sensors=`",
        "    Level(eye.ambient, label='x')": "`Level()` has no `label=`",
        "    Angle(a, gears=3)": "`Angle()` has no `gears=`",
        "    erase(lesson='x')": "`forget()` has no `lesson=`",
        "    from showbot.devices import find_inputs; find_inputs(2)": "`find_inputs()` takes no argument",
        "    erase(name='x'); robot.run(pace=50)": None,
    }
    problems = check(write("\n".join(lines)), HUBS["prime"]).problems
    expected = [(number, words) for number, words in enumerate(lines.values(), 4) if words]
    assert [problem.line for problem in problems] == [number for number, _ in expected]
    assert all(words in str(problem) for problem, (_, words) in zip(problems, expected, strict=True))


def test_the_move_hubs_robot_takes_fewer_keywords(write):
    (problem,) = check(write("Robot([Level(eye.ambient)], [a], remote=None).main()"), HUBS["move"]).problems
    assert problem.cause == "`Robot()` has no `remote=` on the BOOST Move Hub"


@pytest.mark.parametrize(
    "line",
    [
        "rows = [0] * 10**9",
        "rows = 'ab'; rows *= 10**9",
        "rows = bytearray(10**9)",
        "rows = list(range(10**9))",
        "grow = lambda text: grow(text + text); grow('a')",
        "rows = [[0] * 100000 for _ in range(100000)]",
        "rows = [0]; [rows.extend(rows) for _ in range(60)]",
    ],
)
def test_a_program_that_would_fill_the_computers_memory_is_refused(write, line):
    assert_found(rehearsed_faults(write(line), HUBS["prime"]), "over 100 MB")
    assert not tracemalloc.is_tracing()


def test_a_program_may_catch_its_memory_error(write):
    assert_found(rehearsed_faults(write("try: bytes(10**9)\nexcept MemoryError: pass"), HUBS["prime"]), "")


@pytest.mark.parametrize("kind", ["Level", "Follow"])
def test_a_long_program_that_check_accepts_can_be_pasted(tmp_path, kind):
    program = tmp_path / "tank.py"
    program.write_text(Path(__file__).with_name("tank.txt").read_text().replace("Level", kind))
    assert runnable_files(program, HUBS["technic"], "tank_technic.py").fits


def test_an_accepted_program_is_remembered_until_anything_changes(tmp_path, monkeypatch, write):
    checks, real = [], accepted.runnable_bundle
    monkeypatch.setattr("platformdirs.user_cache_path", lambda _: tmp_path / "cache")
    monkeypatch.setattr(accepted, "runnable_bundle", lambda *arguments: checks.append(1) or real(*arguments))
    program, helper, prime = write("import helper", ""), tmp_path / "helper.py", HUBS["prime"]
    helper.write_text("size = 1.5")
    assert [accepted.runnable_hub(program, [HUBS["move"], prime]) for _ in range(2)] == [prime, prime]
    assert len(checks) == 1
    with pytest.raises(UserError, match="no floats"):
        accepted.runnable_hub(program, [HUBS["move"]])
    monkeypatch.setattr("showbot_host.cache._own_digest", lambda: "a newer Showbot")
    accepted.runnable_hub(program, [HUBS["move"], prime])
    assert len(checks) == 3
    helper.write_text("misspelt")
    with pytest.raises(UserError, match="not defined"):
        accepted.runnable_hub(program, [HUBS["move"], prime])
