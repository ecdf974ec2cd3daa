"""Least squares from the sums, by Gaussian elimination in fixed point.

Eliminating the first column is the classic step ΣLM - ΣL·ΣM/n; with one input, all that is left is to divide.
"""

from showbot.lines import Lines, with_room
from showbot.platform import IS_MOVE_HUB
from showbot.sums import Sums
from showbot.wide import BIAS, MINUS_ONE, ZERO_LIMB, add_product, from_int, minus_reciprocal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

# A slope is then off by 2**-22 at most, which the largest reading turns into 1/128.
FRACTION_LIMBS = 3


def fit(sums: Sums) -> Lines:
    """The least-squares lines. An input that is constant, or follows from earlier ones, gets slope 0."""
    inputs = sums.inputs
    totals = sums.totals()
    length = count_length = len(next(totals))
    for _ in range(inputs * (inputs + 3) // 2):
        length = max(length, len(next(totals)))
    # Nearly equal inputs can cancel twice as many limbs as the square of a reading has.
    guard = 2 * max(length - count_length, 2) + 2
    return Lines(solve(sums.totals(), inputs, sums.outputs, guard, length + guard, FRACTION_LIMBS, 0), FRACTION_LIMBS)


def solve(
    totals: "Iterator[bytes]",
    inputs: int,
    outputs: int,
    guard: int,
    places: int,
    point: int,
    noise: int,
    stiffness: "list[int] | None" = None,
    residuals: "list[bytes] | None" = None,
) -> list[list[bytes]]:
    """Reads each of `totals` once and gives a line for each output, with `point` limbs of fraction.

    While it works, sums carry `guard` limbs of fraction and ratios carry `places`. An input gets slope 0 if no
    more than the variance `noise` is left of it once the earlier inputs are allowed for. Where `stiffness[row]` is
    not 0, its square is added to that row's sum of squares instead, which holds a poorly taught slope near 0.
    Each output's sum of squared residuals is appended to `residuals`.
    """
    lines = []
    factors: list[list[bytes]] = []  # For each input, the multiples of earlier rows that clear its row.
    reciprocals: list[bytes] = []
    count = b""
    for row in range(1 + inputs + outputs):
        cleared: list[bytes] = []
        ratios: list[bytes] = []
        for earlier_ratios in factors + [ratios]:
            entry = ZERO_LIMB * guard + next(totals)
            for left, ratio in zip(cleared, earlier_ratios):
                entry = add_product(entry, ratio, left, -places)
            if earlier_ratios is not ratios:
                ratios.append(add_product(b"", reciprocals[len(cleared)], entry, -places - 1))
                cleared.append(entry)
        # The entry is now what the earlier rows leave unexplained of this row's sum of squares.
        if row <= inputs:
            signal = add_product(entry, count, [BIAS - noise], 0)
            if not IS_MOVE_HUB and stiffness and stiffness[row]:
                hold = from_int(stiffness[row])
                entry = signal = add_product(entry, hold, hold, guard)
            count = count or entry
            # The lower half of the guard limbs may be rounding error.
            is_new = len(signal) > guard // 2 + 1 and signal[-1] > BIAS
            reciprocals.append(minus_reciprocal(entry, 2 * places + 1) if is_new else b"")
            factors.append(ratios)
        else:
            if not IS_MOVE_HUB and residuals is not None:
                residuals.append(entry)
            line: list[bytes] = []
            while ratios:  # Substitute back, from the last input to the intercept.
                entry = ratios.pop()
                column = 0
                for ratio in factors[len(ratios)]:
                    ratios[column] = add_product(ratios[column], entry, ratio, -places)
                    column += 1
                line = [add_product(b"", entry, MINUS_ONE, point - places)] + line
            lines.append(with_room(line))
    return lines
