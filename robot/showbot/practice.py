"""Drives along a line, and finds how fast it can safely go and how hard it should steer.

It judges each stretch of the line. After one that went well it speeds up, and after a near miss it backs off and rises
more slowly from then on. If it runs off the line, it backs off further, and reverses along its own tracks to try again.
"""

from showbot.division import percent_of, share
from showbot.follower import DEGREE, Follower
from showbot.lesson import HELD, Lesson
from showbot.limits import (
    ASTRAY_PERCENT,
    BACKING_OFF_PERCENT,
    DAWDLING_TIMES,
    EASING_DPS,
    FIRST_RISE_PERCENT,
    GENTLE_DPS,
    MOST_FIRM_PERCENT,
    MOST_PRACTISED_PERCENT,
    NEAR_MISS_DEG,
    OFF_EDGE_PERCENT,
    SAMPLE_TICKS,
    SOFTEST_PERCENT,
    STRETCH_DEG,
    TOP_PRACTICE_DPS,
    TRAIL_SAMPLES,
    TUNING_PERCENT,
)
from showbot.ticker import Ticker

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

# How a stretch went.
CLEAN = 0
WIDE = 1  # The sensor left the edge, and soon came back.
NEAR_MISS = 2  # It stayed off for long.
SWINGING = 3  # It went from side to side.
ASTRAY = 4  # It had to search for the line.


def practise(ticker: Ticker, follower: Follower, lesson: Lesson) -> "Iterator[None]":
    """Changes the lesson as it goes, and never ends."""
    rise_percent, shown_dps = FIRST_RISE_PERCENT, lesson.motors[lesson.pair[0]].base
    top_percent = min(share(TOP_PRACTICE_DPS, 100, max(shown_dps, 100)), MOST_PRACTISED_PERCENT)
    top_percent -= percent_of(shown_dps, top_percent) > TOP_PRACTICE_DPS  # It may have been rounded up.
    trail: list[list[int]] = []  # The motors' speeds of late, one list for each sample.
    while True:
        percent = lesson.practised_percent
        verdict = yield from _drive_stretch(ticker, follower, lesson, percent_of(shown_dps, percent), trail)
        if verdict == CLEAN:
            percent = min(percent_of(percent, 100 + rise_percent), top_percent)
        elif verdict != WIDE:
            percent = percent_of(percent, 100 - (ASTRAY_PERCENT if verdict == ASTRAY else BACKING_OFF_PERCENT))
            rise_percent //= 2
        lesson.practised_percent = max(percent, 100)
        if verdict == ASTRAY:
            yield from _retrace(ticker, lesson, trail)
            follower.look = follower.rolled = follower.turned = follower.forward_dps = follower.turn_dps = 0
        elif verdict != CLEAN:
            _tune(lesson, shown_dps, verdict == SWINGING)


def _drive_stretch(
    ticker: Ticker, follower: Follower, lesson: Lesson, pace_dps: int, trail: list[list[int]]
) -> "Generator[None, None, int]":
    rolled = least_due = off_edge = side = 0
    while rolled < STRETCH_DEG * DEGREE:
        ticker.drive_tick(lesson, None)
        yield
        if not ticker.tick % SAMPLE_TICKS:
            trail.append(ticker.speeds)
            del trail[:-TRAIL_SAMPLES]
        rolled, least_due = rolled + follower.forward_dps, least_due + pace_dps // DAWDLING_TIMES
        if follower.look:
            if pace_dps > GENTLE_DPS and lesson.practised_percent > 100 and len(trail) == TRAIL_SAMPLES:
                return ASTRAY
            trail.clear()  # At a gentle pace, a search is just how it takes a sharp corner.
        elif abs(follower.error) <= OFF_EDGE_PERCENT:
            off_edge = 0
        elif follower.error * side < 0:
            return SWINGING
        else:
            off_edge, side = off_edge + follower.forward_dps, follower.error
        if off_edge >= NEAR_MISS_DEG * DEGREE:
            return NEAR_MISS
        if least_due > STRETCH_DEG * DEGREE:
            return SWINGING
    return WIDE if side else CLEAN


def _retrace(ticker: Ticker, lesson: Lesson, trail: list[list[int]]) -> "Iterator[None]":
    """Brakes, and then drives the trail backwards at half its speed."""
    for _ in range(TOP_PRACTICE_DPS // EASING_DPS):
        _reverse(ticker, lesson, [0] * len(ticker.speeds))
        yield
        if not ticker.tick % SAMPLE_TICKS:
            trail.append(ticker.speeds)
    while trail:
        speeds = trail.pop()
        for _ in range(2 * SAMPLE_TICKS):
            _reverse(ticker, lesson, speeds)
            yield


def _reverse(ticker: Ticker, lesson: Lesson, speeds: list[int]) -> None:
    ticker.move([-speed // 2 if motor in lesson.pair else None for motor, speed in enumerate(speeds)])


def _tune(lesson: Lesson, shown_dps: int, is_too_hard: bool) -> None:
    curves = [rule.curves[lesson.pair[1]] for rule in lesson.inputs if rule.role == HELD]
    steer_dps = abs(curves[0][0][1]) * len(curves)
    if is_too_hard:
        may_change = steer_dps > percent_of(shown_dps, SOFTEST_PERCENT)
    else:  # Two eyes that steer any harder only swing more.
        may_change = len(curves) == 1 and steer_dps < percent_of(shown_dps, MOST_FIRM_PERCENT)
    if may_change:
        percent = 100 - TUNING_PERCENT if is_too_hard else 100 + TUNING_PERCENT
        for curve in curves:
            curve[:] = [(reading, percent_of(steer, percent)) for reading, steer in curve]
