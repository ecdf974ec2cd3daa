"""`Remote`, `XboxController`, and broadcasting between hubs."""

from collections.abc import Sequence
from typing import Any

from showbot_host.body import Controller
from showbot_host.standin.colors import Color, require_color
from showbot_host.standin.errors import Unsimulated, os_error
from showbot_host.standin.machine import OnMachine
from showbot_host.standin.parameters import REMOTE_BUTTONS, pressed_buttons
from showbot_host.standin.tasks import Steps

_SEARCH_MS = 10_000
_PAD = ({"UP"}, {"UP", "RIGHT"}, {"RIGHT"}, {"DOWN", "RIGHT"}, {"DOWN"}, {"DOWN", "LEFT"}, {"LEFT"}, {"UP", "LEFT"})
_MOST_BROADCAST_BYTES = 26
_NO_SIGNAL_DBM = -128


class _Buttons(OnMachine):
    _source = "remote"

    def __init__(self, owner: "_Wireless") -> None:
        self._owner = owner

    def pressed(self) -> Any:
        return pressed_buttons(self._owner._held(), self._machine.hub)


class _Wireless(OnMachine):
    _source = "remote"

    def _search(self, name: str, timeout_ms: float | None, connect: bool) -> None:
        self._machine.require_no_run_loop()
        self._name, self._timeout_ms, self._is_connected = name, timeout_ms, False
        self.buttons = self._machine.tie(_Buttons)(self)
        if connect:
            self.connect()

    def _controller(self) -> Controller:
        self._machine.poll()
        controller = self._machine.body.controller
        self._is_connected &= controller.connected  # A lost one stays lost until connect().
        if not self._is_connected:
            raise os_error("ENODEV", f"the {type(self).__name__} is not connected")
        return controller

    def _held(self) -> set[str]:
        return self._controller().pressed

    def connect(self) -> Any:
        machine, start_ms = self._machine, self._machine.now_ms

        def is_over() -> bool:
            return self._timeout_ms is not None and machine.now_ms - start_ms >= self._timeout_ms

        def steps() -> Steps[None]:
            yield from machine.until(lambda: machine.body.controller.connected or is_over())
            if not machine.body.controller.connected:
                raise os_error("ETIMEDOUT", f"no {type(self).__name__} was found")
            self._is_connected = True

        return machine.perform(steps())

    def disconnect(self) -> Any:
        self._is_connected = False
        return self._perform_nothing()

    def name(self, name: str | None = None) -> Any:
        self._controller()
        if name is None:
            return self._name
        self._name = name
        return self._perform_nothing()


class _RemoteLight:
    def __init__(self, remote: "Remote") -> None:
        self._remote = remote

    def on(self, color: Color) -> Any:
        require_color(color)
        return self.off()

    def off(self) -> Any:
        self._remote._controller()
        return self._remote._perform_nothing()


class Remote(_Wireless):
    """Answers to whatever name is looked for."""

    light = property(_RemoteLight)

    def __init__(self, name: str | None = None, timeout: float | None = _SEARCH_MS, connect: bool = True) -> None:
        self._search(name or "Handset", timeout, connect)

    def _held(self) -> set[str]:
        return super()._held().intersection(REMOTE_BUTTONS)


class XboxController(_Wireless):
    state = Unsimulated("XboxController.state()")

    def __init__(
        self,
        joystick_deadzone: float = 10,
        name: str | None = None,
        timeout: float | None = _SEARCH_MS,
        connect: bool = True,
        **technic_hub_only: bool,
    ) -> None:
        if technic_hub_only.keys() - ({"stay_connected"} if self._machine.hub.name == "technic" else set()):
            raise TypeError(f"XboxController takes no {', '.join(technic_hub_only)} on this hub")
        self._deadzone_percent = joystick_deadzone
        self._search(name or "Xbox Wireless Controller", timeout, connect)

    def _stick(self, percent: tuple[float, float]) -> tuple[int, ...]:
        x, y = map(int, percent)
        return (x, y) if max(abs(x), abs(y)) >= self._deadzone_percent else (0, 0)

    def joystick_left(self) -> tuple[int, ...]:
        return self._stick(self._controller().left_stick_percent)

    def joystick_right(self) -> tuple[int, ...]:
        return self._stick(self._controller().right_stick_percent)

    def triggers(self) -> tuple[int, ...]:
        return tuple(map(int, self._controller().triggers_percent))

    def dpad(self) -> int:
        """1 for up, on clockwise to 8; 0 for none."""
        held = self._held() & {"UP", "DOWN", "LEFT", "RIGHT"}
        return _PAD.index(held) + 1 if held in _PAD else 0

    def profile(self) -> int:
        self._controller()
        return 0

    def rumble(self, power: object = 100, duration: float = 200, count: int = 1, delay: float = 100) -> Any:
        return self._perform_nothing()


class Radio(OnMachine):
    """`BLERadio` and `hub.ble`. There is no second hub to hear."""

    _source = "radio"
    version = Unsimulated("The Bluetooth chip's version()")

    def __init__(self, broadcast_channel: int | None = None, observe_channels: Sequence[int] = ()) -> None:
        self._broadcast_channel, self._observed = broadcast_channel, tuple(observe_channels)

    def broadcast(self, data: object) -> Any:
        if self._broadcast_channel is None:
            raise RuntimeError("no broadcast channel selected")
        size = sum(map(_broadcast_bytes, data)) if isinstance(data, tuple | list) else 1 + _broadcast_bytes(data)
        if size > _MOST_BROADCAST_BYTES:
            raise ValueError(f"a broadcast holds {_MOST_BROADCAST_BYTES} bytes")
        return self._perform_nothing()

    def observe(self, channel: int) -> None:
        self._machine.poll()
        if channel not in self._observed:
            raise ValueError(f"channel {channel} is not among observe_channels")

    def signal_strength(self, channel: int) -> int:
        self.observe(channel)
        return _NO_SIGNAL_DBM


def _broadcast_bytes(value: object) -> int:
    """With the byte that tells its type."""
    if value is None or isinstance(value, bool):
        return 1
    if isinstance(value, int | float):
        return 5 if isinstance(value, float) or not -(2**15) <= value < 2**15 else 2 if -128 <= value < 128 else 3
    if isinstance(value, str | bytes | bytearray):
        return 1 + len(value)
    raise TypeError("only numbers, text, bytes and True or False can be broadcast")
