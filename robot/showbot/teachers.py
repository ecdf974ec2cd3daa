"""Teachers who drive the robot instead of pushing it: the computer's arrow keys, and a remote.

Each gives a pace, a turn to the right and a speed for the posed motors, in deg/s.
"""

from pybricks.parameters import Button
from pybricks.tools import read_input_byte

from showbot.outputs import Wheel
from showbot.telemetry import FIRST_KEY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

PACE_DPS = 300
TURN_DPS = 150
HANDS_OFF = [0, 0, 0]
KEY_TICKS = 20
STICK_SLACK_PERCENT = 10


def guess_ways(outputs: list[Wheel]) -> list[int]:
    """Which way is forward for each motor, as in a Response. auto.py's first two motors are taken for its wheels."""
    ways = [int(output.kind == "wheel" or (output.kind == "either" and at < 2)) for at, output in enumerate(outputs)]
    # Wheels face each other, so unless the program has turned one round, the left one runs backwards.
    if sum(ways) > 1 and "-" not in "".join([output.port for output in outputs]):
        ways[ways.index(1)] = -1
    return ways


class Keys:
    is_pressed = False
    controls = HANDS_OFF
    _silent_ticks = 0

    def is_there(self) -> bool:
        """Reads the controls. False, once, if the link falls silent while a key is held."""
        self._silent_ticks += self.controls != HANDS_OFF
        while (byte := read_input_byte()) is not None:
            pace, turn = divmod(int(byte) - FIRST_KEY, 3)
            if 0 <= pace <= 2:
                self.controls, self._silent_ticks = [(pace - 1) * PACE_DPS, (turn - 1) * TURN_DPS, 0], 0
        if self._silent_ticks > KEY_TICKS:
            self.controls, self._silent_ticks = HANDS_OFF, 0
            return False
        return True


class Handset:
    """A Remote or an XboxController."""

    def __init__(self, remote: "Any") -> None:
        self.remote = remote

    def is_there(self) -> bool:
        """Reads the controls. False, once, when it is lost."""
        remote, self.controls, self.is_pressed = self.remote, [0, 0, 0], False
        try:
            pressed = remote.buttons.pressed() if remote else ()
            if hasattr(remote, "triggers"):
                back, forth = remote.triggers()
                sticks = remote.joystick_left()[1], remote.joystick_right()[0], (forth - back) // 2
                # At the end of its travel, a stick gives twice what a button does.
                for at, speed in enumerate((PACE_DPS // 50, TURN_DPS // 50, TURN_DPS // 50)):
                    self.controls[at] = sticks[at] * speed * (abs(sticks[at]) > STICK_SLACK_PERCENT)
                self.is_pressed = Button.A in pressed
            else:
                self.controls = [
                    ((Button.LEFT_PLUS in pressed) - (Button.LEFT_MINUS in pressed)) * PACE_DPS,
                    ((Button.RIGHT_PLUS in pressed) - (Button.RIGHT_MINUS in pressed)) * TURN_DPS,
                    ((Button.RIGHT in pressed) - (Button.LEFT in pressed)) * (TURN_DPS // 2),
                ]
                self.is_pressed = Button.CENTER in pressed
        except OSError:
            self.remote = None
        return self.remote is remote
