"""Finds out by trying what a careful hand never shows: which way a turn moves a reading, and how far.

The robot backs up a little. Then it drives a short arc to the right and back, and one to the left and back.
"""

from showbot.fitting import rounded
from showbot.floats import in_floats
from showbot.lesson import WALL, Lesson, mixed
from showbot.limits import CONTRAST_UNITS, HANDS_CLEAR_TICKS, PROBE_DPS, PROBE_TICKS
from showbot.telemetry import IDLE
from showbot.ticker import Ticker

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from showbot.holding import Holding

# Each leg goes forward or back, on an arc to the right or to the left, for so long.
LEGS = (
    (0, 0, HANDS_CLEAR_TICKS),
    (-1, 0, PROBE_TICKS),
    (1, 1, PROBE_TICKS),
    (-1, 1, PROBE_TICKS),
    (1, -1, PROBE_TICKS),
    (-1, -1, PROBE_TICKS),
)


@in_floats
def probe(ticker: Ticker, holding: "Holding", lesson: Lesson) -> "Iterator[None]":
    """A click ends it, and leaves the lesson as it was."""
    ticker.enter(IDLE, lesson)
    turn, sources, heading, seen = holding.turn_motor, holding.sources, 0, []
    link = 0.0  # Positive if turning right raises the last reading, or raises it above the other.
    for ahead, side, ticks in LEGS:
        for _ in range(ticks):
            if ticker.steering.was_pressed:
                return
            speeds: list[Any] = [0] * len(lesson.motors)
            speeds[holding.pace_motor], speeds[turn] = ahead * PROBE_DPS, ahead * side * PROBE_DPS // 2
            speeds = [speed * rule.forward for speed, rule in zip(mixed(lesson, speeds), lesson.motors)]
            steering: Any = ticker.outputs[turn]
            if steering.is_posing:
                lock = lesson.motors[turn]
                speeds[turn] = steering.speed_for((lock.base, lock.most, lock.least)[side], 2 * PROBE_DPS)
            if ahead:
                ticker.move(speeds)
                heading += ahead * side
                now = [ticker.readings[source] / lesson.inputs[source].unit for source in sources]
                link += heading * (now[-1] - sum(now[:-1]))
                seen = [min(seen + now), max(seen + now)]
            yield
    rule, (low, high) = lesson.inputs[sources[-1]], seen
    if high - low <= CONTRAST_UNITS:
        print("It found no edge, so it may steer the wrong way. Teach it again, and end on the line.")
        return
    if not (rule.is_relative or lesson.follows == WALL):
        rule.least, rule.most = min(rule.least, rounded(low * rule.unit)), max(rule.most, rounded(high * rule.unit))
    holding.draw_rule(lesson, -link)
