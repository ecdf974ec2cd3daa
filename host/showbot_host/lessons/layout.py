"""A robot's description of itself: its name, its motors and its inputs. docs/formats.md has the text."""

import re
from dataclasses import dataclass, replace

from showbot.angle import Angle, WheelOrAngle
from showbot.floor_colour import FloorColour
from showbot.found import Eye, Floor, Sonar
from showbot.inputs import Change, Choice, Curve, Dial, Event, Follow, Level, Light, LineOrCurve
from showbot.limits import MOST_PIECES
from showbot.wheel import Wheel
from showbot.wide import HALF_MAX
from showbot_host.text import printable

MAX_INPUTS = 16
_OUTPUT_KINDS = {kind.kind: kind for kind in (Wheel, Angle, WheelOrAngle)} | {"base": Wheel}
_INPUT_KINDS = {
    kind.kind: kind
    for kind in (Level, Light, Follow, Dial, Curve, LineOrCurve, Event, Change, Choice, Floor, Eye, FloorColour, Sonar)
}
_INPUT_KINDS |= {"mat": Level, "bumper": Level}  # These and "base" are a Route's.
_OUTPUT = re.compile(rf"({'|'.join(_OUTPUT_KINDS)}) (-?[A-F?])")
_INPUT = re.compile(rf"({'|'.join(_INPUT_KINDS)})(?: (\d\d?) (-?\d{{1,5}}) (-?\d{{1,5}}))?, ([^,]*), (.*)", re.ASCII)
_VERSION_1_HEAD = re.compile(r"(\d{1,5}) ([1-8])", re.ASCII)
_VERSION_1_INPUT = re.compile(r"([^|]*) (\d{1,5})(?: \[(-?\d{1,5}(?:, -?\d{1,5})*)\](\?)?)?", re.ASCII)


@dataclass(frozen=True)
class Input:
    name: str  # To show: never empty, and unique within its layout.
    kind: str = "level"  # That of one of the robot's classes of input.
    label: str = ""  # As the program gave it.
    source: str = ""  # What it really reads, such as "C ambient", if that is known.
    pieces: int = 0
    low: int = 0
    high: int = 100
    knots: tuple[int, ...] = ()  # Only version 1 fixed them beforehand.

    @property
    def port(self) -> str:
        """Or another source of readings, such as "imu"."""
        return self.source.partition(" ")[0]

    @property
    def sense(self) -> str:
        """Such as "ambient"."""
        return self.source.partition(" ")[2]

    @property
    def is_event(self) -> bool:
        """Then its reading is the milliseconds since it happened, up to `span_ms`."""
        return self.kind == "event"

    @property
    def is_choice(self) -> bool:
        """Then its reading is the place of its value among those shown, or -1."""
        return self.kind in ("choice", "spare")

    @property
    def span_ms(self) -> int:
        return min(self.high, HALF_MAX) if self.is_event else 0

    def as_robot_input(self) -> Level:
        kind: type[Level] = Level if self.kind == Dial.kind else _INPUT_KINDS[self.kind]  # There is no motor here.
        level = kind(int, self.label)
        level.reads, level.span_ms = self.source, self.span_ms
        if isinstance(level, Curve):
            Curve.__init__(level, int, self.label, self.low, self.high, self.pieces)
        return level


@dataclass(frozen=True)
class Output:
    kind: str = "wheel"  # That of a class in showbot.outputs.
    port: str = "?"  # With "-" in front for Direction.COUNTERCLOCKWISE.

    @property
    def letter(self) -> str:
        return self.port[-1]

    @property
    def is_reversed(self) -> bool:
        return self.port.startswith("-")

    def __str__(self) -> str:
        """As a hub writes its Motor."""
        return f"Motor(Port.{self.letter}, Direction.{'COUNTER' * self.is_reversed}CLOCKWISE)"


