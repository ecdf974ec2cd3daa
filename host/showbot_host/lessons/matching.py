"""Which program a lesson belongs to."""

from pathlib import Path

from showbot_host.errors import UserError
from showbot_host.lessons.lesson import Lesson
from showbot_host.programs import find_program, parse_source, ready_made
from showbot_host.wiring import wiring_code


def program_for(lesson: Lesson, name: str | None) -> Path:
    """The named program if the lesson can be its own, or with no name the ready-made one that matches."""
    named = find_program(name) if name else None
    if named and _matches(lesson, named):
        return named
    shipped = next((path for path in ready_made().values() if _matches(lesson, path)), None)
    if named:
        raise UserError(
            f"That lesson is for a robot with other sensors, ports or motors than {named.name} has. "
            f"Name the program that it was taught with{f', such as {shipped.stem}' if shipped else ''}."
        )
    if not shipped:
        raise UserError("No ready-made program matches that lesson. Name the program that it was taught with.")
    return shipped


def _matches(lesson: Lesson, program: Path) -> bool:
    return wiring_code(parse_source(program)) == lesson.layout.wiring
