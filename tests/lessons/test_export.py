import functools
import random
from contextlib import nullcontext
from copy import deepcopy
from pathlib import Path

import pytest

from showbot.drive import Driver
from showbot.follower import Follower
from showbot.light import Daylight
from showbot.limits import FIRST_READING_TICKS
from showbot.overshoot import Overshoot
from showbot.packing import check_text
from showbot.parts import begin_run
from showbot_host.body import Device, Motion, Quantity
from showbot_host.brains.cpython import CPythonBrain
from showbot_host.brains.firmware import FirmwareBrain
from showbot_host.checking.check import check
from showbot_host.cli.main import main
from showbot_host.errors import UserError
from showbot_host.hubs import HUBS
from showbot_host.lessons.device_setup import DeviceSetup
from showbot_host.lessons.export import export, export_with
from showbot_host.lessons.files import load_lesson, save_lesson
from showbot_host.lessons.learning import from_rows
from showbot_host.lessons.lesson import Lesson
from showbot_host.lessons.matching import layouts_of, program_for
from showbot_host.programs import find_program
from showbot_host.simulation import simulate
from tests.standin.bench import Bench

OPENING = """
from pybricks.parameters import Color, Direction, Port
from pybricks.pupdevices import ColorSensor, ForceSensor, Motor, UltrasonicSensor
from showbot.inputs import Choice, Curve, Dial, Event, Follow, Level as Straight, Light
from showbot.outputs import Angle
from showbot.robot import Robot
"""


@functools.cache
def taught(program, scenario):
    return simulate(program, scenario, "prime", static_check=False).report.taught.lesson


def written(tmp_path, source, name="mine.py"):
    (tmp_path / name).write_text(source, encoding="utf-8")
    return tmp_path / name


def sloping_lesson(program, place=0):
    """Its motors turn at 5 and -3 times the sum of the readings."""
    layout, draw = layouts_of(program)[place], random.Random(0)
    rows = [[draw.randint(0, 100) for _ in layout.inputs] for _ in range(40)]
    return from_rows(layout, [(row, [5 * sum(row), -3 * sum(row)][: len(layout.outputs)]) for row in rows])


def speeds_on_bench(program, hub="prime", brain=CPythonBrain, **settings):
    """Each motor's own speed after two seconds, with ambient light at 41.5, which rounds to 42, and a wall at 30 mm."""
    bench, speeds = Bench(end_ms=2000, **settings), {}
    bench.sensed[Quantity.DISTANCE_MM] = 30
    bench.script = lambda _: speeds.update({port: shaft.speed_dps for port, shaft in bench.shafts.items()})
    assert brain(HUBS[hub]).run(program, bench, bench).crash is None
    return list(speeds.values())


def wandering(source, least, most, draw):
    """What a sensor might give: it drifts in and out of the taught range, rests, and now and then leaps."""
    value, spread = (least + most) / 2, (most - least) / 12
    while True:
        if source.is_event:
            yield draw.random() < 0.008
        elif source.is_choice:
            yield from ["Color." + draw.choice(["WHITE", "YELLOW", "RED", "BLUE"])] * draw.choice([1, 4, 40])
        else:
            value = min(max(value + draw.gauss(0, spread), least - 3 * spread), most + 3 * spread)
            yield from [round(value, 2)] * draw.choice([1, 1, 8])
            yield from [2000.0 if "distance" in source.source else 100.0] * draw.choice([0] * 30 + [3, 60])


