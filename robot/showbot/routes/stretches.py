"""Cuts a push into straights, arcs and turns on the spot, as it goes.

Along a straight or an arc, heading is a straight line in distance. So the five sums of the two give the stretch's
bend, and a heading that leaves their line shows that another stretch has begun.
"""

from showbot.fitting import as_float
from showbot.five_sums import SUM_LM, add_sample, best_line
from showbot.floats import in_floats
from showbot.limits import (
    AGREEING_DEG,
    ARC_DEG,
    BULGE_MM,
    LONGEST_ARC_DEG,
    LONGEST_ARC_MM,
    PARTING_DEG,
    SHORTEST_STRETCH_MM,
    SPOT_DEG_PER_MM,
    STRIDE_MM,
)
from showbot.routes.geometry import START, seen_from
from showbot.routes.steps import MOVE
from showbot.routes.trail import note_place
from showbot.sums import SUM_LIMBS
from showbot.wide import ZERO_LIMB, split

TYPE_CHECKING = False
if TYPE_CHECKING:
    from showbot.routes.trail import Moment

BULGE_PER_MM_DEG = 458  # An arc strays from its chord by its length times its degrees, over this.


def no_sums() -> list[bytearray]:
    return [bytearray(ZERO_LIMB * SUM_LIMBS) for _ in range(SUM_LM + 1)]


class Stretches:
    way = 0
    is_open = False  # Whether it has moved since the last cut.
    stride_count = 0
    pushed_mm = 0  # With a degree of turn as a millimetre.
    # Along the push, in mm: where it is, where the stretch began, and where the heading last agreed with its line.
    gone_mm = began_mm = agreed_mm = 0
    # The line: the heading where it last agreed, and its slope in degrees a millimetre.
    line_deg: float = 0
    slope: float = 0
    mean_deg: float = 0
    bend_deg = 0  # Over the whole stretch, or 0 if it is no more than wobble.

    def __init__(self, trail: list[list[int]]) -> None:
        self.trail = trail
        self.sampled: Moment = (0, START)

    @in_floats
    def watch_move(self, now: "Moment") -> None:
        """A sample is taken for each stride, and none while it stands, so a hesitation leaves no trace."""
        last = self.sampled[1]
        ahead_mm, turn_deg = seen_from(last, now[1])[0], now[1][2] - last[2]
        if abs(ahead_mm) + abs(turn_deg) < STRIDE_MM:
            return
        way = 0 if abs(turn_deg) > SPOT_DEG_PER_MM * abs(ahead_mm) else 1 if ahead_mm > 0 else -1
        if way != self.way:
            self.cut_at(self.sampled)
        if not self.is_open:
            self.way, self.is_open, self.bend_deg = way, True, 0
            self.stretch_sums, self.recent_sums, self.agreed = no_sums(), no_sums(), self.sampled
            self.began_mm = self.agreed_mm = self.gone_mm
        self.sampled = now
        self.stride_count += 1
        self.pushed_mm += round(abs(ahead_mm) + abs(turn_deg))
        self.gone_mm += round(abs(ahead_mm))
        if way:
            self._fit(now)

    def cut_at(self, moment: "Moment") -> None:
        if self.is_open:
            self._note_end(moment)
        self.is_open, self.sampled = False, moment

    @in_floats
    def _fit(self, now: "Moment") -> None:
        heading_deg = now[1][2]
        mm_limbs, heading_limbs = split(self.gone_mm), [split(round(heading_deg))]
        add_sample(self.stretch_sums, mm_limbs, heading_limbs)
        further_deg = self.slope * (self.gone_mm - self.agreed_mm)
        miss_deg = abs(heading_deg - self.line_deg - further_deg)
        if not self.bend_deg:  # Until a bend is sure, the heading may go on with it or come back.
            miss_deg = min(miss_deg, abs(heading_deg - self.mean_deg))
        if self.agreed_mm - self.began_mm >= SHORTEST_STRETCH_MM and miss_deg > AGREEING_DEG:
            add_sample(self.recent_sums, mm_limbs, heading_limbs)
            if miss_deg > PARTING_DEG:
                self._note_end(self.agreed)
                self.stretch_sums, self.began_mm = self.recent_sums, self.agreed_mm
            elif not (self.bend_deg and abs(further_deg) > ARC_DEG):
                return  # It may be wobble or a new stretch. An arc that goes on as far again is still that arc.
        self.recent_sums, self.agreed, self.agreed_mm = no_sums(), now, self.gone_mm
        slope, intercept, bottom = map(as_float, best_line(self.stretch_sums, 0))
        self.slope = slope / bottom
        self.line_deg = (intercept + slope * self.gone_mm) / bottom
        length_mm = self.gone_mm - self.began_mm
        bend_deg = self.slope * length_mm
        is_arc = abs(bend_deg) > ARC_DEG or abs(bend_deg) * length_mm > BULGE_MM * BULGE_PER_MM_DEG
        self.mean_deg, self.bend_deg = self.line_deg - bend_deg / 2, round(bend_deg) * is_arc
        if abs(bend_deg) > LONGEST_ARC_DEG or (is_arc and length_mm > LONGEST_ARC_MM):
            self.cut_at(now)

    def _note_end(self, moment: "Moment") -> None:
        note_place(self.trail, moment, MOVE, self.bend_deg, self.way)
