"""What the small robot prints and stores, read as any other robot's layout and response."""

import json
import re
from collections.abc import Sequence

from showbot.five_sums import SUM_L, SUM_LL, SUM_LM, SUM_M, N
from showbot.layout import one_field
from showbot.move_lesson import (
    COUNT,
    DIFFERENCE,
    ENDS,
    FIRST_BYTE,
    FIRST_LIMB,
    HELD,
    KIND,
    LEFT,
    NUMBERS,
    READINGS,
    SIDE,
    STOP,
    SUM_LIMBS,
    TOTAL,
)
from showbot.packing import checksum, take
from showbot.response import ADDS, IGNORED, PAIRED, ROLLS, Response
from showbot.response import HELD as HOLDS
from showbot.sums import Sums
from showbot_host.lessons.layout import Layout
from showbot_host.lessons.limbs import to_limbs, wide_value

MOVE_FORMAT = b"\xb3"
RECORD_BYTES = 128 - FIRST_BYTE
_LAYOUT = re.compile(r"~M \(\[(.*?)\], '([^']*)', (\d{1,5}), (\d\d?)\) (.*)")
_MOTOR = re.compile(r"Motor\(Port\.([A-D]), Direction\.(COUNTER)?CLOCKWISE\)")
_LESSON = re.compile(r"~M (\[-?\d{1,5}(?:, -?\d{1,5})*\]) (\[\[\d+(?:(?:, |\], \[)\d+)*\]\])")
_DAMAGED = "the lesson is damaged, or is for another robot"


def read_layout(line: str) -> Layout | None:
    if not (match := _LAYOUT.fullmatch(line)):
        return None
    motors, source, span_ms, pieces, label = match.groups()
    wheels = [f"wheel {'-' * bool(counter)}{port}" for port, counter in _MOTOR.findall(motors)]
    kind = f"event {pieces} 0 {span_ms}" if int(span_ms) else "level"
    return Layout.parse("|".join(["", *wheels, one_field(f"{kind}, {source}, {label}")]))


def read_record(line: str) -> bytes:
    """The printed lesson as it is stored. Raises ValueError if the line is not one."""
    if not (match := _LESSON.fullmatch(line)):
        raise ValueError(_DAMAGED)
    return pack_record(json.loads(match[1]), json.loads(match[2]))


def pack_record(numbers: Sequence[int], sums: Sequence[Sequence[int]]) -> bytes:
    pairs = [(number // 128 + 128, number % 128) for number in numbers]
    return b"".join(map(bytes, [*pairs, *sums]))


def check_for(layout: Layout, numbers: Sequence[int]) -> int:
    """As the robot of that layout works it out, from all the numbers before the check."""
    source = layout.inputs[0]
    motors = ", ".join(
        f"Motor(Port.{output.port[-1]}, Direction.{'COUNTER' * ('-' in output.port)}CLOCKWISE)"
        for output in layout.outputs
    )
    text = f"([{motors}], '{source.source}', {source.span_ms}, {source.pieces}){source.label}"
    return checksum([*numbers, checksum(text.encode())])


def open_record(layout: Layout, record: bytes) -> tuple[Response, Sums | None]:
    """The sums have no squares of speeds. Raises ValueError unless it is a whole lesson for `layout`."""
    if len(record) != RECORD_BYTES or len(layout.inputs) != 1 or len(layout.outputs) > 2:
        raise ValueError(_DAMAGED)
    *numbers, check = [(record[at] - 128) * 128 + record[at + 1] for at in range(0, 2 * NUMBERS, 2)]
    if check != check_for(layout, numbers):
        raise ValueError(_DAMAGED)
    limbs = list(record[FIRST_LIMB - FIRST_BYTE :])
    totals = [wide_value(take(limbs, count)) for count in SUM_LIMBS]
    # They differ if the sums were made up to match a lesson that came without any.
    return _response(layout, numbers), _sums(totals, len(layout.outputs)) if totals[N] == numbers[COUNT] else None


def _size(line: list[int], kind: int) -> int:
    """The pace is the larger line, but the turn that holds a reading swings wider still, to either side of zero."""
    return abs(sum(line)) if kind == HELD else sum(map(abs, line))


def _response(layout: Layout, numbers: list[int]) -> Response:
    motors = len(layout.outputs)
    response = Response(motors, layout.robot_inputs())
    total, difference = numbers[TOTAL : TOTAL + 2], numbers[DIFFERENCE : DIFFERENCE + 2]
    is_mirrored = _size(total, numbers[KIND]) < _size(difference, numbers[KIND])
    pace, turn = (difference, total) if is_mirrored else (total, difference)
    forward = -1 if max(pace, key=abs) < 0 else 1
    response.count = numbers[COUNT]
    response.ways = [forward * ROLLS] if motors == 1 else [forward * PAIRED, forward * (-1) ** is_mirrored * PAIRED]
    for motor, (way, line) in enumerate(zip(response.ways, (pace, turn), strict=False)):
        first, last = (forward * speed // 2 for speed in line)
        response.bases[motor] = first
        response.curves[motor][0] = [numbers[ENDS], 0, numbers[ENDS + 1], last - first] * (first != last)
        limits = numbers[LEFT + 2 * motor :][:2]
        response.least[motor], response.most[motor] = sorted(speed if way > 0 else -speed for speed in limits)
    response.least[-1], response.most[-1] = numbers[READINGS : READINGS + 2]
    response.roles = [HOLDS if numbers[KIND] == HELD else ADDS if numbers[KIND] else IGNORED]
    if side := numbers[SIDE]:
        response.stops = [[0, numbers[STOP] + side, side, 0, abs(numbers[STOP + 1] - numbers[STOP])]]
    return response


def _sums(totals: list[int], motors: int) -> Sums:
    """Turns the sums of the total and the difference into each motor's, in the rows that the other hubs use."""
    sums, own = Sums(motors, 1), motors + 1
    cells = {(0, 0): totals[N], (own, 0): totals[SUM_L], (own, own): totals[SUM_LL]}
    for row, sign in list(enumerate((1, -1), 1))[:motors]:
        cells[row, 0] = (totals[SUM_M] + sign * totals[SUM_M + 2]) // 2
        cells[own, row] = (totals[SUM_LM] + sign * totals[SUM_LM + 2]) // 2
    width = len(sums.rows[0])
    for (row, column), value in cells.items():
        sums.rows[row][width * column : width * (column + 1)] = to_limbs(value, width)
    return sums
