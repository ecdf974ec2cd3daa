"""Programs with no Robot: the simulator builds what they ask for, and leaves them alone."""

from math import pi
from pathlib import Path

import pytest

from showbot_host.errors import UserError
from showbot_host.simulation import simulate

VERSION_1 = Path(__file__).with_name("version_1")
IMPORTS = """
from pybricks.hubs import *
from pybricks.parameters import Button, Color, Direction, Port
from pybricks.pupdevices import *
from pybricks.robotics import Car, DriveBase
from pybricks.tools import wait
CW, CCW = Direction.CLOCKWISE, Direction.COUNTERCLOCKWISE
"""
BASE = "base = DriveBase(Motor(Port.C, CCW), Motor(Port.D), 56, 112)\n"


@pytest.fixture
def run(tmp_path):
    def run(source, scenario=None, **options):
        (tmp_path / "mine.py").write_text(IMPORTS + source)
        if isinstance(scenario, str) and "=" in scenario:
            (tmp_path / "room.toml").write_text(f"version = 2\n{scenario}")
            scenario = tmp_path / "room.toml"
        simulation = simulate(tmp_path / "mine.py", scenario, static_check=False, **options)
        assert simulation.outcome.crash is None
        return simulation

    return run


def place(simulation):
    trip = simulation.report.trip
    return trip["ahead_mm"], trip["left_mm"], trip["turned_left_deg"]


@pytest.mark.parametrize(
    "base",
    [
        "Motor(Port.C, CCW), Motor(Port.D), 56, 112",
        "Motor(Port.F), Motor(Port.A, CCW), 88, 200",
        "Motor(Port.B, CCW, [12, 36]), Motor(Port.A, CCW, [12, 36]), 43.2, 96",
    ],
)
def test_a_drive_base_goes_where_it_is_told_however_it_is_built(run, base):
    simulation = run(f"base = DriveBase({base})\nbase.straight(600)\nbase.turn(90)\nbase.straight(200)")
    assert place(simulation) == pytest.approx((600, -200, -90), abs=6)
    assert simulation.result.success and simulation.ended_by_itself


def test_a_version_1_scenario_is_mounted_as_the_program_says_and_judges_it_after_its_end(run):
    simulation = run(BASE + "base.straight(600)", VERSION_1 / "mirrored_base.toml", hub="spike")
    assert simulation.result.success and simulation.result.reason.startswith("gets somewhere")
    assert place(simulation) == pytest.approx((600, 0, 0), abs=3)
    assert not run(BASE + "base.straight(300)", VERSION_1 / "mirrored_base.toml").result.success


def test_an_ev3_drives_on_b_and_c(run):
    source = "for port in (Port.B, Port.C):\n    Motor(port).run(200)\nwait(60000)"
    assert run(source, VERSION_1 / "ev3_b_and_c.toml", hub="ev3").result.success


def test_a_stated_build_is_kept_even_where_the_program_is_wrong_about_it(run):
    build = '[build]\nleft_motor = "C"\nright_motor = "D"\n'
    assert place(run(BASE + "base.straight(300)", build + "wheel_mm = 112"))[0] == pytest.approx(600, abs=6)
    assert run(BASE + "base.straight(300)", build + 'mirrored = "none"').report.trip["travelled_mm"] < 5
    large = "DriveBase(Motor(Port.C, CCW), Motor(Port.D), 112, 112).straight(300)"
    assert place(run(large, "[build]\nwheel_mm = 56"))[0] == pytest.approx(150, abs=3)
    assert place(run(large, "[build]\nradius_mm = 99"))[0] == pytest.approx(300, abs=3)
    with pytest.raises(UserError, match=r"DriveBase is on C and D, but .* on A and C"):
        run(BASE, '[build]\nright_motor = "C"')


def test_a_stated_build_gains_what_it_leaves_out(run):
    simulation = run("Motor(Port.D).run_angle(500, 90)", '[build]\nmirrored = "left"')
    assert simulation.report.assumed == ["D: motor D, a free motor with no stops."]


@pytest.mark.parametrize(
    ("left", "eye", "scenario"), [("Port.A", "C", "follow-line"), ("Port.F, CCW", "A", "sloppy-edge")]
)
def test_a_shipped_robot_is_rebuilt_to_suit_the_program(run, left, eye, scenario):
    source = f"""
right, left, eye = Motor(Port.B), Motor({left}), ColorSensor(Port.{eye})
while True:
    turn = (eye.reflection() - 46) // 5
    left.dc(18 - turn)
    right.dc(18 + turn)
    wait(10)
"""
    result = run(source, scenario).result
    assert result.success and "along the line" in result.reason


def test_a_geared_shipped_robot_gets_the_ports_and_gears_of_a_drive_base(run):
    assert place(run(BASE + "base.straight(300)", 'like = "remote"')) == pytest.approx((300, 0, 0), abs=3)


