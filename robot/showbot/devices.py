"""Finds what is plugged in, by trying each kind of device on each port."""

from pybricks.parameters import Port

from showbot.outputs import WheelOrAngle
from showbot.platform import HAS_SMALL_ROBOT, IS_EV3, PORT_NAMES, STORAGE_BYTES
from showbot.wiring import FINDS_COLOURS, FINDS_POSES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

if not HAS_SMALL_ROBOT:
    from showbot.inputs import Choice, Event, Level, LineOrCurve

# Open air reflects nothing, and even a black floor reflects more than this.
SURFACE_PERCENT = 3
# For one sensor, and for all together, which the hub must have room to store.
MOST_PIECES = 7
ALL_PIECES = 12 if STORAGE_BYTES < 512 else 21


def _try(kind: "Any", port_name: str) -> "Any":
    try:
        return kind(getattr(Port, port_name))
    except OSError:
        return None


def find_motors() -> "list[Any]":
    """Each learns an angle if it is posed, and a speed if it is rolled."""
    # On the EV3 this module is another name for ev3devices.
    from pybricks.pupdevices import Motor

    return [
        WheelOrAngle(motor) if FINDS_POSES and not HAS_SMALL_ROBOT else motor
        for name in PORT_NAMES
        if (motor := _try(Motor, name))
    ]


def find_inputs(_motors: int = 0) -> "list[Any]":
    """Every sensor, as a line or a curve or an event. A floor sensor's colour is added, in case it is needed."""
    from pybricks.pupdevices import ColorSensor, ForceSensor, InfraredSensor, UltrasonicSensor

    found: list[tuple[Any, str, str, str]] = []
    spares: list[Level] = []
    for port in ["S1", "S2", "S3", "S4"] if IS_EV3 else PORT_NAMES:
        eye, names = _try(ColorSensor, port), ("brightness", "reflection")
        if not IS_EV3 and not eye:
            from pybricks.pupdevices import ColorDistanceSensor

            eye, names = _try(ColorDistanceSensor, port), ("light", "floor")
        if eye and eye.reflection() >= SURFACE_PERCENT:
            found.append((eye.reflection, names[1], "reflection", port))
            # The EV3 cannot read a colour and a reflection at once.
            if FINDS_COLOURS and not (HAS_SMALL_ROBOT or IS_EV3 or spares):
                spares = [Choice(eye.color, "colour")]
                spares[0].kind, spares[0].source = "spare", port + " color"
        elif eye:
            found.append((eye.ambient, names[0], "ambient", port))
        elif sensor := _try(UltrasonicSensor, port):
            found.append((sensor.distance, "distance", "distance", port))
        elif sensor := _try(InfraredSensor, port):
            found.append((sensor.distance, "infrared", "distance", port))
        elif sensor := _try(ForceSensor, port):
            # A light robot cannot push the 3 N that pressed() needs.
            found.append((sensor.pressed if IS_EV3 else sensor.touched, "bumper", "touched", port))
    if HAS_SMALL_ROBOT:  # As in move_inputs.py.
        return [
            (read, name + " " + port, 2400 * (name == "bumper"), MOST_PIECES * (name == "bumper"), port + " " + sense)
            for read, name, sense, port in found
        ]
    inputs: list[Level] = []
    for read, name, sense, port in found:
        label, pieces = name + " " + port, min(ALL_PIECES // len(found), MOST_PIECES)
        if name == "bumper":
            inputs.append(Event(read, label, 2400, pieces))
        else:
            inputs.append(LineOrCurve(read, label, 0, 700 if name == "distance" else 100, pieces))
        inputs[-1].source = port + " " + sense
    return inputs + spares


def find_levels() -> "list[Any]":
    """Every sensor but the bumpers, as a straight line."""
    if HAS_SMALL_ROBOT:
        return [source for source in find_inputs() if not source[1].startswith("bumper")]
    return [Level(source.read, source.label) for source in find_inputs() if source.kind == "either"]
