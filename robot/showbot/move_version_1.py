"""Rewrites a lesson of version 1 for the small robot. The Move Hub has room for this only in a program of its own."""

from showbot.five_sums import cross
from showbot.hub import hub
from showbot.move_lesson import (
    CHECK,
    COUNT,
    DIFFERENCE,
    KIND,
    READINGS,
    START,
    STOP,
    TOTAL,
    draw_lines,
)
from showbot.move_storage import recall, recall_sums, store
from showbot.packing import checksum, unpack
from showbot.records import FORMAT_1, HEADER_BYTES
from showbot.wide import MINUS_ONE, ONE, accumulate, split, to_int
from showbot.wiring import VERSION_1_CODES


def convert(key: int, motors: int, name: str, span_ms: int) -> None:
    """It drives as it did, with none of its turn dropped and no stop. Another robot's lesson is left alone."""
    kind, low, high, check_low, check_high = hub.system.storage(0, HEADER_BYTES)
    code, old = low | high << 7, hub.system.storage(HEADER_BYTES, 128 - HEADER_BYTES).rstrip(b"\0")
    layout = bytes("%d %d|%s %d" % (code, motors, name, span_ms), "utf-8")
    if kind != FORMAT_1 or code not in VERSION_1_CODES:
        return
    if checksum(layout + old) != check_low | check_high << 7:
        print("The old lesson has a curve, or is for another sensor. Teach it again, or export its file.")
        return
    lesson, numbers = recall(key, True), unpack(old)
    sums = recall_sums(lesson)
    for place in range(READINGS, READINGS + 6):  # One motor counts as both.
        lesson[place] = to_int(0, next(numbers)) if place < READINGS + 2 + 2 * motors else lesson[place - 2]
    count = next(numbers)
    shift = min(2 - len(count), 0)  # Past 8,000 samples, every sum gives up its last limb.
    for total in sums[0], sums[1], sums[2]:
        accumulate(total, count if total is sums[0] else next(numbers), ONE, shift)
    for sign in ONE, MINUS_ONE:
        if sign == ONE or motors > 1:
            speeds, products, _ = next(numbers), next(numbers), next(numbers)
        for place, value, factor in (3, speeds, ONE), (4, products, ONE), (5, speeds, sign), (6, products, sign):
            accumulate(sums[place], value, factor, shift)
    draw_lines(lesson, sums)
    # It took a reading with a variance of 2 or less for noise.
    n, sum_l, sum_ll = sums[0], sums[1], sums[2]
    lesson[KIND] = int(to_int(0, cross(n, cross(sum_ll, ONE, n, split(2)), sum_l, sum_l)) > 0)
    for place in range(TOTAL, STOP * (not lesson[KIND]), DIFFERENCE - TOTAL):
        lesson[place] = lesson[place + 1] = (lesson[place] + lesson[place + 1]) // 2
    lesson[COUNT], lesson[START] = to_int(0, n), lesson[READINGS] // 2 + lesson[READINGS + 1] // 2
    lesson[CHECK] = checksum(lesson)
    hub.system.storage(0, write=bytes(HEADER_BYTES + len(old)))
    store(lesson, sums)
