"""The STM32's pins, named like "B12", and their edge interrupts."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from showbot_host.firmware.cpu import Cpu
from showbot_host.firmware.registers import set_bits

_BANKS, _BANK_BYTES = "ABCDEFGH", 0x400
_MODER, _IDR, _ODR, _BSRR, _BRR = 0x00, 0x10, 0x14, 0x18, 0x28
_ALTERNATE_MODE = 2


class GpioLayout(NamedTuple):
    first_bank: int
    pending_edges: int  # The EXTI_PR register.


F0_L4_GPIO, F4_GPIO = GpioLayout(0x4800_0000, 0x4001_0414), GpioLayout(0x4002_0000, 0x4001_3C14)


class Gpio:
    def __init__(self, cpu: Cpu, layout: GpioLayout) -> None:
        self._cpu, self._registers = cpu, cpu.registers
        banks = {name: layout.first_bank + _BANK_BYTES * index for index, name in enumerate(_BANKS)}
        self._pins = {f"{name}{number}": (bank, number) for name, bank in banks.items() for number in range(16)}
        self._watchers: dict[tuple[int, int], Callable[[bool], object]] = {}
        self._pending_edges = 0
        if layout is F0_L4_GPIO:  # The F4's pins lie among its other peripherals.
            self._registers.map(layout.first_bank, _BANK_BYTES * len(banks))
        for bank in banks.values():
            self._registers.on_write[bank + _BSRR] = partial(self._set_and_reset, bank)
            self._registers.on_write[bank + _BRR] = partial(self._reset, bank)
        self._registers.on_read[layout.pending_edges] = lambda: self._pending_edges
        self._registers.on_write[layout.pending_edges] = self._clear_edges

    def drive(self, pin: str, high: bool) -> None:
        """Sets the level that the firmware reads."""
        bank, number = self._pins[pin]
        self._registers[bank + _IDR] = self._registers[bank + _IDR] & ~(1 << number) | high << number

    def edge(self, pin: str, interrupt: int) -> None:
        self._pending_edges |= 1 << self._pins[pin][1]
        self._cpu.interrupt(interrupt)

    def watch(self, pin: str, on_change: Callable[[bool], object]) -> None:
        self._watchers[self._pins[pin]] = on_change

    def output(self, pin: str) -> bool:
        bank, number = self._pins[pin]
        return bool(self._registers[bank + _ODR] >> number & 1)

    def is_alternate(self, pin: str) -> bool:
        """Whether a peripheral, such as a timer, has the pin."""
        bank, number = self._pins[pin]
        return self._registers[bank + _MODER] >> 2 * number & 3 == _ALTERNATE_MODE

    def _clear_edges(self, mask: int) -> None:
        self._pending_edges &= ~mask

    def _reset(self, bank: int, mask: int) -> None:
        self._set_and_reset(bank, mask << 16)

    def _set_and_reset(self, bank: int, masks: int) -> None:
        old = self._registers[bank + _ODR]
        new = self._registers[bank + _ODR] = old & ~(masks >> 16) | masks & 0xFFFF
        for number in set_bits(old ^ new):
            if on_change := self._watchers.get((bank, number)):
                on_change(bool(new >> number & 1))
