"""Least squares from the sums, by Gaussian elimination in fixed point.

Eliminating the first column is the classic step ΣLM - ΣL·ΣM/n; with one input, all that is left is to divide.
"""

from showbot.lines import Lines, with_room
from showbot.platform import IS_MOVE_HUB
from showbot.sums import Sums
from showbot.wide import BIAS, MINUS_ONE, ZERO_LIMB, add_product, clamp, from_int, minus_reciprocal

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
    # Each input that nearly follows from the others can cancel twice as many limbs as the square of a reading has.
    # The Move Hub has the memory to allow for one such input.
    cancelling = 1 if IS_MOVE_HUB else clamp(inputs - 1, 1, 5)
    guard = (2 * cancelling + 1) * max(length - count_length, 2)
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
    # For each input in turn: the multiples of the earlier rows that clear its row, then -1 over what is left of its
    # square. The row in hand adds its multiples at the end. One flat list is all that the Move Hub has room for.
    factors: list[bytes] = []
    if not IS_MOVE_HUB:  # Claims the list's whole length now, before the work leaves the heap in pieces.
        factors += [b""] * ((inputs + 1) * (inputs + 4) // 2)
        del factors[:]
    count = b""
    for row in range(1 + inputs + outputs):
        start = len(factors)
        cleared: list[bytes] = []
        index = 0
        while True:
            entry = ZERO_LIMB * guard + next(totals)
            for earlier in cleared:
                entry = add_product(entry, factors[index], earlier, -places)
                index += 1
            if index == len(factors):
                break
            factors.append(add_product(b"", factors[index], entry, -places - 1))
            cleared.append(entry)
            index += 1
        cleared.clear()
        # The entry is now what the earlier rows leave unexplained of this row's sum of squares.
        if row <= inputs:
            signal = add_product(entry, count, (BIAS - noise,), 0)
            if not IS_MOVE_HUB and stiffness and stiffness[row]:
                hold = from_int(stiffness[row])
                entry = signal = add_product(entry, hold, hold, guard)
            count = count or entry
            factors.append(b"")
            # The lower half of the guard limbs may be rounding error.
            if len(signal) > guard // 2 + 1 and signal[-1] > BIAS:
                factors[-1] = minus_reciprocal(entry, 2 * places + 1)
        else:
            if not IS_MOVE_HUB and residuals is not None:
                residuals.append(entry)
            lines.append(with_room(_substitute_back(factors, start, places, point)))
    return lines


def _substitute_back(factors: list[bytes], start: int, places: int, point: int) -> list[bytes]:
    """Takes an output's multiples off the end of `factors` and turns them into its line, last slope first."""
    line: list[bytes] = []
    index = start
    while len(factors) > start:
        found = factors.pop()
        line.insert(0, add_product(b"", found, MINUS_ONE, point - places))
        index -= 1  # Past that input's reciprocal.
        own = len(factors)
        while own > start:
            own -= 1
            index -= 1
            factors[own] = add_product(factors[own], found, factors[index], -places)
    return line
