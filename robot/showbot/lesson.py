"""What a robot was taught: the sums of all that it was shown, and the response that is fitted to them."""

from showbot.curves import fit_motors
from showbot.holding import hold
from showbot.inputs import Choice, Level
from showbot.outputs import Wheel
from showbot.response import ADDS, IGNORED, PAIRED, ROLLS, Response
from showbot.rests import add_stop
from showbot.samples import Samples
from showbot.sums import zeros
from showbot.wide import clamp, held, is_positive

TYPE_CHECKING = False
if TYPE_CHECKING:
    from showbot.work import Work

# Less than a second of pushing is only a nudge.
LEAST_SAMPLES = 10
# What a Choice makes of Color.WHITE, BLACK, GRAY and NONE.
PLAIN_COLOURS = (1941, 231, 263, 444)


class Lesson:
    is_corrected = False
    top_dps = 0
    # Of the latest demonstration: the samples in which the pushing began, and in which it rested.
    start: list[int]
    rests: list[list[int]]

    def __init__(self, outputs: list[Wheel], inputs: list[Level]) -> None:
        motors = len(outputs)
        self.outputs = outputs
        self.response = Response(motors, inputs)
        self.rolls = [output.kind == "wheel" for output in outputs]
        self.pushes = Samples(motors, inputs)  # Speeds, while the wheels moved.
        self.poses = [Samples(motors, inputs)] * (not all(self.rolls))  # Angles, until every motor has rolled.
        self.swings = [zeros(motors + 1) for _ in inputs]
        self.fitted: list[Samples] = []  # Those behind the response.

    def fit(self) -> "Work[None]":
        """Makes the response afresh. Only the stops carry over."""
        old, pushes = self.response, self.pushes
        wheels: list[int] = []
        posed: list[int] = []
        response = Response(len(self.outputs), old.inputs)
        response.roles, response.stops, self.fitted = _roles(old.inputs), old.stops, [pushes] + self.poses
        for motor, rolls in enumerate(self.rolls):
            (wheels if rolls else posed).append(motor)
            response.ways[motor] = int(rolls)
        if posed:
            response.top_dps = self.top_dps
            steering = yield from fit_motors(response, self.poses[0], posed)
        if wheels and pushes.count() >= LEAST_SAMPLES:
            pace, total, is_pair = wheels[0], pushes.sums.total, len(wheels) == 2
            # Forward is the way that the first wheel mostly went. Another goes with it, or against it if mirrored.
            for motor in wheels:
                sign = 1 if is_positive(total(1 + pace, 0)) == is_positive(total(1 + pace, 1 + motor)) else -1
                response.ways[motor] = sign * (PAIRED if is_pair else ROLLS)
            fitting = yield from fit_motors(response, pushes, wheels)
            _limit(response, old, wheels)
            if is_pair:
                yield from hold(self, fitting, fitting, pace, wheels[1])
            elif len(wheels) == 1 == len(posed):
                yield from hold(self, fitting, steering, pace, posed[0])
            for rest in self.rests:
                yield
                add_stop(fitting, pushes, pace, self.start, rest)
        self.response = response

    def replay(self) -> "Work[None]":
        """A stored lesson has no sums. This makes some, by showing it each corner of its own curves."""
        response, shown = self.response, []
        least, most = response.least, response.most
        self.rolls, self.top_dps = list(map(bool, response.ways)), response.top_dps
        self.poses *= not all(self.rolls)
        for place, _ in response.places:
            for reading in set(sum([curves[place][::2] for curves in response.curves], [least[place], most[place]])):
                readings = [source.span_ms or (least[at] + most[at]) // 2 for at, source in response.places]
                readings[place] = clamp(reading, least[place], most[place])
                shown.append(response.forwards(list(map(held, response.targets(readings)))) + readings)
        for sample in shown:
            for samples in self.poses + [self.pushes]:
                samples.add(sample, max(response.count // len(shown), 4))
                yield


def _limit(response: Response, old: Response, wheels: list[int]) -> None:
    """A wheel may stand, or go at any speed that it was shown. A pair's limits are alike, or one would make it veer."""
    firsts, seconds = response.forwards(response.least[:]), response.forwards(response.most[:])
    for motor in wheels:
        speeds = [0, old.least[motor], old.most[motor]]
        for alike in response.pair() or [motor]:
            speeds += [firsts[alike], seconds[alike]]
        response.least[motor], response.most[motor] = min(speeds), max(speeds)


def _roles(inputs: list[Level]) -> list[int]:
    """auto.py goes by a floor's colours, and not by its reflection, if it was shown some."""
    roles = [ADDS] * len(inputs)
    spare = inputs[-1]
    if isinstance(spare, Choice) and spare.kind == "spare":
        values = set(spare.values)
        is_coloured = len(values) > 1 and values - set(PLAIN_COLOURS)
        roles[[source.source[0] for source in inputs].index(spare.source[0]) if is_coloured else -1] = IGNORED
    return roles
