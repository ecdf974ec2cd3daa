"""Finds out by trying what a careful hand never shows: which way a turn moves a reading, and how far.

The robot backs up a little, and drives a short arc to the right and back, and then one to the left and back.
"""

from showbot.floats import in_floats
from showbot.lesson import Lesson, mixed
from showbot.limits import CONTRAST_UNITS, HANDS_CLEAR_TICKS, MARGIN_PARTS, PROBE_DPS, PROBE_TICKS
from showbot.telemetry import IDLE
from showbot.ticker import Ticker

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from showbot.holding import Holding

# Each leg goes forward or back, and is part of an arc to the right or to the left.
LEGS = ((-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1))


@in_floats
def probe(ticker: Ticker, holding: "Holding", lesson: Lesson) -> "Iterator[None]":
    """A click ends it, and leaves the lesson as it was."""
    ticker.enter(IDLE, lesson)
    heading = 0
    link, pace, turn = 0.0, holding.pace_motor, holding.turn_motor
    low = high = ticker.readings[holding.sources[0]]
    for tick in range(-HANDS_CLEAR_TICKS, len(LEGS) * PROBE_TICKS):
        if ticker.steering.was_pressed:
            return
        if tick >= 0:
            ahead, side = LEGS[tick // PROBE_TICKS]
            speeds: list[Any] = [0] * len(lesson.motors)
            speeds[pace], speeds[turn] = ahead * PROBE_DPS, ahead * side * PROBE_DPS // 2
            speeds = [speed * rule.forward for speed, rule in zip(mixed(lesson, speeds), lesson.motors)]
            if ticker.outputs[turn].is_posing:
                lock = lesson.motors[turn]
                angle = (lock.least, lock.base, lock.most)[side + 1]
                speeds[turn] = ticker.outputs[turn].speed_for(angle, 2 * PROBE_DPS)  # type: ignore[attr-defined]
            ticker.move(speeds)
            heading += ahead * side
            side = heading
            for source in reversed(holding.sources):
                reading = ticker.readings[source]
                link, side = link + side * reading, -side
                low, high = min(low, reading), max(high, reading)
        yield
    rule = lesson.inputs[source]
    if high - low <= CONTRAST_UNITS * rule.unit:
        print("Turning changed no reading, so it may steer the wrong way. Teach it again, and end on the line.")
        return
    is_line = low < rule.least + (rule.most - rule.least) // MARGIN_PARTS
    rule.least, rule.most = min(rule.least, low), max(rule.most, high)
    if is_line or not rule.curves[pace] and len(holding.sources) < 2 or holding.was_drawn:
        holding.draw_rule(lesson, -link, None, is_line)
