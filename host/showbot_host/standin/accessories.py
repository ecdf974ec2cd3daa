"""Devices that move nothing in the simulated room: lamps, Power Functions motors, and `PUPDevice`."""

from collections.abc import Iterable
from typing import Any

from showbot_host.body import Device
from showbot_host.standin.color_sensors import ColorDistanceSensor
from showbot_host.standin.colors import Color, require_color
from showbot_host.standin.errors import Unsimulated, not_simulated
from showbot_host.standin.machine import OnMachine
from showbot_host.standin.parameters import CLOCKWISE, Constant, sign_of, whole
from showbot_host.standin.sensors import Sensor

_TYPE_IDS = {
    Device.DC_MOTOR: 2,
    Device.LIGHT: 8,
    Device.TILT: 34,
    Device.INFRARED: 35,
    Device.COLOR_DISTANCE: 37,
    Device.COLOR: 61,
    Device.ULTRASONIC: 62,
    Device.FORCE: 63,
    Device.MATRIX: 64,
}
_MOTOR_TYPE_IDS = {620: 65, 800: 7, 1000: 48, 1200: 38, 1500: 46}  # By speed limit.
_MATRIX_PIXELS = 9
_INFRARED_MESSAGE_MS = 250


class Light(Sensor):
    _device = Device.LIGHT

    def on(self, brightness: float = 100) -> None:
        whole(brightness)  # Refuses anything but a number.

    def off(self) -> None:
        self.on(0)


class ColorLightMatrix(Sensor):
    _device = Device.MATRIX

    def on(self, colors: Color | Iterable[Color]) -> Any:
        pixels = [colors] * _MATRIX_PIXELS if isinstance(colors, Color) else list(map(require_color, colors))
        if len(pixels) < _MATRIX_PIXELS:
            raise TypeError(f"on() needs one Color, or {_MATRIX_PIXELS}")
        return self._in_mode("")

    def off(self) -> Any:
        return self._in_mode("")


class PFMotor(OnMachine):
    """Its commands take as long to send as on a hub."""

    def __init__(
        self, sensor: ColorDistanceSensor, channel: int, color: Color, positive_direction: Constant = CLOCKWISE
    ) -> None:
        if not isinstance(sensor, ColorDistanceSensor):
            raise TypeError("a PFMotor needs a ColorDistanceSensor to send its commands")
        if channel not in range(1, 5) or require_color(color).h not in (0, 240):
            raise ValueError("a PFMotor needs a channel from 1 to 4, and Color.RED or Color.BLUE")
        sign_of(positive_direction, "PFMotor")

    def dc(self, duty: float) -> Any:
        return self._machine.perform(self._machine.sleep(_INFRARED_MESSAGE_MS))

    def stop(self) -> Any:
        return self.dc(0)

    brake = stop


class _Info(dict[str, int]):
    def __missing__(self, key: str) -> int:
        if key == "modes":
            not_simulated('PUPDevice.info()["modes"]')
        raise KeyError(key)


class PUPDevice(OnMachine):
    read, write, reset = (Unsimulated(f"PUPDevice.{name}()") for name in ("read", "write", "reset"))

    def __init__(self, port: Constant) -> None:
        machine = self._machine
        device = machine.body.devices[machine.find(port, None, "PUPDevice")]
        self._id = _TYPE_IDS.get(device) or _MOTOR_TYPE_IDS[machine.hub.max_motor_dps]

    def info(self) -> dict[str, int]:
        return _Info(id=self._id)
