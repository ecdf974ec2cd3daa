"""Puts a lesson into the storage of a hub with the small robot, whichever hub or version it was taught on."""

from contextlib import suppress

from showbot.move_lesson import (
    COUNT,
    DIFFERENCE,
    ENDS,
    FIRST_BYTE,
    FORMAT,
    HELD,
    KIND,
    LEAST_SAMPLES,
    LEFT,
    LINK,
    MOST_READING,
    MOST_SAMPLES,
    NUMBERS,
    READINGS,
    SIDE,
    START,
    STOP,
    SUM_LIMBS,
    TOTAL,
    WAKE,
    WAKE_DPS,
    speeds_at,
)
from showbot.records import FORMAT_1, Shelf
from showbot.response import HELD as HOLDS
from showbot.response import MANOEUVRE, POSED
from showbot.wide import clamp
from showbot_host.errors import UserError
from showbot_host.lessons.layout import Layout
from showbot_host.lessons.lesson import Lesson
from showbot_host.lessons.limbs import to_limbs
from showbot_host.lessons.move_format import MOVE_FORMAT, RECORD_BYTES, check_for, pack_record

_TOLERANCE_DPS = 25
_FASTEST_DPS = 4000
_MOST_MADE_UP_SAMPLES = 500
_NOT_STRAIGHT = (
    "The Move and City Hubs drive only straight lines from one input, with one place to stop, and this lesson is "
    "more than that. Teach it again on this hub, or `showbot export` it and upload that."
)


def stored_on_move_hub(storage: bytes, lesson: Lesson | bytes, layout: Layout | None) -> tuple[bytes, bytes]:
    """As `storing.stored_with`. Without the `layout` of its robot, the hub is left to convert a lesson of version 1."""
    replaced = storage[FIRST_BYTE:]
    if not replaced.startswith(MOVE_FORMAT):
        replaced = Shelf(storage, b"").version_1
        storage = bytes(len(replaced)) + storage[len(replaced) :]
    if isinstance(lesson, Lesson):
        stays = lesson.sealed.startswith(MOVE_FORMAT) or (lesson.is_version_1 and not layout)
        lesson = lesson.sealed if stays else _record(lesson, layout or lesson.layout)
    if lesson.startswith(MOVE_FORMAT) and len(lesson) == RECORD_BYTES:
        return storage[:FIRST_BYTE] + lesson, replaced
    if lesson.startswith(bytes([FORMAT_1])) and len(lesson) <= len(storage):
        return lesson.ljust(len(storage), b"\0"), replaced
    raise UserError("That lesson is damaged, or was saved from another kind of hub. Name a file from --save-lesson.")


def _record(lesson: Lesson, layout: Layout) -> bytes:
    response = lesson.response
    if (
        len(layout.inputs) != 1
        or len(layout.outputs) > 2
        or POSED in response.ways
        or MANOEUVRE in response.roles
        or len(response.stops) > 1
        or not all(side for _, _, side, _, _ in response.stops)
    ):
        raise UserError(_NOT_STRAIGHT)
    numbers = _numbers(lesson)
    for reading in range(numbers[ENDS], numbers[ENDS + 1] + 1):
        pairs = zip(
            speeds_at(numbers, reading),
            _speeds(lesson, reading),
            numbers[LEFT::2],
            numbers[LEFT + 1 :: 2],
            strict=False,
        )
        if any(abs(speed - clamp(*meant)) > _TOLERANCE_DPS for speed, *meant in pairs):
            raise UserError(_NOT_STRAIGHT)
    sums, numbers[COUNT] = _sums(lesson, numbers)
    return pack_record([*numbers, check_for(layout, numbers)], sums)


def _speeds(lesson: Lesson, reading: int) -> tuple[int, int]:
    """Of the left and the right motor in their own directions, before any limit or stop."""
    response, counts = lesson.response, [reading * lesson.unit(0)]
    speeds = response.forwards(response.mixed([response.part(motor, counts) for motor in range(len(response.ways))]))
    return clamp(speeds[0], -_FASTEST_DPS, _FASTEST_DPS), clamp(speeds[-1], -_FASTEST_DPS, _FASTEST_DPS)


def _numbers(lesson: Lesson) -> list[int]:
    response, numbers = lesson.response, [FORMAT] + [0] * (NUMBERS - 2)

    def whole(counts: int) -> int:
        """Its readings have no decimals."""
        return clamp(round(counts / lesson.unit(0)), -MOST_READING, MOST_READING)

    least, most = numbers[READINGS : READINGS + 2] = whole(response.least[-1]), whole(response.most[-1])
    lows, highs = response.forwards(response.least[:-1]), response.forwards(response.most[:-1])
    numbers[LEFT:ENDS] = [*sorted((lows[0], highs[0])), *sorted((lows[-1], highs[-1]))]
    corners = [whole(reading) for (curve,) in response.curves for reading in curve[::2]] or [least]
    ends = numbers[ENDS : ENDS + 2] = min(corners), max(*corners, min(corners) + 1)
    for end, reading in enumerate(ends):
        left, right = _speeds(lesson, reading)
        numbers[TOTAL + end], numbers[DIFFERENCE + end] = left + right, left - right
    numbers[START] = (least + most) // 2
    for _, reading, side, near, far in response.stops:
        numbers[STOP : SIDE + 1] = whole(reading - side * near) - side, whole(reading - side * far) - side, side
        numbers[START] = least if side > 0 else most
    numbers[WAKE] = WAKE_DPS * (not lesson.is_version_1)
    if HOLDS in response.roles:
        left, right = speeds_at(numbers, ends[0])
        numbers[LINK] = 1000 if abs(left) > abs(right) else -1000
    numbers[KIND] = HELD if HOLDS in response.roles else int(response.is_learnt())
    return numbers


def _sums(lesson: Lesson, numbers: list[int]) -> tuple[list[list[int]], int]:
    """For teaching more, and the count of samples. Without the real ones, two readings stand for what was shown."""
    left, right = lesson.five_sums(0, 0), lesson.five_sums(0, len(lesson.response.ways) - 1)
    if left and right and lesson.unit(0) == 1 and LEAST_SAMPLES <= left.count <= MOST_SAMPLES // 2:
        totals = [left.count, left.readings, left.squares]
        for sign in 1, -1:
            totals += left.speeds + sign * right.speeds, left.products + sign * right.products
        with suppress(ValueError):
            return list(map(to_limbs, totals, SUM_LIMBS)), left.count
    weight, totals = clamp(lesson.response.count, LEAST_SAMPLES, _MOST_MADE_UP_SAMPLES) // 2, [0] * len(SUM_LIMBS)
    for reading in numbers[READINGS : READINGS + 2]:
        first, second = speeds_at(numbers, reading)
        total, difference = first + second, first - second
        terms = 1, reading, reading**2, total, reading * total, difference, reading * difference
        totals = [so_far + weight * term for so_far, term in zip(totals, terms, strict=True)]
    return list(map(to_limbs, totals, SUM_LIMBS)), 2 * weight + 1  # The odd one tells that they are made up.
