"""Tells what a file or a pasted text is, by its content, and which room it belongs in."""

import io
import re

from showbot_host.errors import UserError
from showbot_host.lessons.files import lesson_text, read_lesson
from showbot_host.lessons.layout import Layout
from showbot_host.lessons.lesson import Lesson
from showbot_host.reports.recording_file import read_recording
from showbot_host.studio.commands import Load, Work
from showbot_host.studio.notebook import recording_text
from showbot_host.studio.rooms import ROOMS, opened_room, shipped_room
from showbot_host.studio.sandbox import Sandbox
from showbot_host.studio.source import HUB, OWN_ROOM, REPLAY, Source, View
from showbot_host.studio.terminal_text import read_terminal, what_is_missing
from showbot_host.text import printable

_WHAT_OPENS = "Open takes a lesson (.json), a room (.toml) or a recording (.csv) from Save, or a hub's terminal text."


def read_file(file: Load, here: str, source: Source) -> View:
    """The name of the source that it belongs in, and the part of the work there that it replaces."""
    try:
        return _read(file.content, printable(file.name), here, source)
    except UserError as error:
        cause = re.sub(r" [^.]*--save-lesson.*", "", str(error))  # That cure is for the command line.
        raise UserError(f"{cause} {_WHAT_OPENS}") from None


def _read(content: bytes, name: str, here: str, source: Source) -> View:
    text = content.decode("utf-8-sig", errors="replace")
    if text.lstrip().startswith("{") and "showbot_lesson" in text:
        lesson = read_lesson(content, name)
        place, layout = _place_for(lesson, here, source)
        if layout and lesson.is_version_1:  # The robot would know it only by its old program's hash.
            lesson = Lesson(layout, lesson.sealed_for(layout))
        return {"source": place, "work": {"lesson": lesson_text(lesson), "start": None}}
    if name.lower().endswith(".toml") or re.search(r"^version\s*=\s*\d", text, re.MULTILINE):
        opened_room(content, name)
        return {"source": OWN_ROOM, "work": Work(scenario=text)}
    if re.search(r"^\s*~", text, re.MULTILINE):
        entries = read_terminal(text, name)
        work = {"recording": recording_text(entries)}
        return {"source": REPLAY, "work": work, "is_pasted": True, "warning": what_is_missing(entries)}
    if "time_ms" not in text.lower():
        raise UserError(f"{name} is not a Showbot lesson, room or recording.")
    recording = read_recording(io.StringIO(text, newline=None), name)
    if recording.layout is None:
        raise UserError(f"{name} holds nothing from a Showbot robot. Record one while its program runs.")
    return {"source": REPLAY, "work": {"recording": recording_text(recording.entries)}}


def _place_for(lesson: Lesson, here: str, source: Source) -> tuple[str, Layout | None]:
    """The room that it was taught in, or else any whose robot can drive it. Any other waits for a real hub.

    A room that the user has opened comes first, as the two may have been saved together.
    """
    names = sorted(ROOMS, key=lambda name: (name != lesson.scenario, name != here))
    for name in [] if here == HUB else [OWN_ROOM] * (here == OWN_ROOM) + names:
        layout = _layout_of(source if name == OWN_ROOM else Sandbox(shipped_room(name), Work()))
        if layout and lesson.is_for(layout):
            return name, layout
    return HUB, None


def _layout_of(room: Source) -> Layout | None:
    if isinstance(room, Sandbox) and not room.notebook.layout:  # It has only just been entered.
        room.tick()
    return room.notebook.layout
