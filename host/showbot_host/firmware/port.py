"""A hub's connector, and how a device on it looks to the pins that tell what it is."""

from dataclasses import dataclass

from showbot_host.firmware.chips.gpio import Gpio
from showbot_host.firmware.chips.timers import Bridge
from showbot_host.firmware.chips.usart import Usart
from showbot_host.firmware.cpu import Cpu
from showbot_host.firmware.devices.plug import Plug, Wire


@dataclass(frozen=True)
class DetectionPins:
    """`tx` drives the first wire while `buffer` is low, and `id1` reads it. `id2` drives the second; `rx` reads it."""

    id1: str
    id2: str
    buffer: str
    tx: str
    rx: str


class Port:
    def __init__(self, cpu: Cpu, gpio: Gpio, usart: Usart, pins: DetectionPins, bridge: Bridge) -> None:
        self.device: Plug | None = None
        self._cpu, self._gpio, self._usart, self._pins, self._bridge = cpu, gpio, usart, pins, bridge
        for pin in pins.buffer, pins.tx, pins.id2:
            gpio.watch(pin, lambda _: self._settle())
        self._settle()

    def plug(self, device: Plug) -> None:
        self.unplug()
        self.device = device
        device.connect(self._cpu, self._usart, self._bridge.meter(self._gpio, self._cpu.registers))
        self._settle()

    def unplug(self) -> None:
        if self.device:
            self.device.disconnect()
        self.device = None
        self._settle()

    def _settle(self) -> None:
        gpio, pins = self._gpio, self._pins
        first, second = self.device.wires if self.device else (Wire.OPEN, Wire.OPEN)
        if first is Wire.OPEN:
            gpio.drive(pins.id1, gpio.output(pins.buffer) or gpio.output(pins.tx))
        else:
            gpio.drive(pins.id1, not gpio.output(pins.buffer) and gpio.output(pins.tx))
        gpio.drive(pins.rx, gpio.output(pins.id2) if second is Wire.PULLED_DOWN else second is Wire.OPEN)
