"""`showbot upload`: send a program to a hub, start it and watch it."""

import argparse
from pathlib import Path

from showbot_host.cli import monitor
from showbot_host.lessons.files import load_lesson
from showbot_host.lessons.matching import program_for
from showbot_host.link.connection import Connection
from showbot_host.link.follower import Uploaded
from showbot_host.link.upload import send
from showbot_host.programs import find_program, parse_source
from showbot_host.reports.paragraphs import print_text
from showbot_host.text import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "program",
        nargs="?",
        metavar="PROGRAM",
        help="a Python file or a ready-made program; by default auto, or light_seeker on the Move Hub",
    )
    parser.add_argument("--lesson", type=Path, metavar="FILE", help="replace the hub's lesson with this saved one")
    monitor.add_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    lesson = load_lesson(arguments.lesson) if arguments.lesson else None
    named = find_program(arguments.program) if arguments.program else None
    if lesson:
        named = program_for(lesson, arguments.program)
    elif named:
        parse_source(named)  # A slip of syntax needs no hub to find.

    async def upload(connection: Connection) -> Uploaded:
        program = named or find_program(connection.hub.default_program)
        return Uploaded(
            program.name, await send(connection, program, lesson, lambda s: print_text(printable(s))), lesson
        )

    return monitor.watch_hub(arguments, upload)
