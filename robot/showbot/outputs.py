"""The kinds of output: a motor whose speed is learnt, and one whose angle is."""

from showbot.wide import clamp, held

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pybricks._common import Motor

# Slower than this, a motor is only being jogged.
STILL_DPS = 30
# For each degree that an Angle is short of its target.
CLOSING_DPS = 8
# A motor that is just leaving a stop still counts as stalled for a moment.
STALLED_TICKS = 5


class Wheel:
    """What a plain motor in `motors` becomes."""

    kind = "wheel"
    offset = 0  # Whole turns, which are added to its angle.

    def __init__(self, motor: "Motor") -> None:
        self.motor = motor
        text = str(motor)  # Such as "Motor(Port.A, Direction.COUNTERCLOCKWISE)", which gives "-A".
        self.port = "-" * ("COUNTER" in text) + (text[11] if "Port." in text else "?")

    def angle(self) -> int:
        """Unlike speed(), this raises once the motor is unplugged."""
        return held(held(self.motor.angle()) + self.offset)

    def turn(self, speed: int) -> None:
        """The order lapses within a second, so nothing runs away while `print` waits on a fading link."""
        if speed:
            self.motor.run_time(speed, 500 + abs(speed) // 2, wait=False)
        else:
            self.motor.run(0)


class Angle(Wheel):
    """A gate, a gripper, a pointer or a car's steering: it learns a position instead of a speed."""

    kind = "angle"
    _blocked = 0  # The way in which it last met a stop.
    _stalled_ticks = 0

    def line_up(self, least: int, most: int) -> None:
        """A motor starts each program within one turn of zero, which may be a whole turn from where it was taught."""
        self.offset = self._blocked = 0
        if 0 < most - least < 360:
            self.offset = clamp((least // 2 + most // 2 - self.angle()) // 180 + 1 >> 1, -40, 40) * 360

    def towards(self, target: int, top_dps: int) -> int:
        """The last degree is left, as it may lie beyond a stop."""
        gap = clamp(target - self.angle(), -1000, 1000)
        return clamp((gap - clamp(gap, -1, 1)) * CLOSING_DPS, -top_dps, top_dps)

    def push(self, speed: int) -> None:
        """Turns, but lets go at a stop until it is asked to move away from it."""
        way = clamp(speed, -1, 1)
        if self._blocked and way != -self._blocked:
            self._stalled_ticks = 0
            self.motor.brake()
        else:
            self._stalled_ticks = min(self._stalled_ticks + 1, STALLED_TICKS) * self.motor.stalled()
            self._blocked = way * (self._stalled_ticks == STALLED_TICKS)
            self.turn(speed)


class WheelOrAngle(Angle):
    """An Angle, unless a demonstration rolls it through a whole turn."""

    kind = "either"
