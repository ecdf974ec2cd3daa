"""Least squares from the sums, by Gaussian elimination in fixed point.

Eliminating the first column is the classic step ΣLM - ΣL·ΣM/n; with one input, all that is left is to divide.
"""

from showbot.lines import Lines, with_room
from showbot.platform import IS_MOVE_HUB
from showbot.sums import Sums
from showbot.wide import add_product, minus_reciprocal, tidy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

# A slope is then off by 2**-22 at most, which the largest reading turns into 1/128.
FRACTION_LIMBS = 3


def fit(sums: Sums) -> Lines:
    """The least-squares lines. An input that is constant, or follows from earlier ones, gets slope 0."""
    cells = sums.totals()
    inputs = sums.inputs
    # Nearly equal inputs cancel about as many limbs as their sums have.
    length = max([len(cells[index]) for index in range((inputs + 1) * (inputs + 2) // 2)])
    guard = max(length, 3) + 3
    return Lines(solve(iter(cells), inputs, sums.outputs, guard, length + guard, FRACTION_LIMBS, 0), FRACTION_LIMBS)


def solve(
    cells: "Iterator[list[int]]",
    inputs: int,
    outputs: int,
    guard: int,
    places: int,
    point: int,
    noise: int,
    stiffness: "list[int] | None" = None,
    residuals: "list[list[int]] | None" = None,
) -> list[list[list[int]]]:
    """Reads each cell once and gives a line for each output, with `point` limbs of fraction.

    While it works, sums carry `guard` limbs of fraction and ratios carry `places`. An input gets slope 0 if no
    more than the variance `noise` is left of it once the earlier inputs are allowed for. Where `stiffness[row]` is
    not 0, its square is added to that row's sum of squares instead, which holds a poorly taught slope near 0.
    Each output's sum of squared residuals is appended to `residuals`.
    """
    lines = []
    factors: list[list[list[int]]] = []  # For each input, the multiples of earlier rows that clear its row.
    reciprocals: list[list[int]] = []
    count: list[int] = []
    for row in range(1 + inputs + outputs):
        cleared: list[list[int]] = []
        ratios: list[list[int]] = []
        for earlier_ratios in factors + [ratios]:
            entry = tidy([0] * guard + next(cells))
            for left, ratio in zip(cleared, earlier_ratios):
                entry = add_product(entry, left, ratio, -places)
            if earlier_ratios is not ratios:
                ratios.append(add_product([], entry, reciprocals[len(cleared)], -places - 1))
                cleared.append(entry)
        # The entry is now what the earlier rows leave unexplained of this row's sum of squares.
        if row <= inputs:
            signal = add_product(entry, count, [-noise], 0)
            if not IS_MOVE_HUB and stiffness and stiffness[row]:
                hold = tidy([stiffness[row]])
                entry = signal = add_product(entry, hold, hold, guard)
            count = count or entry
            # The lower half of the guard limbs may be rounding error.
            is_new = len(signal) > guard // 2 + 1 and signal[-1] > 0
            reciprocals.append(minus_reciprocal(entry, 2 * places + 1) if is_new else [])
            factors.append(ratios)
        else:
            if not IS_MOVE_HUB and residuals is not None:
                residuals.append(entry)
            line: list[list[int]] = []
            while ratios:  # Substitute back, from the last input to the intercept.
                entry = ratios.pop()
                column = 0
                for ratio in factors[len(ratios)]:
                    ratios[column] = add_product(ratios[column], entry, ratio, -places)
                    column += 1
                line = [add_product([], entry, [-1], point - places)] + line
            lines.append(with_room(line, point))
    return lines
