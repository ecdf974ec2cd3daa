"""How what a teacher wishes reaches the wheels."""

from math import atan, degrees

from showbot_host.world.person import Person
from showbot_host.world.rover import STEP_S, Rover

Wish = tuple[float, float]  # Forward in mm a second, and to the left in radians a second.
STILL = (0.0, 0.0)
_ARM_LAG_S = 0.12
_STILL_DPS = 5.0  # Friction stops anything slower.
_STEERS_FROM_DPS = 30.0


class Pushing:
    """One hand on the robot, and the other on its steering if it is a car."""

    def __init__(self, person: Person, rover: Rover) -> None:
        self._person, self._rover = person, rover
        self._wheels_dps = (0.0, 0.0)

    def obey(self, forward_mm_per_s: float, turn_rad_per_s: float) -> None:
        rover, person, build = self._rover, self._person, self._rover.build
        effort = 1 + person.pace_wobble()
        aside_mm_per_s = turn_rad_per_s * build.track_mm / 2 * effort + forward_mm_per_s * person.turn_wobble()
        left_dps, right_dps = self._wheels_dps = rover.pushed_dps = (
            _lagged(self._wheels_dps[0], (forward_mm_per_s * effort - aside_mm_per_s) / rover.mm_per_deg),
            _lagged(self._wheels_dps[1], (forward_mm_per_s * effort + aside_mm_per_s) / rover.mm_per_deg),
        )
        if (steering := build.steering) and abs(mean_dps := (left_dps + right_dps) / 2) > _STEERS_FROM_DPS:
            left_deg = degrees(atan((right_dps - left_dps) / build.track_mm / mean_dps * build.wheelbase_mm))
            rover.posed_deg[steering.name] = left_deg if steering.steers == "left" else -left_deg

    def let_go(self) -> None:
        self._rover.pushed_dps = None
        self._rover.posed_deg.clear()


def _lagged(now_dps: float, wanted_dps: float) -> float:
    now_dps += (wanted_dps - now_dps) * STEP_S / _ARM_LAG_S
    return now_dps if wanted_dps or abs(now_dps) > _STILL_DPS else 0.0
