"""The Bluetooth link as a GATT client sees it, with no knowledge of what the bytes mean."""

from collections.abc import Callable
from uuid import UUID

# The two Pybricks characteristics, reversed as on the wire.
COMMAND_EVENT_UUID = UUID("c5f50002-8280-46da-89f4-6d8051e4aeef").bytes[::-1]
CAPABILITIES_UUID = UUID("c5f50003-8280-46da-89f4-6d8051e4aeef").bytes[::-1]
CONNECT_DELAY_S = 0.005
RESPONSE_DELAY_S = 0.0005


class GattLink:
    """A Bluetooth chip's model fills this in once the hub advertises."""

    def __init__(self, deliver: Callable[[bytes], None]) -> None:
        self.connected = False
        self.capabilities = b""  # The value of the hub capabilities characteristic.
        self.subscribers: list[Callable[[bytes], None]] = []  # Each gets every command/event notification.
        self._deliver = deliver
        self._on_response: Callable[[int], None] | None = None

    @property
    def awaiting_response(self) -> bool:
        return self._on_response is not None

    def write(self, data: bytes, on_response: Callable[[int], None]) -> None:
        """Writes the command/event characteristic. The response is an ATT error code, or 0. One write at a time."""
        self._on_response = on_response
        self._deliver(data)

    def respond(self, error: int) -> None:
        on_response, self._on_response = self._on_response, None
        if on_response:
            on_response(error)

    def notify(self, value: bytes) -> None:
        for subscriber in self.subscribers:
            subscriber(value)
