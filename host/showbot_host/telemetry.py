"""Turns what a hub prints into messages. Simulated, emulated and real hubs all print the same lines."""

import re
from dataclasses import dataclass
from enum import IntEnum

from showbot.packing import checksum
from showbot_host.lessons.layout import Layout
from showbot_host.lessons.lesson import Lesson
from showbot_host.text import printable

# Longer than any lesson in hexadecimal. A longer line is passed on in pieces, as text.
MAX_LINE_BYTES = 16_384
WORDS = ("learnt", "steady", "nothing", "full", "unsaved")
_LAYOUT = re.compile(rb"~L (.*) (\d{1,4})")
_STATUS = re.compile(rb"~ [012]( -?\d{1,5})+")
_LESSON = re.compile(rb"~[0-9a-f]+")


class Mode(IntEnum):
    IDLE = 0
    TEACHING = 1
    RUNNING = 2


@dataclass(frozen=True)
class Status:
    mode: Mode
    samples: int  # In the lesson being taught, up to 32,767; 0 in the other modes.
    readings: tuple[int, ...]  # An event's reading is the milliseconds since it happened.
    speeds: tuple[int, ...]


@dataclass(frozen=True)
class Word:
    """One of WORDS, from the robot."""

    word: str


@dataclass(frozen=True)
class Text:
    """Any other line: the user's own prints, the robot's lines for people, a traceback. Safe to show."""

    line: str


@dataclass(frozen=True)
class Garbled:
    """A line that was meant for the computer but failed its check, or came before any layout."""

    line: str


Message = Layout | Status | Lesson | Word | Text | Garbled


class TelemetryReader:
    """The layout comes at every change of mode, and the lesson before every run."""

    def __init__(self) -> None:
        self.layout: Layout | None = None
        self._partial = b""

    def feed(self, output: bytes) -> list[Message]:
        *lines, self._partial = (self._partial + output).split(b"\n")
        messages = [self._read(line.removesuffix(b"\r")) for line in lines]
        return messages + self.flush() if len(self._partial) > MAX_LINE_BYTES else messages

    def flush(self) -> list[Message]:
        """The unfinished last line, if any. It may be cut short, so it is never data."""
        line, self._partial = self._partial, b""
        return [(Garbled if line.startswith(b"~") else Text)(_shown(line))] if line else []

    def _read(self, line: bytes) -> Message:
        try:
            return self._data(line) or (Word if _shown(line) in WORDS else Text)(_shown(line))
        except ValueError:
            return Garbled(_shown(line))

    def _data(self, line: bytes) -> Layout | Status | Lesson | None:
        if (match := _LAYOUT.fullmatch(line)) and checksum(match[1]) == int(match[2]):
            self.layout = Layout.parse(match[1].decode())
            return self.layout
        if self.layout and _LESSON.fullmatch(line):
            return Lesson(self.layout, bytes.fromhex(line[1:].decode()))
        if self.layout and _STATUS.fullmatch(line):
            *numbers, check = map(int, line[1:].split())
            first_speed = 2 + len(self.layout.inputs)
            if checksum(numbers) == check and len(numbers) == first_speed + len(self.layout.motor_names):
                return Status(Mode(numbers[0]), numbers[1], tuple(numbers[2:first_speed]), tuple(numbers[first_speed:]))
        if re.match(rb"~(L | [012] |b1)", line):
            raise ValueError("failed its check")
        return None


def _shown(line: bytes) -> str:
    return printable(line.decode(errors="replace"))
