"""A lesson as a plain program for the hub that the user owns, whichever hub it was taught on."""

import textwrap

from showbot.limits import STILL_DPS
from showbot_host.errors import UserError
from showbot_host.hubs import Hub
from showbot_host.lessons.device_setup import DeviceSetup, motor_call
from showbot_host.lessons.export import export, export_with, used_inputs
from showbot_host.lessons.heading import ONE_MOTOR, hub_line, room_line
from showbot_host.lessons.layout import Input
from showbot_host.lessons.lesson import Lesson
from showbot_host.lessons.matching import FOUND_SENSORS, program_for
from showbot_host.lessons.meaning import response
from showbot_host.lessons.route import RouteLesson
from showbot_host.lessons.route_export import export_route
from showbot_host.programs import ready_made
from showbot_host.studio.rooms import ROOMS, TABLE

_SENSOR_CLASSES = dict.fromkeys(("ambient", "reflection", "color"), "ColorSensor") | {
    "distance": "UltrasonicSensor",
    "touched": "ForceSensor",
    "pressed": "ForceSensor",
    "angle": "Motor",
}
_IMU_READERS = {
    "heading": "hub.imu.heading",
    "tilt[0]": "lambda: hub.imu.tilt()[0]",
    "tilt[1]": "lambda: hub.imu.tilt()[1]",
}
_ZERO = ", turned to its zero before you press Run"  # Only some motors know where that is.
_NEXT = (
    "Open this file in Pybricks Code, connect the hub, put the robot on the floor and press Run. "
    "It drives off after a second. Real light and floors differ from those that it was taught with: "
    "if it misbehaves, teach the real robot, with Connect a hub or Save > Learner."
)
_OWN_SIZES = "Put your own robot's wheel_diameter and axle_track in the line that makes the DriveBase."


def program_text(lesson: Lesson, hub: Hub, is_simulated: bool) -> str:
    """A lesson from a real robot keeps its kinds of sensor. A simulated one gets those that the hub is sold with."""
    if isinstance(lesson, RouteLesson):
        return _route_text(lesson, hub)
    inputs = lesson.layout.inputs
    if not all(source.sense in _SENSOR_CLASSES | _IMU_READERS for source in inputs):
        return _commented([f"Plug everything in as it was when it was taught. {_NEXT}"]) + export(
            lesson, program_for(lesson, None, hub), hub
        )
    used = used_inputs(lesson)
    ports = _Ports(hub)
    motors = _motors(lesson, ports, len({inputs[index].port for index in used} - {"imu"}))
    readers = [_reader(source, ports, is_simulated) if index in used else "" for index, source in enumerate(inputs)]
    devices = "ev3devices import TouchSensor" if hub.is_ev3 else "pupdevices import ColorDistanceSensor, ForceSensor"
    setup = "from pybricks.parameters import Direction, Port\n"
    setup += f"from pybricks.{devices}, ColorSensor, InfraredSensor, Motor, UltrasonicSensor\n"
    setup += "from pybricks.hubs import ThisHub\nhub = ThisHub()\n" * any("hub." in reader for reader in readers)
    plugs = [f"Port {port}: {what}" for port, what in ports.plugged.items()]
    room = [room_line(lesson.scenario)] if lesson.scenario in ROOMS else []
    return _commented([hub_line(hub.title), *room, *plugs, _NEXT]) + export_with(
        lesson, DeviceSetup(setup, readers, motors), hub
    )


def _route_text(route: RouteLesson, hub: Hub) -> str:
    plugged = {"A": "the left wheel's motor", "B": "the right wheel's motor"}
    plugged |= {output.letter: f"an attachment's motor{_ZERO}" for output in route.attachments}
    if lacking := sorted(set(plugged) - set(hub.motor_ports)):
        raise UserError(f"The {hub.title} has no port {lacking[0]} for this route's attachment. Choose a larger hub.")
    plugs = [f"Port {port}: {what}" for port, what in plugged.items()]
    return _commented([hub_line(hub.title), *plugs, _OWN_SIZES]) + export_route(
        route, ready_made()[TABLE], hub.has_gyro
    )


class _Ports:
    """Gives each device the port that it was taught on, if the hub has that one, and otherwise the next free one."""

    def __init__(self, hub: Hub) -> None:
        self.hub = hub
        self.plugged: dict[str, str] = {}
        self._moved: dict[str, str] = {}

    def plug(self, taught_port: str, what: str, is_motor: bool) -> str:
        if taught_port not in self._moved:
            free = [
                port
                for port in (self.hub.motor_ports if is_motor else self.hub.sensor_ports)
                if port not in self.plugged
            ]
            if not free:
                raise UserError(
                    f"The {self.hub.title} has too few ports for this lesson's motors and sensors. "
                    "Choose a larger hub, or teach a lesson that goes straight, which one motor can drive."
                )
            port = self._moved[taught_port] = taught_port if taught_port in free else free[0]
            self.plugged[port] = what
        return self._moved[taught_port]


def _motors(lesson: Lesson, ports: _Ports, sensors: int) -> list[str]:
    outputs, pair, hub = lesson.layout.outputs, lesson.rules.pair, ports.hub
    if len(outputs) == len(pair) and len({*hub.motor_ports, *hub.sensor_ports}) < 2 + sensors and not _steers(lesson):
        return [motor_call(ports.plug("A", ONE_MOTOR, True))]
    motors = []
    for place, output in enumerate(outputs):
        wheel = f"the {'right' if place == pair[1] else 'left'} wheel's motor" if place in pair else "a motor"
        port = ports.plug(output.letter, wheel + _ZERO * lesson.is_posed(place), True)
        motors.append(motor_call(port, output.is_reversed != (lesson.rules.motors[place].forward < 0)))
    return motors


def _steers(lesson: Lesson) -> bool:
    """By more than the wobble of a hand."""
    speeds = [speeds for source in range(len(lesson.layout.inputs)) for _, speeds in response(lesson, source)]
    return any(abs(left - right) > max(STILL_DPS, abs(left + right) / 6) for left, right in speeds)


def _reader(source: Input, ports: _Ports, is_simulated: bool) -> str:
    hub, sense = ports.hub, source.sense
    if sense in _IMU_READERS:
        if not (hub.has_gyro if sense == "heading" else hub.has_accelerometer):
            raise UserError(f"The {hub.title} cannot sense its {source.name}. Choose the Technic Hub or a SPIKE hub.")
        return _IMU_READERS[sense]
    kind = _SENSOR_CLASSES[sense]
    taught_kind = FOUND_SENSORS.get(source.label.partition(" ")[0], (kind,))[0]
    if hub.is_ev3:
        kind, sense = ("TouchSensor", "pressed") if kind == "ForceSensor" else (kind, sense)
    elif kind == "ColorSensor" and (
        hub.name in ("move", "city") if is_simulated else taught_kind == "ColorDistanceSensor"
    ):
        kind = "ColorDistanceSensor"
    if taught_kind == "InfraredSensor":
        kind = taught_kind
    facing = ", facing the floor" * (sense in ("reflection", "color"))
    port = ports.plug(source.port, f"the {kind} for '{source.name}'{facing}", kind == "Motor")
    return f"{kind}(Port.{port}).{sense}"


def _commented(paragraphs: list[str]) -> str:
    return "".join(f"# {line}\n" for text in paragraphs for line in textwrap.wrap(text, 98)) + "#\n"
