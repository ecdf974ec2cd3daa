"""Finds what is plugged in, by trying each kind of device on each port."""

from pybricks.parameters import Port

from showbot.inputs import Event, Level, LineOrCurve
from showbot.platform import HUB_NAME, IS_EV3
from showbot.room import most_slopes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from pybricks import _common

# Open air reflects nothing, and even a black floor reflects more than this.
SURFACE_PERCENT = 3
# Beyond this distance a response is one straight piece.
NEAR_MM = 700
MOST_PIECES = 7


def _port_names() -> "list[str]":
    if HUB_NAME == "primehub":
        return list("ABCDEF")
    return list("AB" if HUB_NAME in ("cityhub", "essentialhub") else "ABCD")


def _try(kind: "Any", port_name: str) -> "Any":
    try:
        return kind(getattr(Port, port_name))
    except OSError:
        return None


def find_motors() -> "list[_common.Motor]":
    # On the EV3 this module is another name for ev3devices.
    from pybricks.pupdevices import Motor

    motors = [_try(Motor, name) for name in _port_names()]
    return [motor for motor in motors if motor]


def _find_sensors() -> "list[tuple[Callable[[], Any], str, int]]":
    """For each sensor: how to read it, its name, and the top of its useful range, which is 0 for a bumper."""
    from pybricks.pupdevices import ColorSensor, ForceSensor, InfraredSensor, UltrasonicSensor

    found = []
    for port in ["S1", "S2", "S3", "S4"] if IS_EV3 else _port_names():
        eye, names = _try(ColorSensor, port), ("brightness ", "reflection ")
        if not IS_EV3 and not eye:
            from pybricks.pupdevices import ColorDistanceSensor

            eye, names = _try(ColorDistanceSensor, port), ("light ", "floor ")
        if eye:
            faces_floor = eye.reflection() >= SURFACE_PERCENT
            found.append((eye.reflection if faces_floor else eye.ambient, names[faces_floor] + port, 100))
        elif sensor := _try(UltrasonicSensor, port):
            found.append((sensor.distance, "distance " + port, NEAR_MM))
        elif sensor := _try(ForceSensor, port):
            found.append((sensor.pressed, "bumper " + port, 0))
        elif sensor := _try(InfraredSensor, port):
            found.append((sensor.distance, "infrared " + port, 100))
    return found


def find_levels() -> list[Level]:
    """Every sensor but the bumpers."""
    return [Level(read, name) for read, name, top in _find_sensors() if top]


def find_inputs(outputs: int) -> list[Level]:
    """Every sensor, with as many pieces as this hub has room for beside `outputs` motors."""
    sensors = _find_sensors()
    if not sensors or not outputs:
        return []
    pieces = min(most_slopes(len(sensors), outputs) // len(sensors), MOST_PIECES)
    return [
        LineOrCurve(read, name, 0, top, pieces) if top else Event(read, name, pieces=pieces)
        for read, name, top in sensors
    ]
