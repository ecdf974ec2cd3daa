"""The sensors: how each one rounds, limits and delays what the body senses."""

from typing import ClassVar

from showbot_host.body import Device, Quantity
from showbot_host.standin.errors import Unsimulated, os_error
from showbot_host.standin.machine import OnMachine
from showbot_host.standin.parameters import Constant

_PRESSED_NEWTONS, _TOUCHED_NEWTONS, _MAX_NEWTONS = 3, 0.1, 10
_TRAVEL_MM_PER_NEWTON = 0.667
_PROXIMITY_MM_PER_STEP = 10  # The BOOST sensor sees about 100 mm, in ten steps.


class Sensor(OnMachine):
    """Used as it stands for the kinds of device that no simulated robot has: it finds every port empty."""

    _device: ClassVar[Device | None] = None
    _mode_switch_ms = 0
    _mode: Quantity | None = None

    def __init__(self, port: Constant, *arguments: object, **keywords: object) -> None:
        self._port = port
        self._place = self._machine.find(port, self._device, type(self).__name__)
        self._value = 0.0
        self._unplugged_at_ms: int | None = None

    def _read(self, quantity: Quantity, most: float) -> float:
        machine = self._machine
        machine.poll()
        if quantity is not self._mode:
            self._mode = quantity
            machine.wait(self._mode_switch_ms)
        if self._place in machine.body.devices:
            value = machine.body.sense(self._place, quantity)
            self._value = most if value > most else value if value > 0 else 0.0
            self._unplugged_at_ms = None
            return self._value
        if self._unplugged_at_ms is None:
            self._unplugged_at_ms = machine.now_ms
        if machine.notices_unplugging(self._unplugged_at_ms):
            raise os_error("ENODEV", f"the {type(self).__name__} on port {self._port.name} was unplugged")
        return self._value

    def _fraction(self, value: float) -> float:
        return round(float(value), 2) if self._machine.hub.has_floats else int(value)


class _Lights:
    """A sensor's own lamps, which light nothing in the simulated room."""

    def on(self, brightness: object = 100) -> None:
        pass

    def off(self) -> None:
        pass


class _LightSensor(Sensor):
    _mode_switch_ms = 30
    _mode = Quantity.REFLECTION_PERCENT
    color = Unsimulated("Telling colours apart with color()")

    def reflection(self) -> int:
        return int(self._read(Quantity.REFLECTION_PERCENT, 100))

    def ambient(self) -> float:
        return int(self._read(Quantity.AMBIENT_PERCENT, 100))


class _PoweredUpLightSensor(_LightSensor):
    hsv, detectable_colors = Unsimulated("hsv()"), Unsimulated("detectable_colors()")


class ColorSensor(_PoweredUpLightSensor):
    _device = Device.COLOR
    lights = _Lights()

    def ambient(self) -> float:
        return self._fraction(self._read(Quantity.AMBIENT_PERCENT, 100))


class ColorDistanceSensor(_PoweredUpLightSensor):
    _device = Device.COLOR_DISTANCE
    light = _Lights()

    def distance(self) -> int:
        return int(self._read(Quantity.DISTANCE_MM, 10 * _PROXIMITY_MM_PER_STEP) / _PROXIMITY_MM_PER_STEP) * 10


class UltrasonicSensor(Sensor):
    _device = Device.ULTRASONIC
    _mode_switch_ms = 50
    _mode = Quantity.DISTANCE_MM
    lights = _Lights()

    def distance(self) -> int:
        return int(self._read(Quantity.DISTANCE_MM, 2000))

    def presence(self) -> bool:
        """There is no second robot to hear."""
        self._machine.poll()
        return False


class ForceSensor(Sensor):
    _device = Device.FORCE

    def force(self) -> float:
        return self._fraction(self._read(Quantity.FORCE_NEWTONS, _MAX_NEWTONS))

    def distance(self) -> float:
        return self._fraction(self._read(Quantity.FORCE_NEWTONS, _MAX_NEWTONS) * _TRAVEL_MM_PER_NEWTON)

    def pressed(self, force: float = _PRESSED_NEWTONS) -> bool:
        return self._read(Quantity.FORCE_NEWTONS, _MAX_NEWTONS) >= force

    def touched(self) -> bool:
        return self.pressed(_TOUCHED_NEWTONS)


class EV3ColorSensor(_LightSensor):
    _device = Device.COLOR
    rgb = Unsimulated("rgb()")


class EV3UltrasonicSensor(UltrasonicSensor):
    _mode_switch_ms = 0

    def distance(self, silent: bool = False) -> int:
        return int(self._read(Quantity.DISTANCE_MM, 2550))


class EV3TouchSensor(Sensor):
    _device = Device.FORCE

    def pressed(self) -> bool:
        return self._read(Quantity.FORCE_NEWTONS, _MAX_NEWTONS) >= _PRESSED_NEWTONS
