"""The two Powered Up colour sensors."""

import math
from collections.abc import Sequence
from typing import Any, ClassVar

from showbot_host.body import RGB, Device, Quantity
from showbot_host.standin.colors import Color, nearest, require_color, sensed_hsv
from showbot_host.standin.parameters import Constant
from showbot_host.standin.sensors import Lamps, Sensor, reading

_USUAL_COLORS = ("RED", "YELLOW", "GREEN", "BLUE", "WHITE", "NONE")
_PROXIMITY_MM_PER_STEP = 10  # The BOOST sensor sees about 100 mm, in ten steps.


class LightSensor(Sensor):
    _device = Device.COLOR
    _mode_switch_ms = 30

    @reading()
    def reflection(self) -> float:
        return int(self._sense(Quantity.REFLECTION_PERCENT))

    @reading("ambient")
    def ambient(self) -> float:
        return int(self._sense(Quantity.AMBIENT_PERCENT))


class _ColorMatcher(LightSensor):
    def __init__(self, port: Constant) -> None:
        super().__init__(port)
        self._colors: Sequence[Color] = tuple(self._machine.colors._originals[name] for name in _USUAL_COLORS)

    def detectable_colors(self, colors: Sequence[Color] | None = None) -> Sequence[Color] | None:
        if colors is None:
            return self._colors
        for color in colors:
            require_color(color)
        self._colors = colors
        return None


class ColorSensor(_ColorMatcher):
    _modes: ClassVar[tuple[str, ...]] = ("reflection hsv color", "ambient hsv(False) color(False)")
    lights = property(Lamps)

    @reading("ambient")
    def ambient(self) -> float:
        return self._fraction(self._sense(Quantity.AMBIENT_PERCENT))

    def _seen(self, surface: bool) -> Color:
        if not surface:  # The room's light is white.
            return self._machine.colors(0, 0, self._sense(Quantity.AMBIENT_PERCENT) * 10)
        h, s, v = sensed_hsv(*(min(math.ceil(self._sense(quantity) * 10.24) >> 2, 255) for quantity in RGB))
        return self._machine.colors(h, s * (200 - s) // 100, v * (150 - v // 2) // 100)

    def hsv(self, surface: bool = True) -> Any:
        self._machine.poll()
        return self._in_mode("" if surface else "ambient", lambda: self._seen(surface))

    def color(self, surface: bool = True) -> Any:
        self._machine.poll()
        return self._in_mode("" if surface else "ambient", lambda: nearest(self._seen(surface), self._colors))


class ColorDistanceSensor(_ColorMatcher):
    _device = Device.COLOR_DISTANCE
    _modes = ("reflection hsv color", "distance", "ambient")
    light = property(Lamps)

    def _seen(self) -> Color:
        h, s, v = sensed_hsv(*(round(self._sense(quantity) * 4) * 1187 // 2048 for quantity in RGB))
        return self._machine.colors(h, s, v * (200 - v) // 100)

    @reading()
    def hsv(self) -> Color:
        return self._seen()

    @reading()
    def color(self) -> Color | None:
        return nearest(self._seen(), self._colors)

    @reading("distance")
    def distance(self) -> int:
        return int(self._sense(Quantity.DISTANCE_MM, 10 * _PROXIMITY_MM_PER_STEP) / _PROXIMITY_MM_PER_STEP) * 10
