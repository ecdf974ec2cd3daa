"""A one-file bundle holds its own copy of `Robot`, which a rehearsal cannot watch. So it is started, and asked."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from showbot_host.brains.cpython import CPythonBrain
from showbot_host.bundling.bundle import SIGNATURE
from showbot_host.errors import UserError
from showbot_host.hubs import Hub
from showbot_host.lessons.layout import Layout
from showbot_host.programs import read_source
from showbot_host.reports.recording import Recording
from showbot_host.simulation.fitting import keep_robot, refit_robot
from showbot_host.simulation.recorded_trial import RecordedTrial
from showbot_host.simulation.roles import MOTORS, Roles
from showbot_host.simulation.rooms import DEFAULT_SCENARIO, EMPTY_ROOM
from showbot_host.simulation.stories import set_down, type_lines
from showbot_host.standin.findings import InputUse, MotorUse, Rehearsal, RobotUse
from showbot_host.standin.rehearsal import rehearse
from showbot_host.world.scenario import load_scenario
from showbot_host.world.spec import Scenario
from showbot_host.world.story import wait

_START_UP_S = 3


def with_bundled_robot(rehearsal: Rehearsal, program: Path, hub: Hub, named: Scenario | None) -> Rehearsal:
    """One that finds its devices crashes in a rehearsal, where every port has a motor. Any other takes the button."""
    if rehearsal.calls or rehearsal.probes:
        return rehearsal
    # On the EV3 a Robot leaves the stop button alone.
    may_have_robot = rehearsal.sets_stop_button or (hub.is_ev3 and read_source(program).startswith(SIGNATURE))
    with suppress(UserError):
        if rehearsal.crash or (may_have_robot and _takes_what_it_finds(rehearsal, program, hub)):
            finder = Rehearsal(probes={"find_motors", "find_inputs"}, controller=rehearsal.controller)
            scenario = keep_robot(named or load_scenario(DEFAULT_SCENARIO), Roles.of(finder), hub)
            if layout := announced(program, hub, scenario):
                return _with_robot(finder, RobotUse(layout.name, (), ()))
        elif may_have_robot:
            roles = Roles.of(rehearsal, lone_motor_drives=True)
            if layout := announced(program, hub, refit_robot(EMPTY_ROOM, roles)):
                return _with_robot(rehearsal, _robot(layout, roles))
    return rehearsal


def _takes_what_it_finds(rehearsal: Rehearsal, program: Path, hub: Hub) -> bool:
    """The EV3's sensors have ports of their own, so there it fills every port. Yet it can do without the first."""
    devices = [(port, use.device) for port, use in rehearsal.devices.items()]
    is_full = len(devices) == len({*hub.motor_ports, *hub.sensor_ports})
    return hub.is_ev3 and is_full and not rehearse(program, hub, dict(devices[1:])).crash


def announced(program: Path, hub: Hub, scenario: Scenario, typed: Sequence[str] = (), seed: int = 0) -> Layout | None:
    """What its Robot says of itself, soon after the program is started."""
    trial = RecordedTrial(scenario, seed, [set_down(scenario), type_lines(typed), wait(_START_UP_S)], Recording())
    CPythonBrain(hub, guard=False).run(program, trial, trial)
    return trial.recording.layout


def _robot(layout: Layout, roles: Roles) -> RobotUse:
    if layout.is_route:
        return RobotUse(layout.name, (), tuple(MotorUse(each.letter, True) for each in layout.outputs[2:]), True)
    motors = [MotorUse(each.letter, each.kind == "angle") for each in layout.outputs]
    if any(motor.port not in roles.rehearsal.devices for motor in motors):  # Version 1 does not tell its ports.
        motors = [MotorUse(port, False) for port in roles.ports(MOTORS)]
    inputs = tuple(InputUse(each.kind, each.label, each.source) for each in layout.inputs)
    return RobotUse(layout.name, inputs, tuple(motors))


def _with_robot(rehearsal: Rehearsal, robot: RobotUse) -> Rehearsal:
    return replace(rehearsal, robots=[robot], calls=[(robot.name, "main")])
