"""Drives along a line, and finds how fast it can safely go and how hard it should steer.

It judges each stretch of the line. After one that went well it speeds up, and after a near miss it backs off and rises
more slowly from then on. So it settles just under the pace at which it would lose the line.
"""

from showbot.division import percent_of
from showbot.follower import DEGREE, Follower
from showbot.lesson import HELD, Lesson
from showbot.limits import (
    BACKING_OFF_PERCENT,
    FIRST_RISE_PERCENT,
    MOST_FIRM_PERCENT,
    MOST_PRACTISED_PERCENT,
    NEAR_MISS_DEG,
    OFF_EDGE_PERCENT,
    STRETCH_DEG,
    TOP_PRACTICE_DPS,
    TUNING_PERCENT,
)
from showbot.ticker import Ticker

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator


def practise(ticker: Ticker, follower: Follower, lesson: Lesson) -> "Iterator[None]":
    """Changes the lesson as it goes, and never ends."""
    rise_percent = FIRST_RISE_PERCENT
    while True:
        rolled = off_edge = longest = swings = side = 0
        while rolled < STRETCH_DEG * DEGREE and longest < NEAR_MISS_DEG * DEGREE:
            ticker.drive_tick(lesson, None)
            yield
            rolled += follower.forward_dps
            if abs(follower.error) > OFF_EDGE_PERCENT or follower.look:
                off_edge += follower.forward_dps
                swings, side = swings + (follower.error * side < 0), follower.error
            else:
                off_edge = 0
            longest = max(longest, off_edge)
        percent = lesson.practised_percent
        if longest >= NEAR_MISS_DEG * DEGREE:
            percent, rise_percent = max(percent_of(percent, 100 - BACKING_OFF_PERCENT), 100), rise_percent // 2
        elif not side and percent_of(lesson.motors[lesson.pair[0]].base, percent) < TOP_PRACTICE_DPS:
            percent = min(percent_of(percent, 100 + rise_percent), MOST_PRACTISED_PERCENT)
        lesson.practised_percent = percent
        if side:  # Off to one side, it must steer harder. Swinging from side to side, it must steer less.
            _tune(lesson, 100 - TUNING_PERCENT if swings else 100 + TUNING_PERCENT)


def _tune(lesson: Lesson, percent: int) -> None:
    pace, turn = lesson.pair
    curves = [rule.curves[turn] for rule in lesson.inputs if rule.role == HELD]
    if percent < 100 or abs(curves[0][0][1]) * len(curves) < percent_of(lesson.motors[pace].base, MOST_FIRM_PERCENT):
        for curve in curves:
            curve[:] = [(reading, percent_of(steer, percent)) for reading, steer in curve]
