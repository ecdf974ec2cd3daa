"""Lesson files: a little JSON that holds a robot's layout and the very bytes that its hub stores."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec

from showbot_host.errors import UserError
from showbot_host.lessons.layout import Layout
from showbot_host.lessons.lesson import Lesson
from showbot_host.lessons.route import lesson_of
from showbot_host.lessons.sentences import sentences

VERSION = 3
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
    return _text(
        _LessonFile(
            VERSION, lesson.layout.text, lesson.sealed.hex(), lesson.program, lesson.scenario, sentences(lesson)
        )
    )


def replaced_text(sealed: bytes, likely: Iterable[Layout]) -> str:
    """A hub's storage lacks the robot's description, so the file has one only if a likely one fits."""
    for layout in likely:
        with suppress(ValueError):
            return lesson_text(lesson_of(layout, sealed))
    return _text(_LessonFile(VERSION, "", sealed.hex()))


def _text(content: _LessonFile) -> str:
    return msgspec.json.format(msgspec.json.encode(content)).decode() + "\n"


def save_lesson(lesson: Lesson, path: Path) -> None:
    write_new(lesson_text(lesson), path, "lesson")


def write_new(text: str, path: Path, what: str) -> None:
    """Never replaces a file, which might be the only copy of someone's work."""
    try:
        with path.open("xb") as file:
            file.write(text.encode())
    except FileExistsError:
        raise UserError(f"{path} already exists. Choose another name for the {what}, or delete that file.") from None


def load_lesson(path: Path) -> Lesson:
    return read_lesson(_content(path), str(path))


def load_sealed(path: Path) -> bytes | None:
    """The bytes of a lesson that was saved without its description, or None for an ordinary lesson file."""
    with _opened(_content(path), str(path)) as saved:
        return None if saved.layout else bytes.fromhex(saved.storage)


def read_lesson(content: bytes, name: str) -> Lesson:
    with _opened(content, name) as saved:
        if not saved.layout:
            raise UserError(
                f"{name} was saved from a hub without its robot's description. Put it back with "
                f"`showbot upload PROGRAM --lesson {name}` and run it, which saves a whole one."
            )
        return lesson_of(Layout.parse(saved.layout), bytes.fromhex(saved.storage), saved.program, saved.scenario)


def _content(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MAX_FILE_BYTES)


@contextmanager
def _opened(content: bytes, name: str) -> Iterator[_LessonFile]:
    try:
        text = content[:MAX_FILE_BYTES].decode("utf-8-sig")
        version = msgspec.json.decode(text, type=_Header).showbot_lesson
        if version > VERSION:
            raise UserError(f"{name} is a version {version} lesson. Upgrade Showbot to open it.")
        yield msgspec.json.decode(text, type=_LessonFile)
    except (ValueError, RecursionError) as error:
        raise UserError(
            f"{name} is not a whole Showbot lesson ({error}). Name an unedited file that --save-lesson wrote."
        ) from None
