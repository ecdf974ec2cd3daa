"""What a port needs of anything that plugs into it."""

from enum import Enum, auto

from showbot_host.firmware.chips.timers import Volts
from showbot_host.firmware.chips.usart import Usart
from showbot_host.firmware.cpu import Cpu

_DETECTION_S = 0.7  # The firmware wants the same answer from the wires twenty times running.


class Wire(Enum):
    OPEN = auto()
    PULLED_DOWN = auto()
    GROUNDED = auto()


class Plug:
    """On its own, a device with no electronics, which the firmware knows by how its two spare wires are joined."""

    wires: tuple[Wire, Wire]
    ready = False  # Whether the hub has recognised it.

    def connect(self, cpu: Cpu, usart: Usart, volts: Volts) -> None:
        self.ready = False
        cpu.after(_DETECTION_S, lambda: setattr(self, "ready", True))

    def disconnect(self) -> None:
        pass


class Light(Plug):
    wires = Wire.PULLED_DOWN, Wire.PULLED_DOWN
