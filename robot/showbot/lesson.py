"""What a robot was taught.

A lesson is packed bytes: first its limits, which are the least and the most of each reading and then of each
speed, and after them the sums. Where the sums are too many to store, the fitted lines stand in for them.
"""

from showbot.curves import bent_lines, features
from showbot.fit import solve
from showbot.inputs import READING_MAX, Level
from showbot.lines import predict
from showbot.packing import pack, unpack
from showbot.platform import IS_MOVE_HUB
from showbot.precision import GUARD_LIMBS, NOISE_VARIANCE, PLACES, POINT
from showbot.sums import Sums
from showbot.wide import clamp, split, to_int

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator


def take_limits(count: int, numbers: "Iterator[bytes]") -> list[int]:
    """Takes the first `count` of a lesson's unpacked numbers, which leaves its sums or its lines."""
    return list(map(to_int, [0] * count, numbers))


def close_lesson(limits: list[int], numbers: "Iterable[bytes]") -> bytes:
    return pack((map(split, limits), numbers))


def close_lines(limits: list[int], lines: list[list[bytes]]) -> bytes:
    return close_lesson(limits, [number for line in lines for number in line])


def empty_limits(inputs: list[Level], outputs: int) -> list[int]:
    """A motor may always stand still."""
    return [READING_MAX, -READING_MAX] * len(inputs) + [0, 0] * outputs


def empty_sums(inputs: list[Level], outputs: int) -> Sums:
    return Sums(len(inputs) if IS_MOVE_HUB else len(features(inputs, [0] * len(inputs))), outputs)


def learn(inputs: list[Level], limits: list[int], sums: Sums, readings: list[int], speeds: list[int]) -> None:
    index = 0
    for value in readings + speeds:
        limits[index] = min(limits[index], value)
        limits[index + 1] = max(limits[index + 1], value)
        index += 2
    if not sums.add(readings if IS_MOVE_HUB else features(inputs, readings), speeds):
        print("full")


def fitted_lines(inputs: list[Level], outputs: int, lesson: bytes) -> "tuple[list[int], list[list[bytes]]]":
    """The limits, and a line for each motor."""
    count = 2 * (len(inputs) + outputs)
    numbers = unpack(lesson)
    limits = take_limits(count, numbers)
    if IS_MOVE_HUB:
        lines = solve(numbers, len(inputs), outputs, GUARD_LIMBS, PLACES, POINT, NOISE_VARIANCE)
    else:
        lines = bent_lines(inputs, lambda: _after_limits(count, lesson), outputs)
    return limits, lines


def _after_limits(count: int, lesson: bytes) -> "Iterator[bytes]":
    numbers = unpack(lesson)
    take_limits(count, numbers)
    return numbers


def speeds_for(inputs: list[Level], limits: list[int], lines: list[list[bytes]], readings: list[int]) -> list[int]:
    """Readings are held near the range that was taught, and speeds to the range that was shown."""
    bounds = iter(limits)
    held = []
    for reading in readings:
        least = next(bounds)
        most = next(bounds)
        # A line that nearly reaches zero must get there, or a robot that was shown to stop would creep on.
        margin = most - least >> 2
        held.append(clamp(reading, least - margin, most + margin))
    speeds = predict(lines, held if IS_MOVE_HUB else features(inputs, held), POINT)
    return list(map(clamp, speeds, bounds, bounds))
