"""All that a robot remembers of a demonstration: sums of products, exact in 16-bit limbs."""

from showbot.packing import LAST_LIMB, unpack
from showbot.platform import IS_MOVE_HUB
from showbot.tally import FULL_LIMB, FULL_PLACE, Tally, carry
from showbot.wide import BIAS, LIMB_BITS, accumulate, split

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

# A product is at most 2**30 and n stays under 2**23, while eight limbs hold almost 2**55.
SUM_LIMBS = 8
STRIDE = SUM_LIMBS + 1
# With the most of both there are 1,625 sums, so the index of every limb fits in 16 bits too.
MAX_INPUTS = 48
MAX_OUTPUTS = 8


class Sums:
    """For one light L and two motors M and N, `limbs` holds these wide integers, row after row:

        n
        ΣL  ΣL²
        ΣM  ΣLM  ΣM²
        ΣN  ΣLN  ΣN²

    Each input and output has a row: its sum, its products with the inputs above it, and its square.
    """

    def __init__(self, inputs: int, outputs: int) -> None:
        if not IS_MOVE_HUB and not (0 <= inputs <= MAX_INPUTS and 0 < outputs <= MAX_OUTPUTS):
            raise ValueError("Sums takes up to 48 inputs and 1 to 8 outputs.")
        self.inputs = inputs
        self.outputs = outputs
        # One flat list takes half the heap of a list for each sum.
        self.limbs = ([BIAS] * SUM_LIMBS + [LAST_LIMB + BIAS]) * ((inputs + 2) * (inputs + 1 + 2 * outputs) // 2)
        if not IS_MOVE_HUB:  # It has no room for the tally.
            self.speeds: list[int] = []
            self.tally = Tally(self.limbs, STRIDE, inputs).pile_up(self).send if inputs and outputs <= 2 else _refuse
            self.tally(None)

    def add(self, readings: list[int], speeds: list[int]) -> bool:
        """Takes one sample. Once full, after more than 5 million, it takes none and returns False."""
        if not IS_MOVE_HUB:
            self.speeds = speeds
            if self.tally(readings):
                return True
        has_room = self.limbs[FULL_PLACE] != FULL_LIMB
        if has_room:
            _add_products(self.limbs, self.inputs, [1] + readings + speeds)
        return has_room

    def totals(self) -> "Iterator[bytes]":
        """The sums as wide integers."""
        if not IS_MOVE_HUB:
            self.tally(None)
            for start in range(0, len(self.limbs), STRIDE):
                for place in range(start, start + SUM_LIMBS - 1):
                    if self.limbs[place] >> LIMB_BITS:
                        carry(self.limbs, place)
        return unpack(self.limbs)


def _add_products(limbs: list[int], inputs: int, values: list[int]) -> None:
    start = 0
    row = []
    for value in values:
        factor = split(value)
        row.append(factor)
        for other in row:
            accumulate(limbs, factor, other, start)
            start += STRIDE
        if len(row) > 1 + inputs:
            row.pop()


def _refuse(readings: "list[int] | None") -> bool:
    return False