@pytest.mark.parametrize(
    ("program", "scenario"),
    [
        ("light_seeker", "dim-room"),
        ("keep_distance", "keep-distance"),
        ("half_light", "half-light"),
        ("line_follower", "follow-line"),
        ("lamp_finder", "steer-to-lamp"),
        ("rilybot", "bump-and-turn"),
        ("hold_heading", "hold-heading"),
        ("auto", "colours"),
        ("light_seeker", "dark-seeker"),
    ],
)
def test_an_export_gives_the_robots_own_speeds_tick_by_tick(monkeypatch, program, scenario):
    original = taught(program, scenario)
    lesson, draw = Lesson(original.layout, original.sealed), random.Random(1)
    streams = [wandering(each, *ends, draw) for each, ends in zip(lesson.layout.inputs, lesson.limits, strict=False)]
    rows, expected, driven = [list(map(next, streams)) for _ in range(1500)], [], []
    inputs, driver, daylight = lesson.layout.robot_inputs(), Driver(FIRST_READING_TICKS), Daylight()
    follower = lesson.rules.follows and Follower(lesson.rules)
    stopping = [inputs[condition.source] for stop in lesson.rules.stops for condition in stop]
    overshoot = bool(stopping) and all(each.sees_marks for each in stopping) and Overshoot(lesson.rules)
    begin_run(lesson.rules, inputs, [])
    for row in rows:
        readings = [each.sample(value) for each, value in zip(inputs, row, strict=True)]
        speeds = driver.targets(lesson.rules, daylight.as_taught(lesson.rules, inputs, readings))
        is_backing = overshoot and overshoot.back_up(lesson.rules, driver, readings, speeds)
        if follower:
            follower.steer(lesson.rules, readings, speeds, 100, is_backing)
            if follower.is_lost:
                break
        expected += speeds

    class Motor:
        def run_time(self, speed, *_, **__):
            driven.append(speed)

        run, stop = run_time, list

    monkeypatch.setattr("pybricks.tools.wait", lambda _: rows.pop(0))
    readers = [f"lambda: rows[0][{at}]" for at in range(len(streams))]
    backward = frozenset(at for at, sign in enumerate(lesson.forward) if sign < 0)
    setup = DeviceSetup("", readers, ["Motor()", "(Motor())"], backward)
    exec(export_with(lesson, setup), names := {"rows": rows, "Motor": Motor, "const": int, "__name__": "export"})
    with pytest.raises(OSError, match="lost its line") if follower and follower.is_lost else nullcontext():
        names["drive"](until=lambda: not rows)
    assert driven == expected
    assert len(set(driven)) > 2


@pytest.mark.parametrize(
    ("program", "scenario"), [("light_seeker", "dark-seeker"), ("auto", "colours"), ("gate", "gate")]
)
def test_an_export_does_the_job_in_the_simulator(tmp_path, program, scenario):
    save_lesson(taught(program, scenario), tmp_path / "lesson.json")
    assert main(["export", str(tmp_path / "lesson.json"), "-o", str(tmp_path / "plain.py")]) == 0
    plain = simulate(tmp_path / "plain.py", scenario, "prime")
    assert (plain.result.success, plain.outcome.crash) == (True, None)
    assert "showbot" not in (tmp_path / "plain.py").read_text()


def test_a_curve_with_decimals_runs_on_the_move_hubs_firmware(firmware, tmp_path):
    lesson = taught("half_light", "half-light")
    plain = written(tmp_path, export(lesson, find_program("half_light")))
    devices = {"A": Device.MOTOR, "B": Device.MOTOR, "C": Device.COLOR}
    assert speeds_on_bench(plain, "move", FirmwareBrain, devices=devices) == pytest.approx(lesson.speeds([41]), abs=15)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("program", "scenario"),
    [
        ("light_seeker", "dark-seeker"),
        ("line_follower", "follow-line"),
        ("auto", "dark-seeker"),
    ],
)
def test_a_stop_and_a_held_line_do_the_job_on_the_move_hubs_firmware(firmware, tmp_path, program, scenario):
    plain = written(tmp_path, export(taught(program, scenario), find_program(program), HUBS["move"]))
    run = simulate(plain, scenario, "move", brain=FirmwareBrain)
    assert (run.outcome.crash, run.result.success) == (None, True)


def test_a_lesson_from_the_move_hub_exports_for_it_unasked(tmp_path):
    lesson = simulate("light_seeker", "dark-seeker", "move", static_check=False).report.taught.lesson
    assert check(written(tmp_path, export(lesson, find_program("light_seeker"))), HUBS["move"]).problems == []


