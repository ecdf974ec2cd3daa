"""What a lesson tells of the robot that it was taught on."""

from collections.abc import Sequence
from dataclasses import replace

from showbot_host.body import Device
from showbot_host.lessons.lesson import Lesson
from showbot_host.standin.needs import DeviceUse, InputUse, MotorUse, Rehearsal, RobotUse
from showbot_host.world.scenario import scenario_names

# By the first word of the name that `showbot.devices.find_inputs` gives an input.
_FOUND_SENSORS = {
    "brightness": Device.COLOR,
    "reflection": Device.COLOR,
    "light": Device.COLOR_DISTANCE,
    "floor": Device.COLOR_DISTANCE,
    "distance": Device.ULTRASONIC,
    "infrared": Device.INFRARED,
    "bumper": Device.FORCE,
}


def with_found_devices(rehearsal: Rehearsal, lesson: Lesson) -> Rehearsal:
    """A program that looks for its devices finds those that it found for the lesson. Version 1 kept no ports."""
    if not (rehearsal.probes and rehearsal.calls) or lesson.is_version_1:
        return rehearsal
    layout, found = lesson.layout, {}
    motors = tuple(MotorUse(each.port.lstrip("-"), lesson.is_posed(at)) for at, each in enumerate(layout.outputs))
    for motor in motors:
        found[motor.port] = DeviceUse(Device.MOTOR)
    for each in layout.inputs:
        (kind, _, port), (source, _, reading) = each.label.partition(" "), each.source.partition(" ")
        if kind in _FOUND_SENSORS and port == source:
            found[port] = DeviceUse(_FOUND_SENSORS[kind], {reading})
    inputs = tuple(InputUse(each.kind, each.label, each.source) for each in layout.inputs if each.kind != "spare")
    robots = [RobotUse(rehearsal.calls[0][0], inputs, motors)]
    return replace(rehearsal, devices=found | rehearsal.devices, probes=set(), robots=robots)


def forward_signs(lessons: Sequence[Lesson], wheel_ports: Sequence[str]) -> tuple[int, int] | None:
    """In the program's own directions, the signs at which the left and right wheels went forward, if a lesson knows.

    A lesson takes the way that it was mostly pushed for forward, even if that was backward. So two signs that agree
    are both positive, and two that differ on a shipped robot are those of its mirrored left motor.
    """
    for lesson in lessons if len(wheel_ports) == 2 else ():
        ports = wheel_ports if lesson.is_version_1 else [each.port.lstrip("-") for each in lesson.layout.outputs]
        signs = dict(zip(ports, lesson.forward, strict=False))
        if signs.keys() >= set(wheel_ports):
            left, right = (signs[port] for port in wheel_ports)
            if left == right:
                return 1, 1
            return (-1, 1) if lesson.scenario in scenario_names() else (left, right)
    return None
