"""What the firmware does for one motor between a program's calls: measure its speed, ramp it, hold its angle."""

import math
from collections import deque

from showbot_host.body import STEP_MS, Shaft

ACCELERATION_DPS2 = 2000
MAX_WINDOW_MS = 300
_STEP_S = STEP_MS / 1000
_STALL_DPS, _STALL_MS = 20, 200
_TARGET_GAIN_PER_S, _TARGET_TOLERANCE_DEG = 6, 2


class Servo:
    """Angles and speeds are the shaft's own: direction and gears belong to `Motor`."""

    def __init__(self, shaft: Shaft, max_dps: int) -> None:
        self.shaft = shaft
        self.max_dps = max_dps
        self.acceleration_dps2: float = ACCELERATION_DPS2
        self.unplugged_at_ms: int | None = None
        self.is_open = True
        self.is_done = True
        self._angles_deg = deque([shaft.angle_deg] * (MAX_WINDOW_MS // STEP_MS + 2), MAX_WINDOW_MS // STEP_MS + 2)
        self._wanted_dps: float | None = None
        self._target_deg: float | None = None
        self._remaining_ms: float | None = None
        self._then = "HOLD"
        self._slow_ms = 0

    @property
    def angle_deg(self) -> int:
        return math.floor(self._angles_deg[-1])

    @property
    def is_stalled(self) -> bool:
        return self._slow_ms >= _STALL_MS

    def speed_dps(self, window_ms: int) -> float:
        """Whole degrees counted over the window, so it lags by half of that and moves in steps."""
        angles_deg = self._angles_deg
        steps, rest_ms = divmod(window_ms, STEP_MS)
        start_deg = angles_deg[-1 - steps]
        if rest_ms:
            start_deg += (angles_deg[-2 - steps] - start_deg) * rest_ms / STEP_MS
        return (angles_deg[-1] // 1 - start_deg // 1) * 1000 / window_ms

    def run(
        self, speed_dps: float, target_deg: float | None = None, time_ms: float | None = None, then: str = "HOLD"
    ) -> None:
        limit = self.max_dps
        self._wanted_dps = limit if speed_dps > limit else -limit if speed_dps < -limit else speed_dps
        self._target_deg, self._remaining_ms, self._then = target_deg, time_ms, then
        self.is_done = target_deg is None and time_ms is None

    def stop(self, how: str = "COAST") -> None:
        """`how` is the name of a `Stop`."""
        if how == "HOLD":
            self.run(self.max_dps, self._angles_deg[-1] if self._target_deg is None else self._target_deg)
        elif how == "BRAKE":
            self.run(0, time_ms=_STALL_MS, then="COAST")
        elif how == "NONE":
            self._target_deg = self._remaining_ms = None
        else:
            self._wanted_dps = self._target_deg = self._remaining_ms = self.shaft.driven_dps = None
            self._slow_ms = 0
        self.is_done = True

    def close(self) -> None:
        self.stop()
        self.is_open = False

    def drive(self) -> None:
        """Sets the shaft's speed for the coming step."""
        wanted_dps, shaft = self._wanted_dps, self.shaft
        if wanted_dps is None:
            return
        if self._target_deg is not None:
            gap_deg = self._target_deg - shaft.angle_deg
            braking_dps = min(_TARGET_GAIN_PER_S * abs(gap_deg), math.sqrt(self.acceleration_dps2 * abs(gap_deg)))
            wanted_dps = math.copysign(min(abs(wanted_dps), braking_dps), gap_deg)
        reference_dps = shaft.speed_dps if shaft.driven_dps is None else shaft.driven_dps
        most = self.acceleration_dps2 * _STEP_S
        change = wanted_dps - reference_dps
        shaft.driven_dps = reference_dps + (most if change > most else -most if change < -most else change)
        is_slow = abs(shaft.speed_dps) < _STALL_DPS <= abs(wanted_dps)
        self._slow_ms = self._slow_ms + STEP_MS if is_slow else 0

    def measure(self) -> None:
        """Reads the encoder after a step, and ends a move that is complete."""
        angles_deg = self._angles_deg
        if self.unplugged_at_ms is not None:
            angles_deg.append(angles_deg[-1])
            return
        angles_deg.append(self.shaft.angle_deg)
        if self._remaining_ms is not None:
            self._remaining_ms -= STEP_MS
            if self._remaining_ms <= 0:
                self.stop(self._then)
        elif self._target_deg is not None and not self.is_done:
            gap_deg = self._target_deg - angles_deg[-1]
            if abs(gap_deg) < _TARGET_TOLERANCE_DEG:
                self.stop(self._then)
