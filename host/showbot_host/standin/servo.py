"""What the firmware does for one motor between a program's calls: measure its speed, ramp it, hold its angle."""

import math
from collections import deque
from collections.abc import Callable

from showbot_host.body import STEP_MS, STEP_S, Shaft

MAX_WINDOW_MS = 300
USUAL_DPS2 = 2000.0
_FRICTION_VOLTS, VOLTS_FOR_MAX_DPS = 0.9, 6.0  # A free motor starts at the first, and needs the second on top.
_CATCH_UP_PER_S = 10
MOST_LAG_DEG = 30  # A move waits for a shaft that is this far behind.
_TRACKING_DPS2, _TRACKING_PER_S = 10_000, 7  # `track_target` has no ramp: the motor closes the gap as it can.
_POWER_SHARE = 1 - math.exp(-STEP_MS / 50)  # Under a fixed voltage, the speed settles with a lag of 50 ms.


def clamp(value: float, limit: float) -> float:
    return limit if value > limit else -limit if value < -limit else value


def free_dps(volts: float, max_dps: float, volts_for_max_dps: float = VOLTS_FOR_MAX_DPS) -> float:
    """The speed at that voltage of an unloaded motor whose usual limit is `max_dps`."""
    return max_dps * (volts - clamp(volts, _FRICTION_VOLTS)) / volts_for_max_dps


