"""All that a robot remembers of a demonstration: sums of products, exact in 16-bit limbs."""

from showbot.packing import LAST_LIMB, unpack
from showbot.wide import BIAS, accumulate, from_int, split

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

# A product is at most 2**30 and n stays under 2**23, while eight limbs hold almost 2**55.
SUM_LIMBS = 8
STRIDE = SUM_LIMBS + 1


class Sums:
    """For one light L and two motors M and N, `limbs` holds these wide integers, row after row:

        n
        ΣL  ΣL²
        ΣM  ΣLM  ΣM²
        ΣN  ΣLN  ΣN²

    Each input and output has a row: its sum, its products with the inputs above it, and its square.
    """

    def __init__(self, inputs: int, outputs: int) -> None:
        self.inputs = inputs
        self.outputs = outputs
        # One flat list takes half the heap of a list for each sum.
        self.limbs = ([BIAS] * SUM_LIMBS + [LAST_LIMB + BIAS]) * ((inputs + 2) * (inputs + 1 + 2 * outputs) // 2)

    def add(self, readings: list[int], speeds: list[int]) -> bool:
        """Takes one sample. Once full, it takes none and returns False."""
        limbs = self.limbs
        if limbs[3] > BIAS + 2:
            return False
        start = 0
        above: list[int] = []
        for value in [1] + readings + speeds:
            wide = from_int(value)
            for other in above + [value]:
                accumulate(limbs, wide, split(other), start)
                start += STRIDE
            if len(above) <= self.inputs:
                above.append(value)
        return True

    def totals(self) -> "Iterator[bytes]":
        """The sums as wide integers."""
        return unpack(self.limbs)
