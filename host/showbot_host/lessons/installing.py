"""Gets a hub's storage ready for a program, by short errands that any link can run on the hub."""

from collections.abc import Generator, Sequence
from pathlib import Path
from typing import NamedTuple

from showbot.old.messages import CONVERTED, FULL, NOT_FOUND, ONLY_RUNS
from showbot.records import Records
from showbot.routes.steps import ROUTE_MARK
from showbot.wide import LIMB_BITS
from showbot_host.bundling.bundle import converter
from showbot_host.bundling.mpy import compile_blob
from showbot_host.bundling.version_1 import version_1_codes
from showbot_host.errors import UserError
from showbot_host.hubs import Hub
from showbot_host.lessons.lesson import Lesson
from showbot_host.lessons.storage_programs import printed_storage, storage_program
from showbot_host.lessons.storing import stored_with, without
from showbot_host.programs import parse_source
from showbot_host.standin.rehearsal import rehearse


class Errand(NamedTuple):
    """Save the `losses`, which are lessons' bytes. Then run `blob`, and send back what it printed."""

    blob: bytes
    note: str = ""
    losses: Sequence[bytes] = ()


def install(
    program: Path, hub: Hub, lessons: Sequence[Lesson | bytes], forgotten: Sequence[str] = ()
) -> Generator[Errand, bytes, bytes | None]:
    """Stores the lessons, and converts one of version 1. Gives the earlier storage, if it was changed on request."""
    if not (lessons or forgotten or any(not robot.name for robot in rehearse(program, hub).robots)):
        return None
    earlier = yield from exchange(hub)
    storage, losses = with_lessons(earlier, lessons, program, hub, forgotten)
    if storage != earlier:
        yield from exchange(hub, storage, "Storing the lessons." if lessons else "", losses)
    records = Records(storage, b"|")
    if old := version_1_among(lessons):
        printed = yield Errand(converter(program, hub, old).blob, "Converting the lesson from an earlier Showbot.")
        if refusal := conversion_refusal(printed.decode(errors="replace").splitlines()):
            yield from exchange(hub, earlier)
            raise refusal
    elif (old := records.version_1) and not records.own and _is_of(program, old):
        yield Errand(converter(program, hub).blob, "Converting the lesson from an earlier Showbot.", [old])
    return earlier if lessons or forgotten else None


def with_lessons(
    storage: bytes, lessons: Sequence[Lesson | bytes], program: Path, hub: Hub, forgotten: Sequence[str] = ()
) -> tuple[bytes, list[bytes]]:
    """The storage, and the lessons that it has lost. For a Lesson of version 1 it only makes room."""
    losses, calls = [], rehearse(program, hub).calls
    for name in forgotten:
        storage, lost = without(storage, name, hub)
        if not lost:
            storage, lost = without(storage, ROUTE_MARK + name, hub)
        if not lost:
            raise UserError(f"The hub has no lesson named {name!r}, so nothing was changed. Check the spelling.")
        losses.append(lost)
    for lesson in lessons:
        if isinstance(lesson, Lesson) and lesson.is_version_1:
            storage, lost = without(storage, "", hub)
        else:
            storage, lost = stored_with(storage, lesson, hub, {method for _, method in calls} == {"run"})
        losses.append(lost)
    return storage, [lost for lost in losses if lost not in storage]


def version_1_among(lessons: Sequence[Lesson | bytes]) -> bytes:
    return next((each.sealed for each in lessons if isinstance(each, Lesson) and each.is_version_1), b"")


def conversion_refusal(lines: Sequence[str]) -> UserError | None:
    """From what the converter printed."""
    if CONVERTED in lines:
        return None
    reasons = [line for line in lines if line in (FULL, ONLY_RUNS, NOT_FOUND)]
    return UserError(reasons[0] if reasons else "The lesson could not be converted. Check the cables, and try again.")


def exchange(
    hub: Hub, write: bytes | None = None, note: str = "", losses: Sequence[bytes] = ()
) -> Generator[Errand, bytes, bytes]:
    """Gives the hub's storage, after any writing."""
    return printed_storage(hub, (yield Errand(compile_blob(storage_program(hub, write)), note, losses)), write)


def _is_of(program: Path, old: bytes) -> bool:
    return old[1] | old[2] << LIMB_BITS in version_1_codes(parse_source(program))
