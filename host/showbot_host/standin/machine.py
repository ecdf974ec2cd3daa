"""One simulated hub while it is switched on: its ports, buttons, storage and line to the computer."""

from collections import deque
from typing import Any, ClassVar, Protocol, TypeVar, cast

from showbot_host.body import STEP_MS, Body, Device
from showbot_host.hubs import Hub
from showbot_host.standin.clock import Clock
from showbot_host.standin.colors import Color, Palette
from showbot_host.standin.console import Console
from showbot_host.standin.errors import HostFault, PowerOff, os_error
from showbot_host.standin.parameters import Constant, name_of
from showbot_host.standin.servo import Servo
from showbot_host.standin.terminal import Terminal

POWER_OFF_MS = 2000
_GRACE_MS = 5000  # For a program that catches the stop command and carries on.
_SERIAL_TIMEOUT_MS = 300
_FREEZING_FIRMWARE = (4, 0)

_Part = TypeVar("_Part", bound="OnMachine")


class Controlled(Protocol):
    def drive(self) -> None:
        """Before a step."""

    def measure(self) -> None:
        """After it."""


class Machine(Clock):
    def __init__(self, hub: Hub, body: Body, terminal: Terminal, storage: bytes) -> None:
        super().__init__()
        self.hub = hub
        self.body = body
        self.console = Console(self, terminal)
        self.colors = Palette()
        self.storage = bytearray(hub.whole_storage(storage))
        self._power_button = "LEFT_UP" if hub.is_ev3 else "CENTER"
        self.stop_buttons = {self._power_button}  # All of them together stop the program.
        self.servos: dict[str, Servo] = {}
        self.power_on_deg = {port: shaft.angle_deg for port, shaft in body.shafts.items()}
        self.bases: list[Controlled] = []
        self.heading_zero_deg = 0.0
        self.heading_scale = 1.0  # A program's correction of the gyro.
        # What a watcher can see and hear.
        self.light: Color | None = None
        self.display: object = None  # What the Prime Hub's display was last given.
        self.screen: deque[str] = deque(maxlen=16)  # The EV3's text since it was last cleared.
        self.sounds = 0

        self._has_many_buttons = len(hub.buttons) > 1
        self._held_ms = 0
        self._was_stopping = False
        self._stopped_at_ms: int | None = None

    def tie(self, part: type[_Part], name: str = "") -> type[_Part]:
        """A subclass for this run alone."""
        return cast(type[_Part], type(name or part.__name__, (part,), {"_machine": self}))

    def step(self) -> None:
        body = self.body
        if body.finished:
            if self._stopped_at_ms is None:
                self._stopped_at_ms = self.now_ms
                raise SystemExit
            if self.now_ms > self._stopped_at_ms + _GRACE_MS:
                raise PowerOff
            return
        for servo in self.servos.values():
            servo.drive()
        for base in self.bases:
            base.drive()
        try:
            body.step()
        except Exception as error:
            raise HostFault from error
        devices = body.devices
        for port, servo in self.servos.items():
            if port not in devices:
                self._lose(servo)
            elif servo.unplugged_at_ms is not None:
                servo.is_lost = True  # A motor that starts up again is a new motor to every firmware.
            servo.measure()
        for base in self.bases:
            base.measure()
        if body.button_down or (self._has_many_buttons and body.other_buttons):
            self._hold(self.buttons_down())
        else:
            self._held_ms, self._was_stopping = 0, False

    def _lose(self, servo: Servo) -> None:
        if servo.unplugged_at_ms is None:
            servo.unplugged_at_ms = self.now_ms
        servo.is_lost |= self.misses_device(servo.unplugged_at_ms, is_serial=not self.hub.is_ev3)
        servo.shaft.driven_dps = None

    def misses_device(self, unplugged_at_ms: int, is_serial: bool) -> bool:
        """A serial device is only missed after a silence, and by Pybricks 4.0 never: its reading freezes."""
        if not is_serial:
            return True
        return self.hub.firmware_version != _FREEZING_FIRMWARE and self.now_ms - unplugged_at_ms >= _SERIAL_TIMEOUT_MS

    def buttons_down(self) -> set[str]:
        down = {"CENTER"} if self.body.button_down else set()
        return down | self.body.other_buttons if self._has_many_buttons else down

    def _hold(self, down: set[str]) -> None:
        self._held_ms = self._held_ms + STEP_MS if self._power_button in down else 0
        if self._held_ms > POWER_OFF_MS:
            raise PowerOff
        was_stopping, self._was_stopping = self._was_stopping, bool(self.stop_buttons) and self.stop_buttons <= down
        if self._was_stopping and not was_stopping:
            raise SystemExit

    def heading_deg(self) -> float:
        return self.body.motion().heading_deg * self.heading_scale - self.heading_zero_deg

    def set_heading(self, angle_deg: float) -> None:
        self.heading_zero_deg = self.body.motion().heading_deg * self.heading_scale - angle_deg

    def plugged_into(self, port: str, wanted: Device | None) -> Device | None:
        """`wanted` matters only to a rehearsal, which has whatever is asked for."""
        return self.body.devices.get(port)

    def find(self, port: Constant, device: Device | None, class_name: str) -> str:
        """The name of `port`, which must hold a `device`, or for None any device."""
        self.require_no_run_loop()
        name = name_of(port, "Port", class_name)
        hub, devices = self.hub, self.body.devices
        if name not in (hub.motor_ports if device in (Device.MOTOR, Device.DC_MOTOR) else hub.sensor_ports):
            raise os_error("EOPNOTSUPP", f"port {name} of the {hub.title} cannot take a {class_name}")
        found = self.plugged_into(name, device)
        if hub.is_ev3 and found is Device.COLOR_DISTANCE:  # The EV3 has one kind of colour sensor.
            found = Device.COLOR
        if found is None or device not in (found, None):
            plugged = ", ".join(f"{kind} on {where}" for where, kind in devices.items()) or "nothing"
            raise os_error("ENODEV", f"there is no {class_name} on port {name}. This robot has: {plugged}")
        return name


class OnMachine:
    """A class that programs use. Each run gets a subclass of its own, tied to its machine."""

    _machine: ClassVar[Machine]
    _source = ""  # What a rehearsal says that its readings come from, such as "C" or "imu".

    def _perform_nothing(self) -> Any:
        """For a command that a program may await, and that takes no time here."""
        return self._machine.perform(self._machine.sleep(0))
