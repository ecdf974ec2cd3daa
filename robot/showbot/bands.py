"""Bends a line. An input that may bend keeps sums for a few bands of readings, and a curve joins their averages."""

from showbot.drive import add_up, look_up
from showbot.fitting import as_float, as_parts, rounded
from showbot.floats import in_floats
from showbot.lesson import HELD, MANOEUVRE, Lesson
from showbot.limits import ECHO_TIMES, LEAST_BAND_SAMPLES, NO_ECHO_MM, POSE_WEIGHT
from showbot.samples import apart
from showbot.wide import HALF_MAX, MINUS_ONE, ONE, ZERO_LIMB, accumulate, held, split

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Sequence
    from typing import Any

    from showbot.learner import Learner
    from showbot.lesson import Corners

# A band holds the samples that read from LOW to HIGH. Its TOTALS are their count, and then the sum of each value.
LOW = 0
HIGH = 1
TOTALS = 2
TOTAL_LIMBS = 6  # These hold 2**41. There are no squares, and 2**23 values of up to 2**14 come to 2**37.
VACANT = HALF_MAX + 1  # The readings of a band that is not in use. It sorts last.


class Bands:
    def __init__(self, learner: "Learner", source: int, pieces: int) -> None:
        self.source = source
        self.place = len(learner.outputs) + source  # In a sample.
        self.event = source if learner.inputs[source].span_ms else None  # It takes only the samples that follow this.
        blank = ZERO_LIMB * TOTAL_LIMBS * (1 + len(learner.pushes.least))
        # One for each corner, and one to spare.
        self.bands: list[list[Any]] = [[VACANT, VACANT, bytearray(blank)] for _ in range(pieces + 2)]

    def add_to_band(self, sample: "Sequence[int]", weight: int, event: "int | None") -> None:
        """A reading in no band starts one. If none is left vacant the closest two merge, so bands follow readings."""
        bands, reading = self.bands, sample[self.place]
        if event == self.event:
            for band in bands:
                if band[LOW] <= reading <= band[HIGH]:
                    break
            else:
                band[LOW] = band[HIGH] = reading
                bands.sort()
            for place, value in enumerate([1] + list(sample)):
                accumulate(band[TOTALS], split(weight), split(value), place * TOTAL_LIMBS)
            if bands[-1][LOW] != VACANT:
                _, at = min([(bands[at + 1][HIGH] - bands[at][LOW], at) for at in range(len(bands) - 1)])
                _, bands[at][HIGH], totals = band = bands[at + 1]
                accumulate(bands[at][TOTALS], totals, ONE, 0)
                accumulate(totals, totals, MINUS_ONE, 0)
                band[LOW] = band[HIGH] = VACANT
                bands.sort()

    @in_floats
    def try_curve(self, lesson: Lesson, motor: int, count: float) -> "Generator[None, None, tuple[Corners, float]]":
        """Gives a curve that makes up in each band for what the lesson misses there, and the variance that it explains.

        A manoeuvre has nothing to compete with, so it is taken at once.
        """
        rule, corners = lesson.inputs[self.source], []
        gain = offset = 0.0
        for _, _, limbs in self.bands:
            yield
            samples, *totals = map(as_float, apart(limbs, TOTAL_LIMBS))
            if rule.role and samples >= LEAST_BAND_SAMPLES:
                average = list(map(rounded, as_parts(lesson, [total / samples for total in totals])))
                miss, reading = average[motor], average[self.place]
                if self.event is None:
                    miss -= add_up(lesson, motor, average[len(lesson.motors) :])
                    gain += samples * miss * miss / count
                    offset += samples * miss / count
                corners.append((reading, held(look_up(rule.curves[motor], reading) + held(miss))))
        if corners and self.event is not None:
            rule.curves[motor], rule.role = corners, MANOEUVRE
        # This is not zero where another input bends, as a curve at the average reading is not the curve's average.
        self.offset = rounded(offset)
        return corners, gain - offset * offset

    def take_curve(self, lesson: Lesson, motor: int, corners: "Corners") -> None:
        lesson.inputs[self.source].curves[motor] = corners
        lesson.motors[motor].base = held(lesson.motors[motor].base - self.offset)

    def end_at_echo(self, lesson: Lesson, motor: int) -> None:
        """No echo is not a distance, but means that nothing is there. So no line should lead all the way to it."""
        rule = lesson.inputs[self.source]
        curve = rule.curves[motor]
        echoes = [high for low, high, _ in self.bands if high < NO_ECHO_MM and self.samples_at(low) >= POSE_WEIGHT]
        if curve and echoes and rule.most == NO_ECHO_MM and echoes[-1] < NO_ECHO_MM // ECHO_TIMES:
            last = echoes[-1]
            ends = [(last, look_up(curve, last)), (last * ECHO_TIMES, look_up(curve, NO_ECHO_MM))]
            rule.curves[motor] = [corner for corner in curve if corner[0] < last] + ends

    def samples_at(self, reading: int) -> int:
        return sum([rounded(as_float(limbs[:TOTAL_LIMBS])) for low, _, limbs in self.bands if low == reading])

    @in_floats
    def average_at(self, reading: int, place: int) -> int:
        """Of the value at that place in a sample."""
        totals = [as_float(apart(limbs, TOTAL_LIMBS)[1 + place]) for low, _, limbs in self.bands if low == reading]
        return rounded(sum(totals) / self.samples_at(reading))


def add_bands(learner: "Learner", source: int, pieces: int) -> None:
    """A Choice is tried first. In one push over a patch, a bend in the distance ahead would explain as much."""
    learner.may_bend = True
    for samples in learner.all_samples():
        own = (Bands(learner, source, pieces),)
        samples.bands = own + samples.bands if learner.inputs[source].has_values else samples.bands + own


def drop_corner(lesson: Lesson) -> bool:
    """For a lesson that is too large to store. Takes out the corner that matters least, and tells if there was any."""
    losses = []
    for rule in lesson.inputs:
        for curve in [] if rule.role == HELD else rule.curves:  # A rim needs all its corners.
            for before, corner, after in zip(curve, curve[1:], curve[2:]):
                losses.append((abs(look_up([before, after], corner[0]) - corner[1]), corner, curve))
    if losses:
        _, corner, curve = min(losses)
        curve.remove(corner)
    return bool(losses)
