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

    # For each of an input's bands: how many samples it has, and their average.
    Averages = list[tuple[Fixed, list[int]]]

# A wobble lasts about eight samples, so a term that fits only wobble explains about 8 / n of what is left.
WORTHWHILE_SAMPLES = 16
# A reading that only flickers by a count or two has no more variance than this, and gets slope 0.
NOISE_VARIANCE = 2


class Fitting:
    """The statistics of some sums. Its lists are in the order of a sample, with the motors counted as in a Response."""

    def __init__(self, response: Response, sums: "Sums") -> None:
        self.response = response
        self.sums = sums
        self.count = whole(sums.total(0, 0))

    def as_parts(self, values: "Iterable[Fixed]") -> list[Fixed]:
        response = self.response
        parts = response.mixed(response.forwards(list(values)))
        for motor in response.pair():
            parts[motor] *= HALF
        return parts

    def totals_as_parts(self, totals: "Totals") -> list[Fixed]:
        return self.as_parts([whole(total_at(totals, place)) for place in range(len(totals) // SUM_LIMBS)])

    def measure(self) -> "Work[None]":
        sums, count = self.sums, self.count
        rows, means, halfway = range(1, len(sums.rows)), [], []
        for row in rows:
            means.append(whole(sums.total(row, 0)) / count)
            covariances = []
            for column in rows:
                yield
                covariances.append(whole(sums.spread(row, column)) / (count * count))
            yield
            halfway.append(self.as_parts(covariances))
        self.means = self.as_parts(means)
        self.covariances: list[list[Fixed]] = []
        for values in zip(*halfway):
            yield
            self.covariances.append(self.as_parts(values))

    def solve(self, places: list[int]) -> "Work[None]":
        """The least-squares lines on these inputs."""
        self.solved = [[value.limbs for value in row] for row in self.covariances]
        self.places = places
        own_rows = [place % len(self.means) for place in places]
        return eliminate(self.solved, own_rows, POINT, (ZERO + NOISE_VARIANCE).limbs)

    def slope(self, motor: int, place: int) -> Fixed:
        return Fixed(self.solved[place][motor] * (place in self.places))

    def unexplained(self, motor: int) -> Fixed:
        return Fixed(self.solved[motor][motor])

    def is_worthwhile(self, gain: Fixed, left: Fixed, terms: int) -> bool:
        return gain * self.count > left * (WORTHWHILE_SAMPLES * max(terms, 1)) and gain > 1


def fit_motors(response: Response, samples: Samples, motors: list[int]) -> "Work[Fitting]":
    """Fills in the base and the curves in the places of these motors."""
    for place in motors + list(range(-len(response.inputs), 0)):
        response.least[place], response.most[place] = samples.least[place], samples.most[place]
    fitting = Fitting(response, samples.sums)
    yield from fitting.measure()
    yield from fitting.solve([place for place, source in response.places if response.roles[place] and source.is_level])
    response.count, averages = samples.count(), []
    for place, _ in response.places:
        own: Averages = []
        averages.append(own)
        for _, _, totals in samples.bands[place] * response.roles[place]:
            *sums, count = fitting.totals_as_parts(totals)
            yield
            if count > 3:  # Under half a second in a band says too little.
                own.append((count, [(total / count).rounded() for total in sums]))
                yield
    for motor in motors:
        yield from _fit_motor(fitting, motor, averages)
    return fitting


def _fit_motor(fitting: Fitting, motor: int, averages: "list[Averages]") -> "Work[None]":
    """First the lines. Then each input in turn bends, by what the curves so far miss in its bands."""
    response, pair = fitting.response, fitting.response.pair()
    curves, mean = response.curves[motor], fitting.means[motor]
    variance = left = fitting.covariances[motor][motor]
    # What it drives if no reading matters, and the least that a reading must explain.
    steady = response.bases[motor] = mean.rounded()
    least_gain, is_to_and_fro = ZERO + 2, variance > mean * mean
    if motor in pair[1:]:
        # A slight turn would bend every straight run: it must be an eighth of the pace, and a steady veer a fifth.
        pace = response.bases[pair[0]]
        least_gain = (ZERO + pace // 12) * (pace // 12)
        steady *= abs(steady) > abs(pace) // 5 and not is_to_and_fro
    elif response.ways[motor] and is_to_and_fro:
        # Pulling it back through the same readings, for another go, does not mean "go slower".
        least_gain, steady = variance / 3, (response.most[motor] - response.least[motor]) // 3
    yield
    gain = variance - fitting.unexplained(motor)
    if gain > least_gain and fitting.is_worthwhile(gain, left - gain, len(fitting.places)):
        left -= gain
        for place in fitting.places:
            yield
            slope, least, most = fitting.slope(motor, place), response.least[place], response.most[place]
            # A line that nearly reaches zero must get there, so it goes on a quarter beyond the readings shown.
            for end in [held(least - (most - least) // 4), held(most + (most - least) // 4)] * bool(slope.limbs):
                curves[place] += [end, (slope * end - slope * fitting.means[place]).rounded()]
    for place, source in response.places:
        corners, gain = [], ZERO
        for count, average in averages[place]:
            yield
            miss = held(average[motor] - response.part(motor, average, place * bool(source.span_ms)))
            corners += [average[place], held(look_up(curves[place], average[place]) + miss)]
            gain += count * miss * miss
        yield
        gain /= fitting.count
        if source.span_ms and corners:
            curves[place], response.roles[place] = corners, MANOEUVRE
        elif gain > least_gain and fitting.is_worthwhile(gain, left - gain, len(corners) // 2 - 2):
            curves[place] = corners
            left -= gain
    if left is variance:
        response.bases[motor] = steady
