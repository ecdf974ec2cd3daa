"""Finds out what robot a program is written for, by running it against one that has whatever it asks for."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from types import FunctionType, ModuleType

from showbot import inputs
from showbot_host.body import Device
from showbot_host.errors import UserError
from showbot_host.hubs import Hub
from showbot_host.programs import read_source
from showbot_host.standin.car import Car
from showbot_host.standin.drivebase import DriveBase
from showbot_host.standin.findings import (
    NO_CUES,
    CarUse,
    Cues,
    DeviceUse,
    DriveBaseUse,
    Rehearsal,
)
from showbot_host.standin.memory import is_out_of_memory
from showbot_host.standin.motor import DCMotor, Motor
from showbot_host.standin.rehearsal_machine import RehearsalMachine
from showbot_host.standin.robot_recorder import RobotRecorder
from showbot_host.standin.sensors import Sensor
from showbot_host.standin.servo import USUAL_DPS2
from showbot_host.standin.session import Session
from showbot_host.standin.wireless import Remote, XboxController

MOST_ATTEMPTS = 16
_MOST_KEPT = 64
_kept: dict[object, Rehearsal] = {}


def rehearse(program: Path, hub: Hub, devices: Mapping[str, Device] | None = None, cues: Cues = NO_CUES) -> Rehearsal:
    """With `devices`, the robot has just those. A program that crashes gives what was found until then.

    A program that offers a choice, by `hub_menu` or the hub's buttons, is rehearsed once for each.
    """
    key = program.absolute(), hub, None if devices is None else tuple(devices.items()), cues
    kept = _kept.get(key)
    if kept and kept.sources and all(_source_now(path) == source for path, source in kept.sources.items()):
        return kept
    rehearsal = Rehearsal(cues)
    for choice in range(MOST_ATTEMPTS):
        attempt = _Attempt(RehearsalMachine(hub, devices, choice, cues), rehearsal)
        with attempt.machine.memory:
            attempt.run(program)
        rehearsal.sources |= attempt.interpreter.sources
        if not choice or is_out_of_memory(attempt.crash):
            rehearsal.crash = attempt.crash
        if choice + 1 >= attempt.machine.choices or is_out_of_memory(attempt.crash):
            break
    if len(_kept) >= _MOST_KEPT:
        _kept.clear()
    _kept[key] = rehearsal
    return rehearsal


def _source_now(path: Path) -> str | None:
    with suppress(OSError, UserError):
        return read_source(path)
    return None


class _Attempt(Session):
    machine: RehearsalMachine

    def __init__(self, machine: RehearsalMachine, found: Rehearsal) -> None:
        super().__init__(machine)
        self._found = found
        self._robots = RobotRecorder(machine, self.interpreter.builtins, found)
        self.interpreter.provide({"print": lambda *values, **settings: None})
        self.supply("showbot.robot", lambda: {"Robot": self._robots.robot_class()})
        self.supply("showbot.route", lambda: {"Route": self._robots.route_class()})
        # The Move Hub's own inputs cannot describe themselves.
        self.supply("showbot.inputs", lambda: {kind: self._input_kind(kind) for kind in inputs.__all__})
        self.interpreter.makers["showbot.devices"] = self._devices_that_find_nothing

    def _input_kind(self, name: str) -> object:
        return getattr(self.interpreter.module(getattr(inputs, name).__module__), name)

    def _devices_that_find_nothing(self) -> ModuleType:
        def find_nothing(name: str) -> Callable[..., list[object]]:
            def find(*arguments: object, **keywords: object) -> list[object]:
                self._found.probes.add(name)
                return []

            return find

        module = self.interpreter.load("showbot.devices")
        for name, value in vars(module).items():
            if name.startswith("find_") and isinstance(value, FunctionType):
                setattr(module, name, find_nothing(name))
        return module

    def run(self, program: Path) -> None:
        super().run(program)
        found, machine = self._found, self.machine
        self.interpreter.limits.is_switched_off = False
        self._robots.finish()
        self.switch_off()
        for port, device in machine.asked.items():
            use = found.devices.setdefault(port, DeviceUse(device))
            use.methods |= {method for source, method in machine.used if source.split(" ")[0] == port}
        for part in machine.made:
            self._note_part(part)
        self._note_variables()
        found.probes |= machine.probes
        found.sets_stop_button |= ("system", "set_stop_button") in machine.used
        found.reads_input |= machine.console.was_read

    def _note_variables(self) -> None:
        for module in self.interpreter.modules.values():
            for name, value in vars(module).items():
                if isinstance(value, DCMotor | Sensor) and (use := self._found.devices.get(value._port)):
                    use.variable = use.variable or name

    def _note_part(self, part: object) -> None:
        found = self._found
        if isinstance(part, DCMotor):
            found.devices[part._port].direction = part._sign
            found.devices[part._port].gear_ratio = abs(part._ratio) if isinstance(part, Motor) else 1
            if (part._servo.max_dps, part._servo.acceleration_dps2) != (self.machine.hub.max_motor_dps, USUAL_DPS2):
                found.devices[part._port].methods.add("limits")
        elif isinstance(part, Sensor):
            found.devices[part._port].modes = part._modes
        elif isinstance(part, DriveBase):
            left, right = part._motors
            for motor in part._motors if ("base", "stalled") in self.machine.used else ():
                found.devices[motor._port].methods.add("stalled")
            found.drive_base = found.drive_base or DriveBaseUse(left._port, right._port, *part._sizes_mm)
        elif isinstance(part, Car):
            found.car = found.car or CarUse(part._steering._port, tuple(motor._port for motor in part._motors))
        elif isinstance(part, Remote | XboxController):
            found.controller = "remote" if isinstance(part, Remote) else "xbox"
