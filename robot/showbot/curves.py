"""Piecewise-linear responses through the same sums and solver: each knot adds one more input, a hinge."""

from showbot.fit import solve
from showbot.inputs import Level
from showbot.lines import with_room
from showbot.precision import GUARD_LIMBS, NOISE_VARIANCE, PLACES, POINT
from showbot.wide import BIAS, MINUS_ONE, ONE, add_product, split

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    Numbers = Callable[[], Iterator[bytes]]

# A hand's wobble lasts about eight samples, so a hinge that fits only wobble explains about 8 / n of the residual.
WORTHWHILE_SAMPLES = 16


def features(inputs: list[Level], readings: list[int]) -> list[int]:
    """Each reading, then how far it lies below each of its knots."""
    row = []
    for source, reading in zip(inputs, readings):
        row.append(reading)
        for knot in source.knots:
            row.append(knot - reading if reading < knot else 0)
    return row


def bent_lines(inputs: list[Level], numbers: "Numbers", outputs: int) -> list[list[bytes]]:
    """The lines from a lesson's sums, which `numbers()` gives afresh each time, or the lines that it holds instead."""
    width = 1 + sum(1 + len(source.knots) for source in inputs)
    if sum(1 for _ in numbers()) == width * outputs:
        stored = numbers()
        return [with_room([next(stored) for _ in range(width)]) for _ in range(outputs)]
    straight = [source for source in inputs if source.may_be_straight]
    lines, residual = _fit(inputs, straight, numbers(), outputs)
    count = next(numbers())
    for source in straight + []:
        fewer = [other for other in straight if other is not source]
        bent, bent_residual = _fit(inputs, fewer, numbers(), outputs)
        gain = add_product(residual, bent_residual, MINUS_ONE, 0)
        by_chance = add_product(b"", bent_residual, split(-WORTHWHILE_SAMPLES * len(source.knots)), 0)
        margin = add_product(by_chance, gain, count, 0)
        if margin and margin[-1] > BIAS:
            straight, lines, residual = fewer, bent, bent_residual
    return lines


def _fit(
    inputs: list[Level], straight: list[Level], totals: "Iterator[bytes]", outputs: int
) -> "tuple[list[list[bytes]], bytes]":
    """The lines in which the inputs in `straight` do not bend, and their summed squared residuals."""
    used = [True]
    stiffness = [0]
    for source in inputs:
        used += [True] + [source not in straight] * len(source.knots)
        stiffness += [0] if source in straight else [0] + [_piece_width(source.knots)] * len(source.knots)
    residuals: list[bytes] = []
    width = len(stiffness)
    chosen = _only(used, totals, outputs)
    lines = []
    for line in solve(chosen, width - 1, outputs, GUARD_LIMBS, PLACES, POINT, NOISE_VARIANCE, stiffness, residuals):
        lines.append([line.pop(0) if is_used else b"" for is_used in used])
    residual = b""
    for part in residuals:
        residual = add_product(residual, part, ONE, 0)
    return lines, residual


def _piece_width(knots: list[int]) -> int:
    """As a stiffness, this makes a bend cost as much as one more sample that says there is none."""
    return knots[1] - knots[0] if len(knots) > 1 else 1


def _only(used: list[bool], totals: "Iterator[bytes]", outputs: int) -> "Iterator[bytes]":
    """The sums that there would be without the unused inputs."""
    for row, row_is_used in enumerate(used + [True] * outputs):
        for column_is_used in used[:row] + [True]:
            total = next(totals)
            if row_is_used and column_is_used:
                yield total
