"""The hub itself: its button, and its light, display and speaker."""

from pybricks.hubs import ThisHub  # type: ignore[attr-defined]
from pybricks.parameters import Color
from pybricks.tools import wait

from showbot.inputs import TICK_MS
from showbot.platform import HAS_DISPLAY, IS_EV3, IS_MOVE_HUB

IDLE = 0
TEACHING = 1
RUNNING = 2
HOLD_TICKS = 30
WORD_MS = 500

hub = ThisHub()


def take_button() -> None:
    """Stops the centre button from ending the program. Hubs with more buttons keep one that does."""
    if not HAS_DISPLAY:
        hub.system.set_stop_button(None)
    elif not IS_EV3:
        from pybricks.parameters import Button

        hub.system.set_stop_button(Button.BLUETOOTH)


def await_release() -> int:
    """Takes at least one tick, and gives the ticks for which the button stayed down, up to HOLD_TICKS."""
    ticks = 0
    while True:
        wait(TICK_MS)
        if not hub.buttons.pressed():
            return ticks
        ticks += ticks < HOLD_TICKS


def show_mode(mode: int) -> None:
    if IS_EV3 and mode == IDLE:
        hub.light.off()  # The EV3 has no blue.
    else:
        hub.light.on((Color.BLUE, Color.RED, Color.GREEN)[mode])
    if HAS_DISPLAY:
        _display(("Idle", "Teaching", "Running")[mode])


def tell(word: str) -> None:
    """Says how the teaching went, in one word."""
    print(word)
    if not IS_MOVE_HUB:
        is_good = word == "learnt"
        if not IS_EV3:
            hub.light.on(Color.WHITE if is_good else Color.YELLOW)
        if HAS_DISPLAY:
            _display(word)
            hub.speaker.beep(880 if is_good else 220, 100)
        wait(WORD_MS)


def show_error() -> None:
    hub.light.on(Color.ORANGE)
    if HAS_DISPLAY:
        _display("Error")
        hub.speaker.beep(220, 300)
    wait(1000)


def _display(word: str) -> None:
    if IS_EV3:
        hub.screen.clear()
        hub.screen.print(word)
    else:
        hub.display.char(word[0].upper())
