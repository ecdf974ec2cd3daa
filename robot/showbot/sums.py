"""The five sums for several sensors and motors at once, exact in 16-bit limbs."""

from showbot.wide import BIAS, accumulate, from_int, minus, split, times, trim

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import MutableSequence, Sequence

    Totals = MutableSequence[int]

# A product is at most 2**30 and n stays under 2**23, while eight limbs hold almost 2**55.
SUM_LIMBS = 8


def zeros(count: int) -> "Totals":
    """A row of totals, side by side."""
    try:
        totals: Totals = bytearray(SUM_LIMBS * count)  # A quarter of the memory.
    except NameError:  # The Move Hub has none.
        totals = [0] * (SUM_LIMBS * count)
    for at in range(len(totals)):  # In place, as garbage between lasting rows would break up a small heap.
        totals[at] = BIAS
    return totals


def add_products(totals: "Totals", factor: "Sequence[int]", values: list[int]) -> None:
    """Adds to each total in turn the factor times its own value."""
    start = 0
    for value in values:
        if value:
            accumulate(totals, factor, split(value), start)
        start += SUM_LIMBS


def total_at(totals: "Totals", place: int) -> bytes:
    return trim([totals[SUM_LIMBS * place + limb] for limb in range(SUM_LIMBS)])


class Sums:
    """For one light L and two motors M and N, it holds the sum of every product:

    row 0   n
    row 1   ΣL  ΣL²
    row 2   ΣM  ΣLM  ΣM²
    row 3   ΣN  ΣLN  ΣMN  ΣN²
    """

    def __init__(self, inputs: int, outputs: int) -> None:
        self.inputs = inputs
        self.rows = list(map(zeros, range(1, 2 + inputs + outputs)))

    def add(self, readings: list[int], speeds: list[int], weight: int = 1) -> bool:
        """Takes one sample, `weight` times. Once full, after more than 5 million, it takes none and returns False."""
        has_room = self.rows[0][3] < BIAS + 3
        if has_room:
            above = []
            for totals, value in zip(self.rows, [1] + readings + speeds):
                above.append(value)
                if value:
                    add_products(totals, split(value) if weight == 1 else times(from_int(weight), split(value)), above)
        return has_room

    def total(self, row: int, column: int) -> bytes:
        return total_at(self.rows[max(row, column)], min(row, column))

    def spread(self, row: int, column: int) -> bytes:
        """n ΣLM - ΣL ΣM for two rows, which is n² times their covariance."""
        total = self.total
        return minus(times(total(0, 0), total(row, column)), times(total(row, 0), total(column, 0)))