def test_a_curve_with_a_stop_and_a_caller_fits_the_move_hubs_heap(firmware, tmp_path):
    curve, stop = taught("half_light", "half-light"), taught("light_seeker", "dark-seeker")
    rules = deepcopy(curve.rules)
    rules.stops = stop.rules.stops
    written(tmp_path, export(Lesson.of(curve.layout, rules), find_program("half_light")), "taught.py")
    caller = "from pybricks.robotics import DriveBase\nfrom taught import drive, left_motor, right_motor\n"
    caller += "base = DriveBase(left_motor, right_motor, 56, 112)\ndrive(until=lambda: base.distance() > 9000, pace=60)"
    devices = {"A": Device.MOTOR, "B": Device.MOTOR, "C": Device.COLOR}
    for program in tmp_path / "taught.py", written(tmp_path, caller):
        assert any(speeds_on_bench(program, "move", FirmwareBrain, devices=devices))


@pytest.mark.parametrize(
    "name", ["1 ''' \"\"\" {x} \\", "a\nprint(1 / 0)\r#\u2028\0", "coding: rot13", "rule", "const", "é"]
)
def test_odd_names_stay_text(tmp_path, name):
    robot = f"Robot([Straight(ColorSensor(Port.C).ambient, {name!r})], [Motor(Port.A)], name={name!r}).main()"
    program = written(tmp_path, OPENING + robot)
    plain = written(tmp_path, export(sloping_lesson(program), program), "plain.py")
    assert speeds_on_bench(plain) == pytest.approx([5 * 42, 0], abs=3)


