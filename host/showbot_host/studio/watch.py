"""The latest that a hub has said, in bounded memory. The whole recording goes to a temporary file."""

from collections import deque
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock

from showbot_host.lessons.layout import Layout
from showbot_host.lessons.lesson import Lesson
from showbot_host.reports.recording import Demonstration, Entry
from showbot_host.reports.recording_file import RecordingWriter
from showbot_host.telemetry import Message, Mode, Status, TelemetryReader, Text, Word

_KEPT_STATUSES = 1500  # Five minutes of one demonstration.
_KEPT_DEMONSTRATIONS = 5
_KEPT_PRINTS = 6


@dataclass(frozen=True)
class Progress:
    """What the panels are drawn from."""

    layout: Layout | None
    lesson: Lesson | None  # None while one is being taught.
    demonstrations: list[Demonstration]
    totals: tuple[bytes, ...]  # The sums so far. Only a simulated hub can show them before the lesson ends.


class Watch:
    """One thread may add to it while others read."""

    def __init__(self) -> None:
        self.layout: Layout | None = None
        self.status: Status | None = None
        self.lesson: Lesson | None = None
        self.word = ""  # The robot's last, since teaching began.
        self.prints: tuple[str, ...] = ()
        self.revision = 0  # Rises when `progress()` changes.
        self._totals: tuple[bytes, ...] = ()
        self._lesson_totals: tuple[bytes, ...] = ()
        self._taught: list[Demonstration] = []  # Those behind `lesson`.
        self._showing: deque[tuple[int, Status]] = deque(maxlen=_KEPT_STATUSES)
        self._earlier_samples = 0  # Above 0 when it is being taught more.
        self._reader, self._lock = TelemetryReader(), Lock()
        self._folder = TemporaryDirectory(prefix="showbot-studio-")
        self.recording_path = Path(self._folder.name, "recording.csv")
        self._writer = RecordingWriter(self.recording_path)

    @property
    def mode(self) -> Mode | None:
        return self.status.mode if self.status else None

    @property
    def new_samples(self) -> int:
        """Of the demonstration under way."""
        return self.status.samples - self._earlier_samples if self.status else 0

    def close(self) -> None:
        self._writer.close()
        self._folder.cleanup()

    def feed(self, time_ms: int, output: bytes) -> None:
        for message in self._reader.feed(output):
            self.add(time_ms, message)

    def add(self, time_ms: int, message: Message) -> None:
        self._writer.write(Entry(time_ms, message))
        with self._lock:
            match message:
                case Status():
                    self._add_status(time_ms, message)
                case Layout() if message != self.layout:
                    self.layout, self.status, self.lesson, self._taught = message, None, None, []
                    self._end_demonstration()
                case Lesson():
                    if self._showing or not self.lesson or self.lesson.sealed != message.sealed:
                        self._taught, self._lesson_totals = self._being_taught(), self._totals
                    self.lesson = message
                    self._end_demonstration()
                case Word():
                    self.word = message.word
                case Text():
                    self.prints = (*self.prints, message.line[:200])[-_KEPT_PRINTS:]

    def show_totals(self, totals: tuple[bytes, ...]) -> None:
        with self._lock:
            self.revision += totals != self._totals
            self._totals = totals

    def progress(self) -> Progress:
        with self._lock:
            if self._showing:
                return Progress(self.layout, None, self._being_taught(), self._totals)
            return Progress(self.layout, self.lesson, self._taught, self._lesson_totals if self.lesson else ())

    def _add_status(self, time_ms: int, status: Status) -> None:
        if status.mode == Mode.TEACHING:
            if not self._showing:
                self._earlier_samples, self.word = status.samples, ""
            self._showing.append((time_ms, status))
            self.revision += 1
        elif self._showing:  # It came to nothing, and the robot keeps its earlier lesson.
            self._end_demonstration()
        self.status = status

    def _being_taught(self) -> list[Demonstration]:
        earlier = self._taught[1 - _KEPT_DEMONSTRATIONS :] if self._earlier_samples else []
        return [*earlier, list(self._showing)] if self._showing else []

    def _end_demonstration(self) -> None:
        self._showing.clear()
        self._totals = ()
        self.revision += 1
