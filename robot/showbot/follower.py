"""Drives along a line or a wall. The lesson's curve says which way to steer, and this adds what needs a memory.

On an edge, the least turn changes the reading. So a reading that stays the same is never trusted: the robot turns ever
harder until it changes. If it still does not, the robot has left the line, and searches for it.
"""

from showbot.division import share
from showbot.drive import add_up, look_up, manoeuvre_at
from showbot.lesson import HELD, LINE, Lesson
from showbot.limits import (
    BLIND_DEG,
    CONTRAST_PARTS,
    CONTRAST_UNITS,
    CROSSING_DEG,
    EASING_DPS,
    FIRST_LOOK_DEG,
    FLAT_TURN_DEG,
    LINE_LEAD,
    LOOKS_DEG,
    NO_ECHO_MM,
    NO_WALL_TICKS,
    SEARCH_DPS,
    STEADY_PERCENT,
    STRAY_PERCENT,
    TICK_MS,
    WARY, WARY_DEG, SUDDEN_PERCENT, USUAL_PERCENT, USUAL_DEG, MORE_LOOK_DEG, SURE_DEG, GLANCE_DEG, TURN_EASING_DPS,
    WALL_LEAD,
)
from showbot.wide import clamp, held

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

LOST = "It lost what it was following. Put it back there, and run it again."
DEGREE = 1000 // TICK_MS  # Distances are sums of speeds, one a tick. So this is a degree of a wheel.
ALL = 100  # An error is in percent of the hardest turn, and is positive if the last reading is too high.


