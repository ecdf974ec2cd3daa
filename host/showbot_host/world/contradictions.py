"""Values of a scenario that are each in range, but cannot all be meant: the key, the cause and the cure."""

import re
from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import asdict

from showbot_host.errors import UserError
from showbot_host.world import script
from showbot_host.world.build_errors import in_build, in_floor
from showbot_host.world.judge import NEED_A_MOTOR, NEED_A_SENSOR, ROUTE_MEASURES
from showbot_host.world.room import Room
from showbot_host.world.room_plan import RoomPlan
from showbot_host.world.script import Start
from showbot_host.world.spec import Check, Scenario, Scene
from showbot_host.world.track import is_track
from showbot_host.world.values import Point


def contradictions(scenario: Scenario) -> Iterator[str]:
    """Only the first is to be asked for."""
    texts = {"name": scenario.name, "description": scenario.description, "program": scenario.program}
    texts |= {f"success[{number}].name": check.name for number, check in enumerate(scenario.success, 1)}
    texts |= {f"show.steps[{number}].say": step.say or "" for number, step in enumerate(scenario.show.steps, 1)}
    texts["how_to_teach"] = scenario.how_to_teach
    for key, text in texts.items():
        if re.search(r"[\x00-\x1f\x7f-\x9f]", text):
            yield f"{key}: has a line break or a control character. Write one line of plain text."
    yield from in_build(scenario.build)
    yield from in_floor(scenario.room.floor)
    yield from _in_steps(scenario)
    yield from _in_intent(scenario)
    yield from _in_room(scenario)
    for number, check in enumerate(scenario.success, 1):
        yield from _in_check(f"success[{number}]", check, scenario)


def _in_steps(scenario: Scenario) -> Iterator[str]:
    show, room = scenario.show, scenario.room
    if show.steps and show.scenes:
        yield "show.scenes: cannot be played among steps. Make each scene a step."
    if (show.by == "remote" or scenario.corrections) and not scenario.build.remote:
        yield 'build.remote: is missing, but the teacher uses one. Add remote = "remote" or "xbox".'
    if scenario.corrections and not is_track(room.floor.lines):
        yield "corrections: there is no line to follow. Put one first in room.floor.lines."
    for table in "teacher", "flaws":
        for key, span in asdict(getattr(scenario, table)).items():
            if isinstance(span, tuple) and span[0] > span[1]:
                yield f"{table}.{key}: the first number is the larger. Swap them."
    if show.rounds[0] > show.rounds[1]:
        yield "show.rounds: the first number is the larger. Swap them."
    for number, step in enumerate(show.steps, 1):
        key = f"show.steps[{number}]"
        match step:
            case script.Go(to_mm=None) | script.MoveLamp() if not room.lamps:
                yield f"{key}: there is no lamp. Add one to room.lamps."
            case script.Go(to_mm=(x_mm, y_mm)) if x_mm > room.size_mm[0] or y_mm > room.size_mm[1]:
                yield f"{key}.to_mm: lies outside the room. Move it, or enlarge room.size_mm."
            case script.Push() if step.mm and step.gap_mm:
                yield f"{key}: has both mm and gap_mm. Remove one."
            case script.Push():
                for name in step.poses_deg:
                    yield from _in_motor_name(f"{key}.poses_deg", name, scenario)
            case script.Cue():
                for part, names in (("dials_deg", step.dials_deg), ("poses_deg", step.poses_deg)):
                    for name in names:
                        yield from _in_motor_name(f"{key}.{part}", name, scenario)
            case script.Follow() if not is_track(room.floor.lines):
                yield f"{key}: there is no line to follow. Put one first in room.floor.lines."


def _in_scene(key: str, scene: Scene, scenario: Scenario) -> Iterator[str]:
    if scene.lamp_mm and not scenario.room.lamps:
        yield f"{key}.lamp_mm: there is no lamp to move. Add one to room.lamps."
    if scene.carry_to and scene != Scene(scene.seconds, carry_to=scene.carry_to):
        yield f"{key}.carry_to: carrying takes both hands. Give it a scene of its own, with only seconds."
    for name in scene.poses_deg:
        yield from _in_motor_name(f"{key}.poses_deg", name, scenario)
    for name in scene.fingers:
        yield from _in_sensor_name(f"{key}.fingers", name, scenario, bumper=True)
    if scene.remote_buttons and not scenario.build.remote:
        yield f'{key}.remote_buttons: there is no remote. Add remote = "remote" or "xbox" to [build].'


