"""The files that a page can save. They travel as content; the browser chooses where they go."""

import ast
from contextlib import suppress
from typing import NamedTuple

from showbot_host.checking.check import check, runnable_files
from showbot_host.errors import UserError
from showbot_host.hubs import Hub, hub_named
from showbot_host.lessons.files import lesson_text
from showbot_host.lessons.heading import room_line
from showbot_host.lessons.lesson import Lesson
from showbot_host.programs import parse_source, ready_made
from showbot_host.studio.commands import Download
from showbot_host.studio.hub_program import program_text
from showbot_host.studio.notebook import recording_text
from showbot_host.studio.replay import Playback
from showbot_host.studio.rooms import ROOMS
from showbot_host.studio.sandbox import Sandbox
from showbot_host.studio.source import Source

_LEARNER = (
    "Open this file in Pybricks Code, connect the hub and press Run.",
    "Click the hub's button, push the robot as it should drive, and click again.",
    "For its graphs, copy all the text in the terminal and paste it into the studio.",
)
_NOT_THE_ROOMS = " This hub cannot run the room's own program, so see the file's first lines for what it needs."


class Saved(NamedTuple):
    files: dict[str, bytes]  # By name. Never a zip, which Pybricks Code may refuse on Windows.
    news: str  # What was saved, and what to do next.


def prepare(wanted: Download, source: Source) -> Saved:
    hub = hub_named(wanted.hub)
    match wanted.what:
        case "lesson":
            files = {"showbot-lesson.json": lesson_text(_lesson(source)).encode()}
            return _saved("the lesson", files, "To use it again, press Open and choose that file.")
        case "room":
            if not isinstance(source, Sandbox):
                raise UserError("There is no room here to save. Choose one from the list.")
            files = {"showbot-room.toml": source.room_text()}
            return _saved("the room", files, "Open brings it back. It holds no lesson, so save that too.")
        case "recording":
            recording = source.recording if isinstance(source, Playback) else source.notebook.recording
            if recording.layout is None:
                raise UserError("The robot has said nothing yet, so there is no recording. Start its program first.")
            # The byte order mark makes spreadsheets read the names as UTF-8.
            files = {"showbot-recording.csv": recording_text(recording.entries).encode("utf-8-sig")}
            return _saved("the recording", files, "Press Open to play it, or open it in a spreadsheet.")
        case "program":
            text = program_text(_lesson(source), hub, isinstance(source, Sandbox))
            step = "Open it in Pybricks Code, plug in what its first lines say, and press Run."
            return _saved(f"a program for the {hub.title}", {f"showbot_taught_{hub.name}.py": text.encode()}, step)
        case "learner":
            return _learner(source, hub)


def _saved(what: str, files: dict[str, bytes], next_step: str) -> Saved:
    return Saved(files, f"Saved {what} in your downloads, as {' and '.join(files)}. {next_step}")


def _lesson(source: Source) -> Lesson:
    if lesson := source.notebook.lesson_on_screen:
        return lesson
    raise UserError("There is no lesson to save yet. Teach the robot first, or play the recording to its end.")


def _learner(source: Source, hub: Hub) -> Saved:
    """The room's own program, or else the hub's usual one if that could learn from the same kind of robot."""
    scenario = source.stage.scenario if isinstance(source, Sandbox) else None
    own = scenario.program if scenario else hub.default_program
    has_usual_build = scenario and scenario.build.sensors and not scenario.build.motors
    for name in [own, hub.default_program] if has_usual_build else [own]:
        if check(ready_made()[name], hub).problems:
            continue
        room = [room_line(scenario.name)] if scenario and scenario.name in ROOMS and name == own else []
        for main in f"learner_{hub.name}.py", "learn.py":  # A hub stores the name, and may be nearly full.
            with suppress(UserError):
                return _program_to_teach(name, hub, main, room, "" if name == own else _NOT_THE_ROOMS)
        raise UserError(
            f"This learner is too big for Pybricks Code to put on the {hub.title}. "
            f"Press Connect a hub, which needs less room, and choose the program “{name.replace('_', ' ')}”."
        )
    raise UserError(
        f"The {hub.title} is too small for this robot's learner, or lacks a sensor that it needs. "
        "Choose a larger hub, or teach the robot here and save its Program."
    )


def _program_to_teach(name: str, hub: Hub, main: str, comments: list[str], note: str) -> Saved:
    program = ready_made()[name]
    texts = runnable_files(program, hub, main).texts
    header, _, code = texts[main].partition("\n")
    about = ast.get_docstring(parse_source(program)) or ""
    texts[main] = "\n# ".join([header, *comments, *about.splitlines(), *_LEARNER]) + f"\n{code}"
    step = f"Import both into Pybricks Code, open {main}" if len(texts) > 1 else "Open it in Pybricks Code"
    files = {file_name: text.encode() for file_name, text in texts.items()}
    return _saved(f"a learner for the {hub.title}", files, f"{step}, and press Run. Then click the hub's button.{note}")
