"""What the two emulated hubs have in common."""

import ctypes
from dataclasses import dataclass
from functools import partial

from unicorn import unicorn_const

from showbot_host.firmware.chips.flash import ERASED, FLASH_START
from showbot_host.firmware.chips.gpio import Gpio
from showbot_host.firmware.chips.timers import Bridge
from showbot_host.firmware.chips.usart import Usart
from showbot_host.firmware.cpu import Cpu
from showbot_host.firmware.devices.lump import LumpDevice, Volts
from showbot_host.firmware.devices.motors import BuiltInMotor
from showbot_host.firmware.gatt import GattLink

RAM_START = 0x2000_0000
_PERIPHERALS, _PERIPHERAL_BYTES = 0x4000_0000, 0x24000


@dataclass(frozen=True)
class DetectionPins:
    """The pins by which the firmware tells an empty port from a serial device."""

    id1: str
    buffer: str
    tx: str
    rx: str


class Port:
    def __init__(self, board: "Board", usart: Usart, pins: DetectionPins, bridge: Bridge) -> None:
        self.device: LumpDevice | None = None
        self._board, self._usart, self._pins, self._bridge = board, usart, pins, bridge
        gpio = board.gpio
        for pin in pins.buffer, pins.tx:
            gpio.watch(pin, lambda _: gpio.drive(pins.id1, gpio.output(pins.buffer) or gpio.output(pins.tx)))
        self.unplug()

    def plug(self, device: LumpDevice) -> None:
        self.unplug()
        self.device = device
        device.connect(self._board.cpu, self._usart, self._board.volts_of(self._bridge))
        self._board.gpio.drive(self._pins.rx, False)

    def unplug(self) -> None:
        if self.device:
            self.device.disconnect()
        self.device = None
        self._board.gpio.drive(self._pins.rx, True)


class Board:
    """A subclass gives these figures, and adds its chips."""

    core: int
    clock_hz: int
    firmware_start: int
    flash_bytes: int
    ram_bytes: int
    button_pin: str
    power_pin: str
    light_compares: tuple[int, int, int]
    link: GattLink

    def __init__(self, image: bytes) -> None:
        """`image` is the flash from the firmware's start onwards."""
        cpu = self.cpu = Cpu(self.core, self.clock_hz)
        flash = ERASED * (self.firmware_start - FLASH_START) + image
        cpu.engine.mem_map(FLASH_START, self.flash_bytes)
        cpu.engine.mem_write(FLASH_START, flash.ljust(self.flash_bytes, ERASED))
        self.ram = ctypes.create_string_buffer(self.ram_bytes)
        # Not executable, which spares unicorn a search for stale translations at every store.
        access = unicorn_const.UC_PROT_READ | unicorn_const.UC_PROT_WRITE
        cpu.engine.mem_map_ptr(RAM_START, self.ram_bytes, access, ctypes.addressof(self.ram))
        cpu.registers.map(_PERIPHERALS, _PERIPHERAL_BYTES)
        cpu.reset(self.firmware_start)
        self.gpio = Gpio(cpu)
        self.gpio.watch(self.power_pin, lambda high: None if high else cpu.halt())
        self.ports: dict[str, Port] = {}
        self.built_in_motors: dict[str, BuiltInMotor] = {}
        self.press_button(False)

    @classmethod
    def room_for_image_bytes(cls) -> int:
        return FLASH_START + cls.flash_bytes - cls.firmware_start

    @property
    def image(self) -> bytes:
        """The firmware, followed by what it saved when it last shut down."""
        return bytes(self.cpu.engine.mem_read(self.firmware_start, self.room_for_image_bytes()))

    @property
    def light(self) -> tuple[bool, ...]:
        """Whether the status light's red, green and blue are lit."""
        return tuple(self.cpu.registers[compare] > 0 for compare in self.light_compares)

    def press_button(self, down: bool) -> None:
        self.gpio.drive(self.button_pin, not down)

    def volts_of(self, bridge: Bridge) -> Volts:
        return partial(bridge.volts, self.gpio, self.cpu.registers)
