"""The sensors: how each one rounds, limits and delays what the body senses."""

import functools
from collections.abc import Callable
from typing import Any, ClassVar

from showbot_host.body import FULL_FORCE_NEWTONS, PRESSED_NEWTONS, TOUCHED_NEWTONS, Device, Quantity
from showbot_host.standin.errors import os_error
from showbot_host.standin.machine import OnMachine
from showbot_host.standin.parameters import Constant
from showbot_host.standin.tasks import Steps

_TRAVEL_MM_PER_NEWTON = 0.667
_INFRARED_RANGE_MM = 110
_MOST_TILT_DEG = 45


def reading(mode: str = "") -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """A sensor's method, which first waits for the sensor to be in `mode`, and in a run loop must be awaited."""

    def decorate(method: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(method)
        def read(self: "Sensor", *arguments: object, **keywords: object) -> Any:
            machine = self._machine
            machine.poll()
            if mode == self._mode and not machine.in_run_loop:
                return method(self, *arguments, **keywords)
            return self._in_mode(mode, lambda: method(self, *arguments, **keywords))

        return read

    return decorate


class Sensor(OnMachine):
    _device: ClassVar[Device]
    _modes: ClassVar[tuple[str, ...]] = ()  # The readings of each mode, if changing between them makes the hub wait.
    _is_serial = True
    _mode_switch_ms = 0
    _mode = ""

    def __init__(self, port: Constant) -> None:
        self._port = self._source = self._machine.find(port, self._device, type(self).__name__)
        self._last: dict[object, Any] = {}
        self._unplugged_at_ms: int | None = None

    def _in_mode(self, mode: str, read: Callable[[], object] = lambda: None) -> Any:
        machine = self._machine

        def steps() -> Steps[object]:
            if mode != self._mode:
                if not self._is_plugged():  # It would have to confirm the change.
                    yield from machine.until(self._is_plugged)
                yield from machine.sleep(self._mode_switch_ms)
                self._mode = mode
            return read()

        return machine.perform(steps())

    def _is_plugged(self) -> bool:
        """False only while the firmware has not noticed."""
        machine = self._machine
        if self._port in machine.body.devices:
            self._unplugged_at_ms = None
            return True
        if self._unplugged_at_ms is None:
            self._unplugged_at_ms = machine.now_ms
        if machine.misses_device(self._unplugged_at_ms, self._is_serial):
            raise os_error("ENODEV", f"the {type(self).__name__} on port {self._port} was unplugged")
        return False

    def _sense(self, quantity: Quantity, most: float = 100) -> float:
        if not self._is_plugged():
            return float(self._last.get(quantity, 0))
        value = self._machine.body.sense(self._port, quantity)
        value = self._last[quantity] = most if value > most else value if value > 0 else 0.0
        return value

    def _motion(self) -> Any:
        if self._is_plugged() or not self._last:
            self._last["motion"] = self._machine.body.motion()
        return self._last["motion"]

    def _fraction(self, value: float) -> float:
        return round(float(value), 2) if self._machine.hub.has_floats else int(value)


class Lamps:
    """A sensor's own lamps, which light nothing in the simulated room. Setting them is a mode of its own."""

    def __init__(self, sensor: Sensor) -> None:
        self._sensor = sensor

    def on(self, brightness: object = 100, *, color: object = None) -> Any:
        return self._sensor._in_mode("lamps")

    def off(self) -> Any:
        return self.on(0)


class UltrasonicSensor(Sensor):
    _device = Device.ULTRASONIC
    _modes = ("distance", "presence")
    _mode_switch_ms = 50
    lights = property(Lamps)

    @reading()
    def distance(self) -> int:
        return int(self._sense(Quantity.DISTANCE_MM, 2000))

    @reading("listening")
    def presence(self) -> bool:
        """There is no second robot to hear."""
        return False


class ForceSensor(Sensor):
    _device = Device.FORCE

    def _newtons(self) -> float:
        newtons = self._sense(Quantity.FORCE_NEWTONS, FULL_FORCE_NEWTONS)
        return newtons if newtons >= TOUCHED_NEWTONS else 0.0

    @reading()
    def force(self) -> float:
        return self._fraction(self._newtons())

    @reading()
    def distance(self) -> float:
        return self._fraction(self._newtons() * _TRAVEL_MM_PER_NEWTON)

    @reading()
    def pressed(self, force: float = PRESSED_NEWTONS) -> bool:
        return self._newtons() >= force

    @reading()
    def touched(self) -> bool:
        return self._newtons() > 0


class InfraredSensor(Sensor):
    """WeDo 2.0's. Its range is plausible, not measured."""

    _device = Device.INFRARED
    _modes = ("distance reflection", "count")
    _count, _was_near = 0, False

    def _raw(self) -> int:
        """What the firmware turns back into millimetres."""
        return int(1100 / max(self._sense(Quantity.DISTANCE_MM, _INFRARED_RANGE_MM), 2)) - 10

    @reading()
    def distance(self) -> int:
        return 1100 // (10 + self._raw())

    @reading()
    def reflection(self) -> float:
        return self._fraction(self._raw() / 5)

    @reading("counting")
    def count(self) -> int:
        """Of the things that have come near, as far as the program has looked."""
        is_near = self._sense(Quantity.DISTANCE_MM, _INFRARED_RANGE_MM) < _INFRARED_RANGE_MM / 2
        self._count += is_near and not self._was_near
        self._was_near = is_near
        return self._count


class TiltSensor(Sensor):
    _device = Device.TILT

    @reading()
    def tilt(self) -> tuple[int, ...]:
        motion = self._motion()
        return tuple(
            round(max(-_MOST_TILT_DEG, min(angle, _MOST_TILT_DEG))) for angle in (motion.pitch_deg, motion.roll_deg)
        )
