"""The serial ports behind the connectors: a byte at a time on the Move Hub, by DMA on the Technic Hub."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable

from showbot_host.firmware.chips.dma import DmaChannel
from showbot_host.firmware.cpu import Cpu

USART1, USART2, USART3, USART4, LPUART1 = 0x4001_3800, 0x4000_4400, 0x4000_4800, 0x4000_4C00, 0x4000_8000
_CR1, _CR3, _ISR, _RDR, _TDR = 0x00, 0x08, 0x1C, 0x24, 0x28
_IDLE, _RXNE, _TC, _TXE, _TEACK, _REACK = 1 << 4, 1 << 5, 1 << 6, 1 << 7, 1 << 21, 1 << 22
_CR3_DMAT = 1 << 7
_BYTE_S = 10 / 115_200
_RING_BYTES, _BURST_BYTES = 64, 8


class Usart(ABC):
    def __init__(self, cpu: Cpu, base: int, interrupt: int) -> None:
        self.on_byte: Callable[[int], None] | None = None  # Gets what the hub sends.
        self._cpu, self._base, self._interrupt = cpu, base, interrupt
        self._incoming: deque[int] = deque()

    def send_to_hub(self, data: bytes) -> None:
        was_idle = not self._incoming
        self._incoming.extend(data)
        if was_idle:
            self._receive_soon()

    @abstractmethod
    def _receive_soon(self) -> None: ...


class InterruptUsart(Usart):
    def __init__(self, cpu: Cpu, base: int, interrupt: int) -> None:
        super().__init__(cpu, base, interrupt)
        self._flags, self._received = _TC | _TXE, 0
        cpu.registers.on_write[base + _CR1] = lambda _: self._raise_flags(0)
        cpu.registers.on_read[base + _ISR] = lambda: self._flags
        cpu.registers.on_read[base + _RDR] = self._read
        cpu.registers.on_write[base + _TDR] = self._transmit

    def _raise_flags(self, flags: int) -> None:
        self._flags |= flags
        if self._flags & self._cpu.registers[self._base + _CR1]:  # The flags line up with their enable bits.
            self._cpu.interrupt(self._interrupt)

    def _read(self) -> int:
        self._flags &= ~_RXNE
        return self._received

    def _transmit(self, byte: int) -> None:
        def finish() -> None:
            self._raise_flags(_TC | _TXE)
            if self.on_byte:
                self.on_byte(byte & 0xFF)

        self._flags &= ~(_TC | _TXE)
        self._cpu.after(_BYTE_S, finish)

    def _receive_soon(self) -> None:
        self._cpu.after(_BYTE_S, self._receive)

    def _receive(self) -> None:
        self._received = self._incoming.popleft()
        self._raise_flags(_RXNE)
        if self._incoming:
            self._receive_soon()


class DmaUsart(Usart):
    def __init__(self, cpu: Cpu, base: int, interrupt: int, tx: DmaChannel, tx_interrupt: int, rx: DmaChannel) -> None:
        super().__init__(cpu, base, interrupt)
        self._tx, self._tx_interrupt, self._rx = tx, tx_interrupt, rx
        cpu.registers.on_read[base + _ISR] = lambda: _IDLE | _TC | _TXE | _TEACK | _REACK
        cpu.registers.on_write[base + _CR3] = lambda control: self._transmit() if control & _CR3_DMAT else None

    def _transmit(self) -> None:
        def finish() -> None:
            self._tx.complete(self._tx_interrupt)
            self._cpu.interrupt(self._interrupt)
            if self.on_byte:
                for byte in data:
                    self.on_byte(byte)

        if self._tx.remaining:
            data = self._tx.read()
            self._cpu.after(len(data) * _BYTE_S, finish)

    def _receive_soon(self) -> None:
        self._cpu.after(_BURST_BYTES * _BYTE_S, self._receive)

    def _receive(self) -> None:
        burst = bytes(self._incoming.popleft() for _ in range(min(len(self._incoming), _BURST_BYTES)))
        self._rx.write_to_ring(burst, _RING_BYTES)
        if self._incoming:
            self._receive_soon()
        else:
            self._cpu.interrupt(self._interrupt)
