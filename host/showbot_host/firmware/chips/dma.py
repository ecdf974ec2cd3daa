"""One channel of a DMA controller. Its peripheral moves the bytes."""

from showbot_host.firmware.cpu import Cpu

DMA1, DMA2 = 0x4002_0000, 0x4002_0400
_ISR, _IFCR, _FIRST_CHANNEL, _CHANNEL_BYTES = 0x00, 0x04, 0x08, 0x14
_CNDTR, _CMAR = 0x04, 0x0C
_ISR_TCIF, _FLAGS_PER_CHANNEL = 2, 4


class DmaChannel:
    def __init__(self, cpu: Cpu, controller: int, channel: int) -> None:
        self._cpu, self._registers, self._status = cpu, cpu.registers, controller + _ISR
        self._complete_flag = _ISR_TCIF << _FLAGS_PER_CHANNEL * (channel - 1)
        self._base = controller + _FIRST_CHANNEL + _CHANNEL_BYTES * (channel - 1)
        self._registers.on_write[controller + _IFCR] = self._clear_flags

    @property
    def remaining(self) -> int:
        return self._registers[self._base + _CNDTR]

    def read(self) -> bytes:
        return bytes(self._cpu.engine.mem_read(self._registers[self._base + _CMAR], self.remaining))

    def write(self, data: bytes, offset: int = 0) -> None:
        self._cpu.engine.mem_write(self._registers[self._base + _CMAR] + offset, data)

    def write_to_ring(self, data: bytes, ring_bytes: int) -> None:
        while data:
            part, data = data[: self.remaining], data[self.remaining :]
            self.write(part, ring_bytes - self.remaining)
            self._registers[self._base + _CNDTR] = self.remaining - len(part) or ring_bytes

    def complete(self, interrupt: int) -> None:
        self._registers[self._status] |= self._complete_flag
        self._cpu.interrupt(interrupt)

    def _clear_flags(self, mask: int) -> None:
        self._registers[self._status] &= ~mask
