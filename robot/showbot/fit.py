"""Least squares from the sums, by Gaussian elimination in fixed point.

Eliminating the first column is the classic step ΣLM - ΣL·ΣM/n; with one input, all that is left is to divide.
"""

from showbot.lines import Lines, with_room
from showbot.platform import IS_MOVE_HUB
from showbot.sums import Sums
from showbot.wide import BIAS, MINUS_ONE, ZERO_LIMB, add_product, from_int, minus_reciprocal, trim

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

# A slope is then off by 2**-22 at most, which the largest reading turns into 1/128.
FRACTION_LIMBS = 3


def fit(sums: Sums) -> Lines:
    """The least-squares lines. An input that is constant, or follows from earlier ones, gets slope 0."""
    cells = sums.settled()
    inputs = sums.inputs
    # Nearly equal inputs cancel about as many limbs as their sums have.
    length = max([len(trim(cells[index])) for index in range((inputs + 1) * (inputs + 2) // 2)])
    guard = 2 * max(length - len(trim(cells[0])), 2) + 3
    return Lines(solve(list(cells), inputs, sums.outputs, guard, length + guard, FRACTION_LIMBS, 0), FRACTION_LIMBS)


def solve(
    cells: "list[Sequence[int]]",
    inputs: int,
    outputs: int,
    guard: int,
    places: int,
    point: int,
    noise: int,
    stiffness: "list[int] | None" = None,
    residuals: "list[bytes] | None" = None,
) -> list[list[bytes]]:
    """Uses up `cells` and gives a line for each output, with `point` limbs of fraction.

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
            entry = ZERO_LIMB * guard + trim(cells.pop(0))
            for left, ratio in zip(cleared, earlier_ratios):
                entry = add_product(entry, left, ratio, -places)
            if earlier_ratios is not ratios:
                ratios.append(add_product(b"", entry, reciprocals[len(cleared)], -places - 1))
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
