"""Gathers the modules that one hub's firmware has built in."""

import io
import json
import math
import random
import struct
from collections.abc import Callable
from functools import cache, partial
from types import ModuleType

from showbot_host import hub_python
from showbot_host.hubs import HUBS
from showbot_host.standin import accessories, color_sensors, ev3_sensors, matrix, sensors, wireless
from showbot_host.standin.car import Car
from showbot_host.standin.console import POLL_FLAGS, Poll, Stream
from showbot_host.standin.drivebase import DriveBase
from showbot_host.standin.errors import ERRNO, Unsimulated
from showbot_host.standin.interpreter import make_module
from showbot_host.standin.machine import Machine, OnMachine
from showbot_host.standin.motor import DCMotor, Motor
from showbot_host.standin.parameters import parameters
from showbot_host.standin.stopwatch import StopWatch
from showbot_host.standin.tasks import Multitask
from showbot_host.standin.this_hub import Menu, ThisHub

Members = dict[str, object]

_POWERED_UP_DEVICES = (
    *(Motor, DCMotor, wireless.Remote, color_sensors.ColorSensor, color_sensors.ColorDistanceSensor),
    *(sensors.ForceSensor, sensors.UltrasonicSensor, sensors.InfraredSensor, sensors.TiltSensor),
    *(accessories.Light, accessories.ColorLightMatrix, accessories.PFMotor),
)
_EV3_DEVICES = (
    *(Motor, ev3_sensors.ColorSensor, ev3_sensors.TouchSensor),
    *(ev3_sensors.UltrasonicSensor, ev3_sensors.InfraredSensor, ev3_sensors.GyroSensor),
)
_NXT_DEVICES = {
    "LightSensor": ev3_sensors.NxtLightSensor,
    "ColorSensor": ev3_sensors.NxtColorSensor,
    "Motor": Motor,
    "SoundSensor": ev3_sensors.NxtSoundSensor,
    "TouchSensor": ev3_sensors.TouchSensor,
    "UltrasonicSensor": ev3_sensors.UltrasonicSensor,
}
_NEEDING_A_PARTNER = ("AppData", "LWP3Device", "TechnicMoveHub", "MarioHub", "DuploTrain", "UARTDevice", "I2CDevice")
_MATH = """
    acos asin atan atan2 ceil copysign cos degrees e exp fabs floor fmod frexp isfinite isinf isnan ldexp log modf pi
    pow radians sin sqrt tan trunc
"""


def _borrowed(source: object, names: str) -> Members:
    return {name: getattr(source, name) for name in names.split()}


def _gap(module: str, member: str) -> Unsimulated:
    """The emulator runs whatever the Prime has, but offers no other hub or app to talk to."""
    is_emulated = member in hub_python.names_in(HUBS["prime"], module) and member not in _NEEDING_A_PARTNER
    return Unsimulated(f"{module}.{member}", is_emulated)


def _pybricks_members(machine: Machine) -> dict[str, Callable[[], Members]]:
    hub = machine.hub
    constants = cache(lambda: parameters(hub))

    def tied(*parts: type[OnMachine]) -> Members:
        return {part.__name__: machine.tie(part) for part in parts}

    def hubs() -> Members:
        return dict.fromkeys(("ThisHub", *hub_python.hub_classes(hub)), machine.tie(ThisHub))

    @cache
    def tools() -> Members:
        return (
            tied(StopWatch)
            | _borrowed(machine, "wait run_task")
            | _borrowed(matrix, "Matrix vector cross")
            | {"read_input_byte": machine.console.read_input_byte, "multitask": Multitask}
            | {"hub_menu": machine.tie(Menu)(), "Axis": constants()["Axis"]}
        )

    @cache
    def devices() -> Members:
        if not hub.is_ev3:
            return tied(*_POWERED_UP_DEVICES)
        members = tied(*_EV3_DEVICES)
        return members | {"ForceSensor": members["TouchSensor"]}

    return {
        "hubs": hubs,
        "parameters": lambda: constants() | {"Color": machine.colors},
        "tools": tools,
        "geometry": tools,
        "robotics": lambda: tied(DriveBase, Car),
        "pupdevices": devices,
        "ev3devices": devices,
        "nxtdevices": lambda: {name: machine.tie(part, f"NXT {name}") for name, part in _NXT_DEVICES.items()},
        "iodevices": lambda: tied(DCMotor, accessories.PUPDevice, wireless.XboxController),
        "messaging": lambda: {"BLERadio": machine.tie(wireless.Radio, "BLERadio")},
    }


def _standard_members(machine: Machine) -> dict[str, Callable[[], Members]]:
    def streams() -> Members:
        version: Members = {
            "implementation": ("micropython", (1, 26, 1, ""), machine.hub.title, 774),
            "version_info": (3, 4, 0),
            "version": "3.4.0; Pybricks, simulated",
            "byteorder": "little",
            "argv": [],
            "path": [],
            "print_exception": lambda error: machine.console.print(f"{type(error).__name__}: {error}"),
        }
        return version | {name: Stream(machine.console) for name in ("stdin", "stdout", "stderr")}

    def nothing(*settings: object) -> None:
        """Memory is the computer's, and a computer's Ctrl-C always interrupts."""

    return {
        "errno": lambda: {**ERRNO, "errorcode": {number: name for name, number in ERRNO.items()}},
        "math": lambda: _borrowed(math, _MATH),
        "random": cache(
            lambda: _borrowed(random.Random(0), "choice getrandbits randint random randrange seed uniform")
        ),
        "struct": lambda: _borrowed(struct, "calcsize pack pack_into unpack unpack_from"),
        "json": lambda: _borrowed(json, "dump dumps load loads"),
        "io": lambda: _borrowed(io, "BytesIO StringIO"),
        "sys": cache(streams),
        "select": lambda: {**POLL_FLAGS, "poll": partial(Poll, machine.console)},
        "micropython": lambda: {"const": lambda value: value, "kbd_intr": nothing},
        "gc": lambda: dict.fromkeys(("collect", "enable", "disable"), nothing),
    }


def module_makers(machine: Machine) -> dict[str, Callable[[], ModuleType]]:
    """By name, a function that makes each module, so that a run pays only for those that it imports."""
    members = {f"pybricks.{name}": make for name, make in _pybricks_members(machine).items()}
    members |= _standard_members(machine)

    def make(name: str) -> ModuleType:
        # Most standard modules answer to two names: `math` and `umath`.
        modelled = members.get(name, members.get(name.removeprefix("u"), dict))()
        offered = {member for member in hub_python.names_in(machine.hub, name) if not member.startswith("__")}
        return make_module(name, **{member: modelled.get(member, _gap(name, member)) for member in offered})

    return {name: partial(make, name) for name in hub_python.modules(machine.hub) - {"pybricks"}}
