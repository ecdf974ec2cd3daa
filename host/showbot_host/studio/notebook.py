"""All that one robot has said and learnt, with the text that the browser has yet to keep."""

import io
from collections import deque
from collections.abc import Callable

from showbot_host.lessons.files import read_lesson
from showbot_host.lessons.layout import Layout
from showbot_host.lessons.lesson import Lesson
from showbot_host.reports.recording import Demonstration, Entry, Recording
from showbot_host.reports.recording_file import RecordingWriter, read_recording
from showbot_host.studio.commands import Work
from showbot_host.studio.following import is_practice_of
from showbot_host.studio.wording import Wording, warning_in
from showbot_host.telemetry import Garbled, Message, Mode, Status, Text, Word

MAX_ENTRIES = 200_000  # Eleven hours. Past them, only lessons and their demonstrations are added.
# A page that is left open all day should not fill the browser's storage.
_RECORDED_MS = {Mode.IDLE: 5_000, Mode.RUNNING: 600_000}
_KEPT_PRINTS = 6
_NOTHING = Word("nothing")


def kept_recording(work: Work) -> Recording:
    return read_recording(io.StringIO(work.recording), "The kept recording") if work.recording else Recording()


def recording_text(entries: list[Entry]) -> str:
    writer = RecordingWriter(text := io.StringIO())
    for entry in entries:
        writer.write(entry)
    return text.getvalue()


class Notebook:
    def __init__(self) -> None:
        self._text = io.StringIO()
        self.recording = Recording(listener=RecordingWriter(self._text).write)
        self.status: Status | None = None
        self.lesson: Lesson | None = None  # The one in force. After Undo, the recording may end with another.
        self.draft: Lesson | None = None  # The lesson so far.
        self.awaits_lesson = False  # From the start of a teaching until the hub has told what came of it.
        self.is_adding = False  # The latest teaching was by the page's Teach more, or was a practice.
        self.lesson_in_hand: Callable[[Layout], Lesson | None] = lambda _: None  # Only a simulated hub can show it.
        self.wording = Wording()
        self.prints: deque[str] = deque(maxlen=_KEPT_PRINTS)
        self.complaint = ""  # The last that the robot printed since it began to learn or to drive.
        self.warning = ""  # What it said against its latest teaching.
        self._mode_since_ms = 0
        self._drafted_from: list[Demonstration] = []

    @classmethod
    def of(cls, work: Work) -> "Notebook":
        """Goes on from where the work was left."""
        notebook = cls()
        for entry in kept_recording(work).entries:
            notebook._record(*entry)
            notebook._note_teaching(entry.message)
        notebook.take_new_text()
        if notebook.awaits_lesson and not (work.is_draft and work.lesson):  # Those pushes are not this lesson's.
            notebook.add(notebook.end_ms, _NOTHING)
        if work.lesson:
            lesson = read_lesson(work.lesson.encode(), "The kept lesson")
            notebook.add(notebook.end_ms, lesson.layout)
            notebook.add(notebook.end_ms, lesson)
        return notebook

    @property
    def end_ms(self) -> int:
        return self.recording.entries[-1].time_ms if self.recording.entries else 0

    @property
    def layout(self) -> Layout | None:
        return self.recording.layout

    @property
    def mode(self) -> Mode | None:
        return self.status.mode if self.status else None

    @property
    def readings(self) -> tuple[float, ...]:
        return self.status.readings if self.status else ()

    @property
    def lesson_on_screen(self) -> Lesson | None:
        return self.draft if self.mode == Mode.TEACHING and not self.is_adding else self.draft or self.lesson

    @property
    def demonstrations(self) -> list[Demonstration]:
        """Those behind the lesson on screen."""
        if self.mode == Mode.TEACHING:
            return self.recording.showing
        if self.awaits_lesson and self.draft:  # The robot is fitting them, or trying its wiggle.
            return self._drafted_from
        return self.recording.lessons[-1].demonstrations if self.lesson else []

    def look_inside(self) -> None:
        """Brings the draft up to date, which takes a whole fit."""
        if self.layout and self.mode == Mode.TEACHING:
            self.draft = self.lesson_in_hand(self.layout) or self.draft
            self._drafted_from = self.recording.showing

    def take_new_text(self) -> str:
        new = self._text.getvalue()
        self._text.truncate(self._text.seek(0))
        return new

    def add(self, time_ms: int, message: Message) -> None:
        is_abandoned = message == _NOTHING and self.awaits_lesson
        self._note_teaching(message)
        match message:
            case Status():
                if message.mode != self.mode:
                    self._mode_since_ms = time_ms
                    self.complaint *= message.mode == Mode.IDLE
                    self.warning *= message.mode != Mode.TEACHING
                    if message.mode == Mode.TEACHING and self.draft:  # Before the last lesson had all arrived.
                        self.lesson, self.draft = self.draft, None
                self.status = message
            case Text():
                self.complaint = message.line[:200]
                self.prints.append(self.complaint)
                self.warning = warning_in(self.complaint) or self.warning
            case Layout() if message != self.layout:
                self.status = None
                self.lesson = self.lesson if self.lesson and self.lesson.is_for(message) else None
            case Word("nothing"):
                self.draft = None
        if self._is_worth_recording(time_ms, message):
            self._record(time_ms, message)
        if isinstance(message, Lesson):
            self.lesson = self.recording.lessons[-1].lesson  # With its sums, if it came with them before.
            self.lesson.program, self.lesson.scenario = message.program, message.scenario
            # A hub sends a lesson's sums last, seconds later, if it still has them.
            if message.samples or message.layout.is_route or (self.draft and self.draft.sealed == message.sealed):
                self.draft = None
        elif is_abandoned and self.lesson:  # Or the next time that it came, it would seem to be made of those pushes.
            self.add(time_ms, self.lesson)

    def _record(self, time_ms: int, message: Message) -> None:
        """A practice adds no pushes, so its lesson keeps those of the one that was practised."""
        before = self.recording.lessons[-1:]
        self.recording.add(time_ms, message)
        if before and isinstance(message, Lesson) and is_practice_of(before[0].lesson, message):
            shown = self.recording.lessons[-1].demonstrations
            shown[:] = shown or before[0].demonstrations

    def _note_teaching(self, message: Message) -> None:
        if isinstance(message, Status):
            self.awaits_lesson |= message.mode == Mode.TEACHING
        elif isinstance(message, Lesson) or message == _NOTHING:
            self.awaits_lesson = False

    def _is_worth_recording(self, time_ms: int, message: Message) -> bool:
        has_room = len(self.recording.entries) < MAX_ENTRIES
        if isinstance(message, Status) and message.mode in _RECORDED_MS:
            return has_room and time_ms - self._mode_since_ms < _RECORDED_MS[message.mode]
        return has_room or not isinstance(message, Text | Garbled)
