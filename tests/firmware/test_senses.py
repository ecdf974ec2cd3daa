"""What the world has besides wheels and grey floors, felt through the firmware."""

from dataclasses import replace

import pytest

from showbot_host.body import STEP_MS, Device
from showbot_host.brains.firmware import FirmwareBrain
from showbot_host.firmware.release import BOARDS
from showbot_host.hubs import HUBS
from showbot_host.world.build import Accessory, Build, FreeMotor, Sensor
from showbot_host.world.room import Room
from showbot_host.world.room_plan import FloorPlan, RoomPlan
from showbot_host.world.rover import Rover
from tests.brains.test_firmware import Screen

pytestmark = pytest.mark.usefixtures("firmware")
every_hub = pytest.mark.parametrize("hub", BOARDS)
hubs_with_port_c = pytest.mark.parametrize("hub", ["move", "technic", "prime"])
hubs_with_a_gyro = pytest.mark.parametrize("hub", ["technic", "essential", "prime"])
PREAMBLE = """from pybricks.hubs import ThisHub
from pybricks.parameters import *
from pybricks.pupdevices import *
from pybricks.robotics import DriveBase
from pybricks.tools import read_input_byte, wait
hub = ThisHub()
"""


class Scripted(Rover):
    """`script` is a generator function that acts on the rover, and yields the seconds until it acts again."""

    def __init__(self, script=lambda rover: iter(()), **build):
        super().__init__(Room(RoomPlan(size_mm=(3000, 3000))), Build(**{"sensors": (), **build}))
        self._script, self._due_ms, self._now_ms = script(self), 0, 0

    def step(self):
        if self._now_ms >= self._due_ms:
            self._due_ms += 1000 * next(self._script, 99)
        self._now_ms += STEP_MS
        self.finished = self._now_ms > 15_000
        super().step()


@pytest.fixture
def run(tmp_path):
    def run(hub, source, body):
        (tmp_path / "mine.py").write_text(PREAMBLE + source)
        screen = Screen()
        assert FirmwareBrain(HUBS[hub]).run(tmp_path / "mine.py", body, screen).crash is None
        return screen.text.splitlines()

    return run


def numbers(lines):
    return [float(word) for line in lines for word in line.split()]


@pytest.mark.parametrize(("hub", "device"), [("move", "color-distance"), ("technic", "color")])
def test_a_floor_sensor_names_the_floors_colour(run, hub, device):
    colours = "red", "yellow", "green", "blue", "white"

    def repaint(rover):
        for colour in colours:
            rover.room = Room(RoomPlan(size_mm=(3000, 3000), floor=FloorPlan(color=colour)))
            yield 0.3

    body = Scripted(repaint, sensors=(Sensor(name="eye", device=device, port="C", looks="down"),))
    sensor = "ColorSensor" if device == "color" else "ColorDistanceSensor"
    source = f"eye = {sensor}(Port.C)\nwait(100)\nfor _ in range(5):\n print(eye.color()); wait(300)"
    assert run(hub, source, body) == [f"Color.{colour.upper()}" for colour in colours]


@hubs_with_port_c
def test_the_hub_and_a_tilt_sensor_feel_a_slope(run, hub):
    body = Scripted(accessories=(Accessory(device="tilt", port="C"),))
    body.tilt_deg = 20, -35
    body.step()
    source = "print(*hub.imu.tilt())\nprint(*TiltSensor(Port.C).tilt())"
    assert numbers(run(hub, source, body)) == pytest.approx([20, -35] * 2, abs=2)


@pytest.mark.slow
@hubs_with_a_gyro
def test_the_heading_follows_an_even_push_and_a_knock(run, hub):
    def turn(rover):
        rover.pushed_dps = 150, -150
        yield 2.5
        rover.pushed_dps = None
        rover.twist(0.3)

    body = Scripted(turn)
    ready, heading_deg = numbers(run(hub, "print(int(hub.imu.ready()))\nwait(2800)\nprint(hub.imu.heading())", body))
    assert ready and heading_deg > 90 and heading_deg == pytest.approx(body.motion().heading_deg, abs=1)


@pytest.mark.slow
@hubs_with_a_gyro
def test_a_mirrored_base_turns_by_the_gyro_though_it_was_told_the_wrong_track(run, hub):
    body = Scripted(mirrored="left")
    source = f"""
base = DriveBase(Motor(Port.A, Direction.COUNTERCLOCKWISE), Motor(Port.B), {body.build.wheel_mm}, 100)
base.use_gyro(True)
base.turn(90)
base.straight(100)
wait(100)
"""
    run(hub, source, body)
    assert body.motion().heading_deg == pytest.approx(90, abs=2)
    assert (body.x_mm, body.y_mm) == pytest.approx((1500, 1400), abs=8)


