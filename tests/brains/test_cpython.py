import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor

import pytest

from showbot_host.body import STEP_MS, Device, Quantity, Shaft
from showbot_host.brains.cpython import CPythonBrain
from showbot_host.hubs import HUBS

PRELUDE = (
    "from pybricks.hubs import ThisHub; from pybricks.parameters import *; from pybricks.pupdevices import *; "
    "from pybricks.tools import *; from pybricks.robotics import DriveBase; hub = ThisHub()\n"
)
SENSED = {
    Quantity.AMBIENT_PERCENT: 41.5,
    Quantity.REFLECTION_PERCENT: 130.0,
    Quantity.DISTANCE_MM: 9999.0,
    Quantity.FORCE_NEWTONS: 3.5,
}


class Bench:
    """A body on a table: ideal motors, steady readings, and a terminal."""

    def __init__(self, pushed_dps=0.0, button_ms=range(0), unplug_ms=None, typed=b"", end_ms=20_000):
        self.devices = {"A": Device.MOTOR, "B": Device.MOTOR, "C": Device.COLOR, "D": Device.FORCE}
        self.devices["E"] = Device.ULTRASONIC
        self.shafts = {"A": Shaft(), "B": Shaft()}
        self.pushed_dps, self.button_ms, self.unplug_ms, self.end_ms = pushed_dps, button_ms, unplug_ms, end_ms
        self.now_ms, self.output, self.typed = 0, b"", typed

    button_down = property(lambda self: self.now_ms in self.button_ms)
    finished = property(lambda self: self.now_ms >= self.end_ms)

    def sense(self, port, quantity):
        return SENSED[quantity]

    def step(self):
        self.now_ms += STEP_MS
        if self.now_ms == self.unplug_ms:
            self.devices = {}
        for shaft in self.shafts.values():
            shaft.speed_dps = self.pushed_dps if shaft.driven_dps is None else shaft.driven_dps
            shaft.angle_deg += shaft.speed_dps * STEP_MS / 1000

    def write(self, output):
        self.output += output

    def read(self):
        typed, self.typed = self.typed, b""
        return typed


@pytest.fixture
def run(tmp_path):
    def run(source, hub="technic", storage=b"", name="main.py", **bench_settings):
        (program := tmp_path / name).write_text(PRELUDE + textwrap.dedent(source).strip())
        bench = Bench(**bench_settings)
        bench.brain = CPythonBrain(HUBS[hub])
        bench.outcome = bench.brain.run(program, bench, bench, storage)
        bench.crash, bench.words = bench.outcome.crash, bench.output.decode().split()
        return bench

    return run


def test_printed_lines_end_as_on_a_hub(run):
    assert run("print('a\\nb', 1)").output == b"a\r\nb 1\r\n"


@pytest.mark.parametrize(
    ("hub", "source", "printed"),
    [
        ("technic", "print(ColorSensor(Port.C).ambient(), ColorSensor(Port.C).reflection())", "41.5 100"),
        ("move", "print(ColorSensor(Port.C).ambient(), ForceSensor(Port.D).force())", "41 3"),
        ("prime", "print(UltrasonicSensor(Port.E).distance(), ForceSensor(Port.D).pressed(4))", "2000 False"),
        ("ev3", "print(ColorSensor(Port.S1).ambient(), TouchSensor(Port.F).pressed())", "41 True"),
        ("ev3", "print(UltrasonicSensor(Port.S3).distance(), hasattr(ForceSensor(Port.S2), 'force'))", "2550 False"),
        ("move", "print(hub.buttons.pressed(), hasattr(Button, 'UP'), Button.LEFT is Button.LEFT)", "() False False"),
        ("city", "print(hub.buttons.pressed(), hasattr(Port, 'C'), hasattr(hub, 'display'))", "set() False False"),
        ("essential", "from pybricks import version; print(version[0], const(3))", "essentialhub 3"),
        ("technic", "w = StopWatch(); e = ColorSensor(Port.C); e.ambient(); e.ambient(); print(w.time())", "30"),
        ("prime", "w = StopWatch(); hub.speaker.beep(); hub.speaker.play_notes(['C4/4']); print(w.time())", "600"),
        ("technic", "w = StopWatch(); wait(7.9); w.pause(); wait(50); w.resume(); wait(-1); print(w.time())", "7"),
        ("technic", "import umath; print(umath.floor(2.5), 2**29 + (2**29 - 1))", "2 1073741823"),
        ("move", "def f(x: Unknown) -> Unknown: return x\nprint(f(1))", "1"),
    ],
)
def test_each_hub_answers_in_its_own_way(run, hub, source, printed):
    result = run(source, hub)
    assert (result.crash, result.words) == (None, printed.split())


