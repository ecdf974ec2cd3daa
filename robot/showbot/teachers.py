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
    _controls = [0, 0, 0]  # noqa: RUF012
    _silent_ticks = 0

    def controls(self) -> list[int]:
        """Raises OSError if the link falls silent while a key is held."""
        self._silent_ticks += any(self._controls)
        while (byte := read_input_byte()) is not None:
            pace, turn = divmod(int(byte) - FIRST_KEY, 3)
            if 0 <= pace <= 2:
                self._controls, self._silent_ticks = [(pace - 1) * PACE_DPS, (turn - 1) * TURN_DPS, 0], 0
        if self._silent_ticks > KEY_TICKS:
            self._controls, self._silent_ticks = [0, 0, 0], 0
            raise OSError
        return self._controls


class Handset:
    """A Remote or an XboxController. Its calls raise OSError once it is lost."""

    def __init__(self, remote: "Any") -> None:
        self.remote = remote
        self.is_pressed = False

    def controls(self) -> list[int]:
        remote = self.remote
        pressed = remote.buttons.pressed()
        if hasattr(remote, "triggers"):
            self.is_pressed = Button.A in pressed
            back, forth = remote.triggers()
            pace, turn, arm = [
                percent if abs(percent) > STICK_SLACK_PERCENT else 0
                for percent in (remote.joystick_left()[1], remote.joystick_right()[0], forth - back)
            ]
            return [pace * (PACE_DPS // 50), turn * (TURN_DPS // 50), arm * (TURN_DPS // 100)]
        self.is_pressed = Button.CENTER in pressed
        return [
            ((plus in pressed) - (minus in pressed)) * speed
            for plus, minus, speed in (
                (Button.LEFT_PLUS, Button.LEFT_MINUS, PACE_DPS),
                (Button.RIGHT_PLUS, Button.RIGHT_MINUS, TURN_DPS),
                (Button.RIGHT, Button.LEFT, TURN_DPS // 2),
            )
        ]
