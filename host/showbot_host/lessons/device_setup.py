"""How an export makes its sensors and motors, so that it can do without Showbot."""

import ast
import re
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from showbot_host.errors import UserError
from showbot_host.lessons.export_source import SourceSetup, TooIntricate, read_setup
from showbot_host.lessons.layout import Input
from showbot_host.lessons.lesson import Lesson
from showbot_host.lessons.matching import FOUND_SENSORS, Candidate, candidate_for, is_found
from showbot_host.programs import parse_source

_IMPORTS = """from pybricks.parameters import Direction, Port
from pybricks.pupdevices import ColorDistanceSensor, ColorSensor, ForceSensor, InfraredSensor, Motor, UltrasonicSensor
from pybricks.ev3devices import TouchSensor
"""
_PLAIN_CLASSES = frozenset(re.findall(r"\w+Sensor|Motor", _IMPORTS))
_SETTINGS = frozenset(("detectable_colors", "reset_angle", "settings", "limits"))
# A lesson of version 1 kept no ports for the motors that auto.py found.
_MOTOR_SEARCH = """
motors = []
for letter in {letters!r}:
    try:
        motors.append(Motor(getattr(Port, letter)))
    except (OSError, AttributeError):
        pass
"""


@dataclass(frozen=True)
class DeviceSetup:
    """All is Python source."""

    setup: str  # Imports, of which the unused are dropped, and any statements.
    readers: list[str]  # For each input, a function that reads it, such as "ColorSensor(Port.C).ambient".
    # For each motor, its object. One for a pair of wheels drives their pace.
    motors: list[str]
    backward: frozenset[int] = frozenset()  # The places of any motors that go forward at negative speeds.


def find_device_setup(program: Path, lesson: Lesson) -> DeviceSetup:
    """Made afresh from the program's rehearsal where that tells all, and otherwise from its text."""
    candidate = candidate_for(lesson, program)
    try:
        if isinstance(candidate, str):
            raise TooIntricate
        source = (
            SourceSetup([], None, None) if _is_plain(candidate) else read_setup(parse_source(program), lesson.layout)
        )
        readers = _readers(lesson, candidate) if source.readers is None else list(map(ast.unparse, source.readers))
    except TooIntricate:
        raise UserError(
            f"Showbot cannot tell from {program.name} which sensors and motors this lesson needs. Name the program "
            "that it was taught with. If that has reading functions of its own, make them plain `def` or `lambda`, "
            "and write `Robot(inputs=[Level(...), ...], motors=[...])` outside any function."
        ) from None
    setup = _IMPORTS + ast.unparse(ast.Module(source.setup, []))
    if source.motors is not None:
        motors = list(map(ast.unparse, source.motors))
    elif lesson.is_version_1 and not candidate.robot.motors:
        used = " ".join(readers)
        letters = "ABCD" if "Port.S" in used else "".join(each for each in "ABCDEF" if f"Port.{each}" not in used)
        setup += _MOTOR_SEARCH.format(letters=letters)
        motors = [f"motors[{place}]" for place in range(len(lesson.layout.outputs))]
    else:
        ports = [each.port for each in lesson.layout.outputs]
        if lesson.is_version_1:
            ports = [part.split(" ")[1] for part in candidate.parts[: len(ports)]]
        motors = [motor_call(port.lstrip("-"), port.startswith("-")) for port in ports]
    backward = set()
    for place, rule in enumerate(lesson.rules.motors):
        if rule.forward < 0 and (mirrored := _mirrored(motors[place])):
            motors[place] = mirrored
        elif rule.forward < 0:
            backward.add(place)
    return DeviceSetup(setup, readers, motors, frozenset(backward))


def _is_plain(candidate: Candidate) -> bool:
    """Whether each input is just a sensor's method, and no device is geared, tuned, or both read and driven."""
    robot, devices = candidate.robot, candidate.rehearsal.devices
    if any(each.plain_method.partition(".")[0] not in _PLAIN_CLASSES for each in robot.inputs):
        return False
    read, driven = {each.reading.split(" ")[0] for each in robot.inputs}, {each.port for each in robot.motors}
    uses = [devices[port] for port in read | driven]
    return not read & driven and not any(use.gear_ratio != 1 or use.methods & _SETTINGS for use in uses)


def _readers(lesson: Lesson, candidate: Candidate) -> list[str]:
    listed, readers = iter(candidate.robot.inputs), []
    for source in lesson.layout.inputs:
        if candidate.rehearsal.probes and is_found(source):
            readers.append(_found_reader(source, lesson))
            continue
        use = next(listed)
        (kind, _, method), port = use.plain_method.partition("."), use.reading.split(" ")[0]
        device = motor_call(port, " reversed " in use.reading) if kind == "Motor" else f"{kind}(Port.{port})"
        readers.append(f"{device}.{method}")
    return readers


def _found_reader(source: Input, lesson: Lesson) -> str:
    word, _, port = source.label.partition(" ")
    if source.kind == "spare":  # The colour of the sensor that also reads the floor.
        port = source.port
        word = "floor" if any(each.label == f"floor {port}" for each in lesson.layout.inputs) else "reflection"
    if not re.fullmatch("[A-F]|S[1-4]", port):
        raise TooIntricate
    kind, method = FOUND_SENSORS[word]
    if word == "bumper" and (lesson.is_version_1 or port.startswith("S")):
        method = "pressed"
    return f"{kind}(Port.{port}).{'color' if source.kind == 'spare' else method}"


def motor_call(port: str, is_reversed: bool = False, gear_ratio: float = 1) -> str:
    ratio = Fraction(gear_ratio).limit_denominator(10_000)
    gears = f", gears=[{ratio.denominator}, {ratio.numerator}]" * (ratio != 1)
    return f"Motor(Port.{port}{', Direction.COUNTERCLOCKWISE' * is_reversed}{gears})"


def _mirrored(motor: str) -> str | None:
    """The same call with the other direction, if it is plain enough to see which it has."""
    match = re.fullmatch(
        r"Motor\((Port\.\w+)(?:, (?:positive_direction=)?Direction\.(\w+))?(, gears=.*|, \[.*)?\)", motor
    )
    if not match:
        return None
    direction = "CLOCKWISE" if match[2] == "COUNTERCLOCKWISE" else "COUNTERCLOCKWISE"
    rest = f", Direction.{direction}{match[3] or ''}"
    return f"Motor({match[1]}{'' if rest == ', Direction.CLOCKWISE' else rest})"