@pytest.mark.parametrize(
    ("hub", "source", "message"),
    [
        ("technic", "x = 32768; x *= x", "OverflowError: `x *= x` reached 1073741824"),
        ("technic", "int('9' * 10)", "OverflowError"),
        ("move", "x = 4; x / 2", "TypeError: `x / 2` needs floats"),
        ("move", "enumerate([])", "NameError"),
        ("move", "import umath", "ImportError"),
        ("prime", "filter(None, [])", "NameError"),
        ("prime", "import os", "ImportError: no module named 'os'"),
        ("prime", "from showbot import sums", "ImportError"),
        ("prime", "from pybricks import tools", "ImportError"),
        ("prime", "import showbot.sums; showbot.sums.Sums", "AttributeError"),
        ("prime", "from . import other", "NotImplementedError"),
        ("technic", "ColorDistanceSensor(Port.C)", "OSError: [Errno 19] ENODEV: there is no ColorDistanceSensor"),
        ("move", "ColorSensor(Port.A)", "OSError: [Errno 95]"),
        ("technic", "Motor(Port.A); Motor(Port.A)", "OSError: [Errno 16]"),
        ("move", "Motor(Port.A).speed(103)", "ValueError"),
        ("technic", "hub.system.storage(127, write=b'ab')", "ValueError"),
        ("technic", "hub.system.storage(0)", "TypeError"),
        ("technic", "hub.imu.heading()", "hub.imu.heading works on a hub, but the simulator has no model of it"),
        ("technic", "while True: pass", "This loop ran 2,000,000 times without waiting"),
    ],
)
def test_a_crash_names_its_cause_and_line(run, hub, source, message):
    crash = run(source, hub).crash
    assert crash.message.startswith(message)
    assert (crash.file.name, crash.line) == ("main.py", 2)


def test_the_program_may_catch_its_own_overflow_but_not_the_robots(run):
    result = run("""
        from showbot.sums import Sums
        for work in (lambda: 1 << 30, lambda: Sums(1, 1).add([40000], [1])):
            try:
                work()
            except:
                print("caught")
    """)
    assert result.words == ["caught"]
    assert "40000" in result.crash.message
    assert result.crash.file.parent.name == "showbot"


def test_speed_lags_by_half_its_window_and_moves_in_whole_degrees(run):
    source = "m = Motor(Port.A, Direction.COUNTERCLOCKWISE)\nfor _ in range(8):\n wait(20); print(m.speed())"
    assert run(source, pushed_dps=333).words == ["-60", "-130", "-190", "-260", "-330", "-330", "-330", "-340"]


def test_a_motor_ramps_to_its_limit_and_coasts_when_the_program_ends(run):
    result = run("m = Motor(Port.A); m.run(5000)\nfor t in (200, 1000):\n wait(t); print(m.speed(20))", "prime")
    assert result.words == ["400", "1000"]
    assert result.shafts["A"].driven_dps is None


def test_an_unplugged_motor_is_noticed_late_and_never_by_speed(run):
    source = "m = Motor(Port.A); wait(200); m.angle(); print('on'); wait(300); print(m.speed()); m.angle()"
    result = run(source, unplug_ms=100)
    assert result.words == ["on", "0"]
    assert "ENODEV" in result.crash.message


def test_an_unplugged_sensor_raises(run):
    result = run("eye = ColorSensor(Port.C)\nwhile True: eye.ambient(); wait(20)", unplug_ms=100)
    assert "ENODEV" in result.crash.message
    assert 400 <= result.now_ms <= 440


def test_moves_end_where_they_were_sent(run):
    result = run("""
        left, right = Motor(Port.A), Motor(Port.B, gears=[12, 36])
        right.run_angle(200, -90); print(right.angle())
        base = DriveBase(left, right, 56, 112)
        base.straight(300); base.turn(90); print(base.distance(), base.angle())
    """)
    assert list(map(int, result.words)) == pytest.approx([-90, 300, 90], abs=3)


def test_a_loop_that_polls_without_waiting_lets_time_pass(run):
    result = run("watch = StopWatch()\nwhile watch.time() < 500: pass\nprint('done')")
    assert (result.crash, result.words, result.now_ms) == (None, ["done"], 500)


def test_the_button_stops_a_program_unless_freed_and_two_seconds_switch_the_hub_off(run):
    source = "try:\n wait(9000)\nfinally:\n print('finally')"
    stopped = run(source, button_ms=range(100, 9000))
    assert (stopped.now_ms, stopped.words[-1]) == (100, "finally")
    off = run("hub.system.set_stop_button(None)\n" + source, button_ms=range(100, 9000))
    assert (off.now_ms, off.words, off.crash) == (2100, [], None)


def test_a_program_that_ignores_the_end_is_switched_off(run):
    result = run("while True:\n try:\n  wait(20)\n except:\n  print('no')", end_ms=100)
    assert (result.words, result.crash) == (["no"], None)


def test_storage_light_and_input_reach_the_outside(run):
    source = "hub.system.storage(1, write=hub.system.storage(0, 1)); hub.light.on(Color.RED)"
    result = run(source + "\nprint(read_input_byte(), read_input_byte())", storage=b"x", typed=b"A")
    assert result.outcome.storage == b"xx" + bytes(126)
    assert (result.brain.machine.light.name, result.words) == ("RED", ["65", "None"])


def test_a_fault_in_the_world_is_not_the_programs_to_catch(run, monkeypatch):
    monkeypatch.setattr(Bench, "step", lambda self: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        run("try:\n wait(100)\nexcept Exception:\n pass")


def test_runs_in_threads_share_nothing(run):
    source = "from showbot.platform import HUB_NAME; m = Motor(Port.A); wait(2000); print(HUB_NAME)"
    with ThreadPoolExecutor(6) as pool:
        results = list(pool.map(lambda hub: run(source, hub, name=f"{hub}.py").words, HUBS))
    assert results == [[hub.firmware_name] for hub in HUBS.values()]
    assert all(getattr(module, "__spec__", None) for name, module in sys.modules.items() if name.startswith("pybricks"))
