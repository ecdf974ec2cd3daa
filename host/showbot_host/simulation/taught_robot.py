"""What a lesson tells of the robot that it was taught on."""

from collections.abc import Sequence
from dataclasses import replace

from showbot_host.body import Device
from showbot_host.hubs import Hub
from showbot_host.lessons.lesson import Lesson
from showbot_host.lessons.matching import FOUND_SENSORS, is_found
from showbot_host.standin.findings import DeviceUse, InputUse, MotorUse, Rehearsal, RobotUse
from showbot_host.world.scenario import scenario_names

_DEVICES = {
    "ColorSensor": Device.COLOR,
    "ColorDistanceSensor": Device.COLOR_DISTANCE,
    "UltrasonicSensor": Device.ULTRASONIC,
    "InfraredSensor": Device.INFRARED,
    "ForceSensor": Device.FORCE,
}


def with_found_devices(rehearsal: Rehearsal, lesson: Lesson, hub: Hub) -> Rehearsal:
    """A program that looks for its devices finds those that it found for the lesson."""
    layout, found = lesson.layout, {}
    if not (rehearsal.probes and rehearsal.calls):
        return rehearsal
    sources = [each for each in layout.inputs if each.kind != "spare"]
    for each in filter(is_found, sources):
        word, port = each.label.split(" ", 1)
        class_name, reading = FOUND_SENSORS[word]
        found[port] = DeviceUse(_DEVICES[class_name], {reading})
    ports = [each.letter for each in layout.outputs if each.kind != "base"]
    if "?" in ports:  # Version 1 kept no motor's port, and drove whichever it found.
        if "find_motors" not in rehearsal.probes:
            return rehearsal
        ports = [port for port in hub.motor_ports if port not in found | rehearsal.devices][: len(ports)]
    motors = tuple(MotorUse(port, lesson.is_posed(at)) for at, port in enumerate(ports))
    found |= {port: DeviceUse(Device.MOTOR) for port in ports}
    inputs = tuple(InputUse(each.kind, each.label, each.source) for each in sources)
    robots = [RobotUse(rehearsal.calls[0][0], inputs, motors, layout.is_route)]
    return replace(rehearsal, devices=found | rehearsal.devices, probes=set(), robots=robots)


def forward_signs(lessons: Sequence[Lesson], wheel_ports: Sequence[str]) -> tuple[int, int] | None:
    """In the program's own directions, the signs at which the left and right wheels went forward, if a lesson knows.

    A lesson takes the way that it was mostly pushed for forward, even if that was backward. So two signs that agree
    are both positive, and two that differ on a shipped robot are those of its mirrored left motor.
    """
    for lesson in lessons if len(wheel_ports) == 2 else ():
        ports = wheel_ports if lesson.is_version_1 else [each.letter for each in lesson.layout.outputs]
        signs = dict(zip(ports, lesson.forward, strict=False))
        if signs.keys() >= set(wheel_ports):
            left, right = (signs[port] for port in wheel_ports)
            if left == right:
                return 1, 1
            return (-1, 1) if lesson.scenario in scenario_names() else (left, right)
    return None
