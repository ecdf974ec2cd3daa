"""`DriveBase`: two motors that are told millimetres and degrees of heading."""

import math

from showbot_host.standin.errors import Unsimulated
from showbot_host.standin.machine import OnMachine
from showbot_host.standin.motor import Motor
from showbot_host.standin.parameters import HOLD, Constant
from showbot_host.standin.servo import ACCELERATION_DPS2

_WHEEL_ACCELERATION_DPS2 = ACCELERATION_DPS2 * 3 // 4
_CRUISE_SHARE = 0.4  # Of the motors' top speed.


class DriveBase(OnMachine):
    arc, curve, use_gyro, move_by, heading_control, distance_control = (
        Unsimulated(f"DriveBase.{name}")
        for name in ("arc", "curve", "use_gyro", "move_by", "heading_control", "distance_control")
    )

    def __init__(self, left_motor: Motor, right_motor: Motor, wheel_diameter: float, axle_track: float) -> None:
        if left_motor is right_motor or wheel_diameter <= 0 or axle_track <= 0:
            raise ValueError("a DriveBase needs two different motors and sizes above zero")
        self._motors = left_motor, right_motor
        self._deg_per_mm = 360 / (math.pi * wheel_diameter)
        self._deg_per_heading_deg = axle_track / wheel_diameter
        cruise_dps = left_motor._servo.max_dps / abs(left_motor._ratio) * _CRUISE_SHARE
        self._settings = [
            int(wheel / scale)
            for scale in (self._deg_per_mm, self._deg_per_heading_deg)
            for wheel in (cruise_dps, _WHEEL_ACCELERATION_DPS2)
        ]
        self._zero = (0.0, 0.0)
        self.reset()

    def _to_wheels(self, forward_mm: float, clockwise_deg: float) -> tuple[float, float]:
        common, difference = forward_mm * self._deg_per_mm, clockwise_deg * self._deg_per_heading_deg
        return common + difference, common - difference

    def _from_wheels(self, left: float, right: float) -> tuple[float, float]:
        return (left + right) / 2 / self._deg_per_mm, (left - right) / 2 / self._deg_per_heading_deg

    def _travelled(self) -> tuple[float, float]:
        return self._from_wheels(*(motor.angle() for motor in self._motors))

    def _accelerate(self, wheel_dps2: float) -> None:
        for motor in self._motors:
            motor._servo.acceleration_dps2 = wheel_dps2 * abs(motor._ratio)

    def _move(self, wheel_dps: float, wheels_deg: tuple[float, float], then: Constant, wait: bool) -> None:
        for motor, angle_deg in zip(self._motors, wheels_deg, strict=True):
            motor.run_angle(abs(wheel_dps), angle_deg, then, wait=False)
        if wait:
            self._machine.wait_until(self.done)

    def drive(self, speed: float, turn_rate: float) -> None:
        self._accelerate(self._settings[1] * self._deg_per_mm)
        for motor, speed_dps in zip(self._motors, self._to_wheels(int(speed), int(turn_rate)), strict=True):
            motor.run(speed_dps)

    def straight(self, distance: float, then: Constant = HOLD, wait: bool = True) -> None:
        self._accelerate(self._settings[1] * self._deg_per_mm)
        self._move(self._settings[0] * self._deg_per_mm, self._to_wheels(distance, 0), then, wait)

    def turn(self, angle: float, then: Constant = HOLD, wait: bool = True) -> None:
        self._accelerate(self._settings[3] * self._deg_per_heading_deg)
        self._move(self._settings[2] * self._deg_per_heading_deg, self._to_wheels(0, angle), then, wait)

    def stop(self) -> None:
        for motor in self._motors:
            motor.stop()

    def brake(self) -> None:
        for motor in self._motors:
            motor.brake()

    def hold(self) -> None:
        for motor in self._motors:
            motor.hold()

    def done(self) -> bool:
        return all(motor.done() for motor in self._motors)

    def stalled(self) -> bool:
        return any(motor.stalled() for motor in self._motors)

    def distance(self) -> int:
        return int(self._travelled()[0] - self._zero[0])

    def angle(self) -> int:
        return int(self._travelled()[1] - self._zero[1])

    def state(self) -> tuple[int, int, int, int]:
        speed, turn_rate = self._from_wheels(*(motor.speed() for motor in self._motors))
        return self.distance(), int(speed), self.angle(), int(turn_rate)

    def reset(self, distance: float = 0, angle: float = 0) -> None:
        self.stop()
        travelled_mm, turned_deg = self._travelled()
        self._zero = travelled_mm - distance, turned_deg - angle

    def settings(
        self,
        straight_speed: float | None = None,
        straight_acceleration: float | None = None,
        turn_rate: float | None = None,
        turn_acceleration: float | None = None,
    ) -> tuple[int, ...] | None:
        given = straight_speed, straight_acceleration, turn_rate, turn_acceleration
        if given == (None,) * 4:
            return tuple(self._settings)
        self._settings = [old if new is None else int(new) for old, new in zip(self._settings, given, strict=True)]
        return None
