"""Lesson files: a little JSON that holds a robot's layout and the very bytes that its hub stores."""

from pathlib import Path

import msgspec

from showbot_host.errors import UserError
from showbot_host.lessons.explanation import sentences
from showbot_host.lessons.layout import Layout
from showbot_host.lessons.lesson import Lesson

VERSION = 1
MAX_FILE_BYTES = 100_000


class _Header(msgspec.Struct):
    showbot_lesson: int


class _LessonFile(_Header):
    layout: str
    storage: str  # In hexadecimal.
    about: list[str] = []  # For people; never read back.


def save_lesson(lesson: Lesson, path: Path) -> None:
    """Never replaces a file, which might be the only copy of another lesson."""
    content = _LessonFile(VERSION, lesson.layout.text, lesson.sealed.hex(), sentences(lesson))
    try:
        with path.open("xb") as file:
            file.write(msgspec.json.format(msgspec.json.encode(content)) + b"\n")
    except FileExistsError:
        raise UserError(f"{path} already exists. Choose another name for the lesson, or delete that file.") from None


def load_lesson(path: Path) -> Lesson:
    with path.open("rb") as file:
        raw = file.read(MAX_FILE_BYTES)
    try:
        text = raw.decode("utf-8-sig")
        version = msgspec.json.decode(text, type=_Header).showbot_lesson
        if version > VERSION:
            raise UserError(f"{path} is a version {version} lesson. Upgrade Showbot to open it.")
        content = msgspec.json.decode(text, type=_LessonFile)
        return Lesson(Layout.parse(content.layout), bytes.fromhex(content.storage))
    except ValueError as error:
        raise UserError(
            f"{path} is not a whole Showbot lesson ({error}). Name an unedited file that --save-lesson wrote."
        ) from None
