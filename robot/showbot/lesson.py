"""A lesson: all that a robot needs in order to drive. It is plain data, and drive.py says what it makes the motors do.

Speeds are counted forwards. Of a pair of wheels, the left one's base and curves give the pace, and the right one's
give the turn to the right.
"""

from showbot.floats import in_floats

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    # Corners, each a reading and the value there, in rising order. A straight line has two.
    Corners = list[tuple[int, int]]

# What an input's curves do.
IGNORED = 0
ADDS = 1
HELD = 2  # They add the steering that keeps its reading where it is.
MANOEUVRE = 3  # After its event they take the place of everything else.
# What a lesson may keep to. follower.py drives along the first two, and recoil.py stays inside the last.
LINE = 1
WALL = 2
RIM = 3


class MotorRule:
    def __init__(self, forward: int = 1, base: int = 0, least: int = 0, most: int = 0, is_posed: bool = False) -> None:
        self.forward = forward  # -1 if the motor turns backwards to go forward.
        self.base = base  # What the curves add to.
        self.least = least  # What it may drive.
        self.most = most
        self.is_posed = is_posed  # Whether these are angles, and not speeds.


class InputRule:
    event_ms = 0  # For how long an event counts.
    is_clipped = False  # Whether a reading was too large for 15 bits.

    def __init__(
        self,
        curves: "list[Corners]",
        role: int = ADDS,
        unit: int = 1,
        least: int = 0,
        most: int = 0,
        seen: "list[int] | None" = None,
        is_relative: bool = False,
    ) -> None:
        self.curves = curves  # One for each motor.
        self.role = role
        self.unit = unit  # The counts in one unit of the sensor: 10 or 100 where it has decimals.
        self.least = least  # What it was shown.
        self.most = most
        self.seen = seen or []  # The values that a Choice was shown.
        self.is_relative = is_relative  # Whether it counts from where the run began, as a heading does.


class Condition:
    """Part of a stop. It holds within `near` of `reading`, and once the robot has stopped, within `far`."""

    def __init__(self, source: int, reading: int, side: int, near: int, far: int) -> None:
        self.source = source  # The number of its input.
        self.reading = reading
        self.side = side  # With 1 or -1, it also holds for every reading above or below.
        self.near = near
        self.far = far


class Lesson:
    sample_count = 0  # Of the samples behind it.
    top_dps = 0  # How fast a posed motor may turn.
    follows = 0  # LINE, WALL or RIM, if any.
    practised_percent = 100  # Of the pace that was shown, how fast it has found that it can follow a line.

    def __init__(
        self,
        motors: list[MotorRule],
        inputs: list[InputRule],
        stops: list[list[Condition]],
        pair: "list[int] | None" = None,
    ) -> None:
        self.motors = motors
        self.inputs = inputs
        self.stops = stops  # The wheels stop where all the conditions of any one of these hold.
        self.pair = pair or []  # The numbers of the left and the right wheel, if it has two.


def is_learnt(lesson: Lesson) -> bool:
    """Whether any reading makes a difference."""
    return any([any(rule.curves) for rule in lesson.inputs] + lesson.stops)


@in_floats
def mixed(lesson: Lesson, values: "list[Any]") -> "list[Any]":
    """Turns pace and turn into left and right, in place; or left and right into twice the pace and turn."""
    if lesson.pair:
        left, right = lesson.pair
        values[left], values[right] = values[left] + values[right], values[left] - values[right]
    return values


def latest_event(lesson: Lesson, readings: "Sequence[int]") -> "int | None":
    """The number of the input whose event is under way, if any. Such an input reads the time since its event."""
    latest = None
    for source in range(len(readings)):
        event_ms = lesson.inputs[source].event_ms
        if event_ms and readings[source] < event_ms and (latest is None or readings[source] < readings[latest]):
            latest = source
    return latest
