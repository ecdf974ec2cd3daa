"""All that is remembered of some samples. A sample has a value for each motor and then for each input."""

from showbot.inputs import Level
from showbot.sums import Sums, add_products, zeros
from showbot.wide import HALF_MAX, ONE, accumulate, from_int, to_int

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Samples:
    def __init__(self, motors: int, inputs: list[Level]) -> None:
        self.sums = Sums(motors, len(inputs))
        self.least = [HALF_MAX] * (motors + len(inputs))
        self.most = [-HALF_MAX] * (motors + len(inputs))
        # By its place in a sample, each input with its bands. A band is [low, high, totals]: for the samples that
        # read from low to high, the sum of each value and then their count. Its averages are a corner of the curve.
        self.inputs: list[tuple[int, Level, list[list[Any]]]] = [
            (place, source, []) for place, source in enumerate(inputs, motors)
        ]

    def count(self) -> int:
        """Up to 32,767."""
        return to_int(0, self.sums.total(0, 0))

    def add(self, sample: list[int], weight: int) -> None:
        self.least = list(map(min, self.least, sample))
        self.most = list(map(max, self.most, sample))
        # A sample in a manoeuvre tells only of the latest event.
        events = [(sample[place], place) for place, source, _ in self.inputs if 0 <= sample[place] < source.span_ms]
        if events or self.sums.add(sample, [], weight):
            for place, source, bands in self.inputs:
                if source.pieces and (place == min(events)[1] if events else not source.span_ms):
                    _add_to_band(bands, source.pieces + 1, sample[place], sample + [1], weight)


def _add_to_band(bands: "list[list[Any]]", most: int, reading: int, values: list[int], weight: int) -> None:
    """A reading in no band starts one. Past `most`, the closest two merge, so the bands lie where the readings are."""
    at = 0
    while at < len(bands) and bands[at][1] < reading:
        at += 1
    if at == len(bands) or reading < bands[at][0]:
        bands.insert(at, [reading, reading, zeros(len(values))])
    add_products(bands[at][2], from_int(weight), values)
    if len(bands) > most:
        _, at = min([(bands[at + 1][1] - bands[at][0], at) for at in range(most)])
        _, bands[at][1], totals = bands.pop(at + 1)
        accumulate(bands[at][2], totals, ONE, 0)
