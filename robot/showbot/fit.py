"""Least squares from the sums, and the lines that come of it."""

from showbot.sums import Sums
from showbot.wide import HALF_LIMB, LIMB_BITS, accumulate, add_product, minus_reciprocal, split, tidy, to_int

# A slope is off by 2**-22 at most, which the largest reading turns into 1/128.
FRACTION_LIMBS = 3


class Lines:
    """For each output, its intercept and then its slopes, as wide integers in units of 128**-FRACTION_LIMBS."""

    def __init__(self, coefficients: list[list[list[int]]]) -> None:
        self.coefficients = coefficients
        self.padding = [0] * 20

    def predict(self, readings: list[int]) -> list[int]:
        speeds = []
        for line in self.coefficients:
            total = line[0] + self.padding
            column = 0
            for reading in readings:
                column += 1
                if reading:
                    accumulate(total, line[column], split(reading), 0)
            total[FRACTION_LIMBS] += total[FRACTION_LIMBS - 1] + HALF_LIMB >> LIMB_BITS
            speeds.append(to_int(total, FRACTION_LIMBS))
        return speeds


def fit(sums: Sums) -> Lines:
    inputs = sums.inputs
    size = max([len(tidy(sums.rows[row][row] + [])) for row in range(inputs + 1)])
    guard = max(size, 3) + 2
    places = size + guard
    reciprocals: list[list[int]] = []
    factors: list[list[list[int]]] = []
    for cells in sums.rows:
        row = len(factors)
        leftovers: list[list[int]] = []
        ratios: list[list[int]] = []
        factors.append(ratios)
        for column in range(min(row, inputs) + 1):
            entry = tidy([0] * guard + cells[column])
            for leftover, ratio in zip(leftovers, factors[column]):
                entry = add_product(entry, leftover, ratio, -places)
            if column < row:
                leftovers.append(entry)
                ratios.append(add_product([], entry, reciprocals[column], -places - 1))
            elif len(entry) > guard // 2 + 1 and entry[-1] > 0:
                reciprocals.append(minus_reciprocal(entry, 2 * places + 1))
            else:
                reciprocals.append([])
        if row > inputs:
            column = inputs
            while column >= 0:
                for earlier in range(column):
                    ratios[earlier] = add_product(ratios[earlier], ratios[column], factors[column][earlier], -places)
                ratios[column] = add_product([], ratios[column], [-1], FRACTION_LIMBS - places)
                column -= 1
    return Lines([factors[row] for row in range(inputs + 1, len(factors))])
