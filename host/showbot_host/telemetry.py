"""Turns what a hub prints into messages. Simulated, emulated and real hubs all print the same lines."""

import re
from dataclasses import dataclass
from enum import IntEnum

from showbot import telemetry
from showbot.packing import checksum
from showbot.records import HEADER_BYTES, unseal
from showbot_host.lessons.layout import Layout
from showbot_host.lessons.lesson import Lesson
from showbot_host.text import printable

# Longer than any lesson in hexadecimal. A longer line is passed on in pieces, as text.
MAX_LINE_BYTES = 16_384
WORDS = ("learnt", "steady", "nothing", "undone", "full", "unsaved")
KEY_REPEAT_MS = 100
_LAYOUT = re.compile(rb"~(?:L |R (?=[012]*\|))(.*) (\d{1,4})")
_STATUS = re.compile(rb"~ [0-3]( -?\d{1,5})+")
_LESSON = re.compile(rb"~[0-9a-f]+")
_PIECE = re.compile(rb"~([=+])((?:[0-9a-f]{2})+)")


class Mode(IntEnum):
    IDLE = telemetry.IDLE
    TEACHING = telemetry.TEACHING
    RUNNING = telemetry.RUNNING
    CORRECTING = telemetry.CORRECTING  # Running, while a teacher steers.


def drive_keys(forward: int, right: int) -> bytes:
    """What to type to the hub, every KEY_REPEAT_MS, for arrow keys of -1, 0 or 1; and once with zeros on release."""
    return bytes([telemetry.FIRST_KEY + 3 * (forward + 1) + right + 1])


@dataclass(frozen=True)
class Status:
    mode: Mode
    samples: int  # In the lesson being taught, up to 32,767; 0 in the other modes.
    readings: tuple[float, ...]  # In the sensors' units; see Input for events and choices.
    speeds: tuple[int, ...]  # In each motor's own direction.
    angles: tuple[int, ...] = ()  # One for each motor, while any may be posed.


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
        self._decimals: list[int] = []
        self._pieces = b""  # Of the lesson that is arriving.

    def feed(self, output: bytes) -> list[Message]:
        *lines, self._partial = (self._partial + output).split(b"\n")
        messages = [message for line in lines if (message := self._read(line.removesuffix(b"\r")))]
        return messages + self.flush() if len(self._partial) > MAX_LINE_BYTES else messages

    def flush(self) -> list[Message]:
        """The unfinished last line, if any. It may be cut short, so it is never data."""
        line, self._partial = self._partial, b""
        return [(Garbled if line.startswith(b"~") else Text)(_shown(line))] if line else []

    def _read(self, line: bytes) -> Message | None:
        try:
            if self.layout and (piece := _PIECE.fullmatch(line)):
                return self._add_piece(self.layout, piece[1] == b"=", bytes.fromhex(piece[2].decode()))
            return self._data(line) or (Word if _shown(line) in WORDS else Text)(_shown(line))
        except ValueError:
            return Garbled(_shown(line))

    def _add_piece(self, layout: Layout, is_first: bool, piece: bytes) -> Lesson | None:
        """The sums follow the response, so a lesson may come twice: without them, and then with them."""
        before = b"" if is_first else self._pieces
        self._pieces = (before + piece)[:MAX_LINE_BYTES]
        if _whole_records(self._pieces) > _whole_records(before):
            return Lesson(layout, self._pieces)
        if len(piece) < telemetry.PIECE_BYTES:
            raise ValueError("failed its check")
        return None

    def _data(self, line: bytes) -> Layout | Status | Lesson | None:
        if (match := _LAYOUT.fullmatch(line)) and checksum(match[1]) == int(match[2]):
            decimals, _, text = match[1].decode().partition("|") if line[1:2] == b"R" else ("", "", match[1].decode())
            self.layout = Layout.parse(text)
            self._decimals = [int(digit) for digit in decimals.ljust(len(self.layout.inputs), "0")]
            return self.layout
        if self.layout and _LESSON.fullmatch(line):
            return Lesson(self.layout, bytes.fromhex(line[1:].decode()))
        if self.layout and _STATUS.fullmatch(line):
            *numbers, check = map(int, line[1:].split())
            inputs, motors = len(self.layout.inputs), len(self.layout.outputs)
            if checksum(numbers) == check and len(numbers) - 2 - inputs in (motors, 2 * motors):
                mode, samples, *values = numbers
                readings = (n / 10**places if places else n for n, places in zip(values, self._decimals, strict=False))
                speeds, angles = tuple(values[inputs : inputs + motors]), tuple(values[inputs + motors :])
                return Status(Mode(mode), samples, tuple(readings), speeds, angles)
        if re.match(rb"~([LR] | [0-3] |b1|[=+])", line):
            raise ValueError("failed its check")
        return None


def _shown(line: bytes) -> str:
    return printable(line.decode(errors="replace"))


def _whole_records(sealed: bytes) -> int:
    body = unseal(sealed)
    return 1 + _whole_records(sealed[HEADER_BYTES + len(body) :]) if body else 0
