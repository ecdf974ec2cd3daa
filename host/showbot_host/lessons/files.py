"""Lesson files: a little JSON that holds a robot's layout and the very bytes that its hub stores."""

from pathlib import Path

import msgspec

from showbot_host.errors import UserError
from showbot_host.lessons.explanation import sentences
from showbot_host.lessons.layout import Layout
from showbot_host.lessons.lesson import Lesson

VERSION = 2
MAX_FILE_BYTES = 100_000


class _Header(msgspec.Struct):
    showbot_lesson: int


class _LessonFile(_Header, omit_defaults=True):
    layout: str
    storage: str  # In hexadecimal.
    program: str | None = None
    scenario: str | None = None
    about: list[str] = []  # For people; never read back.


def lesson_text(lesson: Lesson) -> str:
    content = _LessonFile(
        VERSION, lesson.layout.text, lesson.sealed.hex(), lesson.program, lesson.scenario, sentences(lesson)
    )
    return msgspec.json.format(msgspec.json.encode(content)).decode() + "\n"


def save_lesson(lesson: Lesson, path: Path) -> None:
    """Never replaces a file, which might be the only copy of another lesson."""
    try:
        with path.open("xb") as file:
            file.write(lesson_text(lesson).encode())
    except FileExistsError:
        raise UserError(f"{path} already exists. Choose another name for the lesson, or delete that file.") from None


def load_lesson(path: Path) -> Lesson:
    with path.open("rb") as file:
        return read_lesson(file.read(MAX_FILE_BYTES), str(path))


def read_lesson(content: bytes, name: str) -> Lesson:
    try:
        text = content[:MAX_FILE_BYTES].decode("utf-8-sig")
        version = msgspec.json.decode(text, type=_Header).showbot_lesson
        if version > VERSION:
            raise UserError(f"{name} is a version {version} lesson. Upgrade Showbot to open it.")
        saved = msgspec.json.decode(text, type=_LessonFile)
        return Lesson(Layout.parse(saved.layout), bytes.fromhex(saved.storage), saved.program, saved.scenario)
    except (ValueError, RecursionError) as error:
        raise UserError(
            f"{name} is not a whole Showbot lesson ({error}). Name an unedited file that --save-lesson wrote."
        ) from None
