"""Piecewise-linear responses through the same sums and solver: each knot adds one more input, a hinge."""

from showbot.fit import solve
from showbot.inputs import Level
from showbot.lines import with_room
from showbot.precision import GUARD_LIMBS, NOISE_VARIANCE, PLACES, POINT


def features(inputs: list[Level], readings: list[int]) -> list[int]:
    """Each reading, then how far it lies below each of its knots."""
    row = []
    for source, reading in zip(inputs, readings):
        row.append(reading)
        for knot in source.knots:
            row.append(knot - reading if reading < knot else 0)
    return row


def bent_lines(inputs: list[Level], numbers: list[bytes], outputs: int) -> list[list[bytes]]:
    stiffness = [0]
    for source in inputs:
        stiffness += [0] + [12] * len(source.knots)
    width = len(stiffness)
    if len(numbers) == width * outputs:
        return [with_room(numbers[row * width : (row + 1) * width]) for row in range(outputs)]
    return solve(iter(numbers), width - 1, outputs, GUARD_LIMBS, PLACES, POINT, NOISE_VARIANCE, stiffness)
