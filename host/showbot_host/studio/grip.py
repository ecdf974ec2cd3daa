"""The user's hand on the robot: a pointer or the arrow keys, turned into the wheel speeds of a real push."""

from math import atan2, cos, hypot, pi, remainder, sin, tau

from showbot_host.world.intent import steps_in
from showbot_host.world.rover import STEP_S, Rover
from showbot_host.world.values import Point

MAX_DPS = 900.0  # Within what the motors can repeat.
_PULL_PER_S = 6.0
_TURN_PER_S = 7.0
_ARRIVED_MM = 4.0
_BEHIND_RAD = 0.6 * pi
_KEY_DPS, _KEY_TURN_DPS = 400.0, 160.0
# A quick flick ends before the robot has got there, so it rolls on to where it was let go.
_ROLL_ON_STEPS = steps_in(3)


class Grip:
    def __init__(self, rover: Rover) -> None:
        self._rover = rover
        # A robot that feels walls has to be shown backing away. Any other swings round, like a toy on a string.
        self._backs_up = any(sensor.device in ("force", "ultrasonic") for sensor in rover.build.sensors)
        self._target_mm: Point | None = None
        self._is_pulled = False
        self._roll_on_steps = 0
        self._keys = (0, 0)

    @property
    def is_held(self) -> bool:
        return self._is_pulled or any(self._keys)

    def pull(self, to_mm: Point | None) -> None:
        self._is_pulled = to_mm is not None
        self._target_mm, self._roll_on_steps = to_mm or self._target_mm, _ROLL_ON_STEPS

    def steer(self, forward: int, left: int) -> None:
        self._keys, self._target_mm = (forward, left), None

    def push(self) -> tuple[float, float] | None:
        """The left and right wheel speeds for the coming step."""
        if any(self._keys):
            forward, left = self._keys
            return forward * _KEY_DPS - left * _KEY_TURN_DPS, forward * _KEY_DPS + left * _KEY_TURN_DPS
        if not self._is_pulled:
            self._roll_on_steps -= 1
            if self._roll_on_steps < 0:
                self._target_mm = None
        return self._towards(self._target_mm) if self._target_mm else None

    def carry(self, from_pose: tuple[float, float, float]) -> None:
        """For a robot that is driving or paused, and so cannot be pushed: lifts it instead."""
        x_mm, y_mm, heading_rad = from_pose
        if self._target_mm:
            self._rover.place(*self._target_mm, heading_rad)
        elif any(self._keys):
            step_mm = self._rover.mm_per_deg * STEP_S
            ahead_mm = self._keys[0] * _KEY_DPS * step_mm
            heading_rad += self._keys[1] * 2 * _KEY_TURN_DPS * step_mm / self._rover.build.track_mm
            self._rover.place(x_mm + ahead_mm * cos(heading_rad), y_mm + ahead_mm * sin(heading_rad), heading_rad)
        self.forget()

    def forget(self) -> None:
        """Stops it rolling on."""
        if not self._is_pulled:
            self._target_mm = None

    def _towards(self, target_mm: Point) -> tuple[float, float] | None:
        rover, radius_mm = self._rover, self._rover.build.radius_mm
        dx, dy = target_mm[0] - rover.x_mm, target_mm[1] - rover.y_mm
        gap_mm, off_rad, direction = hypot(dx, dy), remainder(atan2(dy, dx) - rover.heading_rad, tau), 1
        if self._backs_up and abs(off_rad) > _BEHIND_RAD:
            off_rad, direction = remainder(off_rad + pi, tau), -1
        # The slack keeps a trembling hand from spinning it on the spot.
        if gap_mm < (_ARRIVED_MM if abs(off_rad) < pi / 4 else radius_mm / 2):
            return None
        forward_dps = min(gap_mm * _PULL_PER_S / rover.mm_per_deg, MAX_DPS) * max(cos(off_rad), 0) ** 2 * direction
        turn_dps = off_rad * _TURN_PER_S * min(gap_mm / radius_mm / 2, 1) * rover.build.track_mm / 2 / rover.mm_per_deg
        scale = MAX_DPS / max(abs(forward_dps) + abs(turn_dps), MAX_DPS)
        return (forward_dps - turn_dps) * scale, (forward_dps + turn_dps) * scale
