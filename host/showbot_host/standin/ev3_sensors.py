"""The EV3's sensors, and the NXT's that it takes. Their own firmware is not known, so these models are plausible."""

from typing import Any

from showbot_host.body import FULL_FORCE_NEWTONS, PRESSED_NEWTONS, RGB, Device, Quantity
from showbot_host.standin import color_sensors
from showbot_host.standin.color_sensors import LightSensor
from showbot_host.standin.colors import Color, nearest, sensed_hsv
from showbot_host.standin.parameters import CLOCKWISE, Constant, sign_of, whole
from showbot_host.standin.sensors import Sensor, reading

_INFRARED_RANGE_MM = 700
_CALIBRATION_MS = 2000
_COLORS = ("BLACK", "BLUE", "GREEN", "YELLOW", "RED", "WHITE", "NONE")


class ColorSensor(LightSensor):
    _modes = ("reflection", "ambient", "color", "rgb")

    @reading("rgb")
    def rgb(self) -> tuple[int, ...]:
        return tuple(int(self._sense(quantity)) for quantity in RGB)

    @reading("color")
    def color(self) -> Color | None:
        palette = self._machine.colors
        seen = palette(*sensed_hsv(*(int(self._sense(quantity) * 2.55) for quantity in RGB)))
        return nearest(seen, [palette._originals[name] for name in _COLORS])


class UltrasonicSensor(Sensor):
    _device = Device.ULTRASONIC
    _modes = ("distance", "presence")

    @reading()
    def distance(self, silent: bool = False) -> int:
        return int(self._sense(Quantity.DISTANCE_MM, 2550))

    @reading("listening")
    def presence(self) -> bool:
        return False


class TouchSensor(Sensor):
    _device = Device.FORCE
    _is_serial = False

    @reading()
    def pressed(self) -> bool:
        return self._sense(Quantity.FORCE_NEWTONS, FULL_FORCE_NEWTONS) >= PRESSED_NEWTONS


class InfraredSensor(Sensor):
    """There is no beacon in the room."""

    _device = Device.INFRARED
    _modes = ("distance", "beacon", "buttons", "keypad")
    _mode_switch_ms = 1100

    @reading()
    def distance(self) -> int:
        return int(100 * self._sense(Quantity.DISTANCE_MM, _INFRARED_RANGE_MM) / _INFRARED_RANGE_MM)

    @reading("seeking")
    def beacon(self, channel: int) -> tuple[None, None]:
        return None, None

    @reading("remote")
    def buttons(self, channel: int) -> list[Constant]:
        return []

    @reading("keypad")
    def keypad(self) -> list[Constant]:
        return []


class GyroSensor(Sensor):
    _device = Device.GYRO

    def __init__(self, port: Constant, direction: Constant = CLOCKWISE) -> None:
        super().__init__(port)
        self._sign = sign_of(direction, "GyroSensor")
        self._source += "" if self._sign > 0 else " reversed"
        self.reset_angle(0)

    def _turned_deg(self) -> int:
        self._machine.poll()
        return int(round(self._motion().heading_deg) * self._sign)

    def angle(self) -> int:
        return self._turned_deg() - self._zero_deg

    def reset_angle(self, angle: float) -> None:
        self._zero_deg = self._turned_deg() - whole(angle)

    def speed(self) -> int:
        self._machine.poll()
        return int(-self._motion().rates_dps[2] * self._sign)

    def calibrate(self) -> Any:
        return self._machine.perform(self._machine.sleep(_CALIBRATION_MS))


class NxtLightSensor(Sensor):
    _device = Device.COLOR
    _is_serial = False

    @reading()
    def reflection(self) -> float:
        return self._fraction(self._sense(Quantity.REFLECTION_PERCENT))

    @reading()
    def ambient(self) -> float:
        return self._fraction(self._sense(Quantity.AMBIENT_PERCENT))


class NxtColorSensor(color_sensors.ColorSensor):
    _modes = ()
    _is_serial = False
    _mode_switch_ms = 0


class NxtSoundSensor(Sensor):
    _device = Device.SOUND
    _is_serial = False

    @reading()
    def intensity(self, audible_only: bool = True) -> int:
        """The room is silent."""
        return 0
