"""What goes wrong: a mistake that the user can mend, and a crash of the user's program."""

from dataclasses import dataclass
from pathlib import Path


class UserError(Exception):
    """Something the user can mend. The message names the cause and the cure, and is shown without a traceback."""


@dataclass(frozen=True)
class Crash:
    """An exception that ended the program, placed in the source that the user can open."""

    message: str
    file: Path | None = None
    line: int | None = None
