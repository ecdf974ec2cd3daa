"""Least squares from the sums: Gaussian elimination in fixed point."""

from showbot.lines import Lines
from showbot.sums import Sums
from showbot.wide import add_product, minus_reciprocal, tidy


def fit(sums: Sums, fraction_limbs: int = 3, guard_limbs: int = 8, stiffness: "list[int] | None" = None) -> Lines:
    inputs = sums.inputs
    cells = iter(sums.cells)
    places = max(map(len, sums.cells)) + guard_limbs
    reciprocals: list[list[int]] = []
    factors: list[list[list[int]]] = []
    coefficients = []
    for row in range(1 + inputs + sums.outputs):
        leftovers: list[list[int]] = []
        ratios: list[list[int]] = []
        for column in range(min(row, inputs) + 1):
            entry = tidy([0] * guard_limbs + next(cells))
            for leftover, ratio in zip(leftovers, factors[column] if column < row else ratios):
                entry = add_product(entry, leftover, ratio, -places)
            if column < row:
                leftovers.append(entry)
                ratios.append(add_product([], entry, reciprocals[column], -places - 1))
        if row <= inputs:
            factors.append(ratios)
            if stiffness and row:
                if stiffness[row - 1] > 0:
                    entry = add_product(entry, [1], [stiffness[row - 1]], guard_limbs)
                elif stiffness[row - 1] or (add_product(entry, tidy(sums.cells[0] + []), [-2], guard_limbs) or [-1])[-1] < 0:
                    entry = []
            told_apart = len(entry) > guard_limbs // 2 + 1 and entry[-1] > 0
            reciprocals.append(minus_reciprocal(entry, 2 * places + 1) if told_apart else [])
        else:
            next(cells)
            while column >= 0:
                for earlier in range(column):
                    ratios[earlier] = add_product(ratios[earlier], ratios[column], factors[column][earlier], -places)
                ratios[column] = add_product([], ratios[column], [-1], fraction_limbs - places)
                column -= 1
            coefficients += ratios
    return Lines(coefficients, fraction_limbs)