def test_with_no_output_named_it_takes_a_new_name_that_can_be_imported(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save_lesson(taught("light_seeker", "dark-seeker"), Path("My dark.lesson.json"))
    written(tmp_path, "mine = 1", "my_dark_export.py")
    assert main(["export", "My dark.lesson.json"]) == 0
    assert Path("my_dark_export.py").read_text() == "mine = 1"
    assert "def drive(" in Path("my_dark_export_2.py").read_text()


def test_the_hub_may_go_by_its_other_names_as_in_every_other_command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save_lesson(taught("light_seeker", "dark-seeker"), Path("dark.json"))
    for name in "move", "BOOST":
        assert main(["export", "dark.json", "--hub", name, "-o", f"{name}.py"]) == 0
    assert Path("BOOST.py").read_text() == Path("move.py").read_text()


def test_another_program_calls_it_with_a_pace_and_an_end(tmp_path):
    program = written(
        tmp_path, OPENING + "Robot([Straight(ColorSensor(Port.C).ambient)], [Motor(Port.A)], name='Go on')"
    )
    written(tmp_path, export(sloping_lesson(program), program), "taught.py")
    caller = "from taught import *\ngo_on(until=lambda: motor_1.angle() > 50)\nprint(motor_1.angle())\ngo_on(pace=50)"
    assert speeds_on_bench(written(tmp_path, caller, "caller.py")) == pytest.approx([5 * 42 / 2, 0], abs=2)


def test_a_pair_of_wheels_can_share_one_motor(tmp_path):
    lesson = taught("light_seeker", "dark-seeker")
    imports = "from pybricks.parameters import Port\nfrom pybricks.pupdevices import ColorSensor, Motor"
    plain = written(
        tmp_path, export_with(lesson, DeviceSetup(imports, ["ColorSensor(Port.B).ambient"], ["Motor(Port.A)"]))
    )
    speeds = speeds_on_bench(plain, "city", devices={"A": Device.MOTOR, "B": Device.COLOR})
    assert speeds == pytest.approx([sum(lesson.forward_speeds([42])) / 2], abs=2)


@pytest.mark.parametrize(("place", "sensor"), [(0, "ColorDistanceSensor"), (1, "ColorSensor")])
def test_only_the_sensor_that_was_taught_is_used(place, sensor):
    lesson = sloping_lesson(find_program("light_seeker"), place)
    assert f"import {sensor}, Motor\n" in export(lesson, program_for(lesson, None))


@pytest.mark.parametrize(
    ("robot", "reading"),
    [
        ("Robot([Straight(lambda *, k=2: k * eye.ambient())], [Motor(Port.A)]).main()", 83),
        ("Robot([Light(lambda: 1 + eye.ambient())], [Motor(Port.A)]).main()", 42),
        (
            "from pybricks.tools import wait as w\nwait = 5\nRobot([Straight(lambda: 41 + wait)], [{}]).main()",
            46,
        ),
        ("max = min = int = pace = until = limit = drive = 3\nRobot([Straight(lambda: pace + max)], [{}]).main()", 6),
        ("from umath import *\nspeed_1 = motor_1 = e\nRobot([Straight(lambda: motor_1 * 10, 'e')], [{}]).main()", 27),
        ("def near(): return eye.ambient() < 50\nRobot([Straight(near, 'while')], [{}]).run()", 100),
        ('def go(): Robot([Straight(eye.ambient, \'""" é\')], [{}]).main()\ngo()', 42),
        ("Robot([Straight(each.ambient, 'left') for each in [eye]], [{}]).main()", 42),
        ("wheels = [{}]\nif __name__ == '__main__':\n r = Robot([Straight(lambda: 9)], wheels)\n r.main()", 9),
        ("Robot([Follow(lambda: 7)], [{}]).main()", 7),
        ("wheel = {}\nRobot([Straight(lambda: 7 + 0 * wheel.speed())], [wheel]).main()", 7),
    ],
)
def test_a_programs_own_functions_and_names_are_kept(tmp_path, robot, reading):
    program = written(tmp_path, OPENING + "eye = ColorSensor(Port.C)\n" + robot.replace("{}", "Motor(Port.A)"))
    lesson = sloping_lesson(program)
    plain = written(tmp_path, export(lesson, program), "plain.py")
    assert speeds_on_bench(plain) == pytest.approx([lesson.speeds([reading])[0], 0], abs=3)
    assert not check(plain, HUBS["technic"]).problems


@pytest.mark.parametrize(
    ("wheels", "is_by_direction"),
    [
        ("left, right = Motor(Port.A), Motor(Port.B)", True),
        ("left, right = Motor(Port.A, gears=[12, 12]), Motor(Port.B)", True),
        ("left, right = Motor(Port.A), Motor(Port.B); left.control.limits(speed=900)", False),
    ],
)
def test_a_mirrored_motor_still_goes_forward(tmp_path, wheels, is_by_direction):
    robot = "Robot([Straight(lambda: eye.ambient(), 'light')], [left, right]).main()"
    program = written(tmp_path, f"{OPENING}eye = ColorSensor(Port.C)\n{wheels}\n{robot}")
    lesson = Lesson.of(layouts_of(program)[0], taught("light_seeker", "dark-seeker").rules)
    plain = written(tmp_path, source := export(lesson, program), "plain.py")
    assert speeds_on_bench(plain) == pytest.approx(lesson.speeds([42]), abs=3)
    assert lesson.speeds([41])[0] < -100
    assert ("COUNTERCLOCKWISE" in source) == is_by_direction


def test_a_choice_of_unusual_values_is_known_by_their_codes(tmp_path):
    source = "Robot([Choice(lambda: 'near' if UltrasonicSensor(Port.E).distance() < 99 else 'far')], [Motor(Port.A)])"
    program = written(tmp_path, OPENING + source + ".main()")
    lesson = from_rows(layouts_of(program)[0], [([0], [100]), ([1], [300])] * 9)
    lesson.rules.inputs[0].seen = [check_text("far"), check_text("near")]
    plain = written(tmp_path, export(Lesson.of(lesson.layout, lesson.rules), program), "plain.py")
    assert speeds_on_bench(plain) == pytest.approx([300, 0], abs=3)


def test_an_angle_lets_go_at_a_stop_and_comes_back(tmp_path):
    source = "Robot([Straight(UltrasonicSensor(Port.E).distance)], [Angle(Motor(Port.A))]).main()"
    program, seen = written(tmp_path, OPENING + source), {}
    lesson = from_rows(layouts_of(program)[0], [([10], [0]), ([90], [80])] * 9)

    def script(bench):
        shaft = bench.shafts["A"]
        shaft.stops_deg, bench.sensed[Quantity.DISTANCE_MM] = (-99, 40), 90 if bench.now_ms < 3000 else 20
        seen[bench.now_ms] = round(shaft.angle_deg), shaft.driven_dps

    bench = Bench(end_ms=5000, script=script)
    CPythonBrain(HUBS["prime"]).run(written(tmp_path, export(lesson, program), "plain.py"), bench, bench)
    assert seen[2900] == (40, None)
    assert seen[4900][0] == pytest.approx(10, abs=2)


@pytest.mark.parametrize("dial", ["Motor(Port.B)", "Motor(Port.B, gears=[12, 12])"])
def test_a_dial_means_what_it_did(tmp_path, dial):
    program = written(tmp_path, f"{OPENING}Robot([Dial({dial})], [Motor(Port.A)]).main()")
    plain = written(tmp_path, export(sloping_lesson(program), program), "plain.py")
    bench = Bench(end_ms=2000)
    bench.shafts["B"].angle_deg = 40
    assert CPythonBrain(HUBS["prime"]).run(plain, bench, bench).crash is None
    assert bench.shafts["A"].speed_dps == pytest.approx(5 * 40, abs=3)


def test_a_heading_counts_from_where_the_export_sets_off(tmp_path):
    lesson = taught("hold_heading", "hold-heading")
    plain = written(tmp_path, export(lesson, find_program("hold_heading")))
    bench = Bench(end_ms=2000, script=lambda bench: setattr(bench, "lie", Motion(70 * (bench.now_ms > 500))))
    CPythonBrain(HUBS["prime"]).run(plain, bench, bench)
    assert [bench.shafts[port].speed_dps for port in "AB"] == pytest.approx(lesson.speeds([0]))
    assert lesson.speeds([0]) != pytest.approx(lesson.speeds([70]), abs=50)
    assert bench.shafts["B"].angle_deg > 100


@pytest.mark.parametrize(("name", "sensor"), [("light_seeker", "C"), ("auto", "A")])
def test_a_version_1_lesson_exports_and_drives_as_it_did(tmp_path, name, sensor):
    lesson = load_lesson(Path(__file__).with_name(f"version_1_{name}.json"))
    plain = written(tmp_path, export(lesson, program_for(lesson, None)))
    devices = dict.fromkeys(sorted({*"ABC"} - {sensor}), Device.MOTOR) | {sensor: Device.COLOR_DISTANCE}
    assert speeds_on_bench(plain, "technic", devices=devices) == pytest.approx([5 * 41, 300 - 2 * 41], abs=3)


@pytest.mark.parametrize(
    "ending",
    [
        "def go():\n    Robot([Straight(lambda: 1)], [Motor(Port.A)]).main()\ngo()",
        "async def one(): return 1\nRobot([Straight(one)], [Motor(Port.A)]).main()",
    ],
)
def test_a_program_that_cannot_be_followed_is_refused(tmp_path, ending):
    program = written(tmp_path, OPENING + ending)
    with pytest.raises(UserError, match="cannot tell from mine"):
        export(sloping_lesson(program), program)


def test_mistakes_get_one_message_and_replace_nothing(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    mine = written(tmp_path, OPENING + "Robot([Straight(ColorSensor(Port.D).ambient)], [Motor(Port.B)]).main()")
    written(tmp_path, mine.read_text().replace("ambient", "reflection"), "other.py")
    save_lesson(sloping_lesson(mine), Path("lesson.json"))
    before = mine.read_text()
    for words, phrase in [
        (["lesson.json", "-o", "plain.py"], "No ready-made program matches"),
        (["lesson.json", "auto", "-o", "plain.py"], "the program has no 'level, D ambient, '"),
        (["lesson.json", "other.py", "-o", "plain.py"], "the program has 'level, D reflection, '"),
        (["lesson.json", "mine.py", "-o", "mine.py"], "already exists"),
        (["mine.py", "-o", "plain.py"], "not a whole Showbot lesson"),
    ]:
        assert main(["export", *words]) == 1
        assert phrase in capsys.readouterr().err
    assert (mine.read_text(), Path("plain.py").exists()) == (before, False)
