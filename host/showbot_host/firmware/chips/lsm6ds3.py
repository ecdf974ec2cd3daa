"""The Technic Hub's motion sensor, with the I2C controller that reads it. The hub lies flat and still."""

import struct

from showbot_host.firmware.chips.gpio import Gpio
from showbot_host.firmware.cpu import Cpu

_I2C1 = 0x4000_5400
_CR1, _CR2, _ISR, _ICR, _RXDR, _TXDR = (_I2C1 + offset for offset in (0x00, 0x04, 0x18, 0x1C, 0x24, 0x28))
_TXE, _TXIS, _RXNE, _STOPF, _TC, _TCR = 1, 1 << 1, 1 << 2, 1 << 5, 1 << 6, 1 << 7
_RD_WRN, _START, _NBYTES_SHIFT, _RELOAD, _AUTOEND = 1 << 10, 1 << 13, 16, 1 << 24, 1 << 25
_IRQ_EXTI9_5, _IRQ_I2C1 = 23, 31
_DATA_READY_PIN = "C9"
_WHO_AM_I, _IDENTITY, _OUTX_L_G = 0x0F, 0x6A, 0x22
_SAMPLE = struct.pack("<6h", 0, 0, 0, 0, 0, 4098)  # Gyro, then acceleration: 1 g on Z.
# The chip gives 833 samples a second. At an interrupt a byte, they would take most of the emulator's time.
_SAMPLE_PERIOD_S = 0.05


class Lsm6ds3:
    def __init__(self, cpu: Cpu, gpio: Gpio) -> None:
        self._cpu, self._registers = cpu, cpu.registers
        self._flags = self._bytes_left = self._address = 0
        self._expecting_address = False
        self._registers.on_write[_CR1] = lambda _: self._set_flags(self._flags)
        self._registers.on_write[_CR2] = self._control
        self._registers.on_read[_ISR] = lambda: self._flags | _TXE
        self._registers.on_write[_ICR] = lambda mask: self._set_flags(self._flags & ~(mask & _STOPF))
        self._registers.on_read[_RXDR] = self._read
        self._registers.on_write[_TXDR] = self._write
        cpu.every(_SAMPLE_PERIOD_S, lambda: gpio.edge(_DATA_READY_PIN, _IRQ_EXTI9_5))

    def _set_flags(self, flags: int) -> None:
        self._flags = flags
        # The flags line up with their enable bits, but for TCR, which shares TC's.
        if (_TC if flags & _TCR else flags) & self._registers[_CR1]:
            self._cpu.interrupt(_IRQ_I2C1)

    def _control(self, value: int) -> None:
        size = value >> _NBYTES_SHIFT & 0xFF
        if size and (value & _START or self._flags & _TCR):
            if value & _START and not value & _RD_WRN:
                self._expecting_address = True
            self._bytes_left = size
            self._registers[_CR2] &= ~_START
            self._advance()

    def _advance(self) -> None:
        control = self._registers[_CR2]
        if self._bytes_left:
            self._set_flags(_RXNE if control & _RD_WRN else _TXIS)
        else:
            self._set_flags(_TCR if control & _RELOAD else _STOPF if control & _AUTOEND else _TC)
        self._bytes_left -= 1

    def _write(self, byte: int) -> None:
        if self._flags & _TXIS:
            if self._expecting_address:
                self._address, self._expecting_address = byte, False
            self._advance()

    def _read(self) -> int:
        byte, index = _IDENTITY if self._address == _WHO_AM_I else 0, self._address - _OUTX_L_G
        if 0 <= index < len(_SAMPLE):
            byte, self._address = _SAMPLE[index], _OUTX_L_G + (index + 1) % len(_SAMPLE)
        self._advance()
        return byte
