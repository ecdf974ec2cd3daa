"""A robot's description of itself: its inputs and how many motors it has."""

import re
from dataclasses import dataclass

from showbot.inputs import MAX_PIECES, READING_MAX, Level

_HEAD = re.compile(r"(\d{1,5}) ([1-8])", re.ASCII)
_INPUT = re.compile(r"([^|]*) (\d{1,5})(?: \[(-?\d{1,5}(?:, -?\d{1,5})*)\](\?)?)?", re.ASCII)
MAX_INPUTS = 16


@dataclass(frozen=True)
class Input:
    name: str  # Never empty, and unique within its layout.
    span_ms: int = 0  # Above 0 for an event, whose reading is the time since it happened.
    knots: tuple[int, ...] = ()
    may_be_straight: bool = False

    @property
    def is_event(self) -> bool:
        return self.span_ms > 0

    def as_robot_input(self) -> Level:
        level = Level(int, self.name, self.span_ms)
        level.knots, level.may_be_straight = list(self.knots), self.may_be_straight
        return level


@dataclass(frozen=True)
class Layout:
    text: str  # As the robot printed it. Two robots can share a lesson if these are equal.
    wiring: int
    inputs: tuple[Input, ...]
    motor_names: tuple[str, ...]

    @staticmethod
    def parse(text: str) -> "Layout":
        """Raises ValueError unless a robot could have printed `text`."""
        head, *parts = text.split("|")
        start = _HEAD.fullmatch(head)
        if not start or int(start[1]) >> 15 or len(parts) > MAX_INPUTS:
            raise ValueError("not a robot's layout")
        inputs: list[Input] = []
        for number, part in enumerate(parts, 1):
            match = _INPUT.fullmatch(part)
            if not match:
                raise ValueError("not a robot's layout")
            span_ms, knots = int(match[2]), tuple(map(int, match[3].split(", "))) if match[3] else ()
            if len(knots) >= MAX_PIECES or max(map(abs, (span_ms, *knots))) > READING_MAX:
                raise ValueError("not a robot's layout")
            name = "".join(filter(str.isprintable, match[1])).strip() or f"input {number}"
            while any(name == earlier.name for earlier in inputs):
                name = f"{name} {number}"
            inputs.append(Input(name, span_ms, knots, bool(match[4])))
        motor_names = tuple(f"motor {number + 1}" for number in range(int(start[2])))
        return Layout(text, int(start[1]), tuple(inputs), motor_names)

    def robot_inputs(self) -> list[Level]:
        return [source.as_robot_input() for source in self.inputs]
