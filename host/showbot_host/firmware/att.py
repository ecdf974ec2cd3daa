"""The far ends of the Prime's Bluetooth links, which speak the attribute protocol: a computer, and a handset."""

import struct
from collections.abc import Callable

from showbot_host.firmware import gatt
from showbot_host.firmware.cpu import Cpu
from showbot_host.firmware.devices.handsets import Handsets

ATT_CHANNEL, _PAIRING_CHANNEL = 4, 6
# A response's code is one more than its request's.
_ERROR, _EXCHANGE_MTU, _READ_BY_TYPE, _READ, _WRITE, _NOTIFICATION = 0x01, 0x02, 0x08, 0x0A, 0x12, 0x1B
_NOT_FOUND = 0x0A
_DECLARATION, _SUBSCRIPTION = 0x2803, 0x2902
_COMPUTER_MTU, _HANDSET_MTU = 185, 23
# The Pybricks service's handles, counted from the value of the capabilities.
_COMMAND_VALUE, _COMMAND_SUBSCRIPTION = -3, -2
_PAIRING_REQUEST, _PAIRING_CONFIRM, _PAIRING_RANDOM = 1, 3, 4
_JUST_WORKS_AND_NO_KEYS = bytes.fromhex("02 03 00 00 10 00 00")


def notification(handle: int, value: bytes) -> bytes:
    return struct.pack("<BH", _NOTIFICATION, handle) + value


class ComputerClient:
    """Agrees a packet size, reads the capabilities and subscribes, each as the last is answered."""

    def __init__(self, cpu: Cpu, send: Callable[[bytes], None]) -> None:
        self.link = gatt.GattLink(lambda data: self._write(_COMMAND_VALUE, data))
        self._cpu, self._send = cpu, send
        self._capabilities_handle = 0

    def connect(self) -> None:
        self.link.connected = True
        self._send(struct.pack("<BH", _EXCHANGE_MTU, _COMPUTER_MTU))

    def take(self, pdu: bytes) -> None:
        if pdu[0] == _EXCHANGE_MTU + 1:
            self._send(struct.pack("<BHH", _READ_BY_TYPE, 1, 0xFFFF) + gatt.CAPABILITIES_UUID)
        elif pdu[0] == _READ_BY_TYPE + 1:
            self._capabilities_handle, self.link.capabilities = int.from_bytes(pdu[2:4], "little"), pdu[4:]
            self._write(_COMMAND_SUBSCRIPTION, b"\1\0")
        elif pdu[0] == _NOTIFICATION:
            self.link.notify(pdu[3:])
        elif self.link.awaiting_response:
            self._cpu.after(gatt.RESPONSE_DELAY_S, lambda: self.link.respond(pdu[4] if pdu[0] == _ERROR else 0))

    def _write(self, attribute: int, data: bytes) -> None:
        self._send(struct.pack("<BH", _WRITE, self._capabilities_handle + attribute) + data)


class HandsetServer:
    def __init__(self, handsets: Handsets) -> None:
        self._handsets = handsets

    def answer(self, channel: int, request: bytes) -> bytes | None:
        if not self._handsets.linked:
            return None
        code = request[0]
        if channel == _PAIRING_CHANNEL:
            if code == _PAIRING_REQUEST:
                return _JUST_WORKS_AND_NO_KEYS
            # With no cipher, flipping the bits of the hub's random number flips those of the value that confirms it.
            flipped = bytes([code, *(byte ^ 0xFF for byte in request[1:])])
            return flipped if code in (_PAIRING_CONFIRM, _PAIRING_RANDOM) else None
        handle = int.from_bytes(request[1:3], "little")
        if code == _EXCHANGE_MTU:
            return struct.pack("<BH", code + 1, _HANDSET_MTU)
        if code == _WRITE:
            self._handsets.write(handle)
            return bytes([code + 1])
        if code == _READ:
            return bytes([code + 1, 0])
        if code == _READ_BY_TYPE and (found := self._find(*struct.unpack_from("<x3H", request))):
            return bytes([code + 1, len(found)]) + found
        return struct.pack("<BBHB", _ERROR, code, handle, _NOT_FOUND)

    def _find(self, first: int, last: int, kind: int) -> bytes | None:
        for each in self._handsets.characteristics():
            if kind == _DECLARATION and first <= each.handle <= last:
                return each.declaration
            if kind == _SUBSCRIPTION and first <= each.handle + 2 <= last:
                return struct.pack("<HH", each.handle + 2, 0)
        return None
