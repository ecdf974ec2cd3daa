"""What is wrong with the parts that a program gives its Robots, as rehearsals show them."""

from collections.abc import Iterator
from pathlib import Path

from showbot_host.body import Device
from showbot_host.checking.keywords import keyword_fault
from showbot_host.checking.rules import Fault
from showbot_host.hubs import Hub
from showbot_host.standin.branches import rehearse_branches
from showbot_host.standin.findings import Place, Rehearsal, RobotCall
from showbot_host.standin.memory import TOO_MUCH, is_out_of_memory

_MOST_FOLLOWS = 2


def rehearsed_faults(program: Path, hub: Hub) -> Iterator[tuple[Place, Fault]]:
    for rehearsal in rehearse_branches(program, hub):
        if (crash := rehearsal.crash) and is_out_of_memory(crash):
            yield (crash.file or program, crash.line or 1), Fault(TOO_MUCH, "Keep fewer or shorter lists and texts")
        switching = {call.robot for call in rehearsal.robot_calls if not call.method and _mode_fault(call, rehearsal)}
        for call in rehearsal.robot_calls:
            kind = "showbot.route.Route" if call.robot.is_route else "showbot.robot.Robot"
            faults = [keyword_fault(hub, f"{kind}.{call.method}".rstrip("."), call.keywords)]
            if not call.method:
                faults += [*_part_faults(call, rehearsal), _mode_fault(call, rehearsal)]
            elif call.robot not in switching:  # Then only its `until` can be at fault.
                faults.append(_mode_fault(call, rehearsal))
            yield from ((call.place, fault) for fault in faults if fault)


def _part_faults(call: RobotCall, rehearsal: Rehearsal) -> Iterator[Fault]:
    for motor in call.robot.motors:
        if rehearsal.devices[motor.port].device is Device.DC_MOTOR:
            cause = f"The DCMotor on port {motor.port} cannot feel a push, so a Robot cannot learn or drive with it"
            yield Fault(cause, "Use a motor with a rotation sensor, and write Motor")
    if not all(each.can_be_read for each in call.robot.inputs):
        yield Fault("An input has no function to read", "Write it as Level(eye.ambient), with no () after the reading")
    if sum(each.kind == "follow" for each in call.robot.inputs) > _MOST_FOLLOWS:
        yield Fault("A Robot can hold one reading, or keep two equal, but not three", "Make the third Follow a Level")


def _mode_fault(call: RobotCall, rehearsal: Rehearsal) -> Fault | None:
    for readings in call.tick_readings:
        for port, use in rehearsal.devices.items():
            by_mode = ([word for word in mode.split() if f"{port} {word}" in readings] for mode in use.modes)
            if len(used := [words[0] for words in by_mode if words]) > 1:
                cause = f"Reading both `{used[0]}` and `{used[1]}` makes the sensor on port {port} change its mode"
                return Fault(f"{cause} on every tick, which is too slow to drive by", "Read one, or add another sensor")
    return None
