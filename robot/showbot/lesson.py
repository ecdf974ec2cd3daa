"""What a robot was taught: the sums of all that it was shown, and the response that is fitted to them."""

from showbot.curves import Fitting, fit_curves
from showbot.holding import hold
from showbot.inputs import Level
from showbot.outputs import Angle, Wheel
from showbot.response import ADDS, HELD, POSED, ROLLS, Response
from showbot.rests import add_stop, gaps
from showbot.samples import Samples
from showbot.sums import zeros
from showbot.wide import is_positive, minus, plus

TYPE_CHECKING = False
if TYPE_CHECKING:
    from showbot.work import Work

# Less than a second of pushing, or ten degrees of posing, is only a nudge.
LEAST_SAMPLES = 10
LEAST_SWEEP_DEG = 10
# What a Choice makes of Color.WHITE, BLACK, GRAY and NONE.
PLAIN_COLOURS = (1941, 231, 263, 444)


class Lesson:
    def __init__(self, outputs: list[Wheel], inputs: list[Level]) -> None:
        motors = len(outputs)
        self.outputs = outputs
        self.response = Response(motors, inputs)
        self.pushes = Samples(motors, inputs)  # Speeds, while the wheels moved.
        self.swings = [zeros(motors + 1) for _ in inputs]
        self.poses: list[Samples] = []  # Angles: at all times, and while they stood still.
        for output in outputs:
            if isinstance(output, Angle):
                self.poses = [Samples(motors, inputs), Samples(motors, inputs)]
        self.fitted: list[Samples] = []  # Those behind the response.
        self.top_dps = 0
        self.is_corrected = False
        # Of the latest demonstration: the samples in which the pushing began, and in which it rested.
        self.start: list[int] = []
        self.rests: list[list[int]] = []

    def add_push(self, sample: list[int], weight: int) -> None:
        self.pushes.add(sample, weight)
        if not self._posed():
            self.poses = []  # Every motor has rolled.

    def _posed(self, least_deg: int = -32767) -> list[int]:
        posed = []
        for every in self.poses[:1]:
            for motor, output in enumerate(self.outputs):
                swept_deg = every.most[motor] - every.least[motor]
                if swept_deg >= least_deg and (output.kind == "angle" or (output.kind == "either" and swept_deg < 360)):
                    posed.append(motor)
        return posed

    def is_enough(self, moved_samples: int) -> bool:
        is_pushed = self.pushes.count() >= LEAST_SAMPLES and (moved_samples >= LEAST_SAMPLES or self.rests)
        return bool(is_pushed or self._posed(LEAST_SWEEP_DEG))

    def fit(self) -> "Work[None]":
        """Makes the response afresh."""
        inputs = self.response.inputs
        response = yield from self._fit([ADDS * (source.kind != "spare") for source in inputs])
        for source in inputs:
            # auto.py goes by a floor's colours if it was shown some, unless they only marked a line.
            is_spare = source.kind == "spare" and HELD not in response.roles
            if is_spare and len(source.values) > 1 and not set(source.values) <= set(PLAIN_COLOURS):
                response = yield from self._fit([ADDS * ("reflection" not in other.source) for other in inputs])
        self.response = response

    def _fit(self, roles: list[int]) -> "Work[Response]":
        pushes, posed, motors = self.pushes, self._posed(), len(self.outputs)
        response = Response(motors, self.response.inputs)
        response.roles, response.stops, response.top_dps = roles, self.response.stops, self.top_dps * bool(posed)
        wheels = [motor for motor in range(motors) if motor not in posed]
        self.fitted = [pushes]
        if posed:
            every, steady = self.poses
            shown = steady if steady.count() > every.count() // 5 else every
            self.fitted.append(shown)
            response.least, response.most = shown.least[:], shown.most[:]
            for motor in range(motors):
                response.ways[motor] = POSED if motor in posed else ROLLS
            yield from fit_motors(response, shown, posed)
        for motor in wheels:
            response.least[motor] = response.most[motor] = 0
        if wheels and pushes.count() >= LEAST_SAMPLES:
            _find_forward(response, pushes, wheels)
            fitting = yield from fit_motors(response, pushes, wheels)
            if response.pair():
                yield from hold(fitting, self)
            start = self.start or [mean.rounded() for mean in fitting.means]
            for rest in self.rests:
                likes = [other for other in self.rests if not any(gaps(pushes, rest, other))]
                add_stop(response, pushes, start, rest, not self.start or len(likes) > 1)
                yield
        return response

    def replay(self) -> "Work[None]":
        """A stored lesson has no sums. This makes some, by showing it each corner of its own curves."""
        response, motors = self.response, len(self.outputs)
        self.top_dps = response.top_dps
        middles = [
            source.span_ms or (response.least[place] + response.most[place]) // 2
            for place, source, _ in self.pushes.inputs
        ]
        shown = []
        for index in range(len(middles)):
            least, most = response.least[motors + index], response.most[motors + index]
            for reading in {least, most} | {
                at for curves in response.curves for at in curves[index][::2] if least < at < most
            }:
                shown.append(middles[:index] + [reading] + middles[index + 1 :])
        if POSED not in response.ways:
            self.poses = []
        for readings in shown:
            response.start()
            targets = [target or 0 for target in response.drive(readings)]
            for samples in self.poses + [self.pushes] * any(targets):
                samples.add(targets + readings, max(response.count // len(shown), 4))
            yield


def fit_motors(response: Response, samples: Samples, motors: list[int]) -> "Work[Fitting]":
    fitting = Fitting(response, samples.sums)
    response.count = max(response.count, samples.count())
    places = []
    for (place, source, _), role in zip(samples.inputs, response.roles):
        response.least[place], response.most[place] = samples.least[place], samples.most[place]
        places += [place] * (role == ADDS and not source.span_ms and not source.values)
    yield from fitting.measure()
    yield from fitting.solve(places)
    for motor in motors:
        yield from fit_curves(fitting, samples, motor)
    return fitting


def _find_forward(response: Response, pushes: Samples, wheels: list[int]) -> None:
    """Forward is the way that each wheel mostly went. Two wheels turn together, or opposite if one is mirrored."""
    total = pushes.sums.total
    for group in [wheels] if len(wheels) == 2 else [[motor] for motor in wheels]:
        first, last = group[0], group[-1]
        is_mirrored = not is_positive(total(1 + first, 1 + last)) and first != last
        sign = 1 if is_positive((minus if is_mirrored else plus)(total(1 + first, 0), total(1 + last, 0))) else -1
        speeds = [0]
        for motor in group:
            response.ways[motor] = sign * len(group)
            speeds += [pushes.least[motor] * sign, pushes.most[motor] * sign]
            sign *= -1 if is_mirrored else 1
        for motor in group:  # The same limits for both, or a limit would make it veer.
            response.least[motor], response.most[motor] = min(speeds), max(speeds)
