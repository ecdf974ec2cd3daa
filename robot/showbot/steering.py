"""Teachers who drive the robot instead of pushing it. The computer's arrow keys are here; remote.py has a remote."""

from pybricks.tools import read_input_byte

from showbot.hub import hub
from showbot.limits import PACE_DPS, SILENT_KEY_TICKS, TURN_DPS
from showbot.program import TAKES_KEYS
from showbot.telemetry import FIRST_KEY
from showbot.wheel import Wheel, guess_forwards

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

# Controls are a pace, a turn to the right and a speed for the posed motors, in deg/s.
HANDS_OFF = (0, 0, 0)


class Steering:
    takes_keys: bool  # Otherwise what is typed belongs to the program.
    handset: "Any" = None
    key_controls = HANDS_OFF
    silent_ticks = 0
    was_pressed = False  # Since this was last cleared.

    def __init__(self, outputs: list[Wheel]) -> None:
        self.forwards = guess_forwards(outputs)  # Until a lesson knows better.

    def is_lost(self) -> bool:
        """Reads the controls. True, once, if a link is lost while it matters."""
        is_lost = TAKES_KEYS and self._are_keys_lost()
        self.controls: Sequence[int] = self.key_controls
        self.is_pressed: Any = hub.buttons.pressed()
        if self.handset:
            is_lost |= self.handset.take_over(self)
        self.was_pressed = self.was_pressed or self.is_pressed
        return is_lost

    def is_steered(self) -> "Any":
        return (TAKES_KEYS or self.handset) and any(self.controls)

    def _are_keys_lost(self) -> bool:
        self.silent_ticks += any(self.key_controls)
        while self.takes_keys and (byte := read_input_byte()) is not None:
            pace, turn = divmod(int(byte) - FIRST_KEY, 3)
            if 0 <= pace <= 2:
                self.key_controls, self.silent_ticks = ((pace - 1) * PACE_DPS, (turn - 1) * TURN_DPS, 0), 0
        is_lost = self.silent_ticks > SILENT_KEY_TICKS
        if is_lost or not self.takes_keys:
            self.key_controls, self.silent_ticks = HANDS_OFF, 0
        return is_lost

    def overrule(self, speeds: "list[Any]") -> None:
        """A teacher who only turns leaves the robot its own pace."""
        if (TAKES_KEYS or self.handset) and any(self.controls):
            pace, turn, arm = self.controls
            wheels = sum(map(abs, self.forwards))
            if wheels < 2:  # With nothing to turn by, it steers a posed motor.
                turn, arm = 0, arm + turn // 2
            if not pace:
                pace = sum([(speed or 0) * way // wheels for speed, way in zip(speeds, self.forwards) if way])
            for motor, way in enumerate(self.forwards):
                if way:
                    speeds[motor], turn = (pace + turn) * way, -turn
                elif arm:
                    speeds[motor] = arm
