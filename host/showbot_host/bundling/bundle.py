"""What a hub is sent: the user's code as it was written, below as much of the library as it needs."""

import contextlib
import functools
from collections.abc import Iterator
from pathlib import Path

from showbot_host.bundling.edits import Edits, Line
from showbot_host.bundling.library import Library
from showbot_host.bundling.merge import merge
from showbot_host.bundling.mpy import CompileError, compile_blob
from showbot_host.bundling.program import Program
from showbot_host.bundling.sources import Source
from showbot_host.bundling.tree import MAIN, Origin
from showbot_host.errors import UserError
from showbot_host.hubs import Hub

SIGNATURE = "# Showbot bundle"


class RejectedSyntax(UserError):
    def __init__(self, origin: Origin, reason: str) -> None:
        self.origin = origin
        self.cause = f"The hub's compiler rejects this line ({reason})"
        self.cure = "Write it in plainer Python"
        super().__init__(f"{origin[0]}:{origin[1]}: {self.cause}. {self.cure}.")


class Bundle:
    """`blob` is ready to download, with the user's modules as modules. `source` is the same program as one file."""

    def __init__(self, program: Program) -> None:
        self.program, self.library = program, Library(program)
        self._head: list[Line] = [
            (f"{SIGNATURE} of {program.path.name!a} for the {program.hub.title} only.", None),
            ("# Edit the original and run `showbot bundle` again.", None),
            *self.library.lines,
        ]
        self._files: dict[str, list[Line]] = {}  # By the name that tracebacks show.
        self.blob = b"".join(map(self._compile_module, program.sources.values()))

    def _compile_module(self, source: Source) -> bytes:
        edits = Edits(source)
        for statement in self.library.imports:
            if self.program.imports[statement] is source:
                edits.replace(statement, self.library.import_text(statement))
        file = MAIN if source.name == MAIN else source.name.replace(".", "/") + ".py"
        self._files[file] = self._head * (file == MAIN) + edits.result()
        return _compile(self._files[file], source.path, file, source.name)

    @functools.cached_property
    def _one_file(self) -> list[Line]:
        return self._files[MAIN] if len(self._files) == 1 else self._head + merge(self.program, self.library)

    @property
    def source(self) -> str:
        """Raises UserError for the few programs that cannot be one file."""
        return _text(self._one_file)

    def source_size_bytes(self, file_name: str) -> int:
        """Other tools compile the file's name into the program."""
        return len(_compile(self._one_file, self.program.path, file_name, MAIN))

    @property
    def size_bytes(self) -> int:
        """Of `blob`, as the hub counts it."""
        return len(self.blob)

    def origin(self, line: int, file: str | None = None) -> Origin | None:
        """The file and line behind a line of `source`, or with `file`, behind a frame in a traceback from `blob`.

        For the library it is the first of those that share the line.
        """
        lines = self._one_file if file is None else self._files.get(file, [])
        return lines[line - 1][1] if 1 <= line <= len(lines) else None


def bundle(program: Path, hub: Hub) -> Bundle:
    """Does not judge whether the result fits or runs: `checking.check` does."""
    with refusing_deep_nesting(program):
        return Bundle(Program(Source(MAIN, program), hub))


@contextlib.contextmanager
def refusing_deep_nesting(program: Path) -> Iterator[None]:
    try:
        yield
    except (RecursionError, MemoryError):  # The parser raises either.
        raise UserError(f"{program} is nested too deeply. Split its longest expression into several lines.") from None


def _text(lines: list[Line]) -> str:
    return "".join(text + "\n" for text, _ in lines)


def _compile(lines: list[Line], path: Path, file_name: str, module: str) -> bytes:
    try:
        return compile_blob(_text(lines), file_name, module)
    except CompileError as error:
        origin = lines[min(error.line, len(lines)) - 1][1] if error.line else None
        raise RejectedSyntax(origin or (path, 1), error.reason) from None
