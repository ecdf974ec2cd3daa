"""What the small Robot cannot do. The Move Hub has no bytes to spare for saying so itself."""

from collections.abc import Iterator
from pathlib import Path

from showbot_host.hubs import Hub
from showbot_host.standin.rehearsal import rehearse

_LARGER_HUB = "or choose a larger hub"


def move_robot_faults(program: Path, hub: Hub) -> Iterator[tuple[str, str]]:
    """Each is a cause and its cure."""
    found, lacks = rehearse(program, hub), f"The {hub.title} has no room for"
    for robot in found.robots:
        if robot.inputs and (len(robot.inputs) > 1 or not 0 < len(robot.motors) <= 2):
            yield f"{lacks} more than one input and two motors", f"Keep to those, {_LARGER_HUB}"
        if any(source.kind not in ("level", "event") for source in robot.inputs):
            yield f"{lacks} any input but a Level or an Event", f"Use one of those, {_LARGER_HUB}"
        if any({"|", "\n"} & set(source.name) for source in robot.inputs):
            yield f"The {hub.title} cannot print an input's name with a | or a line break in it", "Rename it"
        if any(motor.is_angle for motor in robot.motors):
            yield f"{lacks} an Angle", f"Teach the motor a speed, {_LARGER_HUB}"
    if found.robots and found.probes and hub.is_move:
        yield f"{lacks} a Robot that finds its own devices", f"Start from light_seeker, {_LARGER_HUB}"
    if found.robots and found.controller:
        yield f"{lacks} a Robot beside a remote", f"Teach it by pushing, {_LARGER_HUB}"
    if any(robot.name for robot in found.robots) or any(method != "main" for _, method in found.calls):
        yield f"{lacks} name=, teach() or run()", f"Use main(), or `showbot export` the lesson, {_LARGER_HUB}"
