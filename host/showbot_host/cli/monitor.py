"""`showbot monitor`: watch and record the program that a hub already has."""

import argparse
import asyncio
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from pathlib import Path

from showbot_host.errors import UserError
from showbot_host.link.connection import Connection, connect
from showbot_host.link.saved_files import SavedFiles
from showbot_host.link.upload import Uploaded, WrongRobot, take_back
from showbot_host.link.watching import RunWatcher
from showbot_host.text import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    links = parser.add_mutually_exclusive_group().add_argument
    links("--name", metavar="HUB_NAME", help="the Bluetooth name or address of the hub, if there are several")
    links("--serial", metavar="PORT", help="the hub's USB serial port, such as /dev/ttyACM0 or COM3")
    add = parser.add_argument
    add("--save-lesson", type=Path, metavar="FILE", help="a new file for the last lesson; by default beside the CSV")
    add("--record", type=Path, metavar="FILE.csv", help="a new file for all that the hub prints; by default dated")


def run(arguments: argparse.Namespace) -> int:
    return watch_hub(arguments, None)


def watch_hub(arguments: argparse.Namespace, upload: Callable[[Connection], Awaitable[Uploaded]] | None) -> int:
    """Once the watching has begun it ends with the report, even after Ctrl-C or a lost link."""
    saved_files = SavedFiles(arguments.record, arguments.save_lesson)
    watch: RunWatcher | None = None
    failure: UserError | OSError | None = None

    async def connect_and_watch(files: ExitStack) -> None:
        nonlocal watch
        print("Looking for a hub.")
        async with connect(arguments.name, arguments.serial) as connection:
            print(printable(f"Connected to the {connection.hub.title} ({connection.label})."))
            uploaded = await upload(connection) if upload else None
            watch = RunWatcher(connection, files.enter_context(saved_files.record()), uploaded)
            try:
                await watch.run()
            except WrongRobot:
                assert uploaded
                await take_back(connection, uploaded)
                raise

    with ExitStack() as files:
        try:
            asyncio.run(connect_and_watch(files))
        except KeyboardInterrupt:
            if not watch:
                raise
        except (UserError, OSError) as error:
            failure = error
    if watch and (watch.report().recording.entries or not failure):
        saved_files.finish(watch.report())
    if failure:
        raise failure
    assert watch
    saved_files.require_lesson(report := watch.report())
    return 1 if report.outcome and report.outcome.crash else 0
