"""One open page. It sends its commands once a frame, and is answered with whatever has changed.

There is no thread, socket or file here, so the local server and a browser's worker run the same studio.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import msgspec

from showbot_host.errors import UserError
from showbot_host.hubs import HUBS
from showbot_host.lessons.files import lesson_text
from showbot_host.lessons.lesson import Lesson
from showbot_host.programs import ready_made
from showbot_host.reports.recording import Recording
from showbot_host.studio import commands
from showbot_host.studio.commands import Command, Download, Edit, Enter, Hear, Link, Load, Upload, Uploaded, Work
from showbot_host.studio.live_hub import HubLink, LiveHub
from showbot_host.studio.notebook import Notebook, kept_recording
from showbot_host.studio.panels import panels, status_view
from showbot_host.studio.replay import Playback
from showbot_host.studio.room_view import CSS_COLORS
from showbot_host.studio.rooms import RETIRED_ROOMS, ROOM_GROUPS, ROOMS, TABLE, opened_room, shipped_room
from showbot_host.studio.sandbox import Sandbox
from showbot_host.studio.source import HUB, OWN_ROOM, REPLAY, Frame, Source, View
from showbot_host.telemetry import Mode

_GIVEN = "given"
_UNSENDABLE = ("rilybot_ev3", "calibrate")  # An EV3 has no Web Bluetooth, and the page cannot type numbers.
_WORK_S = 0.01  # In a frame, beyond what real speed takes.
_PANELS_S = 0.2
_PANELS_SHARE_OF_TIME = 0.2  # A large fit is redrawn less often, and leaves the simulation its time.


class Session:
    """`given` is a recording from the command line, and `link` the hub that it connected."""

    def __init__(
        self,
        given: Recording | None = None,
        link: HubLink | None = None,
        clock: Callable[[], float] = time.perf_counter,
    ) -> None:
        self._given, self._clock = given, clock
        self._first = _GIVEN if given else HUB if link else None
        self.link = link or HubLink()
        self.source: Source = Playback(Recording())
        self._entered: Enter | None = None
        self._sent: View = {}
        self._panels: object = None
        self._panels_of: object = None
        self._panels_due_s = 0.0
        self._kept: View = {}

    def greeting(self) -> str:
        others = {OWN_ROOM: "Opened room", REPLAY: "Opened recording", HUB: "Real hub"}
        others |= {_GIVEN: "Recording from --replay"} if self._given else {}
        offer = {
            "sources": ROOMS | RETIRED_ROOMS | others,
            "groups": ROOM_GROUPS | {"Your own": others},
            "first": self._first,
            "hubs": {name: hub.title for name, hub in HUBS.items()},
            "programs": {name: name.replace("_", " ") for name in ready_made() if name not in _UNSENDABLE},
            "colors": CSS_COLORS,
            "most_things": commands.MAX_THINGS,
            "most_file_bytes": commands.MAX_FILE_BYTES,
            "table": {"name": TABLE, "size_mm": shipped_room(TABLE).room.size_mm, "mat_span_mm": commands.MAT_SPAN_MM},
        }
        return msgspec.json.encode({"offer": offer}).decode()

    def exchange(self, message: str) -> str:
        reply: View = {}
        with _noticing(reply):
            request = commands.read_request(message)
            for command in request.commands:
                with _noticing(reply):
                    reply |= self._obey(command)
            if self._entered:
                end_s = self._clock() + _WORK_S
                self.source.advance(Frame(request.seconds, lambda: self._clock() < end_s))
                self._refresh_panels(request.seconds)
                reply |= self._changes(self._entered) | self._made(self._entered)
        if typed := self.link.take_typed():
            reply["typed"] = typed
        return msgspec.json.encode(reply).decode()

    def _obey(self, command: Command) -> View:
        # Files and programs are imported late, as they take the bundler and the page should not wait for that.
        match command:
            case Enter():
                return self._enter(command)
            case Load():
                from showbot_host.studio.opened_files import read_file

                return {"loaded": read_file(command, self._entered.source if self._entered else "", self.source)}
            case Edit():
                return {"edited": self.source.edited(command)} if isinstance(self.source, Sandbox) else {}
            case Download():
                from showbot_host.studio.downloads import prepare

                saved = prepare(command, self.source)
                return {"downloads": saved.files, "news": saved.news}
            case Upload() | Uploaded():
                return self.link.next_program(command)
            case Link():
                self.link.state = command
            case Hear():
                self.link.hear(command)
            case _:
                self.source.obey(command)
        return {}

    def _enter(self, command: Enter) -> View:
        """Work that cannot be read must not shut the user out of the room, where Reset is."""
        reply: View = {}
        source = None
        with _noticing(reply):
            source = self._source_for(command.source, command.work)
        self.source, self._entered = source or self._source_for(command.source, Work()), command
        self._sent, self._panels_of, self._panels_due_s = {}, None, 0.0
        self._kept = self._taught()
        return reply

    def _source_for(self, name: str, work: Work) -> Source:
        if name in ROOMS | RETIRED_ROOMS:
            return Sandbox(shipped_room(name), work)
        if name == OWN_ROOM:
            scenario = work.scenario and opened_room(work.scenario.encode(), "room.toml")
            return Sandbox(scenario or shipped_room(next(iter(ROOMS))), work)
        if name == HUB:
            return LiveHub(self.link, Notebook.of(work))
        if name == REPLAY:
            return Playback(kept_recording(work))
        if name == _GIVEN and self._given:
            return Playback(self._given)
        raise UserError("There is no such room. Choose one from the list.")

    def _refresh_panels(self, seconds: float) -> None:
        notebook = self.source.notebook
        is_teaching = notebook.mode == Mode.TEACHING
        self._panels_due_s -= seconds
        latest = (notebook.layout, notebook.lesson, notebook.end_ms if is_teaching else notebook.draft)
        if latest != self._panels_of and (self._panels_due_s <= 0 or not is_teaching):
            started_s = self._clock()
            notebook.look_inside()
            self._panels_of, self._panels = latest, panels(notebook)
            self._panels_due_s = max(_PANELS_S, (self._clock() - started_s) / _PANELS_SHARE_OF_TIME)

    def _changes(self, entered: Enter) -> View:
        notebook, view = self.source.notebook, self.source.view()
        status = notebook.status
        view["source"] = {"name": entered.source, **self.source.about}
        view["panels"] = self._panels
        view["status"] = status_view(notebook)
        view["hub"] = {
            "mode": status.mode.name.lower().replace("correcting", "running") if status else "",
            "has_lesson": notebook.lesson is not None,
            "prints": list(notebook.prints),
        }
        sent, self._sent = self._sent, view
        return {name: part for name, part in view.items() if name not in sent or part != sent[name]}

    def _made(self, entered: Enter) -> View:
        """What the browser should keep: the parts of its `Work` that have changed, and more of the recording."""
        if isinstance(self.source, Playback):
            return {}
        kept, self._kept = self._kept, self._taught()
        taught = {name: part for name, part in self._kept.items() if part != kept[name]}
        if "lesson" in taught:
            taught["lesson"] = lesson_text(lesson) if isinstance(lesson := taught["lesson"], Lesson) else ""
        recorded, is_addition = self.source.notebook.take_new_text(), self.source.notebook.is_adding
        made = {"visit": entered.visit, "taught": taught, "recorded": recorded, "is_addition": is_addition}
        return {"made": made} if taught or recorded else {}

    def _taught(self) -> View:
        """A lesson that is still being taught counts, as it is the one on screen."""
        notebook = self.source.notebook
        return {
            "lesson": notebook.draft or notebook.lesson,
            "start": self.source.lesson_start if isinstance(self.source, Sandbox) else None,
            "is_draft": notebook.awaits_lesson or notebook.draft is not None,
        }


@contextmanager
def _noticing(reply: View) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        reply["notice"] = str(error)
