"""What the Move and City Hubs have no room for. They have no bytes to spare for saying so themselves."""

from collections.abc import Iterator
from pathlib import Path

from showbot_host.hubs import Hub
from showbot_host.standin.branches import rehearse_branches
from showbot_host.standin.findings import Rehearsal

_LARGER_HUB = "or choose a larger hub"


def small_robot_faults(program: Path, hub: Hub) -> Iterator[tuple[str, str]]:
    """Each is a cause and its cure."""
    for rehearsal in rehearse_branches(program, hub):
        yield from _faults(rehearsal, hub)


def _faults(found: Rehearsal, hub: Hub) -> Iterator[tuple[str, str]]:
    lacks = f"The {hub.title} has no room for"
    methods = {method for _, method in found.calls}
    if found.robots and found.controller:
        yield f"{lacks} a Robot beside a remote", f"Teach it by pushing, {_LARGER_HUB}"
    if methods == {"run"} and not hub.is_move:
        return
    other = _LARGER_HUB if hub.is_move else f"{_LARGER_HUB}. To drive the lesson that it has, change main() to run()"
    for robot in found.every_robot:
        if robot.inputs and (len(robot.inputs) > 1 or not 0 < len(robot.motors) <= 2):
            yield f"{lacks} learning with more than one input and two motors", f"Keep to those, {other}"
        if any(source.kind not in ("level", "light", "follow", "dial", "event") for source in robot.inputs):
            yield f"{lacks} learning with any input but a Level, a Follow or an Event", f"Use one of those, {other}"
        if any({"|", "\n"} & set(source.name) for source in robot.inputs):
            yield f"The {hub.title} cannot print an input's name with a | or a line break in it", "Rename it"
        if any(motor.is_angle for motor in robot.motors):
            yield f"{lacks} learning an Angle", f"Teach the motor a speed, {other}"
    if found.robots and found.probes and hub.is_move:
        yield f"{lacks} a Robot that finds its own devices", f"Start from light_seeker, {_LARGER_HUB}"
    if any(robot.name for robot in found.robots) or methods - {"main"}:
        steps = (
            "name=, teach() or run()" if hub.is_move else "teach() or practise(), nor for name= or run() beside main()"
        )
        yield f"{lacks} {steps}", f"Use main(), or `showbot export` the lesson, {_LARGER_HUB}"
