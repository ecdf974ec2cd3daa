"""Puts a program, and perhaps a lesson, on a connected hub."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from pathlib import Path

from showbot_host.bundling.bundle import Bundle
from showbot_host.bundling.mpy import compile_blob
from showbot_host.checking.check import check, describe_size
from showbot_host.errors import UserError
from showbot_host.hubs import Hub
from showbot_host.lessons.lesson import Lesson
from showbot_host.link.connection import Connection, connect
from showbot_host.programs import find_program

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


async def hub_output(
    name: str | None = None, serial_port: str | None = None, *, upload: bool = False, program: str | None = None
) -> AsyncGenerator[bytes, None]:
    """Connects to a hub and yields what it prints, in pieces for `Recording.feed`, until its program ends.

    The first piece is empty, and says that the hub is ready. With `upload`, it first sends and starts `program`, by
    default the best ready-made one; without, it waits for the button to start the stored program. Every failure is
    a UserError. Cancelling or closing the generator stops the robot and disconnects:

        async with contextlib.aclosing(hub_output()) as pieces:
            async for piece in pieces: ...
    """
    path = find_program(program) if program else None
    async with connect(name, serial_port) as connection:
        if upload:
            await send(connection, path or default_program(connection.hub))
            await connection.start()
        yield b""
        async for piece in connection.output():
            yield piece


def default_program(hub: Hub) -> Path:
    return find_program("light_seeker" if hub.name == "move" else "auto")


async def send(
    connection: Connection, program: Path, lesson: Lesson | None = None, say: Callable[[str], None] = lambda _: None
) -> Bundle:
    """Leaves the hub as it was if it would refuse the program or the lesson. Does not start the program."""
    bundled = await asyncio.to_thread(_checked_bundle, program, connection.hub)
    if lesson:
        storage = lesson.stored_on(connection.hub)
        say("Storing the lesson.")
        await _store(connection, storage)
    say(f"Sending {program.name}: {describe_size(bundled.size_bytes, connection.hub)}.")
    await connection.download(bundled.blob)
    return bundled


def _checked_bundle(program: Path, hub: Hub) -> Bundle:
    verdict = check(program, hub)
    if verdict.problems or not verdict.bundle:
        raise UserError("\n".join([f"The {hub.title} could not run {program.name}:", *map(str, verdict.problems)]))
    return verdict.bundle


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
