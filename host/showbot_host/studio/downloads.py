"""The files that a page can save. They travel as content; the browser chooses where they go."""

from pathlib import Path
from tempfile import TemporaryDirectory

from showbot_host.errors import UserError
from showbot_host.hubs import HUBS
from showbot_host.lessons.files import save_lesson
from showbot_host.programs import ready_made
from showbot_host.studio.commands import Download
from showbot_host.studio.source import Source


def prepare(wanted: Download, source: Source) -> tuple[str, bytes]:
    """The file's name and content."""
    match wanted.what:
        case "lesson":
            return "showbot-lesson.json", _lesson(source)
        case "recording":
            if source.watch.layout is None:
                raise UserError("The robot has said nothing yet, so there is no recording. Start its program first.")
            return "showbot-recording.csv", source.watch.recording_path.read_bytes()
        case "program":
            return f"{source.program}_{wanted.hub}.py", _program(source.program, wanted.hub)


def _lesson(source: Source) -> bytes:
    if (lesson := source.watch.lesson) is None:
        raise UserError("There is no lesson to save yet. Teach the robot and let it go first.")
    with TemporaryDirectory() as folder:
        save_lesson(lesson, path := Path(folder, "lesson.json"))
        return path.read_bytes()


def _program(name: str, hub_name: str) -> bytes:
    # Only this needs the bundler and the hub's compiler.
    from showbot_host.checking.check import check

    if hub_name not in HUBS:
        raise UserError(f"There is no such hub. Choose one of: {', '.join(HUBS)}.")
    program, hub = ready_made()[name], HUBS[hub_name]
    verdict = check(program, hub)
    if verdict.problems or not verdict.bundle:
        reason = str(verdict.problems[0]).replace(str(program), program.name)
        raise UserError(f"The {hub.title} could not run this robot's program, so choose another hub. {reason}")
    return verdict.bundle.source.encode()
