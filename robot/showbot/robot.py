"""The robot, and the button that moves it between idle, teaching and running."""

from showbot.hub import HOLD_TICKS, await_release, hub, show_error, take_button, tell
from showbot.inputs import Level
from showbot.modes import idle, run, teach
from showbot.platform import IS_MOVE_HUB, STORAGE_BYTES
from showbot.room import check_room
from showbot.storage import HEADER_BYTES, seal
from showbot.telemetry import describe
from showbot.wiring import WIRING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pybricks._common import Motor

DOUBLE_CLICK_TICKS = 20


class Robot:
    def __init__(self, inputs: list[Level], motors: "list[Motor]") -> None:
        self.inputs = inputs
        self.motors = motors

    def main(self) -> None:
        """Never returns. From idle, a click teaches, a double click teaches more, and a hold runs the lesson."""
        inputs = self.inputs
        motors = self.motors
        layout = describe(WIRING, inputs, len(motors))
        if not IS_MOVE_HUB:
            lesson = stored_lesson(layout)
        take_button()
        try:
            if not IS_MOVE_HUB:
                check_room(inputs, len(motors))
            elif len(inputs) != 1 or len(motors) > 2:
                raise ValueError("The Move Hub has room for one input and two motors. Leave the others out.")
            while True:
                idle(inputs, motors, layout)
                is_click = await_release() < HOLD_TICKS
                is_new = is_click
                if is_click:
                    for _ in range(DOUBLE_CLICK_TICKS):
                        if await_release():
                            is_new = False
                chosen = b""
                if IS_MOVE_HUB:
                    collect_garbage()
                if not is_new:  # The Move Hub's storage holds the whole lesson, and its heap has no room for a copy.
                    chosen = stored_lesson(layout) if IS_MOVE_HUB else lesson
                if is_click:
                    chosen = teach(inputs, motors, layout, chosen)
                if chosen:
                    if not IS_MOVE_HUB:
                        lesson = chosen
                    run(inputs, motors, layout, chosen)
                else:
                    tell("nothing")
        except Exception:
            show_error()
            raise


def stored_lesson(layout: bytes) -> bytes:
    """Empty if the storage is empty or damaged, or holds another robot's lesson."""
    lesson: bytes = hub.system.storage(HEADER_BYTES, STORAGE_BYTES - HEADER_BYTES).rstrip(b"\0")
    return lesson if hub.system.storage(0, STORAGE_BYTES).startswith(seal(WIRING, layout, lesson)) else b""


def collect_garbage() -> None:
    """Lets a lesson's lists lie side by side. The Move Hub has no `gc`, but collects when asked for too much."""
    try:
        # The zeros overwrite old references on the interpreter's stack, which would keep scraps alive.
        bytes(max(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 9999))
    except MemoryError:
        pass
