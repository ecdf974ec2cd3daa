"""The STM32's pins, named like "B12", and their edge interrupts."""

from collections.abc import Callable
from functools import cache, partial

from showbot_host.firmware.cpu import Cpu
from showbot_host.firmware.registers import set_bits

_BANKS, _FIRST_BANK, _BANK_BYTES = "ABCDEFGH", 0x4800_0000, 0x400
_MODER, _IDR, _ODR, _BSRR, _BRR = 0x00, 0x10, 0x14, 0x18, 0x28
_ALTERNATE_MODE = 2
_EXTI_PR = 0x4001_0414


@cache
def _locate(pin: str) -> tuple[int, int]:
    return _FIRST_BANK + _BANK_BYTES * _BANKS.index(pin[0]), int(pin[1:])


class Gpio:
    def __init__(self, cpu: Cpu) -> None:
        self._cpu, self._registers = cpu, cpu.registers
        self._watchers: dict[tuple[int, int], Callable[[bool], object]] = {}
        self._pending_edges = 0
        self._registers.map(_FIRST_BANK, _BANK_BYTES * len(_BANKS))
        for bank in range(_FIRST_BANK, _FIRST_BANK + _BANK_BYTES * len(_BANKS), _BANK_BYTES):
            self._registers.on_write[bank + _BSRR] = partial(self._set_and_reset, bank)
            self._registers.on_write[bank + _BRR] = partial(self._reset, bank)
        self._registers.on_read[_EXTI_PR] = lambda: self._pending_edges
        self._registers.on_write[_EXTI_PR] = self._clear_edges

    def drive(self, pin: str, high: bool) -> None:
        """Sets the level that the firmware reads."""
        bank, number = _locate(pin)
        self._registers[bank + _IDR] = self._registers[bank + _IDR] & ~(1 << number) | high << number

    def edge(self, pin: str, interrupt: int) -> None:
        self._pending_edges |= 1 << _locate(pin)[1]
        self._cpu.interrupt(interrupt)

    def watch(self, pin: str, on_change: Callable[[bool], object]) -> None:
        self._watchers[_locate(pin)] = on_change

    def output(self, pin: str) -> bool:
        bank, number = _locate(pin)
        return bool(self._registers[bank + _ODR] >> number & 1)

    def is_alternate(self, pin: str) -> bool:
        """Whether a peripheral, such as a timer, has the pin."""
        bank, number = _locate(pin)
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
