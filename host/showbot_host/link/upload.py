"""Puts a program, and perhaps a lesson, on a connected hub."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from showbot_host.bundling.bundle import Bundle
from showbot_host.bundling.mpy import compile_blob
from showbot_host.checking.check import describe_size, runnable_bundle
from showbot_host.errors import UserError
from showbot_host.lessons.lesson import Lesson
from showbot_host.link.connection import Connection

_STORE_TIMEOUT_S = 10
# The wait lets the hub report the program as running, and so as ended.
_STORING_PROGRAM = """
from pybricks.hubs import ThisHub
from pybricks.tools import wait
system = ThisHub().system
lesson = {storage!r}
system.storage(0, write=lesson)
if system.storage(0, len(lesson)) == lesson:
    print("stored")
wait(100)
"""


async def send(
    connection: Connection, program: Path, lesson: Lesson | None = None, say: Callable[[str], None] = lambda _: None
) -> Bundle:
    """Leaves the hub as it was if it would refuse the program or the lesson. Does not start the program."""
    _, bundled = await asyncio.to_thread(runnable_bundle, program, [connection.hub])
    if lesson:
        storage = lesson.stored_on(connection.hub)
        say("Storing the lesson.")
        await _store(connection, storage)
    say(f"Sending {program.name}: {describe_size(bundled.size_bytes, connection.hub)}.")
    await connection.download(bundled.blob)
    return bundled


async def _store(connection: Connection, storage: bytes) -> None:
    """By a program of its own, because the Move Hub has no bytes to spare in the real one."""
    await connection.download(compile_blob(_STORING_PROGRAM.format(storage=storage)))
    await connection.start()
    try:
        async with asyncio.timeout(_STORE_TIMEOUT_S):
            printed = b"".join([piece async for piece in connection.output()])
    except TimeoutError:
        printed = b""
    if b"stored" not in printed:
        raise UserError("The hub did not store the lesson. Switch it off and on again, and upload once more.")
