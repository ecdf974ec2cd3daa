"""An output whose position is learnt."""

from showbot.home import Home
from showbot.lesson import MotorRule
from showbot.limits import CLOSING_DPS, STALLED_TICKS
from showbot.poses import Poses
from showbot.wheel import Wheel
from showbot.wide import HALF_MAX, clamp, held

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pybricks._common import Motor

    from showbot.learner import Learner


class Angle(Wheel):
    """A gate, a gripper, a pointer or a car's steering: it learns a position instead of a speed."""

    kind = "angle"
    stored_as = "angle"
    may_roll = False
    may_be_posed = True

    def __init__(self, motor: "Motor") -> None:
        Wheel.__init__(self, motor)
        self.home = Home(motor)

    def take_rule(self, rule: MotorRule) -> None:
        self.is_posing = rule.is_posed
        self.blocked_way = self.stalled_ticks = 0

    def angle(self) -> int:
        return held(Wheel.angle(self) + self.home.offset_deg)

    def speed_for(self, target: "int | None", top_dps: int) -> "int | None":
        if target is None:
            return None
        gap = clamp(target - self.angle(), -HALF_MAX // CLOSING_DPS, HALF_MAX // CLOSING_DPS)
        gap *= abs(gap) > 1  # The last degree may lie beyond a stop.
        return clamp(gap * CLOSING_DPS, -top_dps, top_dps)

    def turn(self, speed: "int | None") -> None:
        """It lets go at a stop, until it is asked to move away from it."""
        if speed is not None and self.is_posing:
            way = clamp(speed, -1, 1)
            # On arriving it lets go until it stands, or it would hold the place beyond a stop that it was heading for.
            if (self.blocked_way and way != -self.blocked_way) or (not way and self.motor.speed()):
                self.stalled_ticks = 0
                self.motor.brake()
                return
            self.stalled_ticks = min(self.stalled_ticks + 1, STALLED_TICKS) * self.motor.stalled()
            self.blocked_way = way * (self.stalled_ticks == STALLED_TICKS)
        Wheel.turn(self, speed)

    def equip(self, learner: "Learner", motor: int) -> None:
        if not learner.lesson.sample_count or learner.lesson.motors[motor].is_posed:
            learner.rolls[motor] = False
            learner.poses = learner.poses or Poses(learner)


class WheelOrAngle(Angle):
    """An Angle, unless a demonstration rolls it through a whole turn."""

    kind = "either"
    stored_as = "either"
    may_roll = True
