"""Fits the lines and curves. A slope, a bend or a veer is kept only if it explains more than a hand's wobble would."""

from showbot.division import divide
from showbot.fit import eliminate
from showbot.fixed import HALF, POINT, ZERO, Fixed, whole
from showbot.response import MANOEUVRE, Response, look_up
from showbot.samples import Samples
from showbot.sums import total_at
from showbot.wide import held, to_int

TYPE_CHECKING = False
if TYPE_CHECKING:
    from showbot.sums import Sums, Totals
    from showbot.work import Work

# A wobble lasts about eight samples, so a term that fits only wobble explains about 8 / n of what is left.
WORTHWHILE_SAMPLES = 16
# A reading that only flickers by a count or two has no more variance than this, and gets slope 0.
_NOISE_VARIANCE = b"\x40\x40\x40\x42"  # 2, in the limbs of a Fixed.


class Fitting:
    """The statistics of some sums. Its lists are in the order of a sample, with the motors counted as in a Response."""

    explained: Fixed  # How much of the variance of the last motor that was fitted its lines could explain.

    def __init__(self, response: Response, sums: "Sums") -> None:
        self.response = response
        self.sums = sums
        self.count = whole(sums.total(0, 0))
        self.matrix: list[list[bytes]] = []  # Of covariances, as bare limbs, which take half the memory.

    def as_parts(self, values: list[Fixed]) -> list[Fixed]:
        response = self.response
        response.mixed(response.forwards(values))
        for motor in response.pair():
            values[motor] *= HALF
        return values

    def turn_total(self, totals: "Totals", first: int, turn: int) -> Fixed:
        """From the motors' own totals, which begin at `first`."""
        return self.as_parts([whole(total_at(totals, first + at)) for at in range(len(self.response.ways))])[turn]

    def measure(self) -> "Work[None]":
        total, count, matrix = self.sums.total, self.count, self.matrix
        means: list[Fixed] = []
        for row in range(1, len(self.sums.rows)):
            yield
            means.append(whole(total(row, 0)) / count)
            matrix.append([])
            for column in range(row):
                yield
                matrix[-1].append((whole(total(row, column + 1)) / count - means[-1] * means[column]).limbs)
                matrix[column][row - 1 :] = matrix[-1][-1:]
        yield
        self.means = self.as_parts(means)
        for _ in range(2):  # The rows, and then the columns.
            for own in matrix:
                yield
                own[:] = [value.limbs for value in self.as_parts(list(map(Fixed, own)))]
            matrix[:] = list(map(list, zip(*matrix)))
        self.variances = [own[place] for place, own in enumerate(matrix)]
        yield

    def solve(self, places: list[int]) -> "Work[None]":
        """Turns the matrix into the least-squares lines on these inputs."""
        self.places = places
        return eliminate(self.matrix, [place % len(self.matrix) for place in places], POINT, _NOISE_VARIANCE)

    def slope(self, motor: int, place: int) -> Fixed:
        return Fixed(self.matrix[place][motor] * (place in self.places))

    def unexplained(self, motor: int) -> Fixed:
        return Fixed(self.matrix[motor][motor])

    def is_worthwhile(self, gain: Fixed, left: Fixed, terms: int) -> bool:
        return gain * self.count > left * (WORTHWHILE_SAMPLES * max(terms, 1)) and gain > 1


def fit_motors(response: Response, samples: Samples, motors: list[int]) -> "Work[Fitting]":
    """Fills in the base and the curves in the places of these motors."""
    for place in motors + list(range(-len(response.inputs), 0)):
        response.least[place], response.most[place] = samples.least[place], samples.most[place]
    fitting = Fitting(response, samples.sums)
    yield from fitting.measure()
    yield from fitting.solve([place for place, source in response.places if response.roles[place] and source.is_level])
    response.count = samples.count()
    for motor in motors:
        yield
        yield from _fit_motor(fitting, samples, motor)
    fitting.matrix = []  # What follows needs the memory.
    return fitting


def square(value: int) -> Fixed:
    return (ZERO + value) * value


