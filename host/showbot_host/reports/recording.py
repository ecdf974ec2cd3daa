"""All that a hub said, and when."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from showbot.limits import SAMPLE_MS, TRUE_COUNTS
from showbot_host.lessons.layout import Layout
from showbot_host.lessons.learning import Sample
from showbot_host.lessons.lesson import Lesson
from showbot_host.telemetry import Message, Mode, Status, TelemetryReader, Word

_LONGEST_GAP_MS = 700  # Beyond it, statuses were lost, and nothing is made up in their place.


class Entry(NamedTuple):
    time_ms: int
    message: Message


Demonstration = list[tuple[int, Status]]  # The statuses of one spell of teaching, each with its time in ms.


def resampled(layout: Layout, demonstration: Demonstration) -> Iterator[Sample]:
    """The robot reports less often than it samples, so those between two reports are taken to lie between them."""
    for (start_ms, before), (end_ms, after) in pairwise(demonstration):
        count = max(round((end_ms - start_ms) / SAMPLE_MS), 1) if end_ms - start_ms <= _LONGEST_GAP_MS else 1
        for step in range(count):
            share = step / count
            readings = []
            for source, first, second in zip(layout.inputs, before.readings, after.readings, strict=True):
                # Nothing lies between two values of a Choice, nor between true and false; and a hit is sudden.
                leaps = source.is_choice or {first, second} == {0, TRUE_COUNTS} or (source.is_event and second < first)
                is_whole = not (first % 1 or second % 1)
                readings.append(first if leaps else round(first + (second - first) * share, 0 if is_whole else 2))
            speeds, angles = (
                [round(first + (second - first) * share) for first, second in zip(firsts, seconds, strict=False)]
                for firsts, seconds in ((before.speeds, after.speeds), (before.angles, after.angles or before.angles))
            )
            yield readings, speeds, angles


@dataclass(frozen=True)
class Taught:
    lesson: Lesson
    demonstrations: list[Demonstration]  # Empty if the lesson was taught before the recording began.
    driven: list[Status] = field(default_factory=list)  # The last run of a route.


@dataclass
class Spell:
    """From the first status in a mode to the first in the next."""

    mode: Mode
    start_ms: int
    end_ms: int


class Recording:
    """`listener` gets each entry as it comes, such as `RecordingWriter.write`."""

    def __init__(self, entries: Iterable[Entry] = (), listener: Callable[[Entry], None] | None = None) -> None:
        self.entries: list[Entry] = []
        self.layout: Layout | None = None
        self.spells: list[Spell] = []
        self.lessons: list[Taught] = []  # A lesson that is run again is listed once. The last is the one in force.
        self.status: Status | None = None  # The latest.
        self.word: str | None = None  # The last since teaching began.
        self._listener = listener
        self._reader = TelemetryReader()
        self._demonstration: Demonstration = []
        self._driven: list[Status] = []  # Shared with a route, which is sent only after its run has begun.
        for entry in entries:
            self.add(*entry)

    def feed(self, time_ms: int, output: bytes) -> None:
        """Takes a hub's output in pieces of any size."""
        for message in self._reader.feed(output):
            self.add(time_ms, message)

    def flush(self, time_ms: int) -> None:
        """Call this when the output ends, for a last line without an ending."""
        for message in self._reader.flush():
            self.add(time_ms, message)

    def add(self, time_ms: int, message: Message) -> None:
        self.entries.append(entry := Entry(time_ms, message))
        if self._listener:
            self._listener(entry)
        match message:
            case Status():
                self._add_status(time_ms, message)
            case Layout() if message != self.layout:
                self.layout, self._demonstration = message, []
            case Lesson():
                self._add_lesson(message)
            case Word():
                self.word = message.word

    @property
    def showing(self) -> list[Demonstration]:
        """The demonstrations behind the teaching under way, with the earlier ones if it adds to them."""
        is_teaching = self.status and self.status.mode == Mode.TEACHING  # A short route may have come all the same.
        return [*self._earlier(), self._demonstration] if is_teaching and self._demonstration else []

    def _last(self, layout: Layout | None) -> Taught | None:
        return next((taught for taught in reversed(self.lessons) if taught.lesson.layout == layout), None)

    def _earlier(self) -> list[Demonstration]:
        first = self._demonstration[0][1]
        last = self._last(self.layout)
        return last.demonstrations if last and (first.samples > 1 or first.mode == Mode.CORRECTING) else []

    def _add_status(self, time_ms: int, status: Status) -> None:
        if self.spells:
            self.spells[-1].end_ms = time_ms
        self.status = status
        if not self.spells or self.spells[-1].mode != status.mode:
            self.spells.append(Spell(status.mode, time_ms, time_ms))
            self._driven = self._driven if status.mode == Mode.IDLE else []
            if status.mode in (Mode.TEACHING, Mode.CORRECTING):
                self._demonstration, self.word = [], None
        if status.mode in (Mode.TEACHING, Mode.CORRECTING):
            self._demonstration.append((time_ms, status))
        elif status.mode == Mode.RUNNING and self.layout and self.layout.is_route:
            self._driven.append(status)

    def _add_lesson(self, lesson: Lesson) -> None:
        """A lesson may come again: with its sums, for another run, or after an undo."""
        was_taught = self._demonstration and self.word != "nothing"
        shown = [*self._earlier(), self._demonstration] if was_taught else []
        self._demonstration = []
        same = next((taught for taught in reversed(self.lessons) if _is_same(taught.lesson, lesson)), None)
        if same and not shown:
            if same is self.lessons[-1]:
                self.lessons.pop()
            lesson, shown = max(same.lesson, lesson, key=lambda each: len(each.sealed)), same.demonstrations
        self.lessons.append(Taught(lesson, shown, self._driven))


def _is_same(first: Lesson, second: Lesson) -> bool:
    return first.layout == second.layout and first.sealed_for(first.layout) == second.sealed_for(first.layout)
