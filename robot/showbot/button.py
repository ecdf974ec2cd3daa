"""The whole program that `main()` is: what the hub's button does. Each generator here pauses once a tick."""

from pybricks.parameters import Color

from showbot.hub import has_computer, hub, show, tell
from showbot.limits import HANDS_CLEAR_TICKS, HOLD_TICKS, NEXT_CLICK_TICKS, PRACTICE_S, SWITCH_OFF_TICKS
from showbot.platform import HAS_LARGE_HEAP
from showbot.telemetry import IDLE
from showbot.trainer import Trainer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

# The gestures, by their clicks.
HOLD = 0
TEACH = 1
TEACH_MORE = 2
UNDO = 3
PRACTISE = -1  # A click, and then a hold. The Technic Hub has no room for it, and takes that for a hold.
ASK_FOR_COMPUTER_TICKS = 500  # Asking takes a while, so it is not done on every tick.


def obey_button(trainer: Trainer) -> "Iterator[None]":
    ticker, steering = trainer.ticker, trainer.steering
    while True:
        clicks = yield from await_clicks(trainer)
        steering.was_pressed = False
        if HAS_LARGE_HEAP and clicks == PRACTISE:
            yield from _practise(trainer)
            continue
        if clicks in (HOLD, UNDO):
            word = _recall(trainer, clicks)
        elif lack := trainer.lack_of_room():
            print(lack)
            word = "full"
        else:
            word = yield from trainer.demonstrate(clicks == TEACH_MORE)
        tell(word)
        for _ in range(HANDS_CLEAR_TICKS):
            yield
        if word in ("learnt", "steady") and not (steering.was_pressed or ticker.fault):
            show(Color.GREEN)
            yield from trainer.drive_corrected(lambda: steering.is_pressed, None)
        if ticker.fault:
            print(ticker.fault)


def _practise(trainer: Trainer) -> "Iterator[None]":
    for _ in range(HANDS_CLEAR_TICKS):
        yield
    try:
        yield from trainer.practise(PRACTICE_S)
        print(trainer.ticker.fault or "learnt")
    except ValueError as reason:
        print(reason)


def _recall(trainer: Trainer, clicks: int) -> str:
    """Takes up the lesson, or with clicks, the one before it. Gives the word."""
    word = "nothing"
    if clicks and trainer.stored.earlier:
        trainer.stored.undo()
        for part in trainer.stored.parts:
            if part.home:  # The earlier lesson may be from another day.
                part.home.is_known = False
        word = "undone"
    try:
        trainer.take_up()
        trainer.announce()
        return word if clicks else trainer.verdict()
    except ValueError as reason:
        print(reason)
        return word


def await_clicks(trainer: Trainer) -> "Generator[None, None, int]":
    steering = trainer.steering
    trainer.ticker.enter(IDLE, None)
    show(Color.MAGENTA)
    yield from trainer.settled()
    clicks = quiet_ticks = 0
    while not clicks or quiet_ticks < NEXT_CLICK_TICKS:
        quiet_ticks += 1
        if steering.is_pressed:
            for _ in range(HOLD_TICKS):
                if not steering.is_pressed:
                    break
                yield
            else:
                show(Color.WHITE)
                yield from trainer.settled()
                return PRACTISE if HAS_LARGE_HEAP and clicks else HOLD
            clicks, quiet_ticks = min(clicks + 1, UNDO), 0
        if not quiet_ticks % ASK_FOR_COMPUTER_TICKS and has_computer():
            quiet_ticks = 0
        if quiet_ticks == SWITCH_OFF_TICKS:
            hub.system.shutdown()  # In the ordinary way, which saves the storage.
        yield
    return clicks
