"""Settles what a simulation leaves open: the hub, the room and the robot."""

import dataclasses
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from showbot_host.body import Device
from showbot_host.checking.accepted import runnable_hub
from showbot_host.errors import UserError
from showbot_host.hubs import HUBS, Hub, hub_named
from showbot_host.lessons.heading import read_heading
from showbot_host.lessons.lesson import Lesson
from showbot_host.lessons.matching import Candidate, candidate_for
from showbot_host.simulation.account import describe
from showbot_host.simulation.bundled import announced, with_bundled_robot
from showbot_host.simulation.fitting import keep_robot, mounted, refit_robot, states_its_robot
from showbot_host.simulation.roles import LIGHT_SENSORS, Roles
from showbot_host.simulation.rooms import DEFAULT_SCENARIO, room_for, unjudged
from showbot_host.simulation.taught_robot import with_found_devices
from showbot_host.standin.branches import readings_of, rehearse_branches
from showbot_host.standin.findings import Cues, Rehearsal, RobotUse
from showbot_host.standin.rehearsal import rehearse
from showbot_host.world.build import Build
from showbot_host.world.judge import ROUTE_MEASURES
from showbot_host.world.scenario import load_scenario, shipped_files
from showbot_host.world.spec import Scenario

_HUB_PREFERENCE = ("technic", "prime", "move", "city", "essential", "ev3")


@dataclasses.dataclass(frozen=True)
class Staging:
    scenario: Scenario
    origin: str | None  # The name or path of a scenario that was chosen for the user.
    roles: Roles
    assumed: list[str]  # In words: all that neither the user nor their scenario said.


def choose_hub(
    program: Path, name: str | None, scenario: Scenario | None, static_check: bool, lessons: Sequence[Lesson] = ()
) -> Hub:
    """The one that it was saved for, or the first that would run it. Those with the scenario's ports come first."""
    name = name or read_heading(program).hub
    hubs = [hub_named(name)] if name else [HUBS[each] for each in _HUB_PREFERENCE]
    if any(lesson.layout.needs_large_heap for lesson in lessons):
        hubs = [hub for hub in hubs if hub.has_large_heap]
        if not hubs:
            raise UserError(
                "That lesson is from an `auto` that also learnt poses and colours, which this hub has no memory for. "
                "Leave out --hub, or teach it again on this hub."
            )
    if scenario:
        ports = {sensor.port for sensor in scenario.build.sensors if sensor.port}
        hubs.sort(key=lambda hub: not ports <= set(hub.sensor_ports))
    if rehearsed := next((hub for hub in hubs if not rehearse(program, hub).crash), None):
        hubs.sort(key=lambda hub: hub is not rehearsed)
    return runnable_hub(program, hubs) if static_check else hubs[0]


def stage(
    program: Path, hub: Hub, named: Scenario | None, lessons: Sequence[Lesson], typed: Sequence[str], seed: int
) -> Staging:
    """For the branch that the typed lines lead to. Where readings choose it, the program is started to see which."""
    if not (named or lessons) and (room := read_heading(program).room):
        with suppress(UserError):  # This hub may have too few ports for that room's robot.
            staging = stage(program, hub, load_scenario(room), lessons, typed, seed)
            note = f"The room of {room}, which it was saved from. Name another with --scenario."
            if not staging.roles.rehearsal.crash:
                return dataclasses.replace(staging, origin=room, assumed=[*staging.assumed, note])
    usual = rehearse(program, hub)
    first = rehearse(program, hub, cues=Cues(tuple(typed))) if typed and usual.reads_input else usual
    staging = _stage(program, hub, named, lessons, with_bundled_robot(first, program, hub, named))
    others = [each for each in rehearse_branches(program, hub) if each.cues.first_level != first.cues.first_level]
    if others and (layout := announced(program, hub, staging.scenario, typed, seed)):
        signature = layout.name, *(each.kind + each.label for each in layout.inputs)
        running = (
            each for each in [first, *others] if (robot := Roles.of(each).robot) and robot.signature == signature
        )
        if (branch := next(running, first)) is not first:
            return _stage(program, hub, named, lessons, branch)
    return staging


