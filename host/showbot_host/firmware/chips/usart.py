"""The serial ports behind the connectors: by DMA on the Technic Hub, and a byte at a time on the others."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from showbot_host.firmware.chips.dma import DmaChannel
from showbot_host.firmware.cpu import Cpu

USART1, USART2, USART3, USART4, LPUART1 = 0x4001_3800, 0x4000_4400, 0x4000_4800, 0x4000_4C00, 0x4000_8000
UART5 = 0x4000_5000
_CR3, _ISR = 0x08, 0x1C
_IDLE, _RXNE, _TC, _TXE, _TEACK, _REACK = 1 << 4, 1 << 5, 1 << 6, 1 << 7, 1 << 21, 1 << 22
_CR3_DMAT = 1 << 7
_BYTE_S = 10 / 115_200
_RING_BYTES, _BURST_BYTES = 64, 8


class UsartLayout(NamedTuple):
    control: int
    status: int
    received: int
    to_send: int


F0_USART, F4_USART = UsartLayout(0x00, _ISR, 0x24, 0x28), UsartLayout(0x0C, 0x00, 0x04, 0x04)


class Usart(ABC):
    def __init__(self, cpu: Cpu, base: int, interrupt: int) -> None:
        self.on_byte: Callable[[int], None] | None = None  # Gets what the hub sends.
        self._cpu, self._interrupt = cpu, interrupt
        self._incoming = b""

    def send_to_hub(self, data: bytes) -> None:
        was_idle = not self._incoming
        self._incoming += data
        if was_idle:
            self._receive_soon()

    def _take(self, size: int) -> bytes:
        burst, self._incoming = self._incoming[:size], self._incoming[size:]
        return burst

    @abstractmethod
    def _receive_soon(self) -> None: ...


class InterruptUsart(Usart):
    def __init__(self, cpu: Cpu, base: int, interrupt: int, layout: UsartLayout) -> None:
        super().__init__(cpu, base, interrupt)
        self._flags, self._control, self._burst_bytes = _TC | _TXE, base + layout.control, 1
        self._received: deque[int] = deque(maxlen=_BURST_BYTES)
        cpu.registers.on_write[self._control] = lambda _: self._raise_flags(0)
        cpu.registers.on_read[base + layout.status] = lambda: self._flags
        cpu.registers.on_read[base + layout.received] = self._read
        cpu.registers.on_write[base + layout.to_send] = self._transmit

    def receive_in_bursts(self) -> None:
        """Several bytes then arrive before the firmware's processes next run, which is quicker to emulate."""
        self._burst_bytes = _BURST_BYTES

    def _raise_flags(self, flags: int) -> None:
        self._flags |= flags
        if self._flags & self._cpu.registers[self._control]:  # The flags line up with their enable bits.
            self._cpu.interrupt(self._interrupt)

    def _read(self) -> int:
        if len(self._received) > 1:
            self._cpu.interrupt(self._interrupt)
        else:
            self._flags &= ~_RXNE
        return self._received.popleft() if self._received else 0

    def _transmit(self, byte: int) -> None:
        def finish() -> None:
            self._raise_flags(_TC | _TXE)
            if self.on_byte:
                self.on_byte(byte & 0xFF)

        self._flags &= ~(_TC | _TXE)
        self._cpu.after(_BYTE_S, finish)

    def _receive_soon(self) -> None:
        self._cpu.after(self._burst_bytes * _BYTE_S, self._receive)

    def _receive(self) -> None:
        self._received.extend(self._take(self._burst_bytes))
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
        self._rx.write_to_ring(self._take(_BURST_BYTES), _RING_BYTES)
        if self._incoming:
            self._receive_soon()
        else:
            self._cpu.interrupt(self._interrupt)
