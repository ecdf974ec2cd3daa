"""Fits the lines and curves. A slope, a bend or a veer is kept only if it explains more than a hand's wobble would."""

from showbot.fit import eliminate
from showbot.fixed import HALF, POINT, ZERO, Fixed, whole
from showbot.response import MANOEUVRE, Response, look_up
from showbot.samples import Samples
from showbot.sums import SUM_LIMBS, total_at
from showbot.wide import held

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from showbot.sums import Sums, Totals
    from showbot.work import Work

# A wobble lasts about eight samples, so a term that fits only wobble explains about 8 / n of what is left.
WORTHWHILE_SAMPLES = 16
# A reading that only flickers by a count or two has no more variance than this, and gets slope 0.
NOISE_VARIANCE = 2


class Fitting:
    """The statistics of some sums. Its lists are in the order of a sample, counted as in a Response.

    Each ends with one more place, for the 1 that n adds up. So place -1 is a value that never varies.
    """

    def __init__(self, response: Response, sums: "Sums") -> None:
        self.response = response
        self.sums = sums
        self.count = whole(sums.total(0, 0))
        self.means: list[Fixed] = []
        self.covariances: list[list[Fixed]] = []
        self.solved: list[list[bytes]] = []

    def as_parts(self, values: "Iterable[Fixed]") -> list[Fixed]:
        response = self.response
        parts = response.mixed(response.forwards(list(values)))
        for motor in response.pair():
            parts[motor] *= HALF
        return parts

    def totals_as_parts(self, totals: "Totals") -> list[Fixed]:
        return self.as_parts([whole(total_at(totals, place)) for place in range(len(totals) // SUM_LIMBS)])

    def measure(self) -> "Work[None]":
        rows = list(range(1, len(self.sums.rows))) + [0]
        means, halfway = [], []
        for row in rows:
            means.append(whole(self.sums.total(row, 0)) / self.count)
            covariances = []
            for column in rows:
                covariances.append(whole(self.sums.spread(row, column)) / (self.count * self.count))
                yield
            halfway.append(self.as_parts(covariances))
        self.means = self.as_parts(means)
        for values in zip(*halfway):
            self.covariances.append(self.as_parts(values))
            yield

    def solve(self, places: list[int]) -> "Work[None]":
        """The least-squares lines on these inputs."""
        self.solved = [[value.limbs for value in row] for row in self.covariances]
        self.places = places
        return eliminate(self.solved, places, POINT, (ZERO + NOISE_VARIANCE).limbs)

    def slope(self, motor: int, place: int) -> Fixed:
        return Fixed(self.solved[place][motor]) if place in self.places else ZERO

    def unexplained(self, motor: int) -> Fixed:
        return Fixed(self.solved[motor][motor])

    def is_worthwhile(self, gain: Fixed, left: Fixed, terms: int) -> bool:
        return gain * self.count > left * (WORTHWHILE_SAMPLES * max(terms, 1)) and gain > 1


def fit_curves(fitting: Fitting, samples: Samples, motor: int) -> "Work[None]":
    """Fills in the curves and the base in one motor's place."""
    response, means = fitting.response, fitting.means
    curves, motors = response.curves[motor], len(response.ways)
    left = fitting.unexplained(motor)
    best = ZERO
    for place, source, bands in samples.inputs:
        # By how much the lines miss in each band, and how much that could explain.
        corners, gain = [], ZERO
        for _, _, totals in bands * bool(response.roles[place - motors]):
            sums = fitting.totals_as_parts(totals)
            miss, count = sums[motor], sums[-1]
            if count > 3 or source.values:  # Under half a second in a band says too little.
                yield
                if not source.span_ms:
                    miss -= means[motor] * count
                    for other in fitting.places:
                        miss -= fitting.slope(motor, other) * (sums[other] - means[other] * count)
                        yield
                miss /= count
                corners += [(sums[place] / count).rounded(), miss.rounded()]
                gain += miss * miss * count
                yield
        gain /= fitting.count
        if source.span_ms and corners:
            response.roles[place - motors], curves[place - motors] = MANOEUVRE, corners
        # Each bend is measured against the lines alone, so two that say the same would count twice.
        elif (gain > best or source.kind != "either") and fitting.is_worthwhile(
            gain, left - gain, len(corners) // 2 - 2
        ):
            if source.kind == "either":
                curves[:] = [curve * (other.kind != "either") for curve, other in zip(curves, response.inputs)]
            curves[place - motors], best = corners, gain
    left -= best

    mean, variance, pair = means[motor], fitting.covariances[motor][motor], response.pair()
    matters = fitting.is_worthwhile(variance - left, left, len(fitting.places))
    base = mean.rounded()
    if motor in pair[1:]:
        # A slight turn that happens to go with a reading would bend every straight run.
        pace = means[pair[0]] * means[pair[0]]
        matters = matters and (variance - left) * 64 > pace
        # A veer is meant only if it is plain to see, and steadier than the wobble.
        base *= matters or (mean * mean * 25 > pace and mean * mean > variance)
    elif response.ways[motor] and variance > mean * mean:
        # Pulling it back through the same readings, for another go, does not mean "go slower".
        matters = matters and variance * 7 > left * 10
        base = base if matters else response.most[motor] * 2 // 3
    response.bases[motor] = base

    for place, source, _ in samples.inputs:
        if not source.span_ms:
            bends, slope, curve = curves[place - motors], fitting.slope(motor, place), []
            least, most = samples.least[place], samples.most[place]
            # A line that nearly reaches zero must get there, so it goes on a quarter beyond the readings shown.
            ends = [held(least - (most - least) // 4), held(most + (most - least) // 4)] * bool(slope.limbs)
            for reading in sorted(bends[::2] + ends) * matters:
                curve += [reading, (slope * reading - slope * means[place] + look_up(bends, reading)).rounded()]
                yield
            curves[place - motors] = curve
