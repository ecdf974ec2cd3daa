"""What the small robot learns: two lines from the five sums, and one place to stop.

One line is for the total of the two motors' speeds and the other for their difference. Whichever way the motors are
mounted, the larger of those is the pace and the smaller the turn. A single motor counts as both of the two.
"""

from showbot.five_sums import add_sample, best_line, cross
from showbot.outputs import STILL_DPS
from showbot.wide import BIAS, ONE, ZERO_LIMB, clamp, split
from showbot.wiring import FIRST_READING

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

# Only a sensor that looks at the floor can be on a line. A program that is known to read another is spared that code.
FLOOR_READING = "reflection"
MAY_SEE_FLOOR = FLOOR_READING in FIRST_READING or not FIRST_READING
# The limbs of each sum. Four hold 133 million and six 2 million million, which is enough for these two limits.
SUM_LIMBS = b"\4\4\6\4\6\4\6"
MOST_SAMPLES = 9999
MOST_READING = 9999
LEAST_SAMPLES = 10  # Fewer are a nudge.
# In samples of 100 ms, as on the other hubs.
REACTION_SAMPLES = 3
REST_SAMPLES = 15
# Any faster, and the motors' ramp lets the sensor overshoot a 20 mm line.
HELD_DPS = 400
WAKE_DPS = 30


def watch(samples: "Iterable[list[int]]", lesson: list[int], sums: list[list[int]]) -> None:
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
        elif lesson[COUNT] < MOST_SAMPLES:
            if not lesson[COUNT]:
                lesson[START] = lesson[READINGS] = lesson[READINGS + 1] = reading
            lesson[COUNT] += 1
            add_sample(sums, split(reading), (split(left + right), split(left - right)))
            still_samples, place = 0, READINGS
            for value in reading, left, right:
                lesson[place] = min(lesson[place], value)
                lesson[place + 1] = max(lesson[place + 1], value)
                place += 2
            if MAY_SEE_FLOOR:
                # A swerve is a turn less the bend of the line that it was on.
                swerve = abs(left) - abs(right) - usual_turn
                usual_turn += swerve // 16
                link = lesson[LINK] + swerve // 4 * clamp(sample[0] - readings[0], -8, 8)
                lesson[LINK] = clamp(link, -MOST_READING, MOST_READING)
    gap = lesson[START] - rest
    if still_samples == REST_SAMPLES and abs(gap) > max((lesson[READINGS + 1] - lesson[READINGS]) // 2, rest // 5):
        side = lesson[SIDE] = clamp(-gap, -1, 1)
        lesson[STOP] = rest - side * min(abs(gap) // 8 + 1, 25)
        lesson[STOP + 1] = rest - side * min(abs(gap) // 2 + 1, 75)


def draw_lines(lesson: list[int], sums: list[list[int]]) -> None:
    # A line that nearly reaches zero must get there, or a robot that was shown to stop would creep on.
    margin = (lesson[READINGS + 1] - lesson[READINGS]) // 4
    lesson[ENDS] = lesson[READINGS] - margin
    lesson[ENDS + 1] = lesson[READINGS + 1] + margin + 1
    for place in range(TOTAL, STOP):
        slope, top, bottom = best_line(sums, (place - TOTAL) & 2)
        top = cross(top, ONE, slope, split(-lesson[ENDS + place % 2]))
        # Divides by halving: each step takes off half as many of `bottom` as the last, or puts them back.
        lesson[place], step = 0, 4096
        while step:
            change = step if (top or ZERO_LIMB)[-1] > BIAS else -step
            top = cross(top, ONE, bottom, split(change))
            lesson[place] += change
            step //= 2


def understand(lesson: list[int], sees_floor: bool) -> None:
    """Keeps of the lines what was meant."""
    pace, turn = TOTAL, DIFFERENCE
    if abs(lesson[pace]) + abs(lesson[pace + 1]) < abs(lesson[turn]) + abs(lesson[turn + 1]):
        pace, turn = turn, pace
    speed = (lesson[pace] + lesson[pace + 1]) // 2
    kind = STEADY
    if max(abs(lesson[turn]), abs(lesson[turn + 1])) > abs(speed) // 2:
        lesson[SIDE] = 0  # It steers, so where it happened to end means nothing.
    elif MAY_SEE_FLOOR and sees_floor and 2 * lesson[READINGS] + 8 < lesson[READINGS + 1] < 128 and not lesson[SIDE]:
        # It was kept on a line. Steer for the middle reading, against the way that turning moved it.
        kind = HELD
        speed = lesson[pace] = lesson[pace + 1] = clamp(speed, -2 * HELD_DPS, 2 * HELD_DPS)
        lesson[turn] = speed * (2 if lesson[LINK] > 0 else -2)
        lesson[turn + 1] = -lesson[turn]
        lesson[LEFT + 1] = lesson[RIGHT + 1] = abs(speed) // 2  # The inner wheel slows; the outer never speeds up.
        lesson[LEFT] = lesson[RIGHT] = -lesson[LEFT + 1]
    else:  # What turn there is was only the hand's wobble.
        lesson[turn] = lesson[turn + 1] = 0
        if FLOOR_READING not in FIRST_READING and abs(speed) < abs(lesson[pace + 1] - lesson[pace]) // 5:
            lesson[SIDE], lesson[WAKE] = 0, WAKE_DPS  # It was shown both ways, so it stops where its line crosses zero.
    for place in pace, turn:
        if abs(lesson[place + 1] - lesson[place]) > abs(speed) // 3 + 10:
            kind = kind or LEARNT
        else:
            lesson[place] = lesson[place + 1] = (lesson[place] + lesson[place + 1]) // 2
    lesson[KIND] = kind or abs(lesson[SIDE])


def speeds_at(lesson: list[int], reading: int) -> list[int]:
    """Level beyond the ends of the lines, and held to the speeds that were shown."""
    low, high = lesson[ENDS], lesson[ENDS + 1]
    scale = (high - low) // 180 + 1  # So that part times whole fits.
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
