"""All that a robot remembers of a demonstration: sums of products, exact in 16-bit limbs."""

from showbot.wide import BIAS, accumulate, from_int, split, trim

# A product is at most 2**30 and n stays under 2**23, while eight limbs hold almost 2**55.
CELL_LIMBS = 8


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
        self.cells = []
        for _ in range((inputs + 2) * (inputs + 1 + 2 * outputs) // 2):
            self.cells.append([BIAS] * CELL_LIMBS)

    def add(self, readings: list[int], speeds: list[int]) -> bool:
        """Takes one sample. Once full, it takes none and returns False."""
        if self.cells[0][3] > BIAS + 2:
            return False
        cells = iter(self.cells)
        above: list[int] = []
        for value in [1] + readings + speeds:
            wide = from_int(value)
            for other in above + [value]:
                accumulate(next(cells), wide, split(other), 0)
            if len(above) <= self.inputs:
                above.append(value)
        return True

    def settled(self) -> list[list[int]]:
        return self.cells

    def totals(self) -> list[bytes]:
        """The cells as wide integers."""
        return list(map(trim, self.settled()))
