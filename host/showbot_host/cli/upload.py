"""`showbot upload`: send a program to a hub, start it and watch it."""

import argparse
from pathlib import Path

from showbot_host.cli import monitor
from showbot_host.errors import UserError
from showbot_host.lessons.files import load_lesson, load_sealed
from showbot_host.lessons.lesson import Lesson
from showbot_host.lessons.matching import program_for
from showbot_host.link.connection import Connection
from showbot_host.link.upload import Uploaded, send
from showbot_host.programs import find_program, parse_source
from showbot_host.text import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "program",
        nargs="?",
        metavar="PROGRAM",
        help="a Python file or a ready-made program; by default auto, or light_seeker on the Move Hub",
    )
    parser.add_argument(
        "--lesson",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="store this saved lesson on the hub, and save any that it replaces; repeatable",
    )
    parser.add_argument(
        "--forget",
        action="append",
        default=[],
        metavar="NAME",
        help="make room by taking the lesson of that name off the hub, after saving it in a file; repeatable",
    )
    monitor.add_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    lessons = [load_sealed(path) or load_lesson(path) for path in arguments.lesson]
    named = find_program(arguments.program) if arguments.program else None
    if named:
        parse_source(named)  # A slip of syntax needs no hub to find.
    known = [lesson for lesson in lessons if isinstance(lesson, Lesson)]
    if len({lesson.layout.name for lesson in known}) < len(known):
        raise UserError("Two of those lessons have one name, and a hub keeps one for each Robot(name=...). Give one.")
    for lesson in known:
        named = program_for(lesson, str(named) if named else None)

    async def upload(connection: Connection) -> Uploaded:
        program = named or find_program(connection.hub.default_program)
        return await send(connection, program, lessons, lambda line: print(printable(line)), arguments.forget)

    return monitor.watch_hub(arguments, upload)
