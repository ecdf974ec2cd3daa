"""What a robot was taught: the sums of all that it was shown, and the response that is fitted to them."""

from showbot.curves import fit_motors
from showbot.holding import hold
from showbot.inputs import Choice, Level
from showbot.outputs import Angle, Wheel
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
    has_poser = False  # Whether a motor may be posed. Without one, the code behind this test is not sent to the hub.
    top_dps = 0
    # Of the latest demonstration: the samples in which the pushing began, and in which it rested.
    start: list[int]
    rests: list[list[int]]

    def __init__(self, outputs: list[Wheel], inputs: list[Level]) -> None:
        motors = len(outputs)
        self.outputs = outputs
        self.response = Response(motors, inputs)
        self.rolls = [True] * motors
        self.pushes = Samples(motors, inputs)  # Speeds, while the wheels moved.
        self.poses: list[Samples] = []  # Angles, until every motor has rolled.
        self.swings = [zeros(motors + 1) for _ in inputs]
        self.fitted: list[Samples] = []  # Those behind the response.
        for motor, output in enumerate(outputs):
            if isinstance(output, Angle):
                self.has_poser, self.rolls[motor], self.poses = True, False, [Samples(motors, inputs)]

    def fit(self) -> "Work[None]":
        """Makes the response afresh. Only the stops carry over."""
        old, pushes = self.response, self.pushes
        response = Response(len(self.outputs), old.inputs)
        response.roles, response.stops, self.fitted = _roles(old.inputs), old.stops, [pushes] + self.poses
        wheels = [motor for motor, rolls in enumerate(self.rolls) if rolls]
        if self.has_poser and self.poses:
            response.ways, response.top_dps = list(map(int, self.rolls)), self.top_dps
            posed = [motor for motor, rolls in enumerate(self.rolls) if not rolls]
            steering = yield from fit_motors(response, self.poses[0], posed)
        if wheels and pushes.count() >= LEAST_SAMPLES:
            _find_forward(response, old, pushes, wheels)
            fitting = yield from fit_motors(response, pushes, wheels)
            _limit(response, old, wheels)
            if len(wheels) == 2:
                yield from hold(self, fitting, fitting, wheels[0], wheels[1])
            elif self.has_poser and len(self.outputs) == 2:
                yield from hold(self, fitting, steering, wheels[0], posed[0])
            for rest in self.rests:
                yield
                add_stop(fitting, pushes, wheels[0], self.start, rest)
        self.response = response

    def replay(self) -> "Work[None]":
        """A stored lesson has no sums. This makes some, by showing it each corner of its own curves."""
        response, shown = self.response, []
        least, most = response.least, response.most
        if self.has_poser:
            self.rolls, self.top_dps = list(map(bool, response.ways)), response.top_dps
            if all(self.rolls):
                self.poses = []
        for place, _ in response.places:
            for reading in set(sum([curves[place][::2] for curves in response.curves], [least[place], most[place]])):
                readings = [source.span_ms or (least[at] + most[at]) // 2 for at, source in response.places]
                readings[place] = clamp(reading, least[place], most[place])
                shown.append(response.forwards(list(map(held, response.targets(readings)))) + readings)
        for sample in shown:
            for samples in self.poses + [self.pushes]:
                samples.add(sample, max(response.count // len(shown), 4))
                yield


def _find_forward(response: Response, old: Response, pushes: Samples, wheels: list[int]) -> None:
    """Forward is the way that the first wheel mostly went. Another goes with it, or against it if it is mirrored."""
    first, total = 1 + wheels[0], pushes.sums.total
    for motor in wheels:
        way = PAIRED if len(wheels) == 2 else ROLLS
        if is_positive(total(first, 0)) != is_positive(total(first, 1 + motor)):
            way = -way
        # A pair keeps its ways, as a replay or a correction may be mostly turns.
        response.ways[motor] = old.ways[motor] if abs(old.ways[motor]) == PAIRED else way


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
