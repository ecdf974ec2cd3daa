"""USB serial, for Pybricks 4.1 and later. It carries the same reads, commands and events as Bluetooth."""

# mypy: disable-error-code="import-untyped"

import asyncio
import errno
import struct
from collections.abc import Callable
from contextlib import suppress
from types import SimpleNamespace

import serial
from bleak.exc import BleakGATTProtocolError
from pybricksdev.ble.pybricks import PYBRICKS_HUB_CAPABILITIES_UUID, Event, short_uuid
from pybricksdev.connections.pybricks import PybricksHub

from showbot_host.errors import UserError
from showbot_host.link.framing import DELIMITER, FrameReader, encode
from showbot_host.link.radio_hub import RadioHub

_SUBSCRIBE, _COMMAND, _READ = 1, 2, 3  # From the computer.
_RESPONSE, _EVENT, _VALUE = 1, 2, 3  # From the hub.
_STANDARD_SERVICE, _PYBRICKS_SERVICE = 1, 2
_KNOWN_CAPABILITY_BYTES, _LEAST_STATUS_BYTES = 11, 7
_POLL_S, _READ_BYTES, _WRITE_TIMEOUT_S, _READ_TIMEOUT_S, _QUIET_S = 0.005, 4096, 1, 2, 1


class SerialHub(RadioHub):
    """pybricksdev's handshake and download, with a serial port where its Bluetooth client would be."""

    def __init__(self, port_name: str) -> None:
        PybricksHub.__init__(self)
        self._device = SimpleNamespace(name=port_name)
        self._client = _SerialClient(port_name, self._handle_disconnect)


class _SerialClient:
    def __init__(self, port_name: str, on_lost: Callable[[], None]) -> None:
        self._port_name, self._on_lost = port_name, on_lost
        self._on_event: Callable[[None, bytes], None] | None = None
        self._awaited: tuple[bytes, asyncio.Future[bytes]] | None = None
        self._listening: asyncio.Task[None] | None = None
        self._tag = 0

    async def connect(self) -> None:
        self._port = _open(self._port_name)
        self._listening = asyncio.create_task(self._listen())
        self._port.write(DELIMITER)  # Ends whatever part of a frame an earlier program left in the hub.

    async def disconnect(self) -> None:
        if self._listening:
            self._listening.cancel()
            self._port.close()  # This drops DTR, which unsubscribes.

    async def read_gatt_char(self, uuid: str) -> bytes:
        is_capabilities = uuid == PYBRICKS_HUB_CAPABILITIES_UUID
        selector = struct.pack("<BH", _PYBRICKS_SERVICE if is_capabilities else _STANDARD_SERVICE, short_uuid(uuid))
        try:
            async with asyncio.timeout(_READ_TIMEOUT_S):
                value = await self._ask(bytes([_READ]) + selector, bytes([_VALUE]) + selector)
        except TimeoutError:
            raise UserError(
                f"Nothing on {self._port_name} answers as a Pybricks hub. Switch the hub on. If it has LEGO's own "
                "firmware, install Pybricks. A serial port needs Pybricks 4.1, so until then leave out --serial."
            ) from None
        return value[:_KNOWN_CAPABILITY_BYTES] if is_capabilities else value

    async def write_gatt_char(self, uuid: str, command: bytes, response: bool) -> None:
        self._tag = (self._tag + 1) % 256
        reply = await self._ask(bytes([_COMMAND, self._tag]) + command, bytes([_RESPONSE, self._tag]))
        if error := int.from_bytes(reply[:4], "little"):
            raise BleakGATTProtocolError(error)

    async def start_notify(self, uuid: str, on_event: Callable[[None, bytes], None]) -> None:
        self._on_event = on_event
        self._subscribe()

    def _subscribe(self) -> None:
        self._port.write(encode(bytes([_SUBSCRIBE, True])))

    async def _ask(self, request: bytes, reply_start: bytes) -> bytes:
        reply: asyncio.Future[bytes] = asyncio.get_running_loop().create_future()
        self._awaited = reply_start, reply
        self._port.write(encode(request))
        return await reply

    async def _listen(self) -> None:
        """Polls, because Windows cannot wait on a serial port in an event loop."""
        frames, clock = FrameReader(), asyncio.get_running_loop().time
        heard_s = clock()
        try:
            while True:
                for message in frames.feed(self._port.read(_READ_BYTES)):
                    if self._deliver(message):
                        heard_s = clock()
                if self._on_event and clock() - heard_s > _QUIET_S:
                    self._remind()
                    heard_s = clock()
                await asyncio.sleep(_POLL_S)
        except OSError:
            self._on_lost()

    def _remind(self) -> None:
        """A hub that could not send for 500 ms forgets DTR and the subscription. Any other ignores this, in silence.

        Dropping DTR would lose what the hub prints meanwhile. Drivers resend it only with a change, so RTS changes.
        """
        with suppress(OSError):  # Some ports have no such lines.
            self._port.rts = not self._port.rts
            self._port.dtr = True  # Windows sends RTS only now.
        self._subscribe()

    def _deliver(self, message: bytes) -> bool:
        """Returns whether it was an event."""
        if message[0] == _EVENT and len(message) > 1:
            if self._on_event and (message[1] != Event.STATUS_REPORT or len(message) > _LEAST_STATUS_BYTES):
                self._on_event(None, message[1:])
            return True
        if self._awaited:
            start, reply = self._awaited
            if message.startswith(start) and not reply.done():
                reply.set_result(message[len(start) :])
        return False


def _open(name: str) -> serial.Serial:
    try:
        return serial.Serial(name, timeout=0, write_timeout=_WRITE_TIMEOUT_S, exclusive=True)
    except (OSError, ValueError) as error:
        # On Windows pyserial gives no errno, only the name of the exception, and a busy port denies access.
        code, text = getattr(error, "errno", None), str(error)
        if code in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in text:
            cure = "is busy. Close Pybricks Code, the LEGO app or any other program that has it open"
        elif code in (errno.EACCES, errno.EPERM):
            cure = "needs a permission that you lack. On Linux, run `sudo usermod -aG dialout $USER` and log in again"
        else:
            cure = (
                "is missing, or is not a serial port. Plug the hub in, switch it on, "
                "and leave out --serial so that Showbot looks for it"
            )
        raise UserError(f"The port {name} {cure}.") from None
