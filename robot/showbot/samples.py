"""All that is remembered of some samples. A sample has a value for each motor and then for each input."""

from showbot.inputs import Level, latest_event, places
from showbot.sums import Sums, add_products, zeros
from showbot.wide import HALF_MAX, ONE, accumulate, split, to_int

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# For each of several sensors that auto.py finds. Any more would crowd a Technic Hub's memory.
FEW_BANDS = 5


class Samples:
    def __init__(self, motors: int, inputs: list[Level]) -> None:
        self.sums = Sums(motors, len(inputs))
        self.least = [HALF_MAX] * (motors + len(inputs))
        self.most = [-HALF_MAX] * (motors + len(inputs))
        self.places = places(inputs)
        # An input that may bend has bands. A band is [low, high, totals]: for the samples that read from low to high,
        # the sum of each value and then their count. Its averages are a corner of the curve.
        self.bands: list[list[list[Any]]] = [[] for _ in inputs]

    def count(self) -> int:
        """Up to 32,767."""
        return to_int(0, self.sums.total(0, 0))

    def add(self, sample: list[int], weight: int) -> None:
        self.least = list(map(min, self.least, sample))
        self.most = list(map(max, self.most, sample))
        event = latest_event(self.places, sample)  # A sample in a manoeuvre tells of nothing else.
        if event or self.sums.add(sample, [], weight):
            for place, source in self.places:
                if source.pieces and event == (place if source.span_ms else 0):
                    most = FEW_BANDS if source.kind == "either" and len(self.places) > 1 else source.pieces + 1
                    _add_to_band(self.bands[place], most, sample[place], sample + [1], weight)


def _add_to_band(bands: "list[list[Any]]", most: int, reading: int, values: list[int], weight: int) -> None:
    """A reading in no band starts one. Past `most`, the closest two merge, so the bands lie where the readings are."""
    for band in bands:
        if band[0] <= reading <= band[1]:
            break
    else:
        band = [reading, reading, zeros(len(values))]
        bands.append(band)
        bands.sort()
    add_products(band[2], split(weight), values)
    if len(bands) > most:
        _, at = min([(bands[at + 1][1] - bands[at][0], at) for at in range(most)])
        _, bands[at][1], totals = bands.pop(at + 1)
        accumulate(bands[at][2], totals, ONE, 0)
