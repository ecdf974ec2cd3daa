"""The Powered Up remote and the Xbox controller, as Bluetooth peripherals."""

import struct
from collections.abc import Callable
from dataclasses import dataclass
from itertools import cycle
from typing import Protocol
from uuid import UUID

from showbot_host.body import Controller
from showbot_host.firmware.cpu import Cpu

_PERIOD_S = 0.01  # Between advertisements, and between looks at the buttons.
_ADVERTISEMENT, _SCAN_RESPONSE, _COMPLETE_NAME = 0, 4, 9

_LEGO_SERVICE = UUID("00001623-1212-efde-1623-785feabcd123").bytes[::-1]
_LEGO_CHARACTERISTIC = UUID("00001624-1212-efde-1623-785feabcd123").bytes[::-1]
_REMOTE_KIND, _CENTRE_MESSAGE, _PORT_VALUE = 0x42, bytes.fromhex("05000802"), bytes.fromhex("070045")

_HID_MAP, _HID_REPORT = bytes.fromhex("4b2a"), bytes.fromhex("4d2a")
_XBOX_BITS = {"A": 0, "B": 1, "X": 3, "Y": 4, "LB": 6, "RB": 7, "VIEW": 10, "MENU": 11, "GUIDE": 12, "LJ": 13, "RJ": 14}
_DPAD_BY_RIGHT_AND_UP = [(0, 0), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]
_STICK_MIDDLE, _FULL_TRIGGER = 0x7FFF, 1023


@dataclass(frozen=True)
class Characteristic:
    uuid: bytes  # As on the wire.
    properties: int
    handle: int  # Of its declaration. Its value comes next, and then its subscription.

    @property
    def declaration(self) -> bytes:
        return struct.pack("<HBH", self.handle, self.properties, self.handle + 1) + self.uuid


@dataclass(frozen=True)
class Handset:
    name: bytes
    address: bytes
    advertisement: bytes
    characteristics: tuple[Characteristic, ...]  # The last one notifies.
    reports: Callable[[Controller], list[bytes]]
    pairs: bool = False


def _remote_reports(controller: Controller) -> list[bytes]:
    def held(*names: str) -> bytes:
        return bytes(name in controller.pressed for name in names)

    return [
        _CENTRE_MESSAGE + held("CENTER"),
        _PORT_VALUE + b"\0" + held("LEFT_PLUS", "LEFT", "LEFT_MINUS"),
        _PORT_VALUE + b"\1" + held("RIGHT_PLUS", "RIGHT", "RIGHT_MINUS"),
    ]


def _scaled(percent: float, full: int) -> int:
    """Rounded away from zero, because the firmware rounds towards it."""
    size = -int(-min(abs(percent), 100) * full // 100)
    return size if percent > 0 else -size


def _xbox_reports(controller: Controller) -> list[bytes]:
    pressed = controller.pressed
    (left_x, left_y), (right_x, right_y) = controller.left_stick_percent, controller.right_stick_percent
    report = struct.pack(
        "<6HBHB2xB",
        *(_STICK_MIDDLE + _scaled(percent, _STICK_MIDDLE) for percent in (left_x, -left_y, right_x, -right_y)),
        *(_scaled(max(percent, 0), _FULL_TRIGGER) for percent in controller.triggers_percent),
        _DPAD_BY_RIGHT_AND_UP.index(
            (("RIGHT" in pressed) - ("LEFT" in pressed), ("UP" in pressed) - ("DOWN" in pressed))
        ),
        sum(1 << bit for name, bit in _XBOX_BITS.items() if name in pressed),
        "UPLOAD" in pressed,
        sum(1 << paddle for paddle in range(4) if f"P{paddle + 1}" in pressed),
    )
    return [report]


_HANDSETS = (
    Handset(
        name=b"Handset",
        address=b"remote",
        advertisement=bytes.fromhex("020106 1107")
        + _LEGO_SERVICE
        + bytes.fromhex("09ff970300")
        + bytes([_REMOTE_KIND]),
        characteristics=(Characteristic(_LEGO_CHARACTERISTIC, 0x1E, 10),),
        reports=_remote_reports,
    ),
    Handset(
        name=b"Xbox Wireless",
        address=b"xboxes",
        advertisement=bytes.fromhex("020106 0319c403 06ff0600030080"),
        characteristics=(Characteristic(_HID_MAP, 0x02, 27), Characteristic(_HID_REPORT, 0x12, 29)),
        reports=_xbox_reports,
        pairs=True,
    ),
)


class Central(Protocol):
    """A hub's Bluetooth chip, in its dealings with a handset."""

    def hear(self, kind: int, address: bytes, data: bytes) -> None: ...

    def take_notification(self, handle: int, value: bytes) -> None: ...

    def lose_handset(self) -> None: ...


class Handsets:
    """Both kinds advertise while `controller.connected`, and the one that the hub picks sends what it holds."""

    def __init__(self, cpu: Cpu, central: Central) -> None:
        self.controller = Controller()
        self.scanning = False
        self.linked: Handset | None = None
        self._central = central
        self._sent: list[bytes] | None = None  # None until the hub subscribes.
        self._packets = cycle(
            (kind, handset.address, data)
            for handset in _HANDSETS
            for kind, data in (
                (_ADVERTISEMENT, handset.advertisement.ljust(31, b"\0")),
                (_SCAN_RESPONSE, struct.pack("BB20s", 21, _COMPLETE_NAME, handset.name)),
            )
        )
        cpu.every(_PERIOD_S, self._act)

    def connect(self, address: bytes) -> Handset:
        self.linked, self._sent = next(handset for handset in _HANDSETS if handset.address == address), None
        return self.linked

    def characteristics(self, uuid: bytes | None = None) -> list[Characteristic]:
        return [each for each in (self.linked.characteristics if self.linked else ()) if uuid in (None, each.uuid)]

    def write(self, handle: int) -> None:
        """Only subscribing matters. The remote's light and the controller's rumble reach nobody."""
        if self.linked and handle == self.linked.characteristics[-1].handle + 2:
            self._sent = []

    def disconnect(self) -> None:
        if self.linked:
            self.linked = None
            self._central.lose_handset()

    def _act(self) -> None:
        if not self.controller.connected:
            self.disconnect()
        elif self.linked and self._sent is not None:
            reports = self.linked.reports(self.controller)
            for report in reports:
                if report not in self._sent:
                    self._central.take_notification(self.linked.characteristics[-1].handle + 1, report)
            self._sent = reports
        elif self.scanning and not self.linked:
            self._central.hear(*next(self._packets))