def _stage(program: Path, hub: Hub, named: Scenario | None, lessons: Sequence[Lesson], rehearsal: Rehearsal) -> Staging:
    first_name = rehearsal.calls[0][0] if rehearsal.calls else ""
    lesson = next((each for each in lessons if each.layout.name == first_name), None)
    own = candidate_for(lesson, program, hub) if lesson else None
    if lesson:
        rehearsal = with_found_devices(own.rehearsal if isinstance(own, Candidate) else rehearsal, lesson, hub)
    is_pushed = bool(named and named.has_teacher and named.build.wheels)
    lone_motor_drives = is_pushed or read_heading(program).has_one_driving_motor
    roles = Roles.of(rehearsal, lone_motor_drives)
    scenario, origin, notes = (named, None, []) if named else _unnamed_room(program, roles, lesson)
    is_stated = bool(named or origin) and states_its_robot(scenario)
    if "find_inputs" in rehearsal.probes and not any(map(scenario.build.states, Build.__struct_fields__)):
        scenario = replace(scenario, build=load_scenario(DEFAULT_SCENARIO).build)  # So that there is a sensor to find.
    if not isinstance(own, Candidate):
        rehearsal = _with_its_light_sensors(scenario, rehearsal, program, hub)
    roles = Roles.of(rehearsal, lone_motor_drives)
    fitted = keep_robot(scenario, roles, hub) if is_stated or rehearsal.probes else refit_robot(scenario, roles)
    fitted = replace(fitted, build=mounted(fitted.build, roles, lessons, is_stated))
    fitted = _for_a_route(fitted, bool(roles.robot and roles.robot.is_route), is_shown=not lesson)
    if roles.robot:
        _check_teachable(fitted, scenario, program)
    if roles.robot and not (lessons or scenario.has_teacher):
        notes.append("Nobody teaches the Robot, as the scenario has no [show]. Add one, or give a --lesson.")
    if roles.robot and _is_mistaken(roles.robot, program, hub):
        notes.append("The hub takes this Robot for another in the program. Give their inputs different names.")
    stated = describe(replace(scenario.build, wheels=bool(scenario.build.mirrored))) if is_stated else []
    return Staging(fitted, origin, roles, [line for line in describe(fitted.build) if line not in stated] + notes)


def _for_a_route(scenario: Scenario, is_route: bool, is_shown: bool) -> Scenario:
    """The program tells whether it is a route. Only one that is shown here has places to be judged by."""
    checks = (check for check in scenario.success if (is_route and is_shown) or check.measure not in ROUTE_MEASURES)
    return replace(scenario, show=replace(scenario.show, route=is_route), success=tuple(checks))


def _is_mistaken(robot: RobotUse, program: Path, hub: Hub) -> bool:
    twins = (other for each in rehearse_branches(program, hub) for other in each.every_robot)
    return any(other.signature == robot.signature and readings_of(other) != readings_of(robot) for other in twins)


def _unnamed_room(program: Path, roles: Roles, lesson: Lesson | None) -> tuple[Scenario, str | None, list[str]]:
    """The lesson's own if it can be found. Also gives the name to load it by, and what to say of the choice."""
    notes = []
    if lesson and (origin := lesson.scenario):
        if origin in shipped_files() or Path(origin).is_file():
            scenario = load_scenario(origin)
            return scenario if roles.has_button_loop else unjudged(scenario), origin, []
        notes.append(f"The lesson was taught in {origin}, which cannot be found.")
    scenario = room_for(program, roles)
    if not scenario.has_teacher:
        return scenario, None, notes
    notes.append(f"The room of {scenario.name}. Name another with --scenario.")
    if roles.robot and not lesson:
        notes.append(f"Its lesson: {scenario.how_to_teach}")
    return scenario, scenario.name if scenario.success else None, notes


def _with_its_light_sensors(scenario: Scenario, usual: Rehearsal, program: Path, hub: Hub) -> Rehearsal:
    """A program that takes either kind gets the kind that the scenario has."""
    asked = {port: use.device for port, use in usual.devices.items()}
    offered = asked | {
        sensor.port: Device(sensor.device)
        for sensor in scenario.build.sensors
        if sensor.port and sensor.device in LIGHT_SENSORS and asked.get(sensor.port) in LIGHT_SENSORS
    }
    other = usual if offered == asked else rehearse(program, hub, offered, usual.cues)
    if other.crash or other.devices.keys() != asked.keys():
        return usual
    return dataclasses.replace(usual, devices=other.devices)


def _check_teachable(fitted: Scenario, scenario: Scenario, program: Path) -> None:
    build = fitted.build
    if scenario.build.wheels and not build.wheels and scenario.has_teacher:
        lack = "wheels to push"
    elif scenario.steers and len(build.wheel_ports) == 1 and not build.steering and scenario.has_teacher:
        lack = "way to turn"
    else:
        return
    raise UserError(f"The Robot of {program.name} has no {lack}, which {scenario.name} needs. Choose another scenario.")
