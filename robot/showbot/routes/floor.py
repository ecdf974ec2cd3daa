"""Finds in a floor sensor's readings the tape that a push crossed, and the lines that it went along."""

from showbot.floats import in_floats
from showbot.limits import (
    AGREEING_DEG,
    BARE_PERCENT,
    EDGE_PERCENT,
    LANDMARK_MM,
    LINE_GAP_MM,
    MOST_CHANGE,
    SAMPLE_TICKS,
    SHARP_EDGE_MM,
    SHORTEST_LINE_MM,
    STEERED_VARIANCES,
)
from showbot.routes.steps import DARK_ON_LEFT, DARK_ON_RIGHT, TO_TAPE
from showbot.routes.trail import LINE_END, note_place
from showbot.wide import clamp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from showbot.routes.body import Body
    from showbot.routes.trail import Moment


class FloorMarks:
    brightest = 0
    # How far it has rolled since the floor was last bare, and since it last was not.
    marked_mm: float = 0
    bare_mm: float = 0
    # Of the mark that it is on, or has only just left.
    began: "Moment | None" = None
    tape: "Moment | None" = None  # Where it turned dark, if it did so as sharply as tape does.
    span_mm: float = 0

    def __init__(self, trail: list[list[int]]) -> None:
        self.trail = trail

    @in_floats
    def watch_floor(self, now: "Moment", body: "Body", way: int) -> None:
        reading, mm = body.floor_reading, abs(body.rolled_mm)
        self.brightest = max(self.brightest, reading)
        is_bare = reading * 100 >= self.brightest * BARE_PERCENT
        gap_mm = LINE_GAP_MM if self.span_mm > LANDMARK_MM else LANDMARK_MM
        if self.began and (way != self.mark_way or self.bare_mm > gap_mm):
            self.leave_mark()
        if not (is_bare or self.began):
            self.began, self.tape, self.span_mm, self.was_clear = now, None, 0, self.bare_mm > LANDMARK_MM
            self.mark_way: int = way
            self.before, self.together, self.scatter = (reading, now[1][2]), 0.0, 0.0
        self.bare_mm += mm
        if not self.began:
            return
        if not is_bare:
            self.span_mm, self.bare_mm, self.ended = self.span_mm + self.bare_mm * (self.began != now), 0, now
            if self.was_clear and self.span_mm < SHARP_EDGE_MM and reading * 100 < self.brightest * EDGE_PERCENT:
                self.tape = self.tape or now
        if not now[0] % SAMPLE_TICKS:
            self._add_swerve(reading, now[1][2])

    @in_floats
    def _add_swerve(self, reading: int, heading_deg: float) -> None:
        """The reading's change times the turn."""
        product = clamp(reading - self.before[0], -MOST_CHANGE, MOST_CHANGE) * (heading_deg - self.before[1])
        self.before = reading, heading_deg
        self.together += product
        self.scatter += product * product

    @in_floats
    def leave_mark(self) -> None:
        """Along an edge, each swerve of the hand moves the reading, and so tells which side is dark."""
        if self.began and self.mark_way:
            is_steered = self.together**2 > self.scatter * STEERED_VARIANCES
            if self.span_mm > SHORTEST_LINE_MM and self.mark_way > 0 and is_steered:
                note_place(self.trail, self.began, DARK_ON_LEFT if self.together > 0 else DARK_ON_RIGHT, 0, 0)
                note_place(self.trail, self.ended, LINE_END, 0, 0)
            # A hand that swerves over a line at a slant would meet it somewhere else another time.
            elif self.tape and self.span_mm < LANDMARK_MM and abs(self.ended[1][2] - self.began[1][2]) < AGREEING_DEG:
                note_place(self.trail, self.tape, TO_TAPE, 0, 0)
        self.began = None
