"""The files that watching a hub leaves behind. None of them ever replaces another file."""

import itertools
import os
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from showbot_host.errors import UserError
from showbot_host.lessons.files import replaced_text, save_lesson, write_new
from showbot_host.lessons.layout import Layout
from showbot_host.reports.picture import Strip, save_picture
from showbot_host.reports.recording import Recording
from showbot_host.reports.recording_file import RecordingWriter
from showbot_host.reports.report import Report
from showbot_host.text import printable


class SavedFiles:
    def __init__(self, recording_path: Path | None, lesson_path: Path | None) -> None:
        """Refuses a bad name now, rather than after the teaching."""
        self._recording_path = recording_path or _fresh(Path(time.strftime("showbot-%Y%m%d-%H%M%S")), ".csv")
        self._lesson_path = lesson_path
        if lesson_path and lesson_path.resolve() == self._recording_path.resolve():
            raise UserError("--record and --save-lesson name the same file. Give each its own.")
        for path in filter(None, (self._recording_path, lesson_path)):
            if path.exists():
                raise UserError(f"{path} already exists. Choose another name, or delete that file.")
            if not path.parent.is_dir() or not os.access(path.parent, os.W_OK):
                raise UserError(
                    f"{path.name} cannot be written in {path.absolute().parent}. Make that folder, or use another."
                )

    @contextmanager
    def record(self) -> Iterator[Recording]:
        with RecordingWriter(self._recording_path) as writer:
            recording = Recording(listener=writer.write)
            yield recording
        if not recording.entries:
            self._recording_path.unlink()

    def finish(self, report: Report) -> None:
        """Saves the last lesson and its picture beside the recording, and prints the report."""
        stem, saved = self._recording_path.with_suffix(""), {}
        if report.recording.entries:
            saved["Recording"] = self._recording_path
        if report.taught:  # Before printing, which can fail.
            named = self._lesson_path
            saved["Lesson"] = _fresh(named.with_suffix(""), named.suffix) if named else _fresh(stem, ".lesson.json")
            save_lesson(report.taught.lesson, saved["Lesson"])
            saved["Picture"] = _fresh(stem, ".png")
            save_picture([Strip(report.title, report.taught)], saved["Picture"])
        print(f"\n{report.as_text()}\n")
        for kind, path in saved.items():
            print(printable(f"{kind}: {path}"))

    def require_lesson(self, report: Report) -> None:
        if self._lesson_path and not report.taught:
            raise UserError(
                f"No lesson was taught or run, so {self._lesson_path} was not written. "
                "To fetch the lesson that a hub has, hold its button until the light changes and let go: it runs."
            )


def save_replaced(sealed: bytes, likely: Iterable[Layout]) -> Path:
    path = _fresh(Path(time.strftime("replaced-%Y%m%d-%H%M%S")), ".lesson.json")
    write_new(replaced_text(sealed, likely), path, "lesson")
    return path


def _fresh(stem: Path, suffix: str) -> Path:
    endings = itertools.chain([suffix], (f"-{number}{suffix}" for number in itertools.count(2)))
    return next(path for ending in endings if not (path := stem.with_name(stem.name + ending)).exists())
