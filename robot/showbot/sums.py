"""All that a robot remembers of a demonstration: sums of products, exact in 16-bit limbs."""

from showbot.packing import LAST_LIMB, unpack
from showbot.platform import IS_MOVE_HUB
from showbot.wide import BIAS, LIMB_BITS, LIMB_MASK, ONE, accumulate, from_int, split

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
        self.inputs = inputs
        self.outputs = outputs
        if not IS_MOVE_HUB:
            if not (0 <= inputs <= MAX_INPUTS and 0 < outputs <= MAX_OUTPUTS):
                raise ValueError("Sums takes up to 48 inputs and 1 to 8 outputs.")
            self.digits = [0] * (6 * inputs)  # Scratch for `add`: up to three digits an input, each with its offset.
        # One flat list takes half the heap of a list for each sum.
        self.limbs = ([BIAS] * SUM_LIMBS + [LAST_LIMB + BIAS]) * ((inputs + 2) * (inputs + 1 + 2 * outputs) // 2)

    def add(self, readings: list[int], speeds: list[int]) -> bool:
        """Takes one sample. Once full, after more than 5 million, it takes none and returns False."""
        limbs = self.limbs
        if limbs[3] > BIAS + 2:
            return False
        if IS_MOVE_HUB:  # It has no room for the short cut below.
            start = 0
            above: list[int] = []
            for value in [1] + readings + speeds:
                start = _add_row(limbs, start, above, value)
                if len(above) <= self.inputs:
                    above.append(value)
            return True

        # The short cut: zeros are skipped, and products of small digits go straight into a sum's lowest limbs.
        # Those may swell to 16,000 before they are carried, which leaves room for one more product of 16,384.
        limbs[0] += 1
        if limbs[0] > LIMB_MASK:
            _carry(limbs, 0)
        digits = self.digits
        used = 0
        start = square = STRIDE  # Where this row starts, and how far along it the square is.
        for step in STRIDE, 0:
            for value in readings if step else speeds:
                if value:
                    high = value >> LIMB_BITS
                    low = value & LIMB_MASK
                    index = used
                    if not high + 8 >> 4:  # Within 1,024 of zero: the sum and the square fit the low limbs too.
                        limbs[start] = total = limbs[start] + value
                        if total + 8192 >> 14:
                            _carry(limbs, start)
                        place = start + square
                        total = limbs[place] + low * low
                        limbs[place] = total & LIMB_MASK
                        place += 1
                        limbs[place] = total = limbs[place] + (total >> LIMB_BITS) + high * (value + low)
                        if total > 16000:
                            _carry(limbs, place)
                    elif -128 <= high < 128:
                        wide = from_int(value)
                        accumulate(limbs, wide, ONE, start)
                        accumulate(limbs, wide, split(value), start + square)
                    else:
                        _add_row(limbs, start, [1] + readings[: square // STRIDE - 1], value)
                        index = 0
                    while index:
                        index -= 2
                        digit = digits[index]
                        place = start + digits[index + 1]
                        total = limbs[place] + digit * low
                        limbs[place] = total & LIMB_MASK
                        place += 1
                        limbs[place] = total = limbs[place] + (total >> LIMB_BITS) + digit * high
                        if total + 8192 >> 14:
                            _carry(limbs, place)
                    if step:  # Later rows multiply by this input, one digit of at most 128 at a time.
                        place = square
                        while high + 1 >> 1:
                            digits[used] = value & LIMB_MASK
                            digits[used + 1] = place
                            used += 2
                            place += 1
                            value = high
                            high >>= LIMB_BITS
                        digits[used] = value
                        digits[used + 1] = place
                        used += 2
                start += square + STRIDE
                square += step
        return True

    def totals(self) -> "Iterator[bytes]":
        """The sums as wide integers."""
        if not IS_MOVE_HUB:
            for start in range(0, len(self.limbs), STRIDE):
                for place in range(start, start + 4):
                    _carry(self.limbs, place)
        return unpack(self.limbs)


def _add_row(limbs: list[int], start: int, above: list[int], value: int) -> int:
    """Adds the value's products with those above it and with itself. Gives the start of the next row."""
    wide = from_int(value)
    for other in above + [value]:
        accumulate(limbs, wide, split(other), start)
        start += STRIDE
    return start


def _carry(limbs: list[int], place: int) -> None:
    while carry := limbs[place] >> LIMB_BITS:
        limbs[place] &= LIMB_MASK
        place += 1
        limbs[place] += carry
