"""Finding and reading the program that a user names."""

import ast
import tokenize
from importlib import resources
from pathlib import Path

import showbot
from showbot_host.errors import UserError

ROBOT_FOLDER = Path(showbot.__file__).resolve().parent
PROGRAMS_FOLDER = Path(str(resources.files("showbot_programs"))).resolve()
MAX_SOURCE_BYTES = 1_000_000


def ready_made() -> dict[str, Path]:
    return {path.stem: path for path in sorted(PROGRAMS_FOLDER.glob("[!_]*.py"))}


def find_program(name: str) -> Path:
    """A file, or else a ready-made program: `light_seeker`, `light_seeker.py` or `programs/light_seeker.py`."""
    path = Path(name)
    if path.is_file():
        return path
    shipped = ready_made().get(path.stem.lower().replace("-", "_"))
    if shipped and path.parent in (Path(), Path("programs")):
        return shipped
    raise UserError(f"There is no program {name}. Name a Python file, or one of: {', '.join(ready_made())}.")


def read_source(path: Path) -> str:
    if path.stat().st_size > MAX_SOURCE_BYTES:
        raise UserError(f"{path} is over {MAX_SOURCE_BYTES:,} bytes, more than any hub holds. Name a hub program.")
    try:
        with tokenize.open(path) as file:
            return file.read()
    except (SyntaxError, UnicodeError):
        raise UserError(f"{path} is not UTF-8 text. Save it as UTF-8 and try again.") from None


def parse_source(path: Path) -> ast.Module:
    try:
        return ast.parse(read_source(path), str(path))
    except SyntaxError as error:
        raise UserError(f"{path}:{error.lineno or 1}: {error.msg}. Mend that line and try again.") from None
