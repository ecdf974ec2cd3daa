"""The plainest kind of output: a motor whose speed is learnt."""

from showbot.limits import ORDER_MS
from showbot.wide import held

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pybricks._common import Motor


class Wheel:
    """What a plain motor in `motors` becomes."""

    kind = "wheel"
    stored_as = "wheel"
    may_roll = True
    # A kind with this has the methods `equip`, `take_rule` and `speed_for` of an Angle.
    may_be_posed = False
    home: "Any" = None  # For a motor whose angle matters.
    is_posing = False  # In the lesson in hand.

    def __init__(self, motor: "Motor") -> None:
        self.motor = motor

    def details(self) -> str:
        text = str(self.motor)  # Such as "Motor(Port.A, Direction.COUNTERCLOCKWISE)", which gives " -A".
        return (" -" if "COUNTER" in text else " ") + (text[11] if "Port." in text else "?")

    def angle(self) -> int:
        """Unlike speed(), this raises once the motor is unplugged."""
        return held(self.motor.angle())

    def turn(self, speed: "int | None") -> None:
        """With None, the motor is free for a hand to turn."""
        if speed:
            self.motor.run_time(speed, ORDER_MS + abs(speed) // 2, wait=False)
        elif speed is None:
            self.motor.stop()
        else:
            self.motor.run(0)


def guess_forwards(outputs: list[Wheel]) -> list[int]:
    """Which way each motor goes forward on a robot that is built as the guide says, or 0 if it is posed."""
    forwards: list[int] = []
    ports = ""
    for output in outputs:
        ports += output.details()
        forwards.append(output.may_roll and not (output.may_be_posed and sum(forwards) > 1))
    # Wheels face each other, so unless the program has turned one round, the left one runs backwards.
    if "-" not in ports and sum(forwards) > 1:
        forwards[forwards.index(1)] = -1
    return forwards