@dataclass(frozen=True)
class Layout:
    text: str  # As the robot printed it.
    inputs: tuple[Input, ...]
    outputs: tuple[Output, ...]
    motor_names: tuple[str, ...]
    name: str = ""  # The Robot's.
    version_1_code: int | None = None  # Version 1 knew its program by a hash.

    @staticmethod
    def parse(text: str) -> "Layout":
        """Raises ValueError unless a robot could have printed `text`."""
        head, *parts = text.split("|")
        outputs = [Output(*match.groups()) for part in parts if (match := _OUTPUT.fullmatch(part))]
        if outputs:
            name, code, inputs = head, None, [_input(part) for part in parts[len(outputs) :]]
        elif match := _VERSION_1_HEAD.fullmatch(head):
            name, code, outputs = "", int(match[1]), [Output()] * int(match[2])
            inputs = [_version_1_input(part) for part in parts]
        if not 0 < len(outputs) <= 8 or len(inputs) > MAX_INPUTS or (code or 0) >> 15:
            raise ValueError("not a robot's layout")
        motor_names = tuple(f"motor {number + 1}" for number in range(len(outputs)))
        if outputs[0].kind == "base":
            motor_names = ("base", "turn", *(f"attachment {each.letter}" for each in outputs[2:]))
            if [each.kind for each in outputs] != ["base"] * 2 + ["wheel"] * (len(outputs) - 2):
                raise ValueError("not a robot's layout")
        return Layout(text, _named(inputs), tuple(outputs), motor_names, name, code)

    @property
    def is_route(self) -> bool:
        """Then two outputs are the base: mm/s with the mm ahead of the start, and deg/s with the mm to its right."""
        return self.outputs[0].kind == "base"

    @property
    def identity(self) -> object:
        """All by which the small robot knows its lesson."""
        return [each.port for each in self.outputs], [(each.source, each.label, each.span_ms) for each in self.inputs]

    @property
    def needs_large_heap(self) -> bool:
        """Only there does `auto` find such parts."""
        return any(each.kind == WheelOrAngle.kind for each in self.outputs)

    def is_room_light(self, source: int) -> bool:
        """Whether its stop allows for another light. That of an eye does only on a hub with the room for it."""
        kind = self.inputs[source].kind
        return kind == Light.kind or (kind == Eye.kind and self.needs_large_heap)

    def robot_inputs(self) -> list[Level]:
        inputs = [source.as_robot_input() for source in self.inputs]
        for colour in inputs:
            if isinstance(colour, FloorColour):  # It is of the first input on its port.
                colour.floor = next(each for each in inputs if each.reads[:2] == colour.reads[:2])
        return inputs

    def robot_outputs(self) -> list[Wheel]:
        return [_OUTPUT_KINDS[output.kind](output) for output in self.outputs]  # type: ignore[arg-type]

    def robot_parts(self) -> list[Wheel | Level]:
        return [*self.robot_outputs(), *self.robot_inputs()]


def _input(text: str) -> Input:
    if not (match := _INPUT.fullmatch(text)) or bool(match[2]) != issubclass(_INPUT_KINDS[match[1]], Curve):
        raise ValueError("not a robot's layout")
    return Input("", match[1], match[6], match[5], int(match[2] or 0), int(match[3] or 0), int(match[4] or 100))


def _version_1_input(text: str) -> Input:
    if not (match := _VERSION_1_INPUT.fullmatch(text)):
        raise ValueError("not a robot's layout")
    span_ms, knots = int(match[2]), tuple(map(int, match[3].split(", "))) if match[3] else ()
    if len(knots) >= MOST_PIECES or max(map(abs, (span_ms, *knots))) > HALF_MAX:
        raise ValueError("not a robot's layout")
    kind = "event" if span_ms else "either" if match[4] else "curve" if knots else "level"
    return Input("", kind, match[1], "", len(knots) + (kind != "level"), 0, span_ms or 100, knots)


def _named(inputs: list[Input]) -> tuple[Input, ...]:
    named: list[Input] = []
    for number, source in enumerate(inputs, 1):
        name = " ".join(printable(source.label).split()) or f"input {number}"
        while any(name == earlier.name for earlier in named):
            name = f"{name} {number}"
        named.append(replace(source, name=name))
    return tuple(named)
