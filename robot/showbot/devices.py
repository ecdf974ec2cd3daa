"""Finds what is plugged in, by trying each kind of device on each port."""

from pybricks.parameters import Port

from showbot.inputs import Choice, Event, Level, LineOrCurve
from showbot.outputs import WheelOrAngle
from showbot.platform import IS_EV3, PORT_NAMES, STORAGE_BYTES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Open air reflects nothing, and even a black floor reflects more than this.
SURFACE_PERCENT = 3
MOST_PIECES = 7


def _try(kind: "Any", port_name: str) -> "Any":
    try:
        return kind(getattr(Port, port_name))
    except OSError:
        return None


def find_motors() -> "list[Any]":
    """Each learns an angle if it is posed, and a speed if it is rolled."""
    # On the EV3 this module is another name for ev3devices.
    from pybricks.pupdevices import Motor

    return [WheelOrAngle(motor) for name in PORT_NAMES if (motor := _try(Motor, name))]


def _find_sensors() -> "list[tuple[Any, str, str, Any]]":
    """For each sensor: how to read it, its name, what it reads, and how to read its colour if it faces the floor."""
    from pybricks.pupdevices import ColorSensor, ForceSensor, InfraredSensor, UltrasonicSensor

    found = []
    for port in ["S1", "S2", "S3", "S4"] if IS_EV3 else PORT_NAMES:
        eye, names, sense, colour = _try(ColorSensor, port), ("brightness", "reflection"), "distance", None
        if not IS_EV3 and not eye:
            from pybricks.pupdevices import ColorDistanceSensor

            eye, names = _try(ColorDistanceSensor, port), ("light", "floor")
        if eye and eye.reflection() >= SURFACE_PERCENT:
            read, name, sense, colour = eye.reflection, names[1], "reflection", eye.color
        elif eye:
            read, name, sense = eye.ambient, names[0], "ambient"
        elif sensor := _try(UltrasonicSensor, port):
            read, name = sensor.distance, "distance"
        elif sensor := _try(InfraredSensor, port):
            read, name = sensor.distance, "infrared"
        elif sensor := _try(ForceSensor, port):
            # A light robot cannot push the 3 N that pressed() needs.
            read, name, sense = sensor.pressed if IS_EV3 else sensor.touched, "bumper", "touched"
        else:
            continue
        found.append((read, name + " " + port, port + " " + sense, colour))
    return found


def find_levels() -> list[Level]:
    """Every sensor but the bumpers."""
    return [Level(read, name) for read, name, _, _ in _find_sensors() if not name.startswith("bumper")]


def find_inputs(outputs: int) -> list[Level]:
    """Every sensor, with as many pieces as this hub can store beside `outputs` motors."""
    sensors, inputs, spares = _find_sensors(), [], []
    slopes = ((STORAGE_BYTES - 5 - 4 * (len(sensors) + outputs)) // (outputs or 1) - 5) // 3
    for read, name, source, colour in sensors:
        pieces = min(min(slopes, 12 if STORAGE_BYTES < 512 else 21) // len(sensors), MOST_PIECES)
        if name.startswith("bumper"):
            inputs.append(Event(read, name, 2400, pieces))
        else:
            inputs.append(LineOrCurve(read, name, 0, 700 if name.startswith("distance") else 100, pieces))
        inputs[-1].source = source
        if colour and not spares and not IS_EV3:  # The EV3 cannot read a colour and a reflection at once.
            spares.append(Choice(colour, "colour"))
            spares[0].kind, spares[0].source = "spare", source[0] + " color"
    return inputs + spares
