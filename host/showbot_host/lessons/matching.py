"""Which program a lesson belongs to, as far as a rehearsal can tell."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from showbot.layout import one_field
from showbot_host.body import Device
from showbot_host.bundling.version_1 import version_1_codes
from showbot_host.errors import UserError
from showbot_host.hubs import HUBS, Hub
from showbot_host.lessons.layout import Input, Layout
from showbot_host.lessons.lesson import Lesson
from showbot_host.programs import find_program, parse_source, ready_made
from showbot_host.standin.branches import rehearse_branches, told_readings
from showbot_host.standin.findings import Rehearsal, RobotUse
from showbot_host.standin.rehearsal import rehearse

# How showbot.devices names what it finds, before the port: its class, and its reading.
FOUND_SENSORS = {
    "brightness": ("ColorSensor", "ambient"),
    "reflection": ("ColorSensor", "reflection"),
    "light": ("ColorDistanceSensor", "ambient"),
    "floor": ("ColorDistanceSensor", "reflection"),
    "distance": ("UltrasonicSensor", "distance"),
    "bumper": ("ForceSensor", "touched"),
    "infrared": ("InfraredSensor", "distance"),
}
_HUB_ORDER = ("prime", "technic", "ev3", "move", "city", "essential")
_SENSORS = (Device.COLOR, Device.COLOR_DISTANCE, Device.ULTRASONIC, Device.INFRARED, Device.FORCE)


class Candidate(NamedTuple):
    """One Robot that a program may make."""

    rehearsal: Rehearsal
    robot: RobotUse
    parts: list[str]  # As the robot describes them, without any that it would find on its ports.


def candidates(program: Path, hub: Hub | None = None) -> Iterator[Candidate]:
    """The usual ones first. Then those that it makes if one sensor is of another kind, as with a `try`."""
    hubs = [hub] if hub else [HUBS[name] for name in _HUB_ORDER]
    hub = next((each for each in hubs if rehearse(program, each).robots), hubs[0])
    branches = rehearse_branches(program, hub)
    swapped = (rehearse(program, hub, devices, each.cues) for each in branches for devices in _with_one_swap(each))
    for rehearsal in chain(branches, swapped):
        for robot in rehearsal.every_robot:
            yield Candidate(rehearsal, robot, _parts(rehearsal, robot, [*told_readings(program, hub, robot)]))


def _with_one_swap(rehearsal: Rehearsal) -> Iterator[dict[str, Device]]:
    devices = {port: use.device for port, use in rehearsal.devices.items()}
    for port, kind in devices.items():
        yield from (devices | {port: other} for other in _SENSORS if kind in _SENSORS and other != kind)


def _parts(rehearsal: Rehearsal, robot: RobotUse, readings: list[str]) -> list[str]:
    """The hub is told the same readings, whichever sensor it then has."""
    parts = [
        f"{'angle' if is_angle else 'wheel'} {'-' * (rehearsal.devices[port].direction < 0)}{port}"
        for port, is_angle in robot.motors
    ]
    if robot.is_route:
        inputs = [one_field(f"{'bumper' if each.kind == 'event' else 'mat'}, , {each.name}") for each in robot.inputs]
        return ["base ?", "base ?", *(part.replace("angle", "wheel") for part in parts), *inputs]
    for each, reads in zip(robot.inputs, readings + [""] * len(robot.inputs), strict=False):
        parts.append(one_field(f"{each.kind}{each.shape}, {reads}, {each.name}"))
    return parts


def layouts_of(program: Path, hub: Hub | None = None) -> list[Layout]:
    """None for a program that finds its own devices, as that depends on the build."""
    texts = dict.fromkeys(
        "|".join([one_field(each.robot.name), *each.parts])
        for each in candidates(program, hub)
        if not each.rehearsal.probes
    )
    layouts = []
    for text in texts:
        with suppress(ValueError):
            layouts.append(Layout.parse(text))
    return layouts


def is_found(source: Input) -> bool:
    word, _, port = source.label.partition(" ")
    return source.kind == "spare" or (word in FOUND_SENSORS and bool(port) and source.port in (port, ""))


def difference(lesson: Lesson, candidate: Candidate) -> str:
    """What would keep that robot from driving the lesson, or nothing."""
    layout, probes = lesson.layout, candidate.rehearsal.probes
    if layout.name != one_field(candidate.robot.name):
        return f"the lesson is named {layout.name!r}, and the Robot {candidate.robot.name!r}"
    if layout.is_route or candidate.robot.is_route:
        own = [part for part in candidate.parts if part.startswith(("base ", "wheel "))]
        is_same = own == [f"{each.kind} {each.port}" for each in layout.outputs] or "find_attachments" in probes
        return "" if is_same and layout.is_route else "it has other attachments"
    if lesson.is_version_1:  # It knew only the number of motors, and the inputs' names.
        labels = [source.label for source in layout.inputs if not (probes and is_found(source))]
        motors = len(layout.outputs) if "find_motors" in probes else len(candidate.robot.motors)
        is_same = (labels, len(layout.outputs)) == ([each.name for each in candidate.robot.inputs], motors)
        return "" if is_same else "it has other motors or inputs"
    finds_all = not candidate.robot.motors  # For the small robot, a found motor is a plain wheel.
    found = ["find_motors" in probes and (finds_all or output.kind == "either") for output in layout.outputs]
    found += [is_found(source) and bool(probes - {"find_motors"}) for source in layout.inputs]
    taught = [part for part, was_found in zip(layout.text.split("|")[1:], found, strict=True) if not was_found]
    for old, new in zip(taught, candidate.parts, strict=False):
        if _as_stored(old) != _as_stored(new):
            return f"it was taught with '{old}', and the program has '{new}'"
    if len(taught) != len(candidate.parts):
        lacking, owner = (candidate.parts, "lesson") if candidate.parts[len(taught) :] else (taught, "program")
        return f"the {owner} has no '{lacking[min(len(taught), len(candidate.parts))]}'"
    return ""


def _as_stored(part: str) -> str:
    """A Follow, a Dial and a Level drive each other's lessons."""
    return re.sub(r"^(light|follow|dial)\b", "level", part)


