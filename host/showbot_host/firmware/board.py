"""What the emulated hubs have in common."""

import ctypes
from collections.abc import Set

from showbot_host.firmware.chips.flash import ERASED, FLASH_START
from showbot_host.firmware.chips.gpio import F0_L4_GPIO, Gpio
from showbot_host.firmware.chips.posture import Posture
from showbot_host.firmware.cpu import Cpu
from showbot_host.firmware.devices.handsets import Handsets
from showbot_host.firmware.devices.motors import BuiltInMotor, TechnicMotor
from showbot_host.firmware.engine import unicorn_const
from showbot_host.firmware.gatt import GattLink
from showbot_host.firmware.port import Port
from showbot_host.firmware.registers import PERIPHERAL_BYTES, PERIPHERALS

RAM_START = 0x2000_0000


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
    handsets: Handsets
    gpio_layout = F0_L4_GPIO
    motor = TechnicMotor  # The kind that is usually plugged into it.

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
        cpu.registers.map(PERIPHERALS, PERIPHERAL_BYTES)
        cpu.reset(self.firmware_start)
        self.gpio = Gpio(cpu, self.gpio_layout)
        self.gpio.watch(self.power_pin, lambda high: None if high else cpu.halt())
        self.ports: dict[str, Port] = {}
        self.built_in_motors: dict[str, BuiltInMotor] = {}
        self.posture = Posture()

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

    def take_short_cuts(self) -> None:
        """Those that Pybricks 4 cannot tell from the real timing, though 3.6 can."""

    def press_button(self, down: bool, others: Set[str] = frozenset()) -> None:
        """The centre button, and by their names in `Button` any others that the hub has."""
        self.gpio.drive(self.button_pin, not down)
