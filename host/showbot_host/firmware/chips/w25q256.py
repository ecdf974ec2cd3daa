"""The Prime's flash chip, on SPI2, which keeps its programs and storage. It is never busy."""

from showbot_host.firmware.chips.dma import F4_DMA1, DmaStream
from showbot_host.firmware.chips.flash import ERASED
from showbot_host.firmware.chips.gpio import Gpio
from showbot_host.firmware.cpu import Cpu

_USED_START, _USED_BYTES, _SECTOR_BYTES = 512 * 1024, 256 * 1024, 4096
_SELECT_PIN = "B12"
_SPI2_SR, _SR_TXE, _SPI_BYTE_S = 0x4000_3808, 2, 8 / 24e6
_READ_ID, _READ, _ERASE, _WRITE = 0x9F, 0x0C, 0x21, 0x12
_IDENTITY = bytes.fromhex("ef4019")


class W25q256:
    def __init__(self, cpu: Cpu, gpio: Gpio, saved: bytes) -> None:
        self.contents = bytearray(saved.ljust(_USED_BYTES, ERASED))  # Only the part that Pybricks uses.
        self._rx, self._tx = DmaStream(cpu, F4_DMA1, 3, 14), DmaStream(cpu, F4_DMA1, 4, 15)
        self._request = b""
        self._tx.send_to(self._exchange, _SPI_BYTE_S)
        cpu.registers[_SPI2_SR] = _SR_TXE
        gpio.watch(_SELECT_PIN, self._select)

    @property
    def _offset(self) -> int:
        return int.from_bytes(self._request[1:5]) - _USED_START

    def _exchange(self, sent: bytes) -> None:
        if not self._rx.enabled:
            self._request += sent
        elif self._request[0] == _READ:
            self._rx.receive(bytes(self.contents[self._offset :][: len(sent)]))
        else:
            self._rx.receive(_IDENTITY if self._request[0] == _READ_ID else b"\0")

    def _select(self, released: bool) -> None:
        if released and self._request and self._request[0] in (_ERASE, _WRITE):
            data = self._request[5:] or ERASED * _SECTOR_BYTES
            self.contents[self._offset : self._offset + len(data)] = data
        self._request = b""
