"""Motors as they are mounted: wheels that may be mirrored, and free motors between their stops."""

from showbot_host.body import STEP_S, Shaft
from showbot_host.world.build import FreeMotor

CLUTCH_HOLDS_S = 2.0
FASTEST_POSING_DPS = 720.0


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


class FreeShaft(Shaft):
    """Friction keeps it where it is while it is neither driven nor posed."""

    def __init__(self, motor: FreeMotor) -> None:
        super().__init__(angle_deg=motor.start_deg * motor.gear_ratio, has_zero_mark=motor.zero_mark)
        least_deg, most_deg = motor.stops_deg or self.stops_deg
        self.stops_deg = least_deg * motor.gear_ratio, most_deg * motor.gear_ratio
        self._gear_ratio = motor.gear_ratio
        self._has_clutch = motor.clutch
        self._strained_s = 0.0

    @property
    def pose_deg(self) -> float:
        """The angle of what it moves, after the gears. Hands, checks and pictures go by this."""
        return self.angle_deg / self._gear_ratio

    def step(self, posed_deg: float | None) -> None:
        speed_dps = self.driven_dps or 0.0
        if posed_deg is not None and self.driven_dps is None:
            posing_dps = min(max((posed_deg - self.pose_deg) / STEP_S, -FASTEST_POSING_DPS), FASTEST_POSING_DPS)
            speed_dps = posing_dps * self._gear_ratio
        least_deg, most_deg = self.stops_deg
        angle_deg = self.angle_deg + speed_dps * STEP_S
        beyond_deg = angle_deg - min(max(angle_deg, least_deg), most_deg)
        self._strained_s = self._strained_s + STEP_S if beyond_deg else 0.0
        if self._has_clutch and self._strained_s > CLUTCH_HOLDS_S:
            self.stops_deg = (least_deg + beyond_deg, most_deg + beyond_deg)
        elif beyond_deg:
            angle_deg = most_deg if beyond_deg > 0 else least_deg
            speed_dps = (angle_deg - self.angle_deg) / STEP_S
        self.overpowered = self.driven_dps is not None and speed_dps != self.driven_dps
        self.speed_dps, self.angle_deg = speed_dps, angle_deg
