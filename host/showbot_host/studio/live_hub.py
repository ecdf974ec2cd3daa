"""A real hub. The page or the local server holds the link, and passes on what it hears."""

from collections import deque
from collections.abc import Generator

from showbot_host.hubs import HUBS_BY_KIND_ID
from showbot_host.lessons.layout import Layout
from showbot_host.reports.recording import Entry
from showbot_host.studio.commands import Control, Hear, Link, Steer, Upload, Uploaded
from showbot_host.studio.notebook import Notebook
from showbot_host.studio.source import Frame, Hint, View
from showbot_host.studio.steering import ArrowKeys
from showbot_host.studio.wording import loss_in
from showbot_host.telemetry import Mode, TelemetryReader

_MOST_UNHEARD = 100_000  # Lines, while the page looks at something else: about three hours.
_HINTS = {
    None: Hint("Click the hub's button to teach it.", "Its readings start with its next mode."),
    Mode.IDLE: Hint(
        "Click the hub's button to teach it.", "A double click teaches more. Hold it for a second to drive."
    ),
    Mode.TEACHING: Hint(
        "Push the robot as it should drive.", "Then click its button again, and let go. It may back up and wiggle."
    ),
    Mode.RUNNING: Hint("It drives by itself. A click stops it."),
    Mode.CORRECTING: Hint("You have taken over.", "Let go, and it drives on with your correction learnt."),
}


class HubLink:
    """Outlasts a look at another room."""

    def __init__(self) -> None:
        self.state = Link("off")
        self.trouble = ""
        self.takes_keys = False
        self.heard: deque[Entry] = deque(maxlen=_MOST_UNHEARD)
        self.layout: Layout | None = None  # As of the last that was taken from `heard`.
        self._reader = TelemetryReader()
        self.typed = bytearray()
        self._programs: Generator[View, bytes, None] | None = None

    def hear(self, piece: Hear) -> None:
        self.heard += (Entry(piece.at_ms, message) for message in self._reader.feed(piece.output))

    def take_typed(self) -> bytes:
        typed, self.typed = bytes(self.typed), bytearray()
        return typed

    def next_program(self, command: Upload | Uploaded) -> View:
        from showbot_host.studio.sending import programs_for

        if isinstance(command, Upload):
            self.takes_keys = command.kind in HUBS_BY_KIND_ID and not HUBS_BY_KIND_ID[command.kind].has_small_robot
            self._programs = programs_for(command)
            return next(self._programs)
        try:
            return self._programs.send(command.output) if self._programs else {}
        except StopIteration:
            return {}


class LiveHub:
    def __init__(self, link: HubLink, notebook: Notebook) -> None:
        self.notebook = notebook
        self.about: View = {"kind": "hub"}
        self._link, self._keys = link, ArrowKeys()
        self._clock_ms: int | None = None  # The link's time when the recording's was 0.
        if link.layout and link.state.phase == "running":  # The hub will not say it again until its next mode.
            notebook.add(notebook.end_ms, link.layout)

    def obey(self, control: Control) -> None:
        if isinstance(control, Steer):
            self._keys.held = control

    def advance(self, frame: Frame) -> None:
        heard = self._link.heard
        self._link.typed += self._keys.typed_in(frame.seconds)
        while heard and frame.has_time():
            (at_ms, message), end_ms = heard.popleft(), self.notebook.end_ms
            if isinstance(message, Layout):
                self._link.layout = message
            if self._clock_ms is None:
                self._clock_ms = at_ms - end_ms
            self.notebook.add(max(at_ms - self._clock_ms, end_ms), message)
        if self._link.state.phase != "running" and not heard:
            self.notebook.status = None

    def view(self) -> View:
        return {
            "coach": self._hint(),
            "has_arrows": self._link.takes_keys and self._link.state.phase == "running",
            "pace": {"paused": False},
            "seconds": self.notebook.end_ms // 1000,
        }

    def _hint(self) -> Hint:
        link = self._link
        if link.trouble:
            return Hint("The hub is out of reach.", link.trouble, is_trouble=True)
        match link.state.phase:
            case "off":
                return Hint("No hub is connected.", "Press Connect a hub. All that it has sent is kept here.")
            case "sending":
                return Hint(f"Sending the program to {link.state.name or 'the hub'}…", "Keep the hub near.")
            case "stopped":
                return Hint(
                    "The hub's program is not running.", "Its button starts it. Any error is under “The hub says”."
                )
        if loss := loss_in(self.notebook.complaint, self.notebook.lesson):
            return Hint(loss, "Put it back, and hold the hub's button for a second.", is_trouble=True)
        return _HINTS[self.notebook.mode]
