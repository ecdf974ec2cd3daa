import random
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from showbot_host.wiring import wiring_code

from showbot_host.brains.firmware import FirmwareBrain
from showbot_host.checking.check import check
from showbot_host.cli.main import main
from showbot_host.errors import UserError
from showbot_host.firmware.devices.motors import TechnicMotor
from showbot_host.firmware.devices.sensors import UltrasonicSensor
from showbot_host.hubs import HUBS
from showbot_host.lessons.export import export
from showbot_host.lessons.files import save_lesson
from showbot_host.lessons.layout import Layout
from showbot_host.lessons.lesson import Lesson
from showbot_host.lessons.matching import program_for
from showbot_host.programs import find_program, parse_source, ready_made
from showbot_host.simulation import simulate

OPENING = """
from pybricks.parameters import Direction, Port
from pybricks.pupdevices import ColorSensor, ForceSensor, Motor, UltrasonicSensor
from showbot.inputs import Curve, Event, Level as Straight
from showbot.robot import Robot
"""


def made_up_lesson(program, inputs, highest=100, outputs=2, lowest=0):
    layout = Layout.parse(f"{wiring_code(parse_source(program))} {outputs}|{inputs}")
    rng, samples = random.Random(0), []
    for _ in range(120):
        readings = [rng.randint(lowest + 5, source.span_ms or highest) for source in layout.inputs]
        share = sum(
            abs(2 * (r - lowest) / ((s.span_ms or highest) - lowest) - 0.6)
            for r, s in zip(readings, layout.inputs, strict=True)
        )
        samples.append((readings, [round(500 * share) - 300, round(-200 * share)][:outputs]))
    return Lesson.from_samples(layout, samples)


def written(tmp_path, source, name="mine.py"):
    (tmp_path / name).write_text(source, encoding="utf-8")
    return tmp_path / name


class Bench:
    """Runs an export against a bare imitation of pybricks: a row of readings, by port, for each turn of its loop."""

    def __init__(self, monkeypatch, source, rows):
        self.now_ms, self.rows, self.driven, self.made = 0, rows, [], []
        bench = self

        class Device:
            def __init__(self, *arguments):
                bench.made.append((type(self).__name__, *arguments))
                self.ambient = self.reflection = self.distance = self.pressed = lambda: bench.rows[0][arguments[0]]
                self.run = bench.driven.append

        modules = {
            "pupdevices": {name: type(name, (Device,), {}) for name in ("Motor", *self.SENSORS)},
            "parameters": {
                "Port": SimpleNamespace(**{letter: letter for letter in "ABCDEF"}),
                "Direction": SimpleNamespace(COUNTERCLOCKWISE="backwards"),
            },
            "tools": {"wait": self.wait, "StopWatch": lambda: SimpleNamespace(time=lambda: self.now_ms)},
        }
        for name, members in modules.items():
            monkeypatch.setitem(sys.modules, f"pybricks.{name}", SimpleNamespace(**members))
        with pytest.raises(SystemExit):
            exec(source, {"__name__": "__main__"})

    SENSORS = "ColorSensor", "ColorDistanceSensor", "ForceSensor", "UltrasonicSensor"

    def wait(self, time_ms):
        if self.driven:
            self.now_ms += time_ms
            self.rows = self.rows[1:] or sys.exit()


@pytest.mark.parametrize(
    ("program", "inputs", "lowest", "highest"),
    [
        ("light_seeker", "light 0", 0, 100),
        ("keep_distance", "distance 0", 0, 2000),
        ("keep_distance", "distance 0", -16000, 16000),
        ("keep_distance", "distance 0", 16000, 16100),
        ("half_light", "light 0 [12, 25, 37, 50, 62, 75, 87]", 0, 100),
        ("lamp_finder", "left light 0|right light 0 [30, 60]", 0, 100),
        ("bump_and_turn", "bumper 2400", 0, 0),
        ("rilybot", "light 0|front bumper 2400 [800, 1600]|rear bumper 1000 [300, 600]", 0, 100),
    ],
)
def test_the_speeds_are_the_lessons_inside_and_outside_the_taught_range(monkeypatch, program, inputs, lowest, highest):
    lesson = made_up_lesson(find_program(program), inputs, highest, lowest=lowest)
    rng, sources, margin = random.Random(1), lesson.layout.robot_inputs(), (highest - lowest) // 3
    rows, expected = [], []
    for _ in range(600):
        values = [rng.random() < 0.01 if s.span_ms else rng.randint(lowest - margin, highest + margin) for s in sources]
        rows.append(dict(zip("CDE", values, strict=False)))
        for source, value in zip(sources, values, strict=True):
            source.read = lambda value=value: value
        expected += lesson.speeds([source.sample(False) for source in sources])
    driven = Bench(monkeypatch, export(lesson, find_program(program)), rows).driven
    assert driven == pytest.approx(expected, abs=2 * len(sources)) and len(set(driven)) > 20