def _fit_motor(fitting: Fitting, samples: Samples, motor: int) -> "Work[None]":
    """First the lines. Then each input in turn bends, by what the curves so far miss in its bands."""
    response, mean = fitting.response, fitting.means[motor]
    variance = left = Fixed(fitting.variances[motor])
    response.bases[motor] = mean.rounded()
    gain = fitting.explained = variance - fitting.unexplained(motor)
    yield
    steady, least_gain = _if_unexplained(fitting, motor, variance, variance > mean * mean)
    yield
    if gain > least_gain and fitting.is_worthwhile(gain, left - gain, len(fitting.places)):
        left -= gain
        for place in fitting.places:
            yield
            response.curves[motor][place] = _line(fitting, motor, place)
    for place, source in response.places:
        corners, gain, offset = yield from _bend(fitting, samples, motor, place)
        if source.span_ms and corners:
            response.curves[motor][place], response.roles[place] = corners, MANOEUVRE
        # A bend may lie in a few samples, such as one swerve, so it must explain more.
        elif gain > least_gain * 2 and fitting.is_worthwhile(gain, left - gain, len(corners) // 2 - 2):
            response.curves[motor][place] = corners
            response.bases[motor] = held(response.bases[motor] - offset.rounded())
            left -= gain
    if left is variance:
        response.bases[motor] = steady


def _if_unexplained(fitting: Fitting, motor: int, variance: Fixed, is_to_and_fro: bool) -> tuple[int, Fixed]:
    """What it drives if no reading matters, and the least that a reading must explain in order to matter."""
    response = fitting.response
    steady, least_gain, pair = response.bases[motor], ZERO + 2, response.pair()
    if motor in pair[1:]:
        # A slight turn would bend every straight run: it must be a tenth of the pace, or half that if the line
        # explains it well. A steady veer must be a fifth.
        # A robot that was pushed to and fro has an average pace near zero.
        pace = max(response.bases[pair[0]], response.most[motor] // 3)
        least_gain = square(pace // (20 if fitting.explained * 5 > variance * 2 else 10))
        if is_to_and_fro or abs(steady) <= pace // 5:
            steady = 0
    elif response.ways[motor] and is_to_and_fro:
        # Pulling it back through the same readings, for another go, does not mean "go slower".
        steady, least_gain = (response.most[motor] - response.least[motor]) // 3, variance / 3
    return steady, least_gain


def _line(fitting: Fitting, motor: int, place: int) -> list[int]:
    """A line that nearly reaches zero must get there, so it goes on a quarter beyond the readings shown."""
    slope, least, most = fitting.slope(motor, place), fitting.response.least[place], fitting.response.most[place]
    line = []
    if slope.limbs:
        for end in held(least - (most - least) // 4), held(most + (most - least) // 4):
            line += [end, (slope * (ZERO + end - fitting.means[place])).rounded()]
    return line


def _bend(fitting: Fitting, samples: Samples, motor: int, place: int) -> "Work[tuple[list[int], Fixed, Fixed]]":
    """A curve through the average of each band, how much more it would explain, and how much it would add on average.

    That last is not zero where another input bends, as a curve at the average reading is not the curve's average.
    """
    response, width, corners, gain, offset = fitting.response, len(samples.least), [], ZERO, ZERO
    for _, _, totals in samples.bands[place]:
        count, average = total_at(totals, width), []
        if response.roles[place] and to_int(0, count) > 3:  # Under half a second in a band says too little.
            for at in range(width):
                yield
                average.append(to_int(0, divide(total_at(totals, at), count, 0)))
            yield
            shown = response.mixed(response.forwards(average))[motor] // (2 if motor in response.pair() else 1)
            miss = shown if response.inputs[place].span_ms else held(shown - response.part(motor, average))
            corners += [average[place], held(look_up(response.curves[motor][place], average[place]) + miss)]
            yield
            missed = whole(count) * miss
            gain, offset = gain + missed * miss, offset + missed
    yield
    offset /= fitting.count
    yield
    return corners, gain / fitting.count - offset * offset, offset
