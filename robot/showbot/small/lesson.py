"""What the small robot learns: two lines from the five sums, and one place to stop.

One line is for the total of the two motors' speeds and the other for their difference. Whichever way the motors are
mounted, the larger of those is the pace and the smaller the turn. A single motor counts as both of the two.
"""

from showbot.five_sums import add_sample, best_line, speed_at
from showbot.limits import (
    BRIGHTEST_UNITS,
    HELD_DPS,
    LINE_PACE_PARTS,
    MARGIN_PARTS,
    MOST_GAP_UNITS,
    REACTION_SAMPLES,
    REST_SAMPLES,
    SIZE_PARTS,
    SLOWEST_DPS,
    SMALL_BOTH_WAYS_PARTS,
    SMALL_CONTRAST,
    SMALL_EARLY_PARTS,
    SMALL_LINE_REST_PARTS,
    SMALL_MOST_CHANGE,
    SMALL_MOST_READING,
    SMALL_MOST_SAMPLES,
    SMALL_REST_PARTS,
    SMALL_SLOPE_DPS,
    SMALL_SLOPE_PARTS,
    SMALL_USUAL_TURN_SAMPLES,
    STILL_DPS,
    WAKING_DPS,
)
from showbot.platform import IS_MOVE_HUB
from showbot.small.inputs import HAS_EVENT, HAS_FOLLOW, HAS_LEVEL
from showbot.wide import clamp, split

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

# A lesson is a list of small numbers: its FORMAT, and then these. From READINGS to STOP each is a pair.
KIND = 1
READINGS = 2  # The range that was shown,
LEFT = 4  # and the range that each motor may drive.
RIGHT = 6
ENDS = 8  # The readings that the lines run between,
TOTAL = 10  # and each line's speeds there.
DIFFERENCE = 12
STOP = 14  # It stops beyond the first reading, and goes again short of the second.
SIDE = 16  # Beyond is above for 1 and below for -1. With 0 there is no stop.
COUNT = 17
START = 18  # The reading at the first push.
LINK = 19  # Positive if speeding the left motor up raises the reading.
WAKE = 20  # Once a line has passed through zero, it waits for this much more speed than it stopped at.
CHECK = 21  # The robot's key, until the checksum of the lesson with that key takes its place.
NUMBERS = 22

# Stored, a number takes two bytes, and this one begins with 0xB3. The sums' 34 limbs come after them all.
FORMAT = 0x33 * 128
FIRST_LIMB = 128 - 34
FIRST_BYTE = FIRST_LIMB - 2 * NUMBERS

STEADY = 0
LEARNT = 1
HELD = 2

# The limbs of each sum. Four hold 133 million and six 2 million million, which is enough for the limits.
SUM_LIMBS = b"\4\4\6\4\6\4\6"
FIRST_STEP_DPS = 4096  # Then any four ends of lines can be added.
WIDEST_RUN = 180  # In steps. Times itself, it still fits.


def is_follow(follows: bool) -> bool:
    """The bundler works this out for a program that names only one kind of input."""
    return HAS_FOLLOW and (not (HAS_LEVEL or HAS_EVENT) or follows)


