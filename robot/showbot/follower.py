"""Drives along a line or a wall. The lesson's curve says which way to steer, and this adds what needs a memory.

On an edge, the least turn changes the reading. So a reading that stays the same is never trusted: the robot turns ever
harder until it changes. If it still does not, the robot has left the line, and searches for it.
"""

from showbot.division import percent_of, share
from showbot.drive import add_up, look_up, manoeuvre_at
from showbot.lesson import HELD, LINE, Lesson
from showbot.limits import (
    CONTRAST_PARTS,
    CONTRAST_UNITS,
    CORNER_PERCENT,
    CROSSING_DEG,
    DOUBTING_DEG,
    DOUBTING_PARTS,
    EASING_DPS,
    FIRST_LOOK_DEG,
    FLAT_PERCENT,
    GLANCE_DEG,
    LATE_BRAKING_TICKS,
    LOOKS_DEG,
    NO_ECHO_MM,
    NO_WALL_TICKS,
    OVERSHOOT_DEG,
    QUICK_DPS,
    SEARCH_DPS,
    SETTLED_DEG,
    SLIGHT_PERCENT,
    TICK_MS,
    TURN_DOUBT,
    USUAL_DEG,
    WALL_LEAD,
    WALL_USUAL_TICKS,
    WARY_DEG,
    WARY_PERCENT,
)
from showbot.program import MAY_HAVE_PAIR
from showbot.wide import clamp, held

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

DEGREE = 1000 // TICK_MS  # A distance here is a sum of speeds, one a tick. So this is a degree of a wheel.
FULL = 100  # An error is in percent of the hardest turn. It is positive, as a turn is, if the last reading is too high.


