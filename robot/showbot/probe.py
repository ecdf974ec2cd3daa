"""Finds out by trying what a careful hand never shows: which way a turn moves a reading, and how far.

The robot backs up a little. Then it drives a short arc to the right and back, and one to the left and back.
"""

from showbot.floats import in_floats
from showbot.lesson import Lesson, mixed
from showbot.limits import CONTRAST_UNITS, HANDS_CLEAR_TICKS, PROBE_DPS, PROBE_TICKS
from showbot.telemetry import IDLE
from showbot.ticker import Ticker

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from showbot.holding import Holding

# Each leg goes forward (1) or back (-1), and straight or on an arc to the right (1) or to the left (-1).
LEGS = ((-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1))


@in_floats
def probe(ticker: Ticker, holding: "Holding", lesson: Lesson) -> "Iterator[None]":
    """A click ends it."""
    ticker.enter(IDLE, lesson)
    turn, heading, first = holding.turn_motor, 0, None
    turn_dps = PROBE_DPS // 2 * len(holding.sources)  # Two eyes lie apart, and the line must pass under both.
    swing: float = 0
    link: float = 0  # Positive if turning right raises the last reading, or raises it above the other.
    for _ in range(HANDS_CLEAR_TICKS):
        yield
    for ahead, side in LEGS:
        for _ in range(PROBE_TICKS):
            if ticker.steering.was_pressed:
                return
            speeds: list[Any] = [0] * len(lesson.motors)
            speeds[holding.pace_motor], speeds[turn] = ahead * PROBE_DPS, ahead * side * turn_dps
            speeds = [speed * rule.forward for speed, rule in zip(mixed(lesson, speeds), lesson.motors)]
            if holding.is_car:
                lock = lesson.motors[turn]
                angle = (lock.base, lock.most, lock.least)[side]
                speeds[turn] = ticker.outputs[turn].speed_for(angle, 2 * PROBE_DPS)  # type: ignore[attr-defined]
            ticker.move(speeds)
            heading += ahead * side
            difference: float = 0
            for source in holding.sources:
                rule, reading = lesson.inputs[source], ticker.readings[source]
                difference = reading / rule.unit - difference
                if not holding.has_own_range:
                    rule.least, rule.most = min(rule.least, reading), max(rule.most, reading)
            link += heading * difference
            first = difference if first is None else first
            swing = max(swing, abs(difference - first))
            yield
    if swing > CONTRAST_UNITS:
        holding.draw_rule(lesson, -link)
    else:
        print("It found no edge, and may steer the wrong way. Teach it again, ending on the line.")
