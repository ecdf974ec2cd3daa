"""Stand-ins for the radio and the cables between the computer and an emulated hub."""

import asyncio
import errno
import os
import struct
import tty
from collections import deque
from contextlib import suppress
from types import SimpleNamespace

import usb.core
from bleak.exc import BleakCharacteristicNotFoundError, BleakError, BleakGATTProtocolError
from pb_service.hub.stream import cobs
from pybricksdev.ble.pybricks import PYBRICKS_COMMAND_EVENT_UUID, PYBRICKS_SERVICE_UUID, short_uuid


class Radio:
    """One advertiser, and bleak's client for it. It has no Nordic UART service."""

    def __init__(self, hub, name="Pybricks Hub", address="AA:01", service=PYBRICKS_SERVICE_UUID, heard_after_s=0.1):
        self.hub, self.name, self.address = hub, name, address
        self.service_uuids, self.local_name, self.heard_after_s = [service], name, heard_after_s
        self.connected = False

    def client(self, disconnected_callback):
        self._on_disconnect = disconnected_callback
        return self

    async def connect(self):
        self.connected = True

    async def disconnect(self):
        self.cut()

    def cut(self):
        if self.connected:
            self.connected = False
            self.hub.subscribe(None)
            self._on_disconnect(self)

    async def read_gatt_char(self, uuid):
        return bytearray(self.hub.values[short_uuid(uuid)])

    async def start_notify(self, uuid, callback):
        if uuid != PYBRICKS_COMMAND_EVENT_UUID:
            raise BleakCharacteristicNotFoundError(uuid)
        loop = asyncio.get_running_loop()
        self.hub.subscribe(lambda event: loop.call_soon(callback, None, bytearray(event)))

    async def write_gatt_char(self, uuid, command, response):
        if not self.connected:
            raise BleakError("Not connected")
        errors = asyncio.Queue()
        self.hub.write(command, errors.put_nowait)
        if error := await errors.get():
            raise BleakGATTProtocolError(error)


class SerialCable:
    """A pseudo-terminal, with the makers' own codec at the hub's end. Without a hub, nothing answers.

    It follows the firmware's lib/pbio/drv/usb/usb.c: events need both DTR and a subscription, a status goes out only
    for a new subscription or when it has changed, and a repeated subscription gets no answer.
    """

    vid = 0x0694

    def __init__(self, hub, product="LEGO Technic Large Hub + Pybricks"):
        self.hub, self.product = hub, product
        self.noise = b""  # Sent before every frame.
        self._master, self._slave = os.openpty()
        tty.setraw(self._slave)
        os.set_blocking(self._master, False)
        self.device = os.ttyname(self._slave)
        self._partial = self._status = b""
        self._dtr = self._subscribed = False
        self._lines = None

    def set_lines(self, dtr, rts):
        """As a driver does, this tells the hub only of a change."""
        if self._lines != (dtr, rts):
            self._lines, self._dtr = (dtr, rts), dtr
            self._subscribed &= dtr

    def forget(self):
        """What the hub does once it could not send for 500 ms."""
        self._dtr = self._subscribed = False

    def _notify(self, event):
        is_repeat = event == self._status
        self._status = event if event[0] == 0 else self._status
        if self._dtr and self._subscribed and not is_repeat:
            self._send(2, event)

    def cut(self):
        if self._master is not None:
            os.close(self._master)
            os.close(self._slave)
            self._master = None

    def pump(self):
        with suppress(BlockingIOError):
            if self.hub and self._master is not None:
                *frames, self._partial = (self._partial + os.read(self._master, 4096)).split(b"\2")
                for frame in filter(None, map(cobs.decode, frames)):
                    self._obey(*frame)

    def _obey(self, kind, payload):
        if kind == 1:
            was_subscribed, self._subscribed = self._subscribed, bool(payload[0])
            if self._subscribed and not was_subscribed:
                self._status = b""
                self.hub.subscribe(self._notify)
        elif kind == 2:
            self.hub.write(payload[1:], lambda error: self._send(1, struct.pack("<BI", payload[0], error)))
        elif kind == 3:
            service, characteristic = struct.unpack("<BH", payload)
            is_known = service == (2 if characteristic == 3 else 1)
            self._send(3, payload + self.hub.values[characteristic] * is_known)

    def _send(self, kind, payload):
        if self._master is not None:
            with suppress(BlockingIOError):
                os.write(self._master, self.noise + cobs.encode(kind, payload))


class _Descriptors(list):
    """A USB interface: its fields, and its endpoints when iterated."""

    index = 0


class UsbBrick:
    """pyusb's device for an EV3 on Pybricks 4.0. No EV3 is emulated, so another hub's firmware answers."""

    def __init__(self, hub, interface_class=0xFF, open_error=None):
        self.hub, self._open_error = hub, open_error
        self._ctx = SimpleNamespace(dispose=lambda device: None)
        self._replies, self._is_cut = deque(), False
        self._interface = _Descriptors(
            SimpleNamespace(bEndpointAddress=address, wMaxPacketSize=21, read=self._read, write=self._write)
            for address in (0x81, 0x01)
        )
        vars(self._interface).update(bInterfaceClass=interface_class, bInterfaceSubClass=0xC5, bInterfaceProtocol=0xF5)

    def __iter__(self):
        yield [self._interface]

    def cut(self):
        self._is_cut = True

    def reset(self):
        if self._open_error:
            raise usb.core.USBError(os.strerror(self._open_error), errno=self._open_error)

    def set_configuration(self):
        pass

    def get_active_configuration(self):
        return {(0, 0): self._interface}

    def ctrl_transfer(self, wValue, **_):
        return self.hub.values[wValue]

    def _check_cable(self):
        if self._is_cut:
            raise usb.core.USBError("No such device", errno=errno.ENODEV)

    def _read(self, size):
        self._check_cable()
        if not self._replies:
            raise usb.core.USBTimeoutError("timed out")
        return self._replies.popleft()

    def _write(self, message):
        def respond(error):
            self._replies.append(struct.pack("<BI", 1, error))

        self._check_cable()
        if message[0] == 1:
            respond(0)
            self.hub.subscribe((lambda event: self._replies.append(b"\2" + event)) if message[1] else None)
        else:
            self.hub.write(message[1:], respond)
