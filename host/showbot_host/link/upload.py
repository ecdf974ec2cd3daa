"""Puts a program, and perhaps lessons, on a connected hub."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from showbot.records import Shelf
from showbot.wide import LIMB_BITS
from showbot_host.bundling.bundle import Bundle
from showbot_host.bundling.mpy import compile_blob
from showbot_host.checking.check import describe_size, runnable_bundle
from showbot_host.errors import UserError
from showbot_host.lessons.layout import Layout
from showbot_host.lessons.lesson import Lesson
from showbot_host.lessons.matching import layouts_of
from showbot_host.lessons.storage_programs import printed_storage, storage_program
from showbot_host.lessons.storing import stored_with
from showbot_host.link.connection import Connection
from showbot_host.link.saved_files import save_replaced
from showbot_host.programs import parse_source
from showbot_host.standin.wiring import version_1_codes

_SHORT_PROGRAM_S = 15


class WrongRobot(UserError):
    """The robot that started on the hub is not the one that a lesson is for."""


@dataclass(frozen=True)
class Uploaded:
    name: str
    bundle: Bundle
    lessons: Sequence[Lesson | bytes]  # Bytes for one that was saved without its robot's description.
    earlier_storage: bytes | None  # If it was changed.

    def check(self, layout: Layout) -> None:
        """Only the hub can tell which sensors it has."""
        for lesson in self.lessons:
            if isinstance(lesson, Lesson) and lesson.layout.name == layout.name and not lesson.is_for(layout):
                raise WrongRobot(
                    f"The lesson is for a robot with {_parts(lesson.layout)}, but this one has {_parts(layout)}. "
                    "The hub keeps the lessons that it had. Use the same build and program, or teach it anew."
                )


async def send(
    connection: Connection, program: Path, lessons: Sequence[Lesson | bytes], say: Callable[[str], None]
) -> Uploaded:
    """Leaves the hub's lessons as they were if it would refuse the program or a lesson. Does not start the program."""
    _, bundled = await asyncio.to_thread(runnable_bundle, program, [connection.hub])
    earlier = storage = await _exchange(connection) if lessons or bundled.needs_converter else b""
    if lessons:
        storage = await _store(connection, storage, program, lessons, say)
    if bundled.needs_converter and (old := _own_version_1(storage, program)) and bundled.converter:
        copy = f" A copy is saved as {save_replaced(old, [])}." if old in earlier else ""
        say(f"Converting the lesson from an earlier Showbot.{copy}")
        await _run(connection, bundled.converter)
    say(f"Sending {program.name}: {describe_size(bundled.size_bytes, connection.hub)}.")
    if bundled.notice:
        say(bundled.notice)
    await connection.download(bundled.blob)
    return Uploaded(program.name, bundled, lessons, earlier if storage != earlier else None)


async def take_back(connection: Connection, uploaded: Uploaded) -> None:
    """Stops the program, and gives the hub the lessons that it had."""
    await _halt(connection)
    if uploaded.earlier_storage:
        await _exchange(connection, uploaded.earlier_storage)
        await connection.download(uploaded.bundle.blob)


async def _store(
    connection: Connection, earlier: bytes, program: Path, lessons: Sequence[Lesson | bytes], say: Callable[[str], None]
) -> bytes:
    say(f"Storing the lesson{'s' * (len(lessons) > 1)}.")
    storage, losses = earlier, []
    for lesson in lessons:
        storage, replaced = stored_with(storage, lesson, connection.hub)
        if replaced not in storage:
            losses.append(replaced)
    for replaced in losses:
        likely = [lesson.layout for lesson in lessons if isinstance(lesson, Lesson)] + layouts_of(
            program, connection.hub
        )
        say(f"The lesson that it replaces is saved as {save_replaced(replaced, likely)}.")
    return earlier if storage == earlier else await _exchange(connection, storage)


def _own_version_1(storage: bytes, program: Path) -> bytes:
    old = Shelf(storage, b"").version_1
    return old if old and old[1] | old[2] << LIMB_BITS in version_1_codes(parse_source(program)) else b""


async def _exchange(connection: Connection, write: bytes | None = None) -> bytes:
    """Gives the hub's storage, after any writing."""
    printed = await _run(connection, compile_blob(storage_program(connection.hub, write)))
    return printed_storage(connection.hub, printed, write)


async def _run(connection: Connection, blob: bytes) -> bytes:
    """What a short program prints. One that does not end is stopped."""
    await connection.download(blob)
    await connection.start()
    with suppress(TimeoutError):
        async with asyncio.timeout(_SHORT_PROGRAM_S):
            return b"".join([piece async for piece in connection.output()])
    await _halt(connection)
    return b""


async def _halt(connection: Connection) -> None:
    await connection.stop()
    async for _ in connection.output():
        pass


def _parts(layout: Layout) -> str:
    inputs = [f"{source.name} ({source.source})" if source.source else source.name for source in layout.inputs]
    ports = ", ".join(output.port.replace("-", "reversed ") for output in layout.outputs)
    motors = f"{len(layout.outputs)} motors" if layout.version_1_code is not None else f"motors {ports}"
    return f"{', '.join(inputs)} and {motors}"
