"""What drives: a line or a curve for each motor and input, and the places where the wheels stop.

A curve is a list of corners, [reading, value, reading, value...], and a line has two. Speeds are counted forwards.
For a pair of wheels, the left one's place holds the pace and the right one's the turn.
"""

from showbot.division import share
from showbot.inputs import UNSEEN, Choice, Level, latest_event, places
from showbot.packing import take
from showbot.wide import clamp, held

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# What an input's curves do.
IGNORED = 0
ADDS = 1
HELD = 2  # They add the steering that keeps its reading where it is.
MANOEUVRE = 3  # After its event they take the place of everything else.

# What a motor does. A wheel's is negative if it turns backwards to go forward.
POSED = 0
ROLLS = 1
PAIRED = 2

# The readings must say so for this long before it stops or goes.
SURE_TICKS = 5


def look_up(curve: list[int], reading: int) -> int:
    """Straight from corner to corner, and level beyond the ends."""
    at = 0
    while at < len(curve) and curve[at] <= reading:
        at += 2
    if 0 < at < len(curve):
        left, low, right, high = curve[at - 2 : at + 2]
        return low + share(high - low, reading - left, right - left)
    return curve[at - 1 if at else 1] if curve else 0


class Response:
    count = 0  # Of the samples behind it.
    top_dps = 0  # For the posed motors.
    grip = 0  # How much a held reading can slow the inner wheel, in quarters of the pace. It is 0 for a plain line.

    def __init__(self, motors: int, inputs: list[Level]) -> None:
        self.inputs = inputs
        self.places = places(inputs)
        self.ways = [ROLLS] * motors
        self.bases = [0] * motors
        # For each motor what it may drive, and then for each input what it was shown.
        self.least = [0] * (motors + len(inputs))
        self.most = self.least[:]
        self.roles = [IGNORED] * len(inputs)
        self.curves: list[list[list[int]]] = [[[]] * len(inputs) for _ in range(motors)]
        # A stop has five numbers for each input that tells it: input, reading, side, near, far. It stops within `near`
        # of that reading and goes again beyond `far`. With a side of 1 or -1, all readings above or below count too.
        self.stops: list[list[int]] = []
        self.start()

    def start(self, patience_ticks: int = 0) -> None:
        """A first reading above all that it was shown may be a flash or a missed echo, so it waits up to that long."""
        self._patience_ticks = patience_ticks
        self._stop: list[int] | None = None
        self._unsure_ticks = SURE_TICKS
        self._is_idle = False

    def is_learnt(self) -> bool:
        """Whether any reading makes a difference."""
        return any(self.stops + list(map(any, self.curves)))

    def pair(self) -> list[int]:
        return [motor for motor, way in enumerate(self.ways) if way in (PAIRED, -PAIRED)]

    def forwards(self, values: "list[Any]") -> "list[Any]":
        """Turns each motor's own direction to forward, or back again."""
        for motor, way in enumerate(self.ways):
            if way < 0:
                values[motor] *= -1
        return values

    def mixed(self, values: "list[Any]") -> "list[Any]":
        """Turns pace and turn into left and right; or left and right into twice the pace and turn."""
        if pair := self.pair():
            left, right = pair
            values[left], values[right] = values[left] + values[right], values[left] - values[right]
        return values

    def part(self, motor: int, readings: list[int]) -> int:
        """What the curves in one motor's place add up to."""
        total = self.bases[motor]
        for place, _ in self.places:
            if self.roles[place] != MANOEUVRE:
                total = held(total + look_up(self.curves[motor][place], readings[place]))
        return total

    def targets(self, readings: list[int]) -> list[int]:
        """Each motor's speed or angle, before the limits and the stops."""
        event, parts = latest_event(self.places, readings), []
        self._is_manoeuvring = event and self.roles[event] == MANOEUVRE
        for motor, curves in enumerate(self.curves):
            parts.append(
                look_up(curves[event], readings[event]) if self._is_manoeuvring else self.part(motor, readings)
            )
        return self.mixed(parts)

    def drive(self, readings: list[int]) -> "list[Any]":
        """Called once a tick. Gives each wheel's speed, and each posed motor's angle or None to leave it be."""
        for place, source in self.places:
            role, reading = self.roles[place], readings[place]
            source.is_held = role == HELD
            is_doubtful = self._patience_ticks > 0 and reading > self.most[place] + 10 * source.unit
            if role and (reading == UNSEEN if isinstance(source, Choice) else is_doubtful):
                self._patience_ticks -= is_doubtful
                return [0 if way else None for way in self.ways]
        stop = self._stop_at(readings)
        self._patience_ticks, self._unsure_ticks = 0, 0 if stop is self._stop else self._unsure_ticks + 1
        if self._unsure_ticks >= SURE_TICKS:
            self._stop, self._unsure_ticks = stop, 0
        targets = self.forwards(list(map(clamp, self.targets(readings), self.least, self.most)))
        # A line that passes through zero stops dead there. One that reverses then waits for a speed above the noise.
        is_idle = True
        for way, target, least, most in zip(self.ways, targets, self.least, self.most):
            is_idle &= not way or abs(target) < (60 if self._is_idle and least < -60 and most > 60 else 20)
        self._is_idle = is_idle
        if (self._stop or is_idle) and not self._is_manoeuvring:
            targets = [0 if way else target for way, target in zip(self.ways, targets)]
        return targets

    def _stop_at(self, readings: list[int]) -> "list[int] | None":
        for stop in [self._stop] if self._stop else self.stops:
            for at in range(0, len(stop), 5):
                index, reading, side, near, far = stop[at : at + 5]
                off = readings[index] - reading
                if off * side <= 0 and abs(off) > (far if self._stop else near):
                    break
            else:
                return stop
        return None

    def numbers(self) -> list[int]:
        numbers = [self.is_learnt() + 2 * self.grip, self.count, self.top_dps]
        numbers += self.ways + self.bases + self.least + self.most
        lists = []
        for source, role in zip(self.inputs, self.roles):
            lists.append([role + 4 * source.is_clipped, source.unit] + (source.values or []))
        for items in sum(self.curves, lists) + self.stops:
            numbers += [len(items)] + items
        return numbers

    def restore(self, numbers: list[int]) -> None:
        flags, self.count, self.top_dps = take(numbers, 3)
        self.grip = flags >> 1
        for items in self.ways, self.bases, self.least, self.most:
            items[:] = take(numbers, len(items))
        lists = []
        while numbers:
            lists.append(take(numbers, numbers.pop(0)))
        for place, source in self.places:
            flags, source.unit, *source.values = lists.pop(0)
            self.roles[place], source.is_clipped = flags & 3, flags > 3
        self.curves = [take(lists, len(self.inputs)) for _ in self.ways]
        self.stops = lists
