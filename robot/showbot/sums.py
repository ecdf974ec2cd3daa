"""All that a robot remembers of a demonstration: sums of products, exact in 16-bit limbs."""

from showbot.wide import add_product, split, tidy


class Sums:
    """For one light L and two motors M and N, `cells` holds these wide integers, row after row:

        n
        ΣL  ΣL²
        ΣM  ΣLM  ΣM²
        ΣN  ΣLN  ΣN²

    Each input and output has a row: its sum, its products with the inputs above it, and its square.
    """

    def __init__(self, inputs: int, outputs: int) -> None:
        self.inputs = inputs
        self.outputs = outputs
        self.cells: list[list[int]] = [[]] * ((inputs + 2) * (inputs + 1 + 2 * outputs) // 2)

    def add(self, readings: list[int], speeds: list[int]) -> bool:
        """Takes one sample. Once full, it takes none and returns False."""
        cells = self.cells
        if len(cells[0]) > 3 and cells[0][3] > 2:
            return False
        above: list[int] = []
        index = 0
        for value in [1] + readings + speeds:
            limbs = tidy(split(value))
            for other in above + [value]:
                if limbs and other:
                    cells[index] = add_product(cells[index], limbs, split(other), 0)
                index += 1
            if len(above) <= self.inputs:
                above.append(value)
        return True

    def totals(self) -> list[list[int]]:
        """The cells, tidy and up to date."""
        return self.cells
