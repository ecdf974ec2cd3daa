"""Makes a motor's angle mean what it did when the lesson was taught.

Most motors have a zero mark, and start each program within half a turn of it. Those of the EV3 and BOOST start at 0
wherever they stand. Gears can make one turn of the motor shorter than the travel. Then only a hand can tell.
"""

from showbot.division import share
from showbot.limits import HOME_PERCENT, HOME_STILL_TICKS, STILL_DPS, TURN_DEG
from showbot.program import SETS_ANGLES
from showbot.wide import HALF_MAX, held

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pybricks._common import Motor

UNGEARED_SCALE = 1000
ASK = "%s cannot tell where it is. Turn it by hand to both ends of the travel that you taught it, and let go."


class Home:
    offset_deg = 0  # What turns the motor's angle into the lesson's.
    is_known = False  # Whether that offset is right.
    is_lost = False  # Whether it is waiting for a hand.

    def __init__(self, motor: "Motor") -> None:
        self.motor = motor

    def line_up(self, least: int, most: int) -> None:
        """`least` and `most` are the ends of the lesson's travel. A new lesson has none, and takes it as it is."""
        self.is_lost, self.middle_deg, self.travel_deg = False, (least + most) // 2, most - least
        if self.is_known or not self.travel_deg:
            self.is_known = True
            return
        turn_deg = self.turn_deg()
        self.lowest_deg = self.highest_deg = angle = held(self.motor.angle())
        if self.travel_deg < turn_deg:
            gap_deg = held(self.middle_deg - angle) + turn_deg // 2
            self.offset_deg = held(gap_deg - gap_deg % turn_deg)
        self.is_known = self.travel_deg < turn_deg or SETS_ANGLES
        self.is_lost, self.still_ticks = not self.is_known, 0
        if self.is_lost:
            print(ASK % self.motor)

    def watch_hand(self) -> None:
        """Called on each tick while it is lost."""
        angle = held(self.motor.angle())
        self.lowest_deg, self.highest_deg = min(self.lowest_deg, angle), max(self.highest_deg, angle)
        self.still_ticks = held(self.still_ticks + 1) * (abs(self.motor.speed()) < STILL_DPS)
        is_far_enough = self.highest_deg - self.lowest_deg >= share(self.travel_deg, HOME_PERCENT, 100)
        if is_far_enough and self.still_ticks > HOME_STILL_TICKS:
            self.offset_deg = held(self.middle_deg - (self.lowest_deg + self.highest_deg) // 2)
            self.is_known, self.is_lost = True, False

    def turn_deg(self) -> int:
        """How far apart two angles are that the motor cannot tell apart, or 0 if it knows none."""
        if SETS_ANGLES:  # The program has found the motor's place for itself.
            return TURN_DEG
        try:
            self.motor.reset_angle()  # type: ignore[call-arg]
        except OSError:  # It has no zero mark.
            return 0
        # `scale` is the motor's millidegrees for each degree after the gears. The Move Hub does not tell it.
        scale = self.motor.control.scale if hasattr(self.motor, "control") else UNGEARED_SCALE
        if scale > HALF_MAX:  # So many turns that no travel is shorter than one.
            return 0
        return share(TURN_DEG, UNGEARED_SCALE, scale) if scale >= UNGEARED_SCALE else TURN_DEG
