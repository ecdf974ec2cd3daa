"""A body on a table, for both brains: ideal motors, steady readings, and a terminal."""

import math
import textwrap

from showbot_host.body import STEP_MS, Controller, Device, Motion, Quantity, Shaft
from showbot_host.brains.cpython import CPythonBrain
from showbot_host.hubs import HUBS

PRELUDE = (
    "from pybricks.hubs import ThisHub; from pybricks.parameters import *; from pybricks.pupdevices import *; "
    "from pybricks.tools import *; from pybricks.robotics import *; hub = ThisHub()\n"
)
DEVICES = {"A": Device.MOTOR, "B": Device.MOTOR, "C": Device.COLOR, "D": Device.FORCE, "E": Device.ULTRASONIC}
EV3_DEVICES = {"A": Device.MOTOR, "B": Device.MOTOR, "S1": Device.COLOR, "S2": Device.FORCE, "S3": Device.ULTRASONIC}


class Bench:
    """`script(bench)` is called after each step."""

    def __init__(self, devices=DEVICES, pushed_dps=0.0, button_ms=(), typed=b"", end_ms=30_000, script=None):
        self.devices = dict(devices)
        self.shafts = {port: Shaft() for port, kind in devices.items() if kind in (Device.MOTOR, Device.DC_MOTOR)}
        self.sensed = dict.fromkeys(Quantity, 0.0) | {
            Quantity.AMBIENT_PERCENT: 41.5,
            Quantity.REFLECTION_PERCENT: 130.0,
            Quantity.DISTANCE_MM: 9999.0,
            Quantity.FORCE_NEWTONS: 3.5,
        }
        self.controller, self.other_buttons, self.lie = Controller(), set(), Motion()
        self.pushed_dps, self.button_ms, self.end_ms, self.script = pushed_dps, button_ms, end_ms, script
        self.now_ms, self.output, self.typed = 0, b"", typed
        if script:
            script(self)

    button_down = property(lambda self: self.now_ms in self.button_ms)
    finished = property(lambda self: self.now_ms >= self.end_ms)
    text = property(lambda self: self.output.decode().replace("\r\n", "\n"))
    words = property(lambda self: self.text.split())

    def sense(self, port, quantity):
        return self.sensed[quantity]

    def motion(self):
        return self.lie

    def step(self):
        self.now_ms += STEP_MS
        for shaft in self.shafts.values():
            free_dps = self.pushed_dps if shaft.driven_dps is None else shaft.driven_dps
            low_deg, high_deg = shaft.stops_deg
            angle_deg = min(max(shaft.angle_deg + free_dps * STEP_MS / 1000, low_deg), high_deg)
            shaft.speed_dps, shaft.angle_deg = (angle_deg - shaft.angle_deg) * 1000 / STEP_MS, angle_deg
            shaft.overpowered = shaft.driven_dps is not None and not math.isclose(
                shaft.speed_dps, free_dps, abs_tol=1e-3
            )
        if self.script:
            self.script(self)

    def write(self, output):
        self.output += output

    def read(self):
        typed, self.typed = self.typed, b""
        return typed


def run_on_bench(folder, source, hub="technic", storage=b"", name="main.py", brain=CPythonBrain, **settings):
    hub = HUBS[hub] if isinstance(hub, str) else hub
    (program := folder / name).write_text(PRELUDE + textwrap.dedent(source).strip() + "\n")
    bench = Bench(**({"devices": EV3_DEVICES} if hub.is_ev3 else {}) | settings)
    bench.brain = brain(hub)
    bench.outcome = bench.brain.run(program, bench, bench, storage)
    bench.crash = bench.outcome.crash
    return bench
