"""`showbot export`: write a saved lesson as a plain Pybricks function."""

import argparse
import itertools
from pathlib import Path

from showbot_host.hubs import HUBS, hub_name
from showbot_host.lessons.export import export
from showbot_host.lessons.export_names import identifier
from showbot_host.lessons.files import load_lesson, write_new
from showbot_host.lessons.matching import program_for
from showbot_host.text import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("lesson", type=Path, metavar="LESSON", help="a lesson file, from upload, monitor, sim or the studio")
    add("program", nargs="?", metavar="PROGRAM", help="the program that it was taught with, unless the lesson names it")
    add("--hub", type=hub_name, choices=HUBS, help="name the Move Hub to get a program that is short enough for it")
    add("-o", "--output", type=Path, metavar="FILE.py", help="a new file; by default it is named after LESSON")


def run(arguments: argparse.Namespace) -> int:
    lesson, output = load_lesson(arguments.lesson), arguments.output or _new_name(arguments.lesson)
    own = arguments.lesson.parent / (lesson.program or "")
    program = program_for(lesson, arguments.program or (str(own) if own.is_file() else None))
    write_new(export(lesson, program, HUBS.get(arguments.hub)), output, "program")
    print(
        printable(f"Wrote {output}. Paste it into Pybricks Code, or upload it. It drives off a second after it starts.")
    )
    return 0


def _new_name(lesson: Path) -> Path:
    """In this folder. Pybricks Code can open it, and another program can import it."""
    stem = identifier(lesson.stem.removesuffix(".lesson"), "lesson") + "_export"
    names = itertools.chain([f"{stem}.py"], (f"{stem}_{number}.py" for number in itertools.count(2)))
    return next(path for path in map(Path, names) if not path.exists())
