"""Where the robot was left standing, with readings unlike those where it set off, it stops."""

from showbot.drive import add_up
from showbot.lesson import HELD, Condition, Lesson
from showbot.level import Level
from showbot.limits import (
    COASTING_PARTS,
    COASTING_SAMPLES,
    EARLY_PARTS,
    MOST_GAP_UNITS,
    MOST_STOPS,
    RANGE_PARTS,
    SIZE_PARTS,
    SLOWING_EARLY_PARTS,
    SLOWING_PARTS,
    WAKING_DPS,
)
from showbot.program import MAY_HAVE_PAIR
from showbot.samples import Samples
from showbot.wide import clamp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Readings = Sequence[int]


def gaps(inputs: list[Level], samples: Samples, firsts: "Readings", seconds: "Readings") -> list[int]:
    """For each input, how far the first reading is above the second, or 0 if noise or a little drift could do that."""
    found = []
    for place, (source, first, second) in enumerate(zip(inputs, firsts, seconds), -len(inputs)):
        drift = max(abs(first), abs(second)) // SIZE_PARTS + (source.rule.unit + 1) // 2
        slack = max((samples.most[place] - samples.least[place]) // RANGE_PARTS, drift)
        is_same = source.span_ms or (source.is_level and abs(first - second) <= slack)
        found.append(0 if is_same else first - second)
    return found


def add_stop(
    lesson: Lesson, inputs: list[Level], samples: Samples, pace: int, start: "Readings | None", rest: "Readings"
) -> None:
    """There is no start if the robot was simply put there. Only then does a middling reading make a stop.

    `pace` is the number of the motor whose curves give the pace.
    """
    furthest, stop = list(rest), []
    middles = [(rule.least + rule.most) // 2 for rule in lesson.inputs]
    own_gaps = gaps(inputs, samples, rest, start or middles)
    is_slowing = add_up(lesson, pace, rest) < lesson.motors[pace].base // SLOWING_PARTS
    # Wherever a held reading happened to be, it was no sign to stop, unless both of a pair changed alike.
    held_sides = sum([clamp(gap, -1, 1) for gap, rule in zip(own_gaps, lesson.inputs) if rule.role == HELD])
    for source, (rule, gap, reading) in enumerate(zip(lesson.inputs, own_gaps, rest)):
        if gap and rule.role and (rule.role != HELD or (MAY_HAVE_PAIR and abs(held_sides) == 2)):
            side = clamp(gap, -1, 1)
            furthest[source] = end = rule.most if gap > 0 else rule.least
            if inputs[source].has_values:
                if _was_pushed_on(samples, source, reading):
                    continue
                side = gap = 0
            # Past the rest it stays stopped, unless it was pushed well past such readings.
            if (end - reading) * side > (rule.most - rule.least) // 2:
                if start:
                    return
                side = 0
            gap = min(abs(gap), MOST_GAP_UNITS * rule.unit)
            near = (gap + 2) // (SLOWING_EARLY_PARTS if is_slowing else EARLY_PARTS)
            stop.append(Condition(source, reading, side, near, gap // 2))
    way = -1 if add_up(lesson, pace, start or middles) < 0 else 1
    if stop and add_up(lesson, pace, furthest) * way >= -WAKING_DPS:  # A line that backs away stops by itself.
        # It replaces a stop on the same side, so that teaching more can move one.
        others = [old for old in lesson.stops if _where(old[0]) != _where(stop[0])]
        lesson.stops = others[1 - MOST_STOPS :] + [stop]


def _where(condition: Condition) -> tuple[int, int]:
    return condition.source, condition.side or condition.reading


def _was_pushed_on(samples: Samples, source: int, value: int) -> bool:
    """Whether it moved on that value of a Choice for longer than it takes to come to a stand."""
    moved: int = sum([bands.samples_at(value) for bands in samples.bands if bands.source == source])
    return moved > max(samples.sample_count // COASTING_PARTS, COASTING_SAMPLES)
