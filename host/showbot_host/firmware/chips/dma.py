"""One channel of a DMA controller, which on the F4 is called a stream. Its peripheral moves the bytes."""

from collections.abc import Callable

from showbot_host.firmware.cpu import Cpu

DMA1, DMA2 = 0x4002_0000, 0x4002_0400
_ISR, _IFCR, _FIRST_CHANNEL, _CHANNEL_BYTES = 0x00, 0x04, 0x08, 0x14
_CNDTR, _CMAR = 0x04, 0x0C
_ISR_TCIF, _FLAGS_PER_CHANNEL = 2, 4

F4_DMA1, F4_DMA2 = 0x4002_6000, 0x4002_6400
_LIFCR, _FIRST_STREAM, _STREAM_BYTES, _STREAM_EN = 0x08, 0x10, 0x18, 1
_STREAM_TCIF = 1 << 5, 1 << 11, 1 << 21, 1 << 27  # Four streams share each status register.
_SETTING_UP_S = 20e-6  # The firmware starts a stream before it is ready to hear that it has finished.


class _Dma:
    def __init__(self, cpu: Cpu, base: int, status: int, clear: int, complete_flag: int) -> None:
        self._cpu, self._registers = cpu, cpu.registers
        self._base, self._status, self._complete_flag = base, status, complete_flag
        self._registers.on_write[clear] = self._clear_flags

    @property
    def remaining(self) -> int:
        return self._registers[self._base + _CNDTR]

    def read(self) -> bytes:
        return bytes(self._cpu.engine.mem_read(self._registers[self._base + _CMAR], self.remaining))

    def write(self, data: bytes, offset: int = 0) -> None:
        self._cpu.engine.mem_write(self._registers[self._base + _CMAR] + offset, data)

    def complete(self, interrupt: int) -> None:
        self._registers[self._status] |= self._complete_flag
        self._cpu.interrupt(interrupt)

    def _clear_flags(self, mask: int) -> None:
        self._registers[self._status] &= ~mask


class DmaChannel(_Dma):
    def __init__(self, cpu: Cpu, controller: int, channel: int) -> None:
        base = controller + _FIRST_CHANNEL + _CHANNEL_BYTES * (channel - 1)
        flag = _ISR_TCIF << _FLAGS_PER_CHANNEL * (channel - 1)
        super().__init__(cpu, base, controller + _ISR, controller + _IFCR, flag)

    def write_to_ring(self, data: bytes, ring_bytes: int) -> None:
        while data:
            part, data = data[: self.remaining], data[self.remaining :]
            self.write(part, ring_bytes - self.remaining)
            self._registers[self._base + _CNDTR] = self.remaining - len(part) or ring_bytes


class DmaStream(_Dma):
    def __init__(self, cpu: Cpu, controller: int, stream: int, interrupt: int) -> None:
        base, status = controller + _FIRST_STREAM + _STREAM_BYTES * stream, controller + 4 * (stream // 4)
        super().__init__(cpu, base, status, status + _LIFCR, _STREAM_TCIF[stream % 4])
        self.on_start: Callable[[], object] = lambda: None
        self.enabled = False
        self._interrupt = interrupt
        self._registers.on_write[base] = self._control

    def send_to(self, take: Callable[[bytes], None], byte_s: float) -> None:
        """Hands over each transfer that the firmware starts, once it has had time to arrive."""

        def arrive() -> None:
            sent = self.read()
            self._finish()
            take(sent)

        self.on_start = lambda: self._cpu.after(self.remaining * byte_s, arrive)

    def receive(self, data: bytes) -> None:
        self.write(data)
        self._finish()

    def _control(self, value: int) -> None:
        if not value & _STREAM_EN:
            self.enabled = False
        elif not self.enabled:
            self._cpu.after(_SETTING_UP_S, self._start)

    def _start(self) -> None:
        if self._registers[self._base] & _STREAM_EN and not self.enabled:
            self.enabled = True
            self.on_start()

    def _finish(self) -> None:
        self.enabled = False
        self._registers[self._base] &= ~_STREAM_EN
        self.complete(self._interrupt)
