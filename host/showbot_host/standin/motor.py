"""`Motor`."""

import math
from collections.abc import Sequence
from typing import Any

from showbot_host.body import Device
from showbot_host.standin.errors import Unsimulated, os_error
from showbot_host.standin.machine import OnMachine
from showbot_host.standin.parameters import CLOCKWISE, COAST, HOLD, Constant
from showbot_host.standin.servo import MAX_WINDOW_MS, Servo

# The speed limit of the motor that each hub is sold with; for the City Hub, of the BOOST motor.
_MAX_DPS = {"move": 1500, "city": 1200, "technic": 1500, "essential": 620, "prime": 1000, "ev3": 800}
_MOVE_HUB_MAX_WINDOW_MS = 100
_SAMPLE_MS = 5
_TORQUE_MNM = 199


def _gear_ratio(gears: Sequence[Any] | None) -> float:
    trains = [] if not gears else gears if isinstance(gears[0], Sequence) else [gears]
    return math.prod((train[-1] / train[0] for train in trains), start=1.0)


class _Control:
    def __init__(self, servo: Servo, ratio: float) -> None:
        self._servo, self._ratio = servo, ratio
        self.pid, self.target_tolerances, self.stall_tolerances = (
            Unsimulated(f"Motor.control.{name}") for name in ("pid", "target_tolerances", "stall_tolerances")
        )

    def limits(
        self, speed: float | None = None, acceleration: float | None = None, torque: float | None = None
    ) -> tuple[int, int, int] | None:
        servo, ratio = self._servo, self._ratio
        if speed is None and acceleration is None and torque is None:
            return int(servo.max_dps / ratio), int(servo.acceleration_dps2 / ratio), _TORQUE_MNM
        if speed is not None:
            servo.max_dps = int(speed * ratio)
        if acceleration is not None:
            servo.acceleration_dps2 = acceleration * ratio
        return None


class Motor(OnMachine):
    dc, load, settings = (Unsimulated(f"Motor.{name}") for name in ("dc", "load", "settings"))

    def __init__(
        self,
        port: Constant,
        positive_direction: Constant = CLOCKWISE,
        gears: Sequence[Any] | None = None,
        reset_angle: bool = True,
        profile: float | None = None,
    ) -> None:
        machine = self._machine
        name = machine.find(port, Device.MOTOR, "Motor")
        if (first := machine.servos.pop(name, None)) and first.is_open and first.unplugged_at_ms is None:
            first.close()
            raise os_error("EBUSY", f"port {port.name} already has a Motor. Keep the first one, or close() it")
        self._port = port
        self._servo = machine.servos[name] = Servo(machine.body.shafts[name], _MAX_DPS[machine.hub.name])
        self._ratio = _gear_ratio(gears) * (1 if positive_direction == CLOCKWISE else -1)
        self._zero_deg: float = self._servo.angle_deg if reset_angle else 0
        self._max_window_ms = _MOVE_HUB_MAX_WINDOW_MS if machine.hub.name == "move" else MAX_WINDOW_MS
        if machine.hub.name != "move":
            self.control = _Control(self._servo, abs(self._ratio))
            self.model, self.log = Unsimulated("Motor.model"), Unsimulated("Motor.log")

    def _live(self) -> Servo:
        servo = self._servo
        self._machine.poll()
        if not servo.is_open:
            raise os_error("ENODEV", f"the Motor on port {self._port.name} was closed")
        if servo.unplugged_at_ms is not None and self._machine.notices_unplugging(servo.unplugged_at_ms):
            raise os_error("ENODEV", f"the Motor on port {self._port.name} was unplugged")
        return servo

    def _start(
        self, speed: float, target_deg: float | None = None, time_ms: int | None = None, then: Constant = HOLD
    ) -> None:
        servo = self._live()
        if servo.unplugged_at_ms is None:
            servo.run(int(speed) * self._ratio, target_deg, time_ms, then.name)

    def speed(self, window: float = 100) -> int:
        """Never raises for a missing motor."""
        window_ms = (int(window) + _SAMPLE_MS // 2) // _SAMPLE_MS * _SAMPLE_MS
        if not 0 < window_ms <= self._max_window_ms:
            raise ValueError(f"the window of speed() must be 3 to {self._max_window_ms + 2} ms on this hub")
        self._machine.poll()
        return int(self._servo.speed_dps(window_ms) / self._ratio)

    def angle(self) -> int:
        return int((self._live().angle_deg - self._zero_deg) / self._ratio)

    def reset_angle(self, angle: float = 0) -> None:
        self._zero_deg = self._live().angle_deg - int(angle) * self._ratio

    def run(self, speed: float) -> None:
        self._start(speed)

    def stop(self) -> None:
        self._servo.stop()

    def brake(self) -> None:
        self._live().stop("BRAKE")

    def hold(self) -> None:
        self._live().stop()
        self._servo.stop("HOLD")

    def close(self) -> None:
        self._servo.close()

    def stalled(self) -> bool:
        return self._live().is_stalled

    def done(self) -> bool:
        return self._live().is_done

    def run_time(self, speed: float, time: float, then: Constant = HOLD, wait: bool = True) -> None:
        self._start(speed, time_ms=int(time), then=then)
        if wait:
            self._machine.wait_until(self.done)

    def run_target(self, speed: float, target_angle: float, then: Constant = HOLD, wait: bool = True) -> None:
        self._start(speed, self._zero_deg + int(target_angle) * self._ratio, then=then)
        if wait:
            self._machine.wait_until(self.done)

    def run_angle(self, speed: float, rotation_angle: float, then: Constant = HOLD, wait: bool = True) -> None:
        self.run_target(speed, self.angle() + (rotation_angle if speed >= 0 else -rotation_angle), then, wait)

    def track_target(self, target_angle: float) -> None:
        self.run_target(self._servo.max_dps / self._ratio, target_angle, wait=False)

    def run_until_stalled(self, speed: float, then: Constant = COAST, duty_limit: float | None = None) -> int:
        self.run(speed)
        self._machine.wait_until(self.stalled)
        self._servo.stop(then.name)
        return self.angle()
