"""The chip on the Prime's SPI1 that dims its 48 LEDs."""

import struct

from showbot_host.firmware.chips.dma import F4_DMA2, DmaStream
from showbot_host.firmware.chips.gpio import Gpio
from showbot_host.firmware.cpu import Cpu

_LATCH_PIN = "A15"
_SPI1_SR, _SR_TXE, _SPI_BYTE_S = 0x4001_3008, 2, 8 / 24e6
_FRAME = struct.Struct(">?48H")  # Whether these are settings, and then each channel's duty.


class Tlc5955:
    def __init__(self, cpu: Cpu, gpio: Gpio) -> None:
        self.duties = [0] * 48
        self._shifted = bytes(_FRAME.size)
        DmaStream(cpu, F4_DMA2, 3, 59).send_to(self._shift, _SPI_BYTE_S)
        cpu.registers[_SPI1_SR] = _SR_TXE
        gpio.watch(_LATCH_PIN, self._latch)

    def _shift(self, frame: bytes) -> None:
        self._shifted = frame

    def _latch(self, high: bool) -> None:
        are_settings, *duties = _FRAME.unpack(self._shifted)
        if high and not are_settings:
            self.duties = duties
