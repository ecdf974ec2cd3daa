"""Words for what is wrong in a scenario file: the key, the cause and the cure. Items are counted from 1."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import pairwise

import msgspec
from msgspec import inspect

from showbot_host.errors import UserError
from showbot_host.world.judge import NEED_A_SENSOR
from showbot_host.world.room import Room
from showbot_host.world.room_plan import RoomPlan
from showbot_host.world.spec import Check, Scenario, Scene, Start
from showbot_host.world.values import Point


def explain(error: msgspec.ValidationError) -> str:
    """For a value that does not fit the types in spec.py."""
    # The word in quotes comes from the file, so the path is looked for only after its closing quote.
    place = re.fullmatch(r"(?:Object contains unknown field `.*`|(?!Object c).*) - at `\$(.*)`", str(error), re.DOTALL)
    path = place[1] if place else ""
    cause = str(error).removesuffix(f" - at `${path}`")
    kind = _type_at(path)
    key = re.sub(r"\d+(?=\])", lambda index: str(int(index[0]) + 1), path)
    field = re.fullmatch(r"Object (contains unknown|missing required) field `(.*)`", cause, re.DOTALL)
    if not (field and isinstance(kind, inspect.StructType)):
        return f"{key[1:]}: this value cannot be used. Write {_describe(kind)}."
    name, key = field[2], f"{key}.{field[2][:60]}"[1:]
    if field[1] == "missing required":
        return f"{key}: is missing. Add it, as {_describe(_type_at(f'{path}.{name}'))}."
    names = [known.name for known in kind.fields]
    guess = "".join(f"Did you mean {close}? " for close in get_close_matches(name[:60].lower(), names, 1))
    return f"{key}: there is no such key. {guess}Use one of: {', '.join(names)}."


def _type_at(path: str) -> inspect.Type:
    kind = inspect.type_info(Scenario)
    for word in re.findall(r"\w+", path):
        match kind:
            case inspect.StructType(fields=fields):
                kind = next(field.type for field in fields if field.name == word)
            case inspect.TupleType(item_types=items):
                kind = items[int(word)]
            case inspect.VarTupleType(item_type=item):
                kind = item
        if isinstance(kind, inspect.UnionType):  # TOML has no null.
            kind = next(member for member in kind.types if not isinstance(member, inspect.NoneType))
    return kind


def _describe(kind: inspect.Type) -> str:
    match kind:
        case inspect.FloatType(ge=least, le=most):
            return f"a number from {least:g} to {most:g}, without quotes"
        case inspect.StrType(max_length=most):
            return f"text in quotes, of 1 to {most} characters"
        case inspect.LiteralType(values=values):
            return "one of " + ", ".join(f'"{value}"' for value in values)
        case inspect.TupleType(item_types=items):
            return f"a list of {len(items)} numbers in square brackets"
        case inspect.VarTupleType(min_length=least, max_length=most):
            return f"a list of {least or 0} to {most} items (a table in a list has a [[double]] heading)"
        case inspect.StructType(fields=fields):
            return "a table with the keys " + ", ".join(field.name for field in fields)
        case inspect.BoolType():
            return "true or false, without quotes"
    return "a whole number"


def contradictions(scenario: Scenario) -> Iterator[str]:
    """For values that are each in range, but cannot all be meant. Only the first is to be asked for."""
    texts = {"name": scenario.name, "description": scenario.description, "program": scenario.program}
    texts |= {f"success[{number}].name": check.name for number, check in enumerate(scenario.success, 1)}
    for key, text in texts.items():
        if re.search(r"[\x00-\x1f\x7f-\x9f]", text):
            yield f"{key}: has a line break or a control character. Write one line of plain text."
    yield from _in_build(scenario)
    yield from _in_intent(scenario)
    yield from _in_room(scenario)
    for number, check in enumerate(scenario.success, 1):
        yield from _in_check(f"success[{number}]", check, scenario)


def _in_build(scenario: Scenario) -> Iterator[str]:
    build = scenario.build
    for index, sensor in enumerate(build.sensors):
        key, earlier = f"build.sensors[{index + 1}]", build.sensors[:index]
        if sensor.name in (other.name for other in earlier):
            yield f'{key}.name: two sensors are called "{sensor.name}". Rename one.'
        if sensor.port in (build.left_motor, build.right_motor, *(other.port for other in earlier)):
            yield f"{key}.port: {sensor.port} is already in use. Choose a free port."
        if sensor.looks == "down" and not sensor.device.startswith("color"):
            yield f"{key}.looks: only a colour sensor can look down. Remove this key."


def _in_intent(scenario: Scenario) -> Iterator[str]:
    for number, response in enumerate(scenario.intent.responses, 1):
        key = f"intent.responses[{number}]"
        yield from _in_sensor_name(key, response.sensor, scenario, bumper=False)
        if any(low[0] >= high[0] for low, high in pairwise(response.points)):
            yield f"{key}.points: the readings do not rise. Sort the rows [reading, left, right] by reading."
    manoeuvres = scenario.intent.manoeuvres
    for index, manoeuvre in enumerate(manoeuvres):
        key = f"intent.manoeuvres[{index + 1}]"
        yield from _in_sensor_name(key, manoeuvre.sensor, scenario, bumper=True)
        if manoeuvre.sensor in (other.sensor for other in manoeuvres[:index]):
            yield f'{key}.sensor: "{manoeuvre.sensor}" already has a manoeuvre. Put all its steps in one.'
        if manoeuvre.steps[0][1:] == (0, 0):
            yield f"{key}.steps: the first step stands still, so the robot never leaves the wall. Back away first."


def _in_sensor_name(key: str, name: str | None, scenario: Scenario, bumper: bool) -> Iterator[str]:
    names = [sensor.name for sensor in scenario.build.sensors if sensor.device == "force" or not bumper]
    if name not in names:
        cure = f"Use one of: {', '.join(names)}." if names else "Add one to build.sensors."
        yield f"{key}.sensor: must be the name of a {'force ' if bumper else ''}sensor of the build. {cure}"


def _in_room(scenario: Scenario) -> Iterator[str]:
    try:
        room = Room(scenario.room)
    except UserError as error:
        yield f"room.floor.image: {error}"
        return
    for key, (x_mm, y_mm) in _places(scenario.room):
        if x_mm > room.size_mm[0] or y_mm > room.size_mm[1]:
            yield f"room.{key}: lies outside the room. Move it, or enlarge room.size_mm."
    starts: dict[str, Start] = {"show.start": scenario.show.start}
    starts |= {f"drive.starts[{number}]": start for number, start in enumerate(scenario.drive.starts, 1)}
    for part, scenes in (("show", scenario.show.scenes), ("drive", scenario.drive.scenes)):
        for number, scene in enumerate(scenes, 1):
            key = f"{part}.scenes[{number}]"
            if scene.lamp_mm and not room.lamps:
                yield f"{key}.lamp_mm: there is no lamp to move. Add one to room.lamps."
            if scene.carry_to:
                starts[f"{key}.carry_to"] = scene.carry_to
                if scene != Scene(scene.seconds, carry_to=scene.carry_to):
                    yield f"{key}.carry_to: carrying takes both hands. Give it a scene of its own, with only seconds."
    for key, start in starts.items():
        if room.contacts(*start.at_mm, scenario.build.radius_mm + start.spread_mm):
            yield f"{key}.at_mm: the robot would be in a wall or outside the room. Move it, or lessen spread_mm."


def _places(room: RoomPlan) -> Iterator[tuple[str, Point]]:
    for key, discs in (("lamps", room.lamps), ("shades", room.shades)):
        yield from ((f"{key}[{index + 1}].at_mm", discs[index].at_mm) for index in range(len(discs)))
    for key, spans in (("walls", room.walls), ("floor.patches", room.floor.patches)):
        for index in range(len(spans)):
            yield f"{key}[{index + 1}].from_mm", spans[index].from_mm
            yield f"{key}[{index + 1}].to_mm", spans[index].to_mm
    for number, line in enumerate(room.floor.lines, 1):
        yield from ((f"floor.lines[{number}].points_mm[{at}]", point) for at, point in enumerate(line.points_mm, 1))


def _in_check(key: str, check: Check, scenario: Scenario) -> Iterator[str]:
    bumper = check.after_bump or check.measure == "bumps"
    if bumper or check.sensor or check.while_reading or check.measure in NEED_A_SENSOR:
        yield from _in_sensor_name(key, check.sensor, scenario, bumper)
    if check.at_least is None and check.at_most is None:
        yield f"{key}: could never fail. Add at_least, at_most or both."
    if check.at_least is not None and check.at_most is not None and check.at_least > check.at_most:
        yield f"{key}.at_least: is more than at_most. Swap them."
    if check.while_reading and check.while_reading[0] > check.while_reading[1]:
        yield f"{key}.while_reading: the first number is the larger. Swap them."
    if check.from_s >= min(check.to_s, scenario.drive.seconds):
        yield f"{key}.from_s: leaves no time to measure. Make it less than to_s and drive.seconds."
    if check.measure == "lamp-distance" and not scenario.room.lamps:
        yield f"{key}.measure: there is no lamp. Add one to room.lamps."
    if check.measure == "line-distance" and not scenario.room.floor.lines:
        yield f"{key}.measure: there is no line. Add one to room.floor.lines, or measure a reading."
