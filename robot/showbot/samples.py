"""All that is remembered of some samples. A sample has a value for each motor and then for each input.

It takes all its memory at once. Whatever it took later would lie between garbage, and break a small heap into crumbs.
"""

from showbot.inputs import Level, latest_event, places
from showbot.sums import Sums, add_products, zeros
from showbot.wide import HALF_MAX, MINUS_ONE, ONE, accumulate, split, to_int

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Beside other inputs, a LineOrCurve has few pieces, to save time. It stays straight if auto.py could not allow it
# this many, as on the Technic Hub, which has no memory for its bands. An Event then has few.
FEW_PIECES = 4
AMPLE_PIECES = 7
# The readings of a band that is not in use. It sorts last.
VACANT = HALF_MAX + 1


class Samples:
    def __init__(self, motors: int, inputs: list[Level]) -> None:
        width = motors + len(inputs)
        self.sums = Sums(motors, len(inputs))
        self.least = [HALF_MAX] * width
        self.most = [-HALF_MAX] * width
        self.places = places(inputs)
        # An input that may bend has a band for each corner, and one to spare. A band is [low, high, totals]: for the
        # samples that read from low to high, the sum of each value and then their count.
        self.bands: list[list[list[Any]]] = []
        for source in inputs:
            pieces = source.pieces
            if len(inputs) > 1:
                if source.kind == "either":
                    pieces = 0 if pieces < AMPLE_PIECES else FEW_PIECES
                elif source.span_ms and FEW_PIECES < pieces < AMPLE_PIECES:
                    pieces = FEW_PIECES
            self.bands.append([[VACANT, VACANT, zeros(width + 1)] for _ in range(pieces and pieces + 2)])

    def count(self) -> int:
        """Up to 32,767."""
        return to_int(0, self.sums.total(0, 0))

    def add(self, sample: list[int], weight: int) -> None:
        self.least[:] = list(map(min, self.least, sample))
        self.most[:] = list(map(max, self.most, sample))
        event = latest_event(self.places, sample)  # A sample in a manoeuvre tells of nothing else.
        if event or self.sums.add(sample, [], weight):
            for place, source in self.places:
                if self.bands[place] and event == (place if source.span_ms else 0):
                    _add_to_band(self.bands[place], sample[place], sample + [1], weight)


def _add_to_band(bands: "list[list[Any]]", reading: int, values: list[int], weight: int) -> None:
    """A reading in no band starts one. If none is left vacant the closest two merge, so bands follow the readings."""
    for band in bands:
        if band[0] <= reading <= band[1]:
            break
    else:
        band[0] = band[1] = reading
        bands.sort()
    add_products(band[2], split(weight), values)
    if bands[-1][0] != VACANT:
        _, at = min([(bands[at + 1][1] - bands[at][0], at) for at in range(len(bands) - 1)])
        band = bands[at + 1]
        _, bands[at][1], totals = band
        accumulate(bands[at][2], totals, ONE, 0)
        accumulate(totals, totals, MINUS_ONE, 0)
        band[0] = band[1] = VACANT
        bands.sort()
