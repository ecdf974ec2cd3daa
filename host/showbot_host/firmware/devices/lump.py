"""A device's end of LUMP, LEGO's serial protocol for motors and sensors."""

import struct
from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import reduce
from operator import xor

from showbot_host.firmware.chips.timers import Volts
from showbot_host.firmware.chips.usart import Usart
from showbot_host.firmware.cpu import Cpu
from showbot_host.firmware.devices.plug import Plug, Wire

_SYSTEM, _COMMAND, _INFO, _DATA = range(4)
_NACK, _ACK = 2, 4
_TYPE, _MODES, _SPEED, _SELECT = range(4)
_INFO_NAME, _INFO_MAPPING, _INFO_FORMAT = b"\x00", b"\x05", b"\x80"
_READABLE_AND_WRITABLE = b"\x10\x10"
_DATA_TYPES = "bhi"  # LUMP's codes 0 to 2, as `struct` spells them.
_BAUD = 115_200
_ANSWER_DELAY_S, _SETTLING_S = 0.003, 0.1


def _frame(kind: int, index: int, payload: bytes, info: bytes = b"") -> bytes:
    """A header, the payload padded to a power of two, and a checksum."""
    size_code = (len(payload) - 1).bit_length()
    body = bytes([kind << 6 | size_code << 3 | index]) + info + payload.ljust(1 << size_code, b"\0")
    return body + bytes([reduce(xor, body, 0xFF)])


class LumpDevice(Plug, ABC):
    wires = Wire.OPEN, Wire.GROUNDED
    type_id: int
    formats: tuple[str, ...]  # Each mode's values, such as "3h".
    period_s = 0.01
    flags = 0

    @abstractmethod
    def values(self, mode: int) -> tuple[int, ...] | None:
        """The reading in a mode, or None if Pybricks never reads that mode."""

    def connect(self, cpu: Cpu, usart: Usart, volts: Volts) -> None:
        self._cpu, self._usart, self._volts = cpu, usart, volts
        self._mode, self._message, self._streaming, self.ready = 0, b"", False, False
        self._due_s = 0.0
        usart.on_byte = self._receive

    def disconnect(self) -> None:
        self._usart.on_byte = None
        self._streaming = False

    def _stream(self) -> None:
        if self._streaming:
            layout, values = "<" + self.formats[self._mode], self.values(self._mode)
            payload = struct.pack(layout, *values) if values else bytes(struct.calcsize(layout))
            self._usart.send_to_hub(_frame(_DATA, self._mode, payload))
            self._due_s += self.period_s
            self._cpu.at(self._due_s, self._stream)

    def _receive(self, byte: int) -> None:
        message = self._message = self._message + bytes([byte])
        kind, size_code, index = message[0] >> 6, message[0] >> 3 & 7, message[0] & 7
        if kind != _SYSTEM and len(message) < 2 + (1 << size_code):
            return
        self._message = b""
        if (kind, index) == (_COMMAND, _SPEED):
            self._mode, self._streaming = 0, False
            self._cpu.after(_ANSWER_DELAY_S, lambda: self._usart.send_to_hub(b"".join(self._introduction())))
        elif (kind, index) == (_COMMAND, _SELECT):
            self._mode = message[1]
        elif (kind, index) == (_SYSTEM, _NACK) and not self._streaming:
            self._streaming, self._due_s = True, self._cpu.seconds
            self._stream()
            self._cpu.after(_SETTLING_S, lambda: setattr(self, "ready", True))

    def _introduction(self) -> Iterator[bytes]:
        yield bytes([_ACK])
        yield _frame(_COMMAND, _TYPE, bytes([self.type_id]))
        yield _frame(_COMMAND, _MODES, bytes([len(self.formats) - 1] * 2))
        yield _frame(_COMMAND, _SPEED, struct.pack("<I", _BAUD))
        for mode, layout in reversed(list(enumerate(self.formats))):
            yield _frame(_INFO, mode, struct.pack("6sB9x", b"MODE", self.flags), _INFO_NAME)
            yield _frame(_INFO, mode, _READABLE_AND_WRITABLE, _INFO_MAPPING)
            yield _frame(_INFO, mode, bytes([int(layout[0]), _DATA_TYPES.index(layout[1]), 0, 0]), _INFO_FORMAT)
        yield bytes([_ACK])
