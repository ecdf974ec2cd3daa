import gc
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from showbot_host.body import Device, Motion, Quantity
from showbot_host.hubs import HUBS
from tests.standin.bench import Bench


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
        ("technic", "Color.RED.name", "AttributeError"),
        ("technic", "ColorDistanceSensor(Port.C)", "OSError: [Errno 19] ENODEV: there is no ColorDistanceSensor"),
        ("move", "ColorSensor(Port.A)", "OSError: [Errno 95]"),
        ("technic", "Motor(Port.A); Motor(Port.A)", "OSError: [Errno 16]"),
        ("move", "Motor(Port.A).speed(103)", "ValueError"),
        ("technic", "hub.system.storage(127, write=b'ab')", "ValueError"),
        ("technic", "hub.system.storage(0)", "TypeError"),
        (
            "technic",
            "Motor(Port.A).model.state()",
            "Motor.model.state works on a hub, but the simulator has no model of it",
        ),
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


def unplug(bench):
    if bench.now_ms == 100:
        bench.devices, bench.sensed = {}, dict.fromkeys(bench.sensed, 0.0)


def test_on_4_0_unplugged_devices_freeze_and_a_change_of_mode_never_ends(run):
    source = """
        motor, eye = Motor(Port.A), ColorSensor(Port.C)
        eye.ambient(); wait(1000); motor.run(200); wait(300)
        print(eye.ambient(), motor.angle(), motor.speed(), motor.stalled())
        print(eye.reflection())
    """
    result = run(source, script=unplug, pushed_dps=100)
    assert (result.crash, result.words) == (None, ["41.5", "8", "0", "True"])


@pytest.mark.parametrize("read", ["Motor(Port.A).angle", "ColorSensor(Port.C).ambient"])
def test_other_firmware_misses_an_unplugged_device_after_a_silence(run, read):
    hub = replace(HUBS["technic"], firmware_version=(4, 1))
    result = run(f"read = {read}\nwhile True: read(); wait(20)", hub, script=unplug)
    assert "ENODEV" in result.crash.message
    assert 400 <= result.now_ms <= 440


def test_moves_end_where_they_were_sent(run):
    result = run("""
        left, right = Motor(Port.A, gears=[12, 36]), Motor(Port.B, gears=[12, 36])
        right.run_angle(200, -90); print(right.angle())
        base = DriveBase(left, right, 56, 112)
        base.straight(300); base.turn(90); print(base.distance(), base.angle())
    """)
    assert list(map(float, result.words)) == pytest.approx([-90, 300, 90], abs=3)


def test_a_loop_that_polls_without_waiting_lets_time_pass(run):
    result = run("watch = StopWatch()\nwhile watch.time() < 500: pass\nprint('done')")
    assert (result.crash, result.words, result.now_ms) == (None, ["done"], 500)


def test_the_button_stops_a_program_unless_freed_and_two_seconds_switch_the_hub_off(run):
    source = "try:\n wait(9000)\nfinally:\n print('finally')"
    stopped = run(source, button_ms=range(100, 9000))
    assert (stopped.now_ms, stopped.text) == (100, "finally\nThe program was stopped (SystemExit).\n")
    off = run("hub.system.set_stop_button(None)\n" + source, button_ms=range(100, 9000))
    assert (off.now_ms, off.words, off.crash) == (2100, [], None)


def test_a_program_that_ignores_the_end_is_switched_off(run):
    result = run("while True:\n try:\n  wait(20)\n except:\n  print('no')", end_ms=100)
    assert (result.words, result.crash) == (["no"], None)


def test_storage_light_and_input_reach_the_outside(run):
    source = "hub.system.storage(1, write=hub.system.storage(0, 1)); hub.light.on(Color.RED)"
    result = run(source + "\nprint(read_input_byte(), read_input_byte())", storage=b"x", typed=b"A")
    assert result.outcome.storage == b"xx" + bytes(126)
    assert (repr(result.brain.machine.light), result.words) == ("Color.RED", ["65", "None"])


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


def test_the_ev3s_back_button_stops_a_program_and_its_centre_does_not(run):
    def press_back(bench):
        bench.other_buttons = {"LEFT_UP"} if bench.now_ms >= 3000 else set()

    result = run(
        "wait(2900); print(hub.buttons.pressed()); wait(9000)", "ev3", button_ms=range(3000), script=press_back
    )
    assert (result.words[0], result.now_ms, result.crash) == ("{Button.CENTER}", 3000, None)


def test_the_ev3s_gyro_counts_from_when_it_is_made_and_its_eye_knows_black(run):
    def turn(bench):
        bench.lie = Motion(30 + bench.now_ms / 10, rates_dps=(0, 0, -100))
        bench.sensed |= dict.fromkeys((Quantity.RED_PERCENT, Quantity.GREEN_PERCENT, Quantity.BLUE_PERCENT), 8)

    source = """
        gyro = GyroSensor(Port.S1, Direction.COUNTERCLOCKWISE); wait(500)
        print(gyro.angle(), gyro.speed(), ColorSensor(Port.S2).color())
    """
    result = run(source, "ev3", devices={"S1": Device.GYRO, "S2": Device.COLOR}, script=turn)
    assert result.words == ["-50", "-100", "Color.BLACK"]


def test_a_hub_is_taken_to_be_mounted_as_its_program_says(run):
    result = run("imu = ThisHub(top_side=Axis.X, front_side=-Axis.Y).imu; print(imu.up(), *imu.tilt())")
    assert result.words == ["Side.FRONT", "0.0", "0.0"]


def test_an_absolute_motor_starts_within_half_a_turn_of_its_mark(run):
    def turn(bench):
        bench.shafts["A"].angle_deg = 250

    source = "print(Motor(Port.A).angle())"
    assert [run(source, hub, script=turn).words for hub in ("prime", "move")] == [["-110"], ["0"]]


def test_typed_text_reaches_input_and_stdin(run):
    source = """
        from usys import stdin, stdout
        from uselect import poll
        (keys := poll()).register(stdin)
        print(int(input("n?")) + 1, bool(keys.poll(0)), stdin.buffer.read(1), keys.poll(100))
        stdout.buffer.write(b"raw\\n")
    """
    assert run(source, typed=b"41\rx").output == b"n?41\r\n42 True b'x' []\r\nraw\n"


def test_tasks_that_are_left_over_do_not_run_on_after_a_power_off(run):
    source = """
        async def main():
            try:
                await wait(9000)
            finally:
                print("late")
        hub.system.set_stop_button(None); run_task(main())
    """
    result = run(source, button_ms=range(9000))
    gc.collect()
    assert (result.words, result.crash) == ([], None)
