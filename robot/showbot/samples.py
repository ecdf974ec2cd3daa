"""All that is remembered of some samples. A sample has a value for each motor, and then one for each input."""

from showbot.five_sums import SUM_M, add_sample
from showbot.sums import SUM_LIMBS
from showbot.wide import HALF_MAX, ZERO_LIMB, held, split

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any


class Samples:
    sample_count = 0  # Up to 16,383.
    bands: "tuple[Any, ...]" = ()  # From each input that may bend.

    def __init__(self, width: int) -> None:
        self.least = [HALF_MAX] * width
        self.most = [-HALF_MAX] * width
        # For each value, its five sums with each value before it. So every input has them with every motor.
        # They lie side by side, which takes a quarter of the memory.
        self.rows = [ZERO_LIMB * SUM_LIMBS * (SUM_M + 2 * place) for place in range(width)]

    def include(self, sample: "Sequence[int]", weight: int, event: "int | None") -> "Iterator[None]":
        """A sample in the manoeuvre after an `event` tells of nothing else."""
        self.least[:] = list(map(min, self.least, sample))
        self.most[:] = list(map(max, self.most, sample))
        if event is None:
            self.sample_count = held(self.sample_count + weight)
            values = list(map(split, sample))
            for place, value in enumerate(values):
                yield
                sums = apart(self.rows[place])
                add_sample(sums, value, values[:place], weight=bytes(split(weight)))
                self.rows[place] = b""
                for each in sums:  # To join them all at once would take twice the memory.
                    self.rows[place] += each
        for bands in self.bands:
            yield
            bands.add_to_band(sample, weight, event)


def apart(row: "bytes | bytearray", limbs: int = SUM_LIMBS) -> list[bytearray]:
    """Each of the sums that lie side by side."""
    return [bytearray(row[at : at + limbs]) for at in range(0, len(row), limbs)]