@hubs_with_port_c
def test_an_arm_stalls_at_its_stops_and_its_angle_is_the_worlds(run, hub):
    body = Scripted(motors=(FreeMotor(name="arm", port="C", start_deg=25, stops_deg=(-40, 70)),))
    source = """
arm = Motor(Port.C)
print(arm.angle(), arm.run_until_stalled(300, duty_limit=50), arm.run_until_stalled(-300, duty_limit=50))
arm.run_target(300, 10)
wait(300)
print(arm.angle())
"""
    *found, last_deg = numbers(run(hub, source, body))
    assert found == pytest.approx([25, 70, -40], abs=3)
    assert last_deg == pytest.approx(10, abs=3) and body.motors["arm"].angle_deg == pytest.approx(last_deg, abs=1)


@hubs_with_port_c
def test_a_dc_motor_turns_and_is_no_servo(run, hub):
    body = Scripted(motors=(FreeMotor(name="fan", port="C"),), accessories=(Accessory(device="light", port="D"),))
    body.devices["C"] = Device.DC_MOTOR
    source = """
Light(Port.D).on()
try:
    Motor(Port.C)
except OSError:
    DCMotor(Port.C).dc(-50)
wait(500)
"""
    run(hub, source, body)
    assert -500 < body.motors["fan"].angle_deg < -250


# A remote sends each group of buttons apart, so a reading counts once it has been the same twice.
UNTIL_LOST = """
last = shown = None
try:
    while True:
        now = {}
        if now == last != shown:
            print(now)
            shown = now
        last = now
        wait(10)
except OSError:
    print("lost")
"""


@every_hub
def test_a_remote_is_found_read_and_lost(run, hub):
    def play(rover):
        yield 0.6
        for pressed in {"LEFT_PLUS", "RIGHT_MINUS"}, {"CENTER"}, {"LEFT", "LEFT_MINUS", "RIGHT", "RIGHT_PLUS"}:
            rover.controller.pressed = pressed
            yield 0.1
        rover.controller.connected = False

    names = "' '.join(sorted(str(button).replace('Button.', '') for button in remote.buttons.pressed()))"
    source = "remote = Remote()\nremote.light.on(Color.RED)" + UNTIL_LOST.format(names)
    assert run(hub, source, Scripted(play, remote="remote")) == [
        "",
        "LEFT_PLUS RIGHT_MINUS",
        "CENTER",
        "LEFT LEFT_MINUS RIGHT RIGHT_PLUS",
        "lost",
    ]


@every_hub
def test_a_remote_that_is_off_is_not_found(run, hub):
    source = "try:\n Remote(timeout=200)\nexcept OSError as error:\n print(error.errno)"
    assert run(hub, source, Scripted()) == ["116"]  # ETIMEDOUT


XBOX = "from pybricks.iodevices import XboxController\npad = XboxController({})\n"


@pytest.mark.parametrize(("hub", "options"), [("technic", "stay_connected=True"), ("essential", ""), ("prime", "")])
def test_an_xbox_controller_is_paired_read_and_lost(run, hub, options):
    def play(rover):
        yield 0.6
        held = {"pressed": {"Y"}, "left_stick_percent": (-37, 100), "triggers_percent": (1, 63)}
        rover.controller = replace(rover.controller, **held)
        yield 0.1
        rover.controller = replace(rover.controller, pressed={"LEFT"}, right_stick_percent=(50, -100))
        yield 0.1
        rover.controller.connected = False

    state = "list(pad.buttons.pressed()), pad.joystick_left(), pad.joystick_right(), pad.triggers()"
    assert run(
        hub, XBOX.format(options) + "pad.rumble()" + UNTIL_LOST.format(state), Scripted(play, remote="xbox")
    ) == [
        "([], (0, 0), (0, 0), (0, 0))",
        "([Button.Y], (-37, 100), (0, 0), (1, 63))",
        "([Button.LEFT], (-37, 100), (50, -100), (1, 63))",
        "lost",
    ]


def test_the_technic_hub_drives_on_after_leaving_the_computer_for_an_xbox_controller(run):
    def play(rover):
        rover.controller.left_stick_percent = 0, 80
        yield 2
        rover._now_ms = 99_000

    body = Scripted(play, remote="xbox")
    source = "m = Motor(Port.A)\nwhile True:\n m.run(pad.joystick_left()[1] * 5); print('unheard'); wait(20)"
    (line,) = run("technic", XBOX.format("") + source, body)
    assert "disconnect from the computer" in line and body.shafts["A"].speed_dps == pytest.approx(400, abs=25)
