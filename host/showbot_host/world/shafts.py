"""Motors as they are mounted: wheels that may be mirrored, and free motors between their stops."""

from showbot_host.body import STEP_MS, Shaft
from showbot_host.world.build import FreeMotor

STEP_S = STEP_MS / 1000
_FASTEST_POSING_DPS = 720.0


class MirroredWheel:
    """A shaft seen from the other side, so that forward is positive."""

    __slots__ = ("_shaft",)

    def __init__(self, shaft: Shaft) -> None:
        self._shaft = shaft

    @property
    def driven_dps(self) -> float | None:
        driven_dps = self._shaft.driven_dps
        return None if driven_dps is None else -driven_dps

    @driven_dps.setter
    def driven_dps(self, speed_dps: float | None) -> None:
        self._shaft.driven_dps = None if speed_dps is None else -speed_dps

    @property
    def speed_dps(self) -> float:
        return -self._shaft.speed_dps

    @property
    def angle_deg(self) -> float:
        return -self._shaft.angle_deg


def free_shaft(motor: FreeMotor) -> Shaft:
    shaft = Shaft(angle_deg=motor.start_deg)
    if motor.stops_deg:
        shaft.stops_deg = motor.stops_deg
    return shaft


def turn_freely(shaft: Shaft, posed_deg: float | None, gripped: bool) -> None:
    """One step. Friction keeps a motor that is neither driven nor posed where it is."""
    speed_dps = shaft.driven_dps or 0.0
    if posed_deg is not None and (gripped or shaft.driven_dps is None):
        speed_dps = min(max((posed_deg - shaft.angle_deg) / STEP_S, -_FASTEST_POSING_DPS), _FASTEST_POSING_DPS)
    least_deg, most_deg = shaft.stops_deg
    angle_deg = shaft.angle_deg + speed_dps * STEP_S
    if not least_deg <= angle_deg <= most_deg:
        angle_deg = min(max(angle_deg, least_deg), most_deg)
        speed_dps = (angle_deg - shaft.angle_deg) / STEP_S
    shaft.overpowered = shaft.driven_dps is not None and speed_dps != shaft.driven_dps
    shaft.speed_dps, shaft.angle_deg = speed_dps, angle_deg