def watch(samples: "Iterable[list[int]]", lesson: list[int], sums: list[list[int]], follows: bool = False) -> None:
    """Learns from the samples in which it moved. Only the stand that ends them is a rest, so no pause can be one."""
    readings = []
    still_samples = rest = usual_turn = 0
    for sample in samples:
        readings.append(sample[0])
        reading = readings.pop(0) if len(readings) > REACTION_SAMPLES else readings[0]
        left, right = sample[1], sample[-1]
        if abs(left) + abs(right) < 2 * STILL_DPS:
            if still_samples < REST_SAMPLES:
                still_samples, rest = still_samples + 1, reading
        elif lesson[COUNT] < SMALL_MOST_SAMPLES:
            if not lesson[COUNT]:
                lesson[START] = lesson[READINGS] = lesson[READINGS + 1] = reading
            lesson[COUNT] += 1
            add_sample(sums, split(reading), (split(left + right), split(left - right)))
            still_samples, place = 0, READINGS
            for value in reading, left, right:
                lesson[place] = min(lesson[place], value)
                lesson[place + 1] = max(lesson[place + 1], value)
                place += 2
            if HAS_FOLLOW:
                # A swerve is a turn less the bend of the line that it was on. A quarter of it fits the product.
                swerve = abs(left) - abs(right) - usual_turn
                usual_turn += swerve // SMALL_USUAL_TURN_SAMPLES
                link = lesson[LINK] + swerve // 4 * clamp(
                    sample[0] - readings[0], -SMALL_MOST_CHANGE, SMALL_MOST_CHANGE
                )
                lesson[LINK] = clamp(link, -SMALL_MOST_READING, SMALL_MOST_READING)
    gap = lesson[START] - rest
    rest_parts = SMALL_LINE_REST_PARTS if is_follow(follows) else SMALL_REST_PARTS
    if still_samples == REST_SAMPLES and abs(gap) > max(
        (lesson[READINGS + 1] - lesson[READINGS]) // rest_parts, rest // SIZE_PARTS
    ):
        side = lesson[SIDE] = clamp(-gap, -1, 1)
        gap = min(abs(gap), MOST_GAP_UNITS)
        lesson[STOP] = rest - side * (gap // SMALL_EARLY_PARTS + 1)
        lesson[STOP + 1] = rest - side * (gap // 2 + 1)


def draw_lines(lesson: list[int], sums: list[list[int]]) -> None:
    margin = (lesson[READINGS + 1] - lesson[READINGS]) // MARGIN_PARTS
    lesson[ENDS] = lesson[READINGS] - margin
    lesson[ENDS + 1] = lesson[READINGS + 1] + margin + 1
    for place in range(TOTAL, STOP):
        lesson[place] = speed_at(best_line(sums, (place - TOTAL) & 2), lesson[ENDS + place % 2], FIRST_STEP_DPS)


def understand(lesson: list[int], follows: bool) -> None:
    """Keeps of the lines what was meant."""
    pace, turn = TOTAL, DIFFERENCE
    if abs(lesson[pace]) + abs(lesson[pace + 1]) < abs(lesson[turn]) + abs(lesson[turn + 1]):
        pace, turn = turn, pace
    speed = (lesson[pace] + lesson[pace + 1]) // 2
    kind, least_rise = STEADY, abs(speed) // SMALL_SLOPE_PARTS + SMALL_SLOPE_DPS
    if max(abs(lesson[turn]), abs(lesson[turn + 1])) > abs(speed) // 2:
        lesson[SIDE] = 0  # It steers, so where it happened to end means nothing.
    elif (
        is_follow(follows)
        and not lesson[SIDE]
        and lesson[READINGS] + SMALL_CONTRAST < lesson[READINGS + 1] <= BRIGHTEST_UNITS  # Black and white,
        and (IS_MOVE_HUB or abs(lesson[pace + 1] - lesson[pace]) < abs(speed) // LINE_PACE_PARTS)  # and no stripes.
    ):
        kind = HELD
        _hold_edge(lesson, pace, turn, speed)
    else:
        # A gentle turn was only the hand's wobble, unless it changed with the reading.
        if not HAS_LEVEL or abs(lesson[turn + 1] - lesson[turn]) <= least_rise:
            lesson[turn] = lesson[turn + 1] = 0
        # If it was shown both ways, it stops where its line crosses zero.
        if (HAS_LEVEL or HAS_EVENT) and abs(speed) < abs(lesson[pace + 1] - lesson[pace]) // SMALL_BOTH_WAYS_PARTS:
            lesson[SIDE], lesson[WAKE] = 0, WAKING_DPS - SLOWEST_DPS
    for place in pace, turn:
        if abs(lesson[place + 1] - lesson[place]) > least_rise:
            kind = kind or LEARNT
        else:
            lesson[place] = lesson[place + 1] = (lesson[place] + lesson[place + 1]) // 2
    lesson[KIND] = kind or abs(lesson[SIDE])


def _hold_edge(lesson: list[int], pace: int, turn: int, speed: int) -> None:
    """Steers for the middle reading, against the way that turning moved it."""
    speed = lesson[pace] = lesson[pace + 1] = clamp(speed, -2 * HELD_DPS, 2 * HELD_DPS)
    lesson[turn] = speed * (2 if lesson[LINK] > 0 else -2)
    lesson[turn + 1] = -lesson[turn]
    lesson[LEFT + 1] = lesson[RIGHT + 1] = abs(speed) // 2  # The inner wheel slows; the outer never speeds up.
    lesson[LEFT] = lesson[RIGHT] = -lesson[LEFT + 1]


def speeds_at(lesson: list[int], reading: int) -> list[int]:
    """Level beyond the ends of the lines, and held to the speeds that were shown."""
    low, high = lesson[ENDS], lesson[ENDS + 1]
    scale = (high - low) // WIDEST_RUN + 1
    part, whole = (clamp(reading, low, high) - low) // scale, (high - low) // scale
    lines = []
    for place in TOTAL, DIFFERENCE:
        rise = lesson[place + 1] - lesson[place]
        lines.append((lesson[place] + rise // whole * part + rise % whole * part // whole) // 2)
    half_total, half_difference = lines
    return [
        clamp(half_total + half_difference, lesson[LEFT], lesson[LEFT + 1]),
        clamp(half_total - half_difference, lesson[RIGHT], lesson[RIGHT + 1]),
    ]