def test_wheels_are_told_from_attachments_and_sensors_are_placed_by_their_use(run):
    simulation = run("""
lift, one, other = Motor(Port.A), Motor(Port.B, CCW), Motor(Port.C)
rear_bumper, sonar, eye = ForceSensor(Port.D), UltrasonicSensor(Port.E), ColorSensor(Port.F)
print(lift.run_until_stalled(300), rear_bumper.pressed(), sonar.distance() < 2000, eye.color())
lift.run_angle(500, 400)
one.run_angle(360, 360, wait=False)
other.run_angle(360, 360)
""")
    build = simulation.result.scenario.build
    assert (simulation.hub.name, build.wheel_ports, build.mirrored) == ("prime", ["B", "C"], "left")
    assert {sensor.port: (sensor.looks, sensor.angle_deg) for sensor in build.sensors} == {
        "D": ("out", 180),
        "E": ("out", 0),
        "F": ("down", 0),
    }
    assert simulation.report.prints == ["90 False True Color.WHITE"]
    assert (place(simulation)[0], simulation.report.trip["motors_deg"]["lift"]) == pytest.approx((56 * pi, 490), abs=6)


@pytest.mark.parametrize("direction", ["CW", "CCW"])
def test_a_car_steers_right_at_the_remotes_word(run, direction):
    source = f"""
remote, car = Remote(), Car(Motor(Port.C, {direction}), [Motor(Port.A, CCW), Motor(Port.B, CCW)])
while Button.LEFT_PLUS not in remote.buttons.pressed():
    wait(10)
car.steer(100)
car.drive_speed(200)
wait(2000)
"""
    simulation = run(
        source,
        'build.remote = "remote"\ndrive.scenes = [{ seconds = 5 }, { seconds = 1, remote_buttons = ["LEFT_PLUS"] }]',
    )
    ahead_mm, left_mm, turned_deg = place(simulation)
    assert ahead_mm > 100 and left_mm < -30 and turned_deg < -30
    assert simulation.simulated_ms == pytest.approx(7000, abs=100)


@pytest.mark.parametrize("color", ["red", "yellow", "green", "blue", "white"])
@pytest.mark.parametrize("sensor", ["ColorSensor", "ColorDistanceSensor"])
def test_a_named_colour_is_seen_as_that_colour(run, sensor, color):
    source = f"eye = {sensor}(Port.A)\nprint({{eye.color() for _ in range(100)}})"
    room = f'[room]\nsize_mm = [900, 900]\nfloor.color = "{color}"'
    assert run(source, room).report.prints == [f"{{Color.{color.upper()}}}"]


def test_a_floor_sensor_is_given_something_to_find(run):
    until_blue = "eye = ColorSensor(Port.A)\nbase.drive(200, 0)\nwhile eye.color() != Color.BLUE:\n    wait(10)"
    assert run(BASE + until_blue).ended_by_itself
    follow = "eye = ColorSensor(Port.A)\nwhile True:\n    base.drive(100, 46 - eye.reflection())\n    wait(10)"
    assert run(BASE + follow).report.trip["turned_left_deg"] in range(400, 700)  # 6 m round a loop of 3.5 m.


def test_a_program_that_waits_for_a_stall_gets_one_at_the_wall(run):
    assert run(BASE + "base.drive(300, 0)\nwhile not base.stalled():\n    wait(10)").ended_by_itself


def test_no_button_is_pressed_for_it(run):
    source = "hub = ThisHub()\nwhile not hub.buttons.pressed():\n    wait(20)\nprint('pressed')"
    simulation = run(source, seconds=30)
    assert (simulation.report.prints, simulation.simulated_ms) == ([], pytest.approx(30_000, abs=40))


def test_it_is_given_what_is_typed(run):
    assert run("print(int(input()) * int(input()))", typed=["6", "7"]).report.prints[-1] == "42"


def test_wheels_that_no_robot_has_are_refused(run):
    with pytest.raises(UserError, match="sizes are in mm"):
        run("DriveBase(Motor(Port.A), Motor(Port.B), 5.6, 11.2)")


def test_calibrate_is_rehearsed_against_a_ruler():
    *_, last = (line for line in simulate("calibrate", static_check=False).report.prints if "true =" in line)
    assert float(last.split("true = ")[1].split()[0]) == pytest.approx(1, abs=0.01)


def test_a_scenario_that_gives_only_a_floor_has_a_sensor_for_auto_to_find(tmp_path):
    (room := tmp_path / "room.toml").write_text("version = 3\nroom.floor.percent = 30")
    simulation = simulate("auto", room, seconds=1, static_check=False)
    assert simulation.outcome.crash is None and len(simulation.recording.layout.inputs) == 1
