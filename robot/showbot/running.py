"""One run of a lesson. Nothing here learns, so a program that only calls `run()` is sent no learner."""

from showbot.awaiting import answer
from showbot.lesson import Lesson
from showbot.storage import StoredLesson
from showbot.telemetry import RUNNING
from showbot.ticker import Ticker

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any


def run_lesson(
    ticker: Ticker, stored: StoredLesson, lesson: Lesson, until: "Callable[[], Any] | None", pace: "int | None"
) -> "Iterator[None]":
    if stored.in_hand:
        ticker.send_records([stored.prefix + stored.in_hand])
    ticker.enter(RUNNING, lesson)
    while not ((until and answer(until())) or ticker.fault):
        ticker.drive_tick(lesson, pace)
        yield
    if ticker.fault:
        raise OSError(ticker.fault)
