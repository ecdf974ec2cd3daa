"""Whatever a hub's firmware offers is either modelled, or says that it is not."""

import pytest

from showbot_host import hub_python
from showbot_host.body import Device
from showbot_host.hubs import HUBS
from showbot_host.standin.parameters import Constant
from showbot_host.standin.rehearsal_machine import RehearsalMachine
from showbot_host.standin.session import Session


def make(kind, session):
    """An object of that class, on a robot that has what it needs."""
    session.machine.body.devices = {"D": Device.COLOR} if kind.__name__ == "PUPDevice" else {}
    devices, hub = session.interpreter.module("pybricks.pupdevices"), session.machine.hub
    motor_ports = [Constant("Port", name) for name in hub.motor_ports[:2]]
    port = motor_ports[0] if "Motor" in kind.__name__ else Constant("Port", hub.sensor_ports[-1])
    session.machine.servos.clear()
    match kind.__name__:
        case "DriveBase":
            return kind(*map(devices.Motor, motor_ports), 56, 112)
        case "Car" | "PFMotor" | "PUPDevice" | "Matrix" | "Multitask":
            return kind
        case "ThisHub" | "Remote" | "XboxController" | "StopWatch" | "BLERadio" | "Port" | "Axis":
            return kind()
    return kind(port) if hasattr(kind, "_machine") else kind


@pytest.mark.parametrize("hub", HUBS.values(), ids=HUBS)
def test_no_name_is_missing(hub):
    session, missing = Session(RehearsalMachine(hub, None, 0)), []

    def visit(thing, path):
        if type(thing).__name__ == "Unsimulated":
            return
        if isinstance(thing, type) and path.startswith("pybricks"):
            thing = make(thing, session)
        for name in hub_python.names_in(hub, path):
            if not hasattr(thing, name):
                missing.append(f"{path}.{name}")
            elif not name.startswith("_"):
                visit(getattr(thing, name), f"{path}.{name}")

    for module in hub_python.modules(hub) - {"builtins"}:
        visit(session.interpreter.module(module), module)
    assert not missing, " ".join(missing)


@pytest.mark.parametrize(
    ("hub", "source", "suggests_firmware"),
    [
        ("technic", "from micropython import mem_info; mem_info()", True),
        ("technic", "from pybricks.iodevices import PUPDevice; PUPDevice(Port.C).read(0)", True),
        ("technic", "async def f():\n async with hub: pass\nrun_task(f())", True),
        ("technic", "from pybricks.iodevices import LWP3Device; LWP3Device(65)", False),
        ("ev3", "from pybricks.nxtdevices import TemperatureSensor\nclass Mine(TemperatureSensor): pass", False),
    ],
)
def test_a_gap_is_ours_and_no_program_can_catch_it(run, hub, source, suggests_firmware):
    message = run(f"try:\n {source.replace(chr(10), chr(10) + ' ')}\nexcept Exception: pass", hub).crash.message
    assert "the simulator has no model of it" in message
    assert ("--firmware" in message) == suggests_firmware
