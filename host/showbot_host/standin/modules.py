"""Gathers the modules that one hub's firmware has built in."""

import io
import json
import math
import random
import struct
from collections.abc import Mapping
from types import ModuleType

from showbot_host import hub_python
from showbot_host.standin import sensors
from showbot_host.standin.drivebase import DriveBase
from showbot_host.standin.errors import ERRNO, Unsimulated
from showbot_host.standin.interpreter import make_module
from showbot_host.standin.machine import Machine, OnMachine
from showbot_host.standin.motor import Motor
from showbot_host.standin.parameters import parameters
from showbot_host.standin.stopwatch import StopWatch
from showbot_host.standin.this_hub import ThisHub

_POWERED_UP_DEVICES: Mapping[str, type[OnMachine]] = {
    "Motor": Motor,
    "ColorSensor": sensors.ColorSensor,
    "ColorDistanceSensor": sensors.ColorDistanceSensor,
    "ForceSensor": sensors.ForceSensor,
    "UltrasonicSensor": sensors.UltrasonicSensor,
    **dict.fromkeys(("InfraredSensor", "TiltSensor", "ColorLightMatrix", "Light", "DCMotor"), sensors.Sensor),
}
_EV3_DEVICES: Mapping[str, type[OnMachine]] = {
    "Motor": Motor,
    "ColorSensor": sensors.EV3ColorSensor,
    "TouchSensor": sensors.EV3TouchSensor,
    "ForceSensor": sensors.EV3TouchSensor,
    "UltrasonicSensor": sensors.EV3UltrasonicSensor,
    **dict.fromkeys(("InfraredSensor", "GyroSensor"), sensors.Sensor),
}
_NXT_DEVICES = dict.fromkeys(
    ("ColorSensor", "LightSensor", "SoundSensor", "UltrasonicSensor", "TemperatureSensor"), sensors.Sensor
)
_MATH = "acos asin atan atan2 ceil copysign cos degrees e exp fabs floor fmod frexp isfinite isinf isnan ldexp log modf"
_MORE_MATH = "pi pow radians sin sqrt tan trunc"


def _borrowed(source: object, names: str) -> dict[str, object]:
    return {name: getattr(source, name) for name in names.split()}


def _unsimulated(names: str) -> dict[str, object]:
    return {name: Unsimulated(name) for name in names.split()}


def builtin_modules(machine: Machine) -> list[ModuleType]:
    def tied(classes: Mapping[str, type[OnMachine]]) -> dict[str, object]:
        return {name: cls.tied_to(machine, name) for name, cls in classes.items()}

    members: dict[str, dict[str, object]] = {
        "pybricks.hubs": tied(dict.fromkeys(("ThisHub", *hub_python.hub_classes(machine.hub)), ThisHub)),
        "pybricks.parameters": parameters(machine.hub),
        "pybricks.tools": tied({"StopWatch": StopWatch})
        | {"wait": machine.wait, "read_input_byte": machine.read_input_byte}
        | _unsimulated("run_task multitask hub_menu AppData Matrix vector cross"),
        "pybricks.robotics": tied({"DriveBase": DriveBase}) | _unsimulated("Car"),
        "pybricks.iodevices": _unsimulated("PUPDevice LWP3Device XboxController UARTDevice I2CDevice AnalogSensor"),
        "pybricks.messaging": _unsimulated("AppData BLERadio"),
        "uerrno": dict(ERRNO) | {"errorcode": {number: name for name, number in ERRNO.items()}},
        "umath": _borrowed(math, f"{_MATH} {_MORE_MATH}"),
        "urandom": _borrowed(random.Random(0), "choice getrandbits randint random randrange seed uniform"),
        "ustruct": _borrowed(struct, "calcsize pack pack_into unpack unpack_from"),
        "ujson": _borrowed(json, "dump dumps load loads"),
        "uio": _borrowed(io, "BytesIO StringIO"),
        "usys": _unsimulated("stdin stdout stderr implementation version version_info"),
        "uselect": _unsimulated("poll POLLIN POLLOUT POLLERR POLLHUP"),
        "micropython": {"const": lambda value: value} | _unsimulated("mem_info kbd_intr opt_level stack_use"),
        "gc": {"collect": lambda: None} | _unsimulated("mem_free mem_alloc enable disable"),
    }
    if machine.is_ev3:
        members["pybricks.ev3devices"] = members["pybricks.pupdevices"] = tied(_EV3_DEVICES)
        members["pybricks.nxtdevices"] = tied(_NXT_DEVICES) | _unsimulated("TouchSensor")
    else:
        members["pybricks.pupdevices"] = tied(_POWERED_UP_DEVICES) | _unsimulated("Remote PFMotor")
    # Most standard modules answer to two names: `math` and `umath`.
    return [
        make_module(name, **members.get(name, members.get(f"u{name}", {})))
        for name in hub_python.modules(machine.hub) - {"pybricks"}
    ]
