"""Makes a Dial's angle mean what it did when the lesson was taught, as home.py does, in the Move Hub's few bytes."""

from showbot.home import UNGEARED_SCALE
from showbot.limits import HOME_PERCENT, HOME_STILL_TICKS, STILL_DPS, TURN_DEG
from showbot.platform import IS_MOVE_HUB

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pybricks._common import Motor

ASK_FOR_DIAL = "Turn the dial to both ends."
SHORTFALL_PARTS = 100 // (100 - HOME_PERCENT)  # A hand may miss this part of the travel.


def line_up(motor: "Motor", least: int, travel_deg: int, pressed_ticks: "Callable[[int], int]") -> bool:
    """The lesson's travel begins at `least`. It is false if the button ended the wait for a hand."""
    ticks_to_wait = HOME_STILL_TICKS
    try:
        motor.reset_angle()  # type: ignore[call-arg]
        # The Move Hub does not tell of gears.
        if travel_deg < TURN_DEG and (IS_MOVE_HUB or motor.control.scale == UNGEARED_SCALE):
            ticks_to_wait = 0
    except OSError:  # It has no zero mark.
        pass
    lowest = highest = angle = motor.angle()
    middle = least + travel_deg // 2
    if ticks_to_wait:
        print(ASK_FOR_DIAL)
        while ticks_to_wait and not pressed_ticks(0):  # That takes a tick.
            angle = motor.angle()
            lowest, highest = min(lowest, angle), max(highest, angle)
            ticks_to_wait -= 1
            if highest - lowest < travel_deg - travel_deg // SHORTFALL_PARTS or abs(motor.speed()) >= STILL_DPS:
                ticks_to_wait = HOME_STILL_TICKS
        from_middle_deg = angle - (lowest + highest) // 2
    else:
        from_middle_deg = (angle - middle + TURN_DEG // 2) % TURN_DEG - TURN_DEG // 2
    if not ticks_to_wait:
        motor.reset_angle(middle + from_middle_deg)
    return not ticks_to_wait
