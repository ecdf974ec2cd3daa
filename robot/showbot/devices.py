"""Finds what is plugged in, by trying each kind of device on each port, and chooses a kind of input for each sensor."""

from pybricks.parameters import Port

from showbot.angle import WheelOrAngle
from showbot.curve import LineOrCurve
from showbot.event import Event
from showbot.facing import Facing
from showbot.floor_colour import FloorColour
from showbot.found import Eye, Floor, Sonar
from showbot.level import Level
from showbot.limits import SURFACE_PERCENT
from showbot.platform import HAS_LARGE_HEAP, IS_EV3, PORT_NAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# For one sensor, and for all together, which the hub must have room to store.
OWN_PIECES = 7
ALL_PIECES = 21 if HAS_LARGE_HEAP else 12
BUMP_MS = 2400


def _try(kind: "Any", port_name: str) -> "Any":
    try:
        return kind(getattr(Port, port_name))
    except OSError:
        return None


def find_motors() -> "list[Any]":
    """On hubs with the memory for it, each learns an angle if it is posed, and a speed if it is rolled."""
    # On the EV3 this module is another name for ev3devices.
    from pybricks.pupdevices import Motor

    found = [motor for name in PORT_NAMES if (motor := _try(Motor, name))]
    return list(map(WheelOrAngle, found)) if HAS_LARGE_HEAP else found


def find_attachments() -> "list[Any]":
    """For a Route whose wheels are on A and B: every other motor."""
    from pybricks.pupdevices import Motor

    return [motor for name in PORT_NAMES[2:] if (motor := _try(Motor, name))]


def find_landmark_sensors() -> "list[Any]":
    """For a Route: the first light sensor that faces the floor, and every bumper."""
    floors: list[Level] = []
    bumpers: list[Level] = []
    for sensor, name, method, port in _find_sensors():
        if method == "reflection":
            floors.append(Level(sensor.reflection, name + " " + port))
        elif method == "touched":
            bumpers.append(Level(sensor.pressed if IS_EV3 else sensor.touched, name + " " + port))
            bumpers[-1].span_ms = BUMP_MS  # All that a Route needs of an Event, whose code is large.
    return floors[:1] + bumpers


def _find_sensors() -> "list[tuple[Any, str, str, str]]":
    """Each with its name, the method to read it by, and its port."""
    from pybricks.pupdevices import ColorSensor, ForceSensor, InfraredSensor, UltrasonicSensor

    # Each kind with its name, its method, and its name if it faces the floor.
    kinds: list[tuple[Any, str, str, str]] = [
        (ColorSensor, "brightness", "ambient", "reflection"),
        (UltrasonicSensor, "distance", "distance", ""),
        (InfraredSensor, "infrared", "distance", ""),
        (ForceSensor, "bumper", "touched", ""),  # A light robot cannot push the 3 N that pressed() needs.
    ]
    if not IS_EV3:
        from pybricks.pupdevices import ColorDistanceSensor

        kinds.append((ColorDistanceSensor, "light", "ambient", "floor"))
    found = []
    for port in ["S1", "S2", "S3", "S4"] if IS_EV3 else PORT_NAMES:
        for kind, name, method, floor_name in kinds:
            if sensor := _try(kind, port):
                if floor_name and sensor.reflection() >= SURFACE_PERCENT:
                    name, method = floor_name, "reflection"
                found.append((sensor, name, method, port))
                break
    return found


def find_inputs() -> "list[Any]":
    """Every sensor, as a line or a curve or an event. Hubs with the memory for it also read a floor's colour."""
    return Facing(_find_sensors(), _as_inputs).inputs if HAS_LARGE_HEAP else _as_inputs(_find_sensors())


def _as_inputs(found: "list[tuple[Any, str, str, str]]") -> list[Level]:
    inputs: list[Level] = []
    colours: list[Level] = []
    for sensor, name, method, port in found:
        read = sensor.pressed if IS_EV3 and method == "touched" else getattr(sensor, method)
        label, pieces = name + " " + port, min(ALL_PIECES // len(found), OWN_PIECES)
        if method == "touched":
            source: Level = Event(read, label, BUMP_MS, pieces)
        else:
            kind = Floor if method == "reflection" else Eye if method == "ambient" else LineOrCurve
            if HAS_LARGE_HEAP and name == "distance":
                kind = Sonar
            source = kind(read, label, 0, 700 if name == "distance" else 100, pieces)
        source.reads = port + " " + method
        inputs.append(source)
        # The EV3 cannot read a colour and a reflection at once.
        if HAS_LARGE_HEAP and not IS_EV3 and method == "reflection" and not colours:
            colours = [colour := FloorColour(sensor.color, "colour")]
            colour.floor, colour.reads = source, port + " color"
    return inputs + colours


def find_levels() -> "list[Any]":
    """Every sensor but the bumpers, as a straight line."""
    return [Level(source.read, source.label) for source in find_inputs() if source.is_level]
