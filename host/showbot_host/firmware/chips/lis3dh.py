"""The Move Hub's accelerometer, on SPI1. The hub lies flat."""

from collections import deque

from showbot_host.firmware.cpu import Cpu

_SPI1_SR, _SPI1_DR = 0x4001_3008, 0x4001_300C
_SR_RXNE, _SR_TXE, _FIFO_BYTES = 1, 2, 4
_READ, _WHO_AM_I, _OUT_Z_H = 0x80, 0x0F, 0x2D
_ANSWERS = {_READ | _WHO_AM_I: 0x33, _READ | _OUT_Z_H: 64}


class Lis3dh:
    def __init__(self, cpu: Cpu) -> None:
        self._replies: deque[int] = deque(maxlen=_FIFO_BYTES)
        self._request = 0
        cpu.registers.on_read[_SPI1_SR] = lambda: _SR_TXE | _SR_RXNE * bool(self._replies)
        cpu.registers.on_read[_SPI1_DR] = self._replies.popleft
        cpu.registers.on_write[_SPI1_DR] = self._exchange

    def _exchange(self, byte: int) -> None:
        self._replies.append(_ANSWERS.get(self._request, 0))
        self._request = byte & 0xFF
