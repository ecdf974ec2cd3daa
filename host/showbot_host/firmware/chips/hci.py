"""The events that Bluetooth's host controller interface defines, which all three radio chips send."""

import struct

DISCONNECTED, ENCRYPTED, COMMAND_COMPLETE, COMMAND_STATUS, PACKETS_SENT = 0x05, 0x08, 0x0E, 0x0F, 0x13
LE_META, VENDOR = 0x3E, 0xFF
CENTRAL_ROLE, PERIPHERAL_ROLE = 0, 1
_EVENT_PACKET = 4
_CONNECTION_COMPLETE, _ADVERTISING_REPORT = 1, 2


def event(code: int, data: bytes) -> bytes:
    return bytes([_EVENT_PACKET, code, len(data)]) + data


def connection_complete(connection: int, role: int, address: bytes = b"laptop") -> bytes:
    return struct.pack("<BxHBx6s7x", _CONNECTION_COMPLETE, connection, role, address)


def advertising_report(kind: int, address: bytes, data: bytes) -> bytes:
    return struct.pack("BBBx6sB", _ADVERTISING_REPORT, 1, kind, address, len(data)) + data + b"\0"
