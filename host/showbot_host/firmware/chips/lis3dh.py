"""The Move Hub's accelerometer, on SPI1."""

from collections import deque

from showbot_host.firmware.chips.posture import Posture
from showbot_host.firmware.cpu import Cpu

_SPI1_SR, _SPI1_DR = 0x4001_3008, 0x4001_300C
_SR_RXNE, _SR_TXE, _FIFO_BYTES = 1, 2, 4
_READ_WHO_AM_I, _READ_X, _READ_Y, _READ_Z = 0x8F, 0xA9, 0xAB, 0xAD
_IDENTITY, _COUNTS_PER_G = 0x33, 62


class Lis3dh:
    def __init__(self, cpu: Cpu, posture: Posture) -> None:
        self._posture = posture
        self._replies: deque[int] = deque(maxlen=_FIFO_BYTES)
        self._request = 0
        cpu.registers.on_read[_SPI1_SR] = lambda: _SR_TXE | _SR_RXNE * bool(self._replies)
        cpu.registers.on_read[_SPI1_DR] = self._replies.popleft
        cpu.registers.on_write[_SPI1_DR] = self._exchange

    def _exchange(self, byte: int) -> None:
        ahead, left, up = (round(g * _COUNTS_PER_G) for g in self._posture.upwards())
        answers = {_READ_WHO_AM_I: _IDENTITY, _READ_X: -left, _READ_Y: ahead, _READ_Z: up}
        self._replies.append(answers.get(self._request, 0) & 0xFF)
        self._request = byte & 0xFF
