"""One simulated hub while it is switched on: its clock, ports, button, storage and line to the computer."""

import builtins
import io
from collections import deque
from collections.abc import Callable
from typing import Any, ClassVar

from showbot_host.body import STEP_MS, Body, Device
from showbot_host.hubs import Hub
from showbot_host.standin.errors import HostFault, PowerOff, RemoteInterrupt, os_error
from showbot_host.standin.limits import Halt
from showbot_host.standin.parameters import Color, Constant
from showbot_host.standin.servo import Servo
from showbot_host.standin.terminal import Terminal

POWER_OFF_MS = 2000
MAX_TURNS_WITHOUT_WAITING = 2_000_000  # Over ten seconds of the fastest Powered Up hub's time.
_FREE_POLLS = 200
_GRACE_MS = 5000  # For a program that catches the stop command and carries on.
_SERIAL_TIMEOUT_MS = 300
_CTRL_C = 3
EV3_SENSOR_PORTS = {"S1": "C", "S2": "D", "S3": "E", "S4": "F"}


class Machine:
    def __init__(self, hub: Hub, body: Body, terminal: Terminal, storage: bytes) -> None:
        self.hub = hub
        self.body = body
        self.is_ev3 = hub.name == "ev3"
        self.now_ms = 0
        self.storage = bytearray(hub.whole_storage(storage))
        self.center_stops = not self.is_ev3
        self.servos: dict[str, Servo] = {}
        # What a watcher can see and hear.
        self.light: Color | None = None
        self.light_blinks = False
        self.display: object = None  # What the Prime Hub's display was last given.
        self.screen: deque[str] = deque(maxlen=16)  # The EV3's text since it was last cleared.
        self.sounds = 0

        self._terminal = terminal
        self._typed: deque[int] = deque()
        self._next_step_ms = STEP_MS
        self._held_ms = 0
        self._stopped_at_ms: int | None = None
        self._turns = 0
        self._polls = 0

    def wait(self, time: float) -> None:
        if (time_ms := int(time)) > 0:
            self._polls = 0
            self._advance(time_ms)

    def wait_until(self, condition: Callable[[], bool]) -> None:
        while not condition():
            self.wait(self._next_step_ms - self.now_ms)

    def poll(self) -> None:
        """Code takes no time here, so a loop that watches a sensor or the clock without waiting is given some."""
        self._polls += 1
        if self._polls > _FREE_POLLS:
            self._advance(1)

    def loop_turn(self) -> None:
        self._turns += 1
        if self._turns > MAX_TURNS_WITHOUT_WAITING:
            raise Halt(
                f"This loop ran {MAX_TURNS_WITHOUT_WAITING:,} times without waiting, so no time could pass. "
                "Put a wait(20) in it."
            )

    def _advance(self, time_ms: int) -> None:
        self._turns = 0
        end_ms = self.now_ms + time_ms
        while self._next_step_ms <= end_ms:
            self.now_ms = self._next_step_ms
            self._next_step_ms += STEP_MS
            self._step()
        self.now_ms = end_ms

    def _step(self) -> None:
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
        try:
            body.step()
        except Exception as error:
            raise HostFault from error
        devices = body.devices
        for port, servo in self.servos.items():
            if port not in devices and servo.unplugged_at_ms is None:
                servo.unplugged_at_ms = self.now_ms
                servo.stop()
            servo.measure()
        if body.button_down:
            self._hold_button()
        else:
            self._held_ms = 0

    def _hold_button(self) -> None:
        self._held_ms += STEP_MS
        if self._held_ms > POWER_OFF_MS and not self.is_ev3:
            raise PowerOff
        if self._held_ms == STEP_MS and self.center_stops:
            self.print("The program was stopped (SystemExit).")
            raise SystemExit

    def find(self, port: Constant, device: Device | None, class_name: str) -> str:
        """The body's name for `port`, which must hold a `device`."""
        if not isinstance(port, Constant) or port.kind != "Port":
            raise TypeError(f"{class_name} needs a Port, such as Port.A")
        if port.name not in (self.hub.motor_ports if device is Device.MOTOR else self.hub.sensor_ports):
            raise os_error("EOPNOTSUPP", f"port {port.name} of the {self.hub.title} cannot take a {class_name}")
        name = port.name if port.name in self.body.devices else EV3_SENSOR_PORTS.get(port.name, port.name)
        found = self.body.devices.get(name)
        if self.is_ev3 and found is Device.COLOR_DISTANCE:  # The EV3 has one kind of colour sensor.
            found = Device.COLOR
        if device is None or found is not device:
            plugged = ", ".join(f"{kind} on {where}" for where, kind in self.body.devices.items()) or "nothing"
            raise os_error("ENODEV", f"there is no {class_name} on port {port.name}. This robot has: {plugged}")
        return name

    def notices_unplugging(self, unplugged_at_ms: int) -> bool:
        """A Powered Up device is only missed once it has been silent for a while."""
        return self.is_ev3 or self.now_ms - unplugged_at_ms >= _SERIAL_TIMEOUT_MS

    def print(self, *values: object, sep: str = " ", end: str = "\n", file: Any = None) -> None:
        if file is not None:
            builtins.print(*values, sep=sep, end=end, file=file)
            return
        builtins.print(*values, sep=sep, end=end, file=(text := io.StringIO(newline="\r\n")))
        output = text.getvalue().encode(errors="replace")
        try:
            self._terminal.write(output)
        except Exception as error:
            raise HostFault from error
        self.poll()

    def read_input_byte(self, last: bool = False, chr: bool = False) -> int | str | None:
        self.poll()
        if typed := self._terminal.read():
            if _CTRL_C in typed:
                raise RemoteInterrupt
            self._typed.extend(typed)
        if not self._typed:
            return None
        byte = self._typed.pop() if last else self._typed.popleft()
        if last:
            self._typed.clear()
        if chr:
            return builtins.chr(byte) if 32 <= byte <= 126 else None
        return byte


class OnMachine:
    """A class that programs construct. Each run gets a subclass of its own, tied to its machine."""

    _machine: ClassVar[Machine]

    @classmethod
    def tied_to(cls, machine: Machine, name: str) -> type:
        return type(name, (cls,), {"_machine": machine})