class Servo:
    """Angles and speeds are the shaft's own: direction and gears belong to `Motor`."""

    def __init__(self, shaft: Shaft, max_dps: float, tolerance_deg: float) -> None:
        self.shaft = shaft
        self.max_dps = max_dps
        self.battery_dps = free_dps(shaft.supply_volts, max_dps)  # No faster than this, whatever the limit.
        self.acceleration_dps2 = self.deceleration_dps2 = USUAL_DPS2
        self.tolerance_dps, self.tolerance_deg = 50.0, tolerance_deg
        self.stall_dps, self.stall_ms = 20.0, 200.0
        self.release_base: Callable[[], None] | None = None  # Ends the move of the DriveBase that it is part of.
        self.unplugged_at_ms: int | None = None
        self.is_lost = False
        self.is_open = True
        self.is_done = True
        self._angles_deg: deque[float] = deque(maxlen=MAX_WINDOW_MS // STEP_MS + 2)
        self.forget_motion()
        self._wanted_dps: float | None = None  # None while it coasts.
        self._is_powered = False  # By a voltage, with no control.
        self._remaining_ms: float | None = None
        self._target_deg: float | None = None
        self._planned_deg: float | None = None  # Where the shaft should be by now, if its angle matters.
        self._planned_dps = 0.0
        self._ramps_dps2 = (0.0, 0.0)
        self._closing_per_s = 0.0
        self._then = "HOLD"
        self._smart_target_deg: float | None = None
        self._slow_ms = 0

    def forget_motion(self) -> None:
        self._angles_deg.extend([self.shaft.angle_deg] * (MAX_WINDOW_MS // STEP_MS + 2))

    @property
    def angle_deg(self) -> float:
        return self._angles_deg[-1]

    @property
    def start_deg(self) -> float:
        """A relative move counts from the last one's target, if it is there, so that errors do not add up."""
        if self._planned_deg is not None:
            return self._planned_deg
        last_deg = self._smart_target_deg
        is_near = last_deg is not None and abs(last_deg - self.angle_deg) < 2 * self.tolerance_deg
        return last_deg if last_deg is not None and is_near else self.angle_deg

    @property
    def is_controlled(self) -> bool:
        return self._wanted_dps is not None and not self._is_powered

    @property
    def is_stalled(self) -> bool:
        return self._slow_ms >= self.stall_ms

    def speed_dps(self, window_ms: int) -> float:
        """Whole degrees counted over the window, so it lags by half of that and moves in steps."""
        angles_deg = self._angles_deg
        steps, rest_ms = divmod(window_ms, STEP_MS)
        start_deg = angles_deg[-1 - steps]
        if rest_ms:
            start_deg += (angles_deg[-2 - steps] - start_deg) * rest_ms / STEP_MS
        return (angles_deg[-1] // 1 - start_deg // 1) * 1000 / window_ms

    def run(self, speed_dps: float, time_ms: float | None = None, then: str = "HOLD") -> None:
        """`then` is the name of a `Stop`."""
        self._wanted_dps = clamp(speed_dps, self.max_dps)
        self._remaining_ms, self._then = time_ms, then
        self._target_deg = self._planned_deg = self._smart_target_deg = None
        self._is_powered = False
        self.is_done = time_ms is None

    def follow(self, speed_dps: float, target_deg: float | None = None, then: str = "HOLD", share: float = 1) -> None:
        """Makes up for any angle that it loses on the way. A `share` below 1 makes its ramps gentler."""
        planned_deg = self._planned_deg
        if planned_deg is None:
            planned_deg, self._planned_dps = self.angle_deg, self.present_dps()
        self.run(speed_dps, then=then)
        self._ramps_dps2 = self.acceleration_dps2 * share, self.deceleration_dps2 * share
        self._planned_deg, self._target_deg, self._closing_per_s = planned_deg, target_deg, 1 / STEP_S
        self.is_done = target_deg is None

    def track(self, target_deg: float) -> None:
        self.follow(self.max_dps, target_deg)
        self._ramps_dps2, self._closing_per_s = (_TRACKING_DPS2, _TRACKING_DPS2), _TRACKING_PER_S
        self.is_done = True

    def power(self, speed_dps: float) -> None:
        """Applies the voltage at which a free motor reaches that speed. At zero it brakes."""
        self.run(0)
        self._wanted_dps, self._is_powered = speed_dps, True

    def stop(self, how: str = "COAST") -> None:
        target_deg = self._target_deg
        if how == "HOLD":
            self.track(self.start_deg)
        elif how.startswith("BRAKE"):
            self.power(0)
        elif how == "NONE":
            self._target_deg = self._remaining_ms = None
            if target_deg is not None and self._wanted_dps is not None:
                self._wanted_dps = math.copysign(self._wanted_dps, self._planned_dps)
        else:
            self.run(0)
            self._wanted_dps = self.shaft.driven_dps = None
            self._slow_ms = 0
        if how.endswith("SMART"):
            self._smart_target_deg = target_deg
        self.is_done = True

    def close(self) -> None:
        self.stop()
        self.is_open = False

    def present_dps(self) -> float:
        shaft = self.shaft
        return shaft.speed_dps if shaft.driven_dps is None else shaft.driven_dps

    def drive(self) -> None:
        """Sets the shaft's speed for the coming step."""
        wanted_dps, shaft = self._wanted_dps, self.shaft
        if wanted_dps is None:
            return
        is_trying = abs(wanted_dps) >= self.stall_dps
        if self._is_powered:
            driven_dps = shaft.speed_dps + (wanted_dps - shaft.speed_dps) * _POWER_SHARE
            if not wanted_dps and (abs(driven_dps) < 1 or shaft.overpowered):  # A hand can turn a braked motor.
                self._wanted_dps = shaft.driven_dps = None
                return
        elif self._planned_deg is None:
            if self._remaining_ms is not None and self._then != "NONE":
                wanted_dps = clamp(wanted_dps, self.deceleration_dps2 * (self._remaining_ms - STEP_MS / 2) / 1000)
            driven_dps = _ramp(self.present_dps(), wanted_dps, self.acceleration_dps2, self.deceleration_dps2)
        else:
            lag_deg = clamp(self._planned_deg - self.angle_deg, MOST_LAG_DEG)
            self._plan(self.angle_deg + lag_deg, wanted_dps)
            driven_dps = clamp(self._planned_dps + _CATCH_UP_PER_S * lag_deg, self.max_dps)
            is_trying = abs(lag_deg) > min(self.tolerance_deg, MOST_LAG_DEG - 1)
        is_plugged = self.unplugged_at_ms is None
        if is_plugged:
            shaft.driven_dps = clamp(driven_dps, self.battery_dps)
        is_slow = is_trying and not (is_plugged and abs(shaft.speed_dps) >= self.stall_dps)
        self._slow_ms = self._slow_ms + STEP_MS if is_slow else 0

    def _plan(self, planned_deg: float, wanted_dps: float) -> None:
        if self._target_deg is not None:
            gap_deg = self._target_deg - planned_deg
            if self._then != "NONE":
                half_step_dps = self._ramps_dps2[1] * STEP_S / 2
                braking_dps = math.sqrt(half_step_dps**2 + 2 * self._ramps_dps2[1] * abs(gap_deg)) - half_step_dps
                if gap_deg * self._planned_dps >= 0:  # Sooner than plan an overshoot, it brakes harder.
                    self._planned_dps = clamp(self._planned_dps, braking_dps + 2 * half_step_dps)
                wanted_dps = min(abs(wanted_dps), braking_dps, abs(gap_deg) * self._closing_per_s)
            wanted_dps = math.copysign(wanted_dps, gap_deg)
        self._planned_dps = _ramp(self._planned_dps, wanted_dps, *self._ramps_dps2)
        self._planned_deg = planned_deg + self._planned_dps * STEP_S

    def measure(self) -> None:
        """Reads the encoder after a step, and ends a move that is complete."""
        angles_deg = self._angles_deg
        angles_deg.append(self.shaft.angle_deg if self.unplugged_at_ms is None else angles_deg[-1])
        if self.is_done:
            return
        if self._remaining_ms is not None:
            self._remaining_ms -= STEP_MS
            if self._remaining_ms <= 0:
                self.stop(self._then)
        elif self._target_deg is not None and self._has_arrived(self._target_deg):
            self.stop(self._then)

    def _has_arrived(self, target_deg: float) -> bool:
        plan_gap_deg = abs(target_deg - self.start_deg)
        if self._then == "NONE":
            return plan_gap_deg <= abs(self._planned_dps) * STEP_S
        is_there = abs(target_deg - self.angle_deg) <= self.tolerance_deg
        return plan_gap_deg < 0.01 and is_there and abs(self.shaft.speed_dps) <= self.tolerance_dps


def _ramp(speed_dps: float, wanted_dps: float, acceleration_dps2: float, deceleration_dps2: float) -> float:
    change_dps = wanted_dps - speed_dps
    most_dps = (acceleration_dps2 if change_dps * speed_dps >= 0 else deceleration_dps2) * STEP_S
    return speed_dps + (most_dps if change_dps > most_dps else -most_dps if change_dps < -most_dps else change_dps)
