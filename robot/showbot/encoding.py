"""A lesson as the row of numbers that a hub stores, and back. docs/formats.md has their order."""

from showbot.layout import check_of, describe, fingerprint
from showbot.lesson import Condition, InputRule, Lesson, MotorRule, is_learnt
from showbot.packing import pack, take, unpack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from showbot.layout import Part

# What a motor does. A wheel's is stored negative if it turns backwards to go forward.
POSED = 0
ROLLS = 1
PAIRED = 2
# An input's role shares a byte with these, as some hubs have only 128.
CLIPPED = 4
RELATIVE = 8
CONDITION_NUMBERS = 5
OTHER_PARTS = "The lesson was not taught with '%s'. Put back what was there, or teach it again."


def encode(lesson: Lesson, parts: "list[Part]") -> bytes:
    """`parts` are the robot's outputs and then its inputs."""
    movements, bases, leasts, mosts, lists = [], [], [], [], b""
    for motor, rule in enumerate(lesson.motors):
        movements.append(rule.forward * (POSED if rule.is_posed else PAIRED if motor in lesson.pair else ROLLS))
        bases.append(rule.base)
    for shown in lesson.motors + lesson.inputs:
        leasts.append(shown.least)
        mosts.append(shown.most)
    for own in lesson.inputs:
        lists += _pack_list([own.role + CLIPPED * own.is_clipped + RELATIVE * own.is_relative, own.unit] + own.seen)
    for motor in range(len(movements)):
        for own in lesson.inputs:
            lists += _pack_list(list(sum(own.curves[motor], ())))
    for stop in lesson.stops:
        lists += _pack_list(sum([[each.source, each.reading, each.side, each.near, each.far] for each in stop], []))
    if lesson.follows:
        lists += _pack_list([lesson.follows, lesson.practised_percent])
    head = [is_learnt(lesson), lesson.sample_count, lesson.top_dps]
    return pack(head + movements + bases + leasts + mosts) + lists + pack(fingerprint(parts))


def _pack_list(items: list[int]) -> bytes:
    return pack([len(items)] + items)


def _insist(is_right: bool, part: "Part") -> None:
    if not is_right:
        raise ValueError(OTHER_PARTS % describe(part, part.kind))


def decode(packed: bytes, parts: "list[Part]", motors: int) -> Lesson:
    """Raises ValueError if it was taught with other parts."""
    for part in reversed(parts):
        check = pack([check_of(part, part.stored_as, parts)])
        if not packed.endswith(check):  # A part that the robot found for itself may since have been named.
            check = pack([check_of(part, "either", parts)])
        _insist(packed.endswith(check), part)
        packed = packed[: -len(check)]
    numbers, lesson = unpack(packed), Lesson([], [], [])
    _, lesson.sample_count, lesson.top_dps = take(numbers, 3)
    movements, bases, leasts, mosts = [take(numbers, count) for count in (motors, motors, len(parts), len(parts))]
    for motor, movement in enumerate(movements):
        output: Any = parts[motor]
        _insist(output.may_be_posed if movement == POSED else output.may_roll, output)
        lesson.motors.append(
            MotorRule(-1 if movement < 0 else 1, bases[motor], leasts.pop(0), mosts.pop(0), movement == POSED)
        )
        lesson.pair += [motor] * (abs(movement) == PAIRED)
    for least, most in zip(leasts, mosts):
        flags, unit, *seen = take(numbers, next(numbers))
        rule = InputRule([], flags % CLIPPED, unit, least, most, seen, flags >= RELATIVE)
        rule.is_clipped = flags & CLIPPED > 0
        lesson.inputs.append(rule)
    for rule in lesson.inputs * motors:
        rule.curves.append([(next(numbers), next(numbers)) for _ in range(next(numbers) // 2)])
    for length in numbers:
        if length < CONDITION_NUMBERS:
            lesson.follows, lesson.practised_percent = take(numbers, length)
        else:
            stop = [Condition(*take(numbers, CONDITION_NUMBERS)) for _ in range(length // CONDITION_NUMBERS)]
            lesson.stops.append(stop)
    return lesson
