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
        self.cells: list[list[int]] = []
        for _ in range((inputs + 1) * (inputs + 2) // 2 + outputs * (inputs + 2)):
            self.cells.append([])

    def add(self, readings: list[int], speeds: list[int]) -> bool:
        cells = self.cells
        if len(cells[0]) > 3 and cells[0][3] > 2:
            return False
        values = [1] + readings + speeds
        index = 0
        for row in range(len(values)):
            y = values[row]
            for column in range(min(row, self.inputs + 1) + 1):
                x = values[column] if column <= self.inputs else y
                if x and y:
                    cells[index] = add_product(cells[index], tidy(split(x)), split(y), 0)
                index += 1
        return True
