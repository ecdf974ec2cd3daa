"""Settles what a simulation leaves open: the hub, the room and the robot."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from showbot_host.body import Device
from showbot_host.checking.check import runnable_bundle
from showbot_host.errors import UserError
from showbot_host.hubs import HUBS, Hub, hub_named
from showbot_host.simulation.account import describe
from showbot_host.simulation.fitting import keep_robot, mounted, refit_robot, states_its_robot
from showbot_host.simulation.roles import LIGHT_SENSORS, Roles
from showbot_host.simulation.rooms import room_for
from showbot_host.standin.needs import Rehearsal
from showbot_host.standin.rehearsal import rehearse
from showbot_host.world.spec import Scenario

_HUB_PREFERENCE = ("technic", "prime", "move", "city", "essential", "ev3")


@dataclass(frozen=True)
class Staging:
    scenario: Scenario
    roles: Roles
    assumed: list[str]  # In words: all that neither the user nor their scenario said.


def choose_hub(program: Path, name: str | None, scenario: Scenario | None, static_check: bool) -> Hub:
    """The first that would run the program. Those that have the ports of the scenario's robot come first."""
    hubs = [hub_named(name)] if name else [HUBS[each] for each in _HUB_PREFERENCE]
    if scenario:
        ports = {sensor.port for sensor in scenario.build.sensors if sensor.port}
        hubs.sort(key=lambda hub: not ports <= set(hub.sensor_ports))
    if rehearsed := next((hub for hub in hubs if not rehearse(program, hub).crash), None):
        hubs.sort(key=lambda hub: hub is not rehearsed)
    return runnable_bundle(program, hubs)[0] if static_check else hubs[0]


def stage(program: Path, hub: Hub, named: Scenario | None, forward: Mapping[str, int]) -> Staging:
    rehearsal = rehearse(program, hub)
    scenario = named or room_for(program, Roles.of(rehearsal))
    is_stated = bool(named and states_its_robot(named))
    roles = Roles.of(
        _with_its_sensors(scenario, program, hub, rehearsal), bool(named and named.has_teacher and named.build.wheels)
    )
    keeps = is_stated or rehearsal.probes
    fitted = keep_robot(scenario, roles, hub) if keeps else refit_robot(scenario, roles)
    fitted = replace(fitted, build=mounted(fitted.build, roles, forward, is_stated))
    if roles.robot:
        _check_teachable(fitted, scenario, program)
    stated = describe(replace(scenario.build, wheels=bool(scenario.build.mirrored))) if is_stated else []
    assumed = [line for line in describe(fitted.build) if line not in stated]
    if not named and scenario.has_teacher:
        assumed.append(f"The room of {scenario.name}. Name another with --scenario.")
        if roles.robot:
            assumed.append(f"Its lesson: {scenario.how_to_teach}")
    return Staging(fitted, roles, assumed)


def _with_its_sensors(scenario: Scenario, program: Path, hub: Hub, rehearsal: Rehearsal) -> Rehearsal:
    """A program that takes either kind of light sensor gets the kind that the scenario has."""
    asked = {port: use.device for port, use in rehearsal.devices.items()}
    offered = asked | {
        sensor.port: Device(sensor.device)
        for sensor in scenario.build.sensors
        if sensor.port and sensor.device in LIGHT_SENSORS and asked.get(sensor.port) in LIGHT_SENSORS
    }
    other = rehearsal if offered == asked else rehearse(program, hub, offered)
    return other if not other.crash and other.devices.keys() == asked.keys() else rehearsal


def _check_teachable(fitted: Scenario, scenario: Scenario, program: Path) -> None:
    build = fitted.build
    if scenario.build.wheels and not build.wheels and scenario.has_teacher:
        lack = "wheels to push"
    elif scenario.steers and len(build.wheel_ports) == 1 and not build.steering and scenario.has_teacher:
        lack = "way to turn"
    else:
        return
    raise UserError(f"The Robot of {program.name} has no {lack}, which {scenario.name} needs. Choose another scenario.")