def _in_motor_name(key: str, name: str | None, scenario: Scenario) -> Iterator[str]:
    names = [motor.name for motor in scenario.build.motors]
    if name not in names:
        cure = f"Use one of: {', '.join(names)}." if names else "Add one to build.motors."
        yield f"{key}: must name a free motor of the build. {cure}"


def _in_intent(scenario: Scenario) -> Iterator[str]:
    for number, response in enumerate(scenario.intent.responses, 1):
        key = f"intent.responses[{number}]"
        yield from _in_sensor_name(f"{key}.sensor", response.sensor, scenario, bumper=False)
        if any(low[0] >= high[0] for low, high in pairwise(response.points)):
            yield f"{key}.points: the readings do not rise. Sort the rows [reading, left, right] by reading."
    manoeuvres = scenario.intent.manoeuvres
    for index, manoeuvre in enumerate(manoeuvres):
        key = f"intent.manoeuvres[{index + 1}]"
        yield from _in_sensor_name(f"{key}.sensor", manoeuvre.sensor, scenario, bumper=True)
        if manoeuvre.sensor in (other.sensor for other in manoeuvres[:index]):
            yield f'{key}.sensor: "{manoeuvre.sensor}" already has a manoeuvre. Put all its steps in one.'
        if manoeuvre.steps[0][1:] == (0, 0):
            yield f"{key}.steps: the first step stands still, so the robot never leaves the wall. Back away first."


def _in_sensor_name(key: str, name: str | None, scenario: Scenario, bumper: bool) -> Iterator[str]:
    names = [sensor.name for sensor in scenario.build.sensors if sensor.device == "force" or not bumper]
    if name not in names:
        cure = f"Use one of: {', '.join(names)}." if names else "Add one to build.sensors."
        yield f"{key}: must be the name of a {'force ' if bumper else ''}sensor of the build. {cure}"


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
            yield from _in_scene(key, scene, scenario)
            if scene.carry_to:
                starts[f"{key}.carry_to"] = scene.carry_to
    for number, step in enumerate(scenario.show.steps, 1):
        if isinstance(step, script.Carry):
            starts[f"show.steps[{number}].to"] = step.to
    if scenario.corrections:
        starts["corrections.start"] = scenario.corrections.start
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
        yield from _in_sensor_name(f"{key}.sensor", check.sensor, scenario, bumper)
    if check.motor or check.measure in NEED_A_MOTOR:
        yield from _in_motor_name(f"{key}.motor", check.motor, scenario)
    if check.at_least is None and check.at_most is None:
        yield f"{key}: could never fail. Add at_least, at_most or both."
    if check.at_least is not None and check.at_most is not None and check.at_least > check.at_most:
        yield f"{key}.at_least: is more than at_most. Swap them."
    if check.while_reading and check.while_reading[0] > check.while_reading[1]:
        yield f"{key}.while_reading: the first number is the larger. Swap them."
    if check.from_s >= min(check.to_s, scenario.drive.seconds):
        yield f"{key}.from_s: leaves no time to measure. Make it less than to_s and drive.seconds."
    earlier = [other.name for other in scenario.success[: scenario.success.index(check)]]
    if check.percent_of and check.percent_of not in earlier:
        yield f"{key}.percent_of: must be the name of an earlier check."
    if check.measure == "lamp-distance" and not scenario.room.lamps:
        yield f"{key}.measure: there is no lamp. Add one to room.lamps."
    if check.measure in ROUTE_MEASURES and not scenario.show.route:
        yield f"{key}.measure: is for a route. Add route = true to [show]."
    lines = scenario.room.floor.lines
    if (check.measure == "line-distance" and not lines) or (check.measure == "line-progress" and not is_track(lines)):
        yield f"{key}.measure: there is no line. Add one to room.floor.lines, or measure a reading."
