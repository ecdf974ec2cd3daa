"""Where a route does its work: the robot's pose as each attachment sets off, and at the end."""

from math import degrees, dist, inf, remainder, tau
from typing import NamedTuple

from showbot_host.world.rover import Rover

_SETS_OFF_DEG, _MEANT_DEG = 3.0, 15.0
_RESTING_STEPS = 10
_STANDING_DPS = 40.0


class Visit(NamedTuple):
    at_mm: tuple[float, float]
    heading_rad: float
    is_standing: bool  # On the move, a hand's heading is mostly wobble.


class Visits:
    """Call `watch()` after each step. It sees the room, and nothing of what the robot believes."""

    def __init__(self, rover: Rover, shown: "Visits | None" = None) -> None:
        self._rover, self._shown = rover, shown
        self._rest_deg = {name: motor.pose_deg for name, motor in rover.motors.items()}
        self._set_off: dict[str, Visit | None] = {}  # None once the move has been counted.
        self._still_steps = dict.fromkeys(rover.motors, 0)
        self._moves: list[Visit] = []
        self.end = self._here()

    def watch(self) -> None:
        self.end = self._here()
        for name, motor in self._rover.motors.items():
            moved_deg = abs(motor.pose_deg - self._rest_deg[name])
            visit = self._set_off.setdefault(name, self.end) if moved_deg > _SETS_OFF_DEG else None
            if visit and moved_deg > _MEANT_DEG and self._rover.build.motor(name).port:
                self._moves.append(visit)
                self._set_off[name] = None
            self._still_steps[name] = 0 if abs(motor.speed_dps) > 1 else self._still_steps[name] + 1
            turns_back = motor.speed_dps * (motor.pose_deg - self._rest_deg[name]) < -_MEANT_DEG
            if self._still_steps[name] == _RESTING_STEPS or turns_back:
                self._rest_deg[name] = motor.pose_deg
                self._set_off.pop(name, None)

    def worst_mm(self) -> float:
        """Infinite unless it moved its attachments as often as it was shown."""
        return max((dist(shown.at_mm, driven.at_mm) for shown, driven in self._pairs()), default=inf)

    def worst_deg(self) -> float:
        turns_rad = (shown.heading_rad - driven.heading_rad for shown, driven in self._pairs() if shown.is_standing)
        return max((degrees(abs(remainder(turn_rad, tau))) for turn_rad in turns_rad), default=inf)

    def _pairs(self) -> list[tuple[Visit, Visit]]:
        shown = self._shown
        if not shown or len(shown._moves) != len(self._moves):
            return []
        return [*zip(shown._moves, self._moves, strict=True), (shown.end._replace(is_standing=True), self.end)]

    def _here(self) -> Visit:
        rover = self._rover
        is_standing = abs(rover.left.speed_dps) + abs(rover.right.speed_dps) < _STANDING_DPS
        return Visit(rover.at_mm, rover.heading_rad, is_standing)