def candidate_for(lesson: Lesson, program: Path, hub: Hub | None = None) -> Candidate | str:
    """The program's Robot that would drive the lesson, or else what differs."""
    code = lesson.layout.version_1_code
    if code is not None and code not in version_1_codes(parse_source(program)):
        return "its ports, directions or readings have changed"
    differences = []
    for candidate in candidates(program, hub):
        if not (text := difference(lesson, candidate)):
            return candidate
        differences.append((candidate.robot.name != lesson.layout.name, text))
    return min(differences, key=lambda each: each[0], default=(True, ""))[1]


def program_for(lesson: Lesson, name: str | None, hub: Hub | None = None) -> Path:
    """The named program unless the lesson is known not to be its own, or with no name the one that matches."""
    named = find_program(name) if name else None
    if named:
        parse_source(named)
        # A Robot that the rehearsal never reached leaves it to the hub to refuse the lesson.
        if not isinstance(text := candidate_for(lesson, named, hub), str) or not text:
            return named
    shipped = ready_made()
    likely = sorted(shipped, key=lambda stem: stem != Path(lesson.program or "").stem)
    match = next(
        (shipped[stem] for stem in likely if not isinstance(candidate_for(lesson, shipped[stem], hub), str)), None
    )
    if named:
        raise UserError(
            f"That lesson is for a robot with other sensors, ports or motors than {named.name} has: {text}. "
            f"Name the program that it was taught with{f', such as {match.stem}' if match else ''}."
        )
    if not match:
        hint = f", which was {lesson.program}" if lesson.program else ""
        raise UserError(f"No ready-made program matches that lesson. Name the program that it was taught with{hint}.")
    return match
