"""What a robot was taught: the sums of all that it was shown, and the response that is fitted to them."""

from showbot.curves import fit_motors
from showbot.holding import hold
from showbot.inputs import Level
from showbot.outputs import Wheel
from showbot.response import ADDS, IGNORED, PAIRED, ROLLS, Response
from showbot.rests import add_stop, gaps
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
    # Of the latest demonstration: the samples in which the pushing began, and in which it rested.
    start: list[int]
    rests: list[list[int]]

    def __init__(self, outputs: list[Wheel], inputs: list[Level]) -> None:
        motors = len(outputs)
        self.outputs = outputs
        self.response = Response(motors, inputs)
        self.rolls = [output.kind == "wheel" for output in outputs]
        self.pushes = Samples(motors, inputs)  # Speeds, while the wheels moved.
        self.poses = [] if all(self.rolls) else [Samples(motors, inputs)]  # Angles, until every motor has rolled.
        self.swings = [zeros(motors + 1) for _ in inputs]
        self.top_dps = [0] * motors
        self.fitted: list[Samples] = []  # Those behind the response.

    def fit(self) -> "Work[None]":
        """Makes the response afresh. Only the stops carry over."""
        old, pushes = self.response, self.pushes
        response = Response(len(self.outputs), old.inputs)
        response.roles, response.stops, response.ways = _roles(old.inputs), old.stops, list(map(int, self.rolls))
        wheels, posed = [], []
        for motor, rolls in enumerate(self.rolls):
            (wheels if rolls else posed).append(motor)
        self.fitted = [pushes] + self.poses
        for poses in self.poses:
            for motor in posed:
                response.least[motor], response.most[motor] = poses.least[motor], poses.most[motor]
                response.top_dps = max(response.top_dps, self.top_dps[motor])
            steering = yield from fit_motors(response, poses, posed)
        if wheels and pushes.count() >= LEAST_SAMPLES:
            self._find_forward(response, wheels)
            pace = wheels[0]
            fitting = yield from fit_motors(response, pushes, wheels)
            if len(wheels) == 2:
                yield from hold(self, fitting, pace, wheels[1])
            elif len(wheels) == 1 == len(posed):
                yield from hold(self, steering, pace, posed[0])
            start = self.start or [mean.rounded() for mean in fitting.means]
            for rest in self.rests:
                yield
                likes = [other for other in self.rests if not any(gaps(pushes, rest, other))]
                add_stop(response, pushes, pace, start, rest, not self.start or len(likes) > 1)
        self.response = response

    def _find_forward(self, response: Response, wheels: list[int]) -> None:
        """Forward is the way that the first wheel mostly went. Another goes with it, or against it if it is mirrored."""
        pushes, old, first, speeds = self.pushes, self.response, 1 + wheels[0], [0]
        total, is_pair = pushes.sums.total, len(wheels) == 2
        for motor in wheels:
            sign = 1 if is_positive(total(first, 0)) == is_positive(total(first, 1 + motor)) else -1
            response.ways[motor] = sign * (PAIRED if is_pair else ROLLS)
            speeds = speeds if is_pair else [0]
            speeds += [pushes.least[motor] * sign, pushes.most[motor] * sign, old.least[motor], old.most[motor]]
            for alike in wheels if is_pair else [motor]:  # A pair has the same limits, or a limit would make it veer.
                response.least[alike], response.most[alike] = min(speeds), max(speeds)

    def replay(self) -> "Work[None]":
        """A stored lesson has no sums. This makes some, by showing it each corner of its own curves."""
        response = self.response
        least, most, motors = response.least, response.most, range(len(self.outputs))
        self.rolls, self.top_dps = list(map(bool, response.ways)), [response.top_dps] * len(motors)
        self.poses *= not all(self.rolls)
        middles = [source.span_ms or (least[place] + most[place]) // 2 for place, source in response.places]
        shown = []
        for place, _ in response.places:
            for reading in set(sum([curves[place][::2] for curves in response.curves], [least[place], most[place]])):
                shown.append(middles[:])
                shown[-1][place] = clamp(reading, least[place], most[place])
        for readings in shown:
            parts = [response.part(motor, readings) for motor in motors]
            targets = response.forwards(list(map(held, response.mixed(parts))))
            for samples in self.poses + [self.pushes] * any(self.rolls):
                samples.add(targets + readings, max(response.count // len(shown), 4))
                yield


def _roles(inputs: list[Level]) -> list[int]:
    """auto.py's last input may be a spare. It goes by that floor's colours, and not its reflection, if it saw some."""
    spare = inputs[-1]
    is_coloured = spare.kind == "spare" and len(spare.values) > 1 and bool(set(spare.values) - set(PLAIN_COLOURS))
    ignored = spare.source[0] + " reflection" if is_coloured else None
    return [
        IGNORED if source.source == ignored or (source.kind == "spare" and not is_coloured) else ADDS
        for source in inputs
    ]
