"""All that a robot remembers of a demonstration: sums of products, exact in 16-bit limbs."""

from showbot.wide import LIMB_BITS, LIMB_MASK, add_product, split, tidy


class Sums:
    """A sample is the row (1, readings..., speeds...). `rows[i][j]` is the sum of its i-th times its j-th entry.

    That makes rows[0][0] n, and for a light L and a motor M:

        rows[1] = ΣL  ΣL²
        rows[2] = ΣM  ΣLM  ΣM²

    Every row ends with its own square; a motor's row leaves out the other motors.
    """

    def __init__(self, inputs: int, outputs: int) -> None:
        self.inputs = inputs
        self.rows = [[[0, 0] for _ in range(min(row, inputs + 1) + 1)] for row in range(1 + inputs + outputs)]

    def add(self, readings: list[int], speeds: list[int]) -> bool:
        count = self.rows[0][0]
        if len(count) > 3 and count[3] > 2:
            return False
        values = [1] + readings + speeds
        for cells, y in zip(self.rows, values):
            for column in range(len(cells)):
                x = values[column] if column < len(cells) - 1 else y
                if x and y:
                    cells[column] = add_product(cells[column], tidy(split(x)), split(y), 0)
        return True