class Follower:
    forward_dps = 0
    turn_dps = 0
    error = 0
    usual_error = FULL  # Of late.
    polarity = 1  # -1 once it has found that it must steer the other way round.
    is_new = True  # Until it has settled on the line.
    way = 1  # The way that it turns while it sees no change.
    followed = 0  # How far it has come since it set off, or crossed some tape.
    wary_way = 0  # How far it must yet go from what two eyes took for a corner.
    look = 0  # How far a search has got, or 0.
    rolled = 0  # This and the next are since the readings last changed.
    turned = 0
    is_lost = False

    def __init__(self, lesson: Lesson) -> None:
        self.marked = [0]  # What they changed to.
        for source, rule in enumerate(lesson.inputs):
            if rule.role == HELD:
                self.last_source = source
                (self.low, _), (self.high, _) = rule.curves[lesson.pair[1]]

    def steer(self, lesson: Lesson, readings: list[int], speeds: "list[Any]", pace: int, is_overruled: "Any") -> None:
        """Changes the wheels' `speeds`, unless it is stopped or in a manoeuvre. `pace` is in percent."""
        left, right = lesson.pair
        seen = [reading for reading, rule in zip(readings, lesson.inputs) if rule.role == HELD]
        if is_overruled or not (speeds[left] or speeds[right]) or manoeuvre_at(lesson, readings) is not None:
            self.marked, self.look, self.rolled, self.turned = seen, 0, 0, 0
            return
        rule = lesson.inputs[self.last_source]
        # The curve slows only the inner wheel. Here the outer one speeds up too.
        hardest = percent_of(rule.curves[right][1][1] * len(seen) // 2, pace)
        forward = percent_of(add_up(lesson, left, readings), pace)
        if lesson.follows == LINE:
            forward, turn = self._along_line(seen, rule.unit, forward, abs(hardest))
        else:
            turn = percent_of(abs(hardest), self._along_wall(seen[0]))
        # It keeps count as the motors will really go, and speeds up gently enough to steer meanwhile.
        self.forward_dps += clamp(forward - self.forward_dps, -EASING_DPS, EASING_DPS // 2)
        self.turn_dps += clamp(turn - self.turn_dps, -EASING_DPS, EASING_DPS)
        self.rolled, self.followed = held(self.rolled + self.forward_dps), held(self.followed + self.forward_dps)
        self.turned = held(self.turned + self.turn_dps)
        turn *= self.polarity if hardest > 0 else -self.polarity
        speeds[left] = (self.forward_dps + turn) * lesson.motors[left].forward
        speeds[right] = (self.forward_dps - turn) * lesson.motors[right].forward

    def _error_at(self, reading: int) -> int:
        return look_up([(self.low, -FULL), (self.high, FULL)], reading)

    def _along_wall(self, reading: int) -> int:
        """A turn changes the distance only later, so it steers by where the error is going."""
        error = self._error_at(reading)
        self.usual_error += error - self.usual_error // WALL_USUAL_TICKS
        self.look = (self.look + 1) * (reading >= NO_ECHO_MM)
        self.is_lost = self.look > NO_WALL_TICKS
        return clamp(error + (error - self.usual_error // WALL_USUAL_TICKS) * WALL_LEAD, -FULL, FULL)

    def _along_line(self, seen: list[int], unit: int, pace_dps: int, hardest: int) -> tuple[int, int]:
        """Gives the speed and the turn."""
        darkest, brightest, marked = min(seen), max(seen), self.marked
        self.low, self.high = min(self.low, darkest), max(self.high, brightest)
        contrast = max((self.high - self.low) // CONTRAST_PARTS, CONTRAST_UNITS * unit)
        if self.look:
            if (self._error_at(darkest) < 0) == (self._error_at(min(marked)) < 0):
                return self._search()
            # The eye that leads a turn meets the line first. A lone eye keeps to the edge that it was set down by.
            expected = seen[1] - seen[0] if MAY_HAVE_PAIR and seen[1:] else -self._error_at(darkest) * self.is_new
            if expected * clamp(self.turn_dps, -1, 1) < 0:
                self.polarity, self.turn_dps = -self.polarity, -self.turn_dps
        if self.look or max(abs(seen[0] - marked[0]), abs(seen[-1] - marked[-1])) > contrast:
            self.marked, self.look, self.rolled, self.turned = seen, 0, 0, 0

        black = self.low + 2 * contrast
        is_black = min(self.marked) <= black
        each_percent = max(DOUBTING_DEG * DEGREE // FULL, pace_dps // DOUBTING_PARTS)
        doubt = (self.rolled + abs(self.turned) * TURN_DOUBT) // each_percent * len(seen)
        if doubt > FLAT_PERCENT and self.forward_dps < QUICK_DPS and not is_black:
            self.high = max(brightest, black + contrast)  # This is the bare floor, whatever that read before.

        if MAY_HAVE_PAIR and seen[1:]:
            error = self._between_eyes(seen)
            doubt += WARY_PERCENT * (self.wary_way > 0)
        else:
            error, self.way = self._error_at(darkest), -1 if is_black else 1
            if pace_dps < QUICK_DPS and self._is_crossing(error, FULL + self._error_at(black)):
                return min(pace_dps, SEARCH_DPS), 0
        self.usual_error += share(error - self.usual_error, abs(self.forward_dps), USUAL_DEG * DEGREE)
        lead, self.error = error - self.error, error  # The motors lag, so it reckons a tick ahead.
        error = clamp(error + self.way * doubt, -FULL, FULL)

        if self.turned * self.way > self._first_look(is_black):
            self.look, self.rolled = 1, 0
        # At speed, braking would leave the motors nothing to turn with. So the faster it goes, the later it brakes.
        if self.rolled // LATE_BRAKING_TICKS > pace_dps - QUICK_DPS:
            pace_dps = percent_of(pace_dps, FULL - error * error // FULL)
        return pace_dps, percent_of(hardest, clamp(error + lead, -FULL, FULL))

    def _first_look(self, is_black: bool) -> int:
        """How far it turns before it searches. Just after a start or a crossing, the line is near or not that way."""
        is_settled = self.followed >= SETTLED_DEG * DEGREE
        self.is_new &= not is_settled
        if is_black or is_settled:
            return FIRST_LOOK_DEG * DEGREE + min(self.rolled, OVERSHOOT_DEG * DEGREE)
        return GLANCE_DEG * DEGREE

    def _between_eyes(self, seen: list[int]) -> int:
        """The difference as a share of the brighter, which is the same on any colour."""
        width = max(max(seen) - self.low, (self.high - self.low) // 2)
        error = look_up([(-width, -FULL), (width, FULL)], seen[1] - seen[0])
        if error * self.way < -SLIGHT_PERCENT:
            self.way = -self.way
        self.wary_way = WARY_DEG * DEGREE if abs(error) > CORNER_PERCENT else max(self.wary_way - self.forward_dps, 0)
        return error

    def _is_crossing(self, error: int, sudden: int) -> bool:
        """Black that comes all at once lies across the way. It goes over that, and only then looks for a corner."""
        if error + sudden < self.usual_error < SLIGHT_PERCENT and self.followed > SETTLED_DEG * DEGREE:
            self.followed = -CROSSING_DEG * DEGREE
        return max(self.followed, error) < 0

    def _search(self) -> tuple[int, int]:
        heading_deg, ahead_deg = LOOKS_DEG[self.look - 1]
        gap = heading_deg * DEGREE * self.way - self.turned
        if abs(gap) > SEARCH_DPS * (SEARCH_DPS // EASING_DPS) // 2:  # What it takes to stop turning.
            return 0, clamp(gap, -SEARCH_DPS, SEARCH_DPS)
        if self.rolled < ahead_deg * DEGREE:
            return SEARCH_DPS, 0
        self.is_lost = self.look == len(LOOKS_DEG)
        self.look += not self.is_lost
        return 0, 0