@pytest.mark.parametrize(
    ("program", "scenario"),
    [("light_seeker", "dark-seeker"), ("rilybot", "bump-and-turn"), ("auto", "half-light"), ("auto", "keep-distance")],
)
def test_an_export_drives_as_its_lesson_does_in_the_simulator(tmp_path, program, scenario):
    taught = simulate(program, scenario)
    save_lesson(taught.report.taught.lesson, tmp_path / "lesson.json")
    assert main(["export", str(tmp_path / "lesson.json"), "-o", str(tmp_path / "plain.py")]) == 0
    plain = simulate(tmp_path / "plain.py", scenario, taught.hub.name)
    assert plain.result.success and not plain.outcome.crash
    assert plain.result.rms_error_dps == pytest.approx(taught.result.rms_error_dps, rel=0.25)
    source = (tmp_path / "plain.py").read_text()
    assert "showbot" not in source and len(source.splitlines()) < 100


@pytest.mark.parametrize(("program", "scenario"), [("half_light", "half-light"), ("bump_and_turn", "reverse-pause-go")])
def test_curves_and_manoeuvres_run_on_the_move_hubs_firmware(firmware, tmp_path, program, scenario):
    taught = simulate(program, scenario)
    plain = written(tmp_path, export(taught.report.taught.lesson, taught.program))
    run = simulate(plain, scenario, "move", brain=FirmwareBrain)
    assert run.result.success and not run.outcome.crash
    assert run.result.rms_error_dps < taught.result.rms_error_dps + 25


def test_every_ready_made_robot_is_told_apart_by_its_wiring():
    codes = [wiring_code(parse_source(path)) for name, path in ready_made().items() if name != "calibrate"]
    assert len(set(codes)) == len(codes)


@pytest.mark.parametrize(
    ("program", "sensor", "made"),
    [("light_seeker", "light", "ColorDistanceSensor"), ("light_seeker", "brightness", "ColorSensor")],
)
def test_only_the_sensor_that_was_taught_is_used(monkeypatch, program, sensor, made):
    lesson = made_up_lesson(find_program(program), f"{sensor} 0")
    bench = Bench(monkeypatch, export(lesson, program_for(lesson, None)), [{"C": 5}])
    assert bench.made == [(made, "C"), ("Motor", "A"), ("Motor", "B")]


def test_an_auto_lesson_finds_its_motors_on_any_ports(firmware):
    lesson = made_up_lesson(find_program("auto"), "distance A 0", 700)
    source = export(lesson, program_for(lesson, None)).replace("while True:", "for _ in range(30):")
    motors = {"B": TechnicMotor(), "D": TechnicMotor()}
    report = "print(motor_1.speed(), motor_2.speed())"
    run = firmware("technic", source + report, {"A": UltrasonicSensor(lambda _: 600), **motors})
    assert list(map(int, run.output.split())) == pytest.approx(lesson.speeds([600]), abs=25)


def test_a_users_own_functions_directions_and_names_are_kept(monkeypatch, tmp_path):
    program = written(
        tmp_path,
        OPENING
        + """
eye, sonar, limit = ColorSensor(Port.C), UltrasonicSensor(Port.D), 50
def near():
    return sonar.distance() < limit
inputs = [Straight(lambda: eye.ambient() // 2, name='while'), Straight(near, '\"\"\" é')]
wheels = [Motor(Port.A, Direction.COUNTERCLOCKWISE)]
if __name__ == "__main__":
    robot = Robot(inputs, wheels)
    robot.main()
""",
    )
    lesson = made_up_lesson(program, 'while 0|""" é 0', outputs=1)
    source = export(lesson, program)
    bench = Bench(monkeypatch, source, [{"C": 80, "D": 10}, {"C": 30, "D": 90}])
    assert bench.driven == pytest.approx(lesson.speeds([40, 100]) + lesson.speeds([15, 0]), abs=3)
    assert ("Motor", "A", "backwards") in bench.made
    assert not check(written(tmp_path, source, "plain.py"), HUBS["move"]).problems


@pytest.mark.parametrize(
    "ending",
    [
        "def go():\n    Robot([Straight(ColorSensor(Port.C).ambient)], [Motor(Port.A)]).main()\ngo()",
        "Robot([Straight(ColorSensor(port).ambient) for port in [Port.C]], [Motor(Port.A)]).main()",
        "Robot([Straight(ColorSensor(Port.C).ambient)] * 2, [Motor(Port.A)]).main()",
        "print(Port.A)",
    ],
)
def test_a_program_that_cannot_be_followed_is_refused(tmp_path, ending):
    program = written(tmp_path, OPENING + ending)
    with pytest.raises(UserError, match="cannot tell from mine"):
        export(made_up_lesson(program, " 0", outputs=1), program)


def test_mistakes_get_one_message_and_replace_nothing(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    mine = written(tmp_path, OPENING + "Robot([Straight(ColorSensor(Port.D).ambient)], [Motor(Port.B)]).main()")
    save_lesson(made_up_lesson(mine, " 0", outputs=1), Path("lesson.json"))
    before = mine.read_text()
    for words, phrase in [
        (["lesson.json", "-o", "plain.py"], "No ready-made program matches"),
        (["lesson.json", "auto", "-o", "plain.py"], "other sensors"),
        (["lesson.json", "mine.py", "-o", "mine.py"], "already exists"),
        (["mine.py", "-o", "plain.py"], "not a whole Showbot lesson"),
    ]:
        assert main(["export", *words]) == 1 and phrase in capsys.readouterr().err
    assert mine.read_text() == before and not Path("plain.py").exists()