class Follower:
    forward_dps = error = 0
    usual_error = 100
    side = 1
    way = 1  # The sign of the error that it makes up while it sees no change.
    is_lost = False
    followed = turn_dps = 0

    def __init__(self, lesson: Lesson) -> None:
        self.sources = [source for source in range(len(lesson.inputs)) if lesson.inputs[source].role == HELD]
        self.own_rule = lesson.inputs[self.sources[-1]]
        (self.low, _), (self.high, _) = self.own_rule.curves[lesson.pair[1]]
        self.start_afresh([0, 0])

    def start_afresh(self, seen: "Sequence[int]") -> None:
        self.marked = seen
        self.look = 0  # How far a search has got, or 0.
        self.rolled = self.turned = 0  # Since the readings last changed.

    def steer(self, lesson: Lesson, readings: "Sequence[int]", speeds: "list[Any]", pace: int) -> None:
        """Changes the wheels' `speeds`, unless it is stopped or in a manoeuvre. `pace` is in percent."""
        left, right = lesson.pair
        seen = [readings[source] for source in self.sources]
        if not (speeds[left] or speeds[right]) or manoeuvre_at(lesson, readings) is not None:
            self.forward_dps = 0
            self.start_afresh(seen)
            return
        forward = add_up(lesson, left, readings)
        forward = forward * (pace // ALL) + share(forward, pace % ALL, ALL)
        hardest = lesson.inputs[self.sources[-1]].curves[right][1][1] * len(seen)
        if lesson.follows == LINE:
            forward, turn = self._along_line(seen, forward, abs(hardest))
        else:
            turn = share(abs(hardest), ALL, ALL) if False else self._along_wall(seen[0], abs(hardest))
        # Braking as hard as the motors can would leave them nothing to turn with.
        self.forward_dps += clamp(forward - self.forward_dps, -EASING_DPS, EASING_DPS)
        self.turn_dps += clamp(turn - self.turn_dps, -TURN_EASING_DPS, TURN_EASING_DPS)
        self.rolled, self.turned = held(self.rolled + self.forward_dps), held(self.turned + self.turn_dps)
        self.followed = held(self.followed + self.forward_dps)
        turn = turn if hardest * self.side > 0 else -turn
        speeds[left] = (self.forward_dps + turn) * lesson.motors[left].forward
        speeds[right] = (self.forward_dps - turn) * lesson.motors[right].forward

    def _error_at(self, reading: int) -> int:
        return look_up([(self.low, -ALL), (self.high, ALL)], reading)

    def _along_wall(self, reading: int, hardest: int) -> int:
        error = self._error_at(reading)
        self.usual_error += (error * 32 - self.usual_error) // 32
        self.look = (self.look + 1) * (reading >= NO_ECHO_MM)
        self.is_lost = self.look > NO_WALL_TICKS
        return share(clamp(error + (error - self.usual_error // 32) * WALL_LEAD, -ALL, ALL), 1, 1) * hardest // ALL

    def _along_line(self, seen: "Sequence[int]", pace_dps: int, hardest: int) -> tuple[int, int]:
        darkest, brightest = min(seen), max(seen)
        self.low, self.high = min(self.low, darkest), max(self.high, brightest)
        contrast = max((self.high - self.low) // CONTRAST_PARTS, CONTRAST_UNITS * self.own_rule.unit)
        if self.look:
            if (self._error_at(darkest) < 0) == (self._error_at(min(self.marked)) < 0):
                return self._search(pace_dps)
            if (seen[-1] - seen[0]) * self.turn_dps < 0:  # The eye that leads a turn meets the line first.
                self.side, self.turn_dps = -self.side, -self.turn_dps
            self.start_afresh(seen)
        if max(abs(seen[0] - self.marked[0]), abs(seen[-1] - self.marked[-1])) > contrast:
            self.start_afresh(seen)
        is_black = min(self.marked) <= self.low + 2 * contrast
        doubt = (self.rolled + abs(self.turned) // 2) // (BLIND_DEG * DEGREE // ALL) * len(seen)
        if doubt > FLAT_TURN_DEG and not is_black:
            self.high = max(brightest, self.low + 3 * contrast)  # This is the bare floor, whatever it read before.
        error = self._error_at(seen[-1])
        if len(seen) > 1:
            width = max(brightest - self.low, (self.high - self.low) // 2)
            error = look_up([(-width, -ALL), (width, ALL)], seen[1] - seen[0])
            if error * self.way < -STEADY_PERCENT:
                self.way = -self.way
            if abs(error) > STRAY_PERCENT:
                self.followed = min(self.followed, SURE_DEG * DEGREE)
            if self.followed < (SURE_DEG + WARY_DEG) * DEGREE:
                doubt += WARY
        else:
            self.way = -1 if is_black else 1
            if self.usual_error - error > ALL + self._error_at(self.low + 2 * contrast) and self.usual_error < USUAL_PERCENT and self.followed > SURE_DEG * DEGREE:
                self.followed = -CROSSING_DEG * DEGREE
            if self.followed < 0 and error < 0:
                return min(pace_dps, SEARCH_DPS), 0
        self.usual_error += share(error - self.usual_error, self.forward_dps, USUAL_DEG * DEGREE)
        lead, self.error = (error - self.error) * LINE_LEAD, error
        error = clamp(error + self.way * doubt, -ALL, ALL)
        look = FIRST_LOOK_DEG * DEGREE + min(self.rolled, MORE_LOOK_DEG * DEGREE)
        if self.turned * self.way > (look if self.followed >= SURE_DEG * DEGREE or is_black else GLANCE_DEG * DEGREE):
            self.look, self.rolled = 1, 0
        return share(pace_dps, ALL * ALL - error * error, ALL * ALL), signed_share(hardest, clamp(error + lead, -ALL, ALL))

    def _search(self, pace_dps: int) -> tuple[int, int]:
        heading_deg, ahead_deg = LOOKS_DEG[self.look - 1]
        gap = heading_deg * DEGREE * self.way - self.turned
        if abs(gap) > 4 * SEARCH_DPS:
            return 0, clamp(gap, -SEARCH_DPS, SEARCH_DPS)
        if self.rolled < ahead_deg * DEGREE:
            return SEARCH_DPS, 0
        self.is_lost = self.look == len(LOOKS_DEG)
        self.look += not self.is_lost
        return 0, 0


def signed_share(value: int, percent: int) -> int:
    return value // 4 * percent // 25
