"""Finding and reading the program that a user names."""

import ast
import re
import tokenize
import warnings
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
            return _with_even_indents(file.read())
    except (SyntaxError, UnicodeError):
        raise UserError(f"{path} is not UTF-8 text. Save it as UTF-8 and try again.") from None


def _with_even_indents(text: str) -> str:
    """A hub takes a tab as up to eight spaces, where the computer's Python refuses a mixture of the two."""
    if not (re.search(r"^ *\t", text, re.MULTILINE) and re.search(r"^\t* ", text, re.MULTILINE)):
        return text
    lines = text.split("\n")
    even = [indented(line, 0) for line in lines]
    try:
        kept = lines_within_strings(_parse("\n".join(even)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        kept = set()
    return "\n".join(lines[index] if index + 1 in kept else line for index, line in enumerate(even))


def indented(line: str, spaces: int) -> str:
    code = line.lstrip(" \t")
    return " " * spaces + line.removesuffix(code).expandtabs() + code


def lines_within_strings(tree: ast.AST) -> set[int]:
    """The numbers of the lines that continue a string, and so must not be indented anew."""
    strings = (node for node in ast.walk(tree) if isinstance(node, ast.Constant | ast.JoinedStr))
    return {line for node in strings for line in range(node.lineno + 1, (node.end_lineno or 0) + 1)}


def _parse(text: str) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):  # Of escapes such as "\d", which a hub accepts.
        return ast.parse(text)


def parse_source(path: Path, text: str | None = None) -> ast.Module:
    try:
        return _parse(read_source(path) if text is None else text)
    except ValueError:
        raise UserError(f"{path} is not a text file. Name a Python program.") from None
    except SyntaxError as error:
        raise UserError(f"{path}:{error.lineno or 1}: {error.msg}. Mend that line and try again.") from None
