"""A hub's telemetry as it comes: a live panel in a terminal, or else plain lines."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console, Group
from rich.live import Live
from rich.panel import Panel
from rich.text import Text as Styled

from showbot_host.hubs import Hub
from showbot_host.lessons.layout import Input, Layout
from showbot_host.lessons.lesson import Lesson
from showbot_host.link.keyboard import Keyboard
from showbot_host.reports.paragraphs import fitted_lines
from showbot_host.telemetry import Message, Mode, Status, Text, Word
from showbot_host.text import printable

_PLAIN_STATUS_MS = 1000
_COLOURS = {Mode.IDLE: "magenta", Mode.TEACHING: "red", Mode.RUNNING: "green", Mode.CORRECTING: "yellow"}
_HINTS = {
    Mode.IDLE: "Click the hub's button to teach, twice to teach more, or hold and let go to run.",
    Mode.TEACHING: "Push the robot as you want it to drive, then click the button and let go.",
    Mode.RUNNING: "Click the button to stop.",
    Mode.CORRECTING: "Let go, and it drives on with the correction.",
}
_FULL_ROBOT_HINTS = {
    Mode.IDLE: " Three clicks undo.",
    Mode.TEACHING: " The arrow keys drive it too.",
    Mode.RUNNING: " The arrow keys take over.",
}
_WORDS = {
    "learnt": "the motors follow the sensors",
    "steady": "no sensor made a difference",
    "nothing": "there is no lesson to run, so teach one",
    "undone": "the lesson before is back",
    "full": "the hub has no room for another lesson",
    "unsaved": "the lesson is too large for the hub to store",
}


class View:
    """Plain lines: each change of mode, and the readings once a second."""

    def __init__(self) -> None:
        self._layout: Layout | None = None
        self._status: Status | None = None
        self._word: Word | None = None
        self._lesson_lines: list[str] = []
        self._status_due_ms = 0

    def say(self, line: str) -> None:
        print(printable(line))

    def show(self, time_ms: int, message: Message) -> None:
        match message:
            case Layout():
                self._layout, self._status, self._word = message, None, None
            case Status():
                self._show_status(time_ms, message)
                self._status = message
            case Lesson() if (lines := fitted_lines(message)) != self._lesson_lines:
                self._lesson_lines = lines
                self._show_lesson()
            case Word() if message != self._word:  # An older robot says "full" at every sample.
                self._word = message
                self.say(f"{message.word}: {_WORDS.get(message.word, 'the report says more')}")
            case Text():
                self.say(message.line)

    def _show_status(self, time_ms: int, status: Status) -> None:
        if not self._status or self._status.mode != status.mode:
            self.say(_HINTS[status.mode])
        elif time_ms < self._status_due_ms:
            return
        self._status_due_ms = time_ms + _PLAIN_STATUS_MS
        self.say(f"{_heading(status)}: {', '.join(self._readings(status) + self._speeds(status))}")

    def _show_lesson(self) -> None:
        for line in self._lesson_lines:
            self.say(line)

    def _readings(self, status: Status) -> list[str]:
        assert self._layout
        return list(map(_reading, self._layout.inputs, status.readings))

    def _speeds(self, status: Status) -> list[str]:
        assert self._layout
        texts = [f"{name} {speed} deg/s" for name, speed in zip(self._layout.motor_names, status.speeds, strict=True)]
        texts = [f"{text} at {angle} deg" for text, angle in zip(texts, status.angles, strict=False)] or texts
        if self._layout.is_route and status.angles:
            texts[:2] = f"{status.angles[0]} mm ahead", f"{status.angles[1]} mm right"
        return texts


class LiveView(View):
    """Text scrolls above a panel, and the line that is being typed stays below it."""

    def __init__(self, live: Live, keyboard: Keyboard, hub: Hub) -> None:
        super().__init__()
        self._live, self._keyboard = live, keyboard
        self._more_hints = {} if hub.has_small_robot else _FULL_ROBOT_HINTS

    def say(self, line: str) -> None:
        self._live.console.print(Styled(printable(line)), soft_wrap=True)

    def draw(self) -> None:
        prompt = Styled.assemble("> ", self._keyboard.unsent, (" ", "reverse"))
        self._live.update(Group(self._panel(self._status), prompt) if self._status else prompt, refresh=True)

    def show(self, time_ms: int, message: Message) -> None:
        super().show(time_ms, message)
        if isinstance(message, Status):
            self.draw()

    def _show_status(self, time_ms: int, status: Status) -> None:
        """The panel has it."""

    def _show_lesson(self) -> None:
        """The panel has it."""

    def _panel(self, status: Status) -> Panel:
        lines = ["    ".join(self._readings(status)), "    ".join(self._speeds(status)), *self._lesson_lines]
        return Panel(
            Group(*map(Styled, lines), Styled(_HINTS[status.mode] + self._more_hints.get(status.mode, ""), "dim")),
            title=Styled(_heading(status), "bold"),
            title_align="left",
            border_style=_COLOURS[status.mode],
        )


def _reading(source: Input, reading: float) -> str:
    if source.is_event:
        return f"{source.name} {f'hit {reading / 1000:.1f} s ago' if reading < source.span_ms else 'clear'}"
    if source.is_choice:
        return f"{source.name} {f'value {reading + 1}' if reading >= 0 else 'unseen'}"
    return f"{source.name} {reading}"


def _heading(status: Status) -> str:
    return status.mode.name.lower() + (f", {status.samples:,} samples" if status.mode == Mode.TEACHING else "")


@contextmanager
def open_view(keyboard: Keyboard, hub: Hub) -> Iterator[View]:
    """Also starts the keyboard, in the way that suits the view."""
    console = Console()
    if not sys.stdout.isatty() or console.is_dumb_terminal:
        keyboard.read_lines()
        yield View()
        return
    with Live(console=console, auto_refresh=False, transient=True) as live:
        view = LiveView(live, keyboard, hub)
        if sys.stdin and sys.stdin.isatty():
            with keyboard.read_keys(view.draw, lambda line: view.say(f"> {line}")):
                view.draw()
                yield view
        else:
            keyboard.read_lines()
            yield view
