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
from showbot_host.bundling.sources import LIBRARY, Source, imported_modules
from showbot_host.bundling.tree import MAIN, Origin
from showbot_host.errors import UserError
from showbot_host.hubs import Hub
from showbot_host.standin.rehearsal import rehearse

SIGNATURE = "# Showbot bundle"
_LARGEST_ROBOT_BYTES = 25_000
_MARGIN_BYTES = 100  # For the name of the file, in other tools.
_VERSION_1_BYTES = 1_600  # What the code that opens such a lesson takes.


class RejectedSyntax(UserError):
    def __init__(self, origin: Origin, reason: str) -> None:
        self.origin = origin
        self.cause = f"The hub's compiler rejects this line ({reason})"
        self.cure = "Write it in plainer Python"
        super().__init__(f"{origin[0]}:{origin[1]}: {self.cause}. {self.cure}.")


class Bundle:
    """`blob` is ready to download, with the user's modules as modules. `source` is the same program as one file."""

    def __init__(self, program: Program, *, needs_converter: bool = False) -> None:
        self.program, self.library, self.needs_converter = program, Library(program), needs_converter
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

    @functools.cached_property
    def converter(self) -> bytes | None:
        """If this one had no room to open a lesson of version 1: a download that only converts that lesson."""
        return converting_bundle(self.program.path, self.program.hub).blob if self.needs_converter else None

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
        whole = Program(Source(MAIN, program), hub)
        if not any(LIBRARY + "robot" in imported_modules(node) for node in whole.imports):
            return Bundle(whole)
        # Lessons of version 1 have no name, and only main() could teach one.
        calls = rehearse(program, hub).calls
        may_have_one = not calls or ("", "main") in calls
        room_bytes = 0 if hub.is_move or not may_have_one else hub.max_program_bytes - hub.scarce_heap_bytes
        # Bundling is slow, so the likelier one comes first.
        if room_bytes > _LARGEST_ROBOT_BYTES and (bundled := Bundle(whole)).size_bytes + _MARGIN_BYTES <= room_bytes:
            return bundled
        lean = Bundle(Program(Source(MAIN, program), hub, VERSION_1_CODES=()), needs_converter=may_have_one)
        has_room = lean.size_bytes + _VERSION_1_BYTES + _MARGIN_BYTES <= room_bytes
        return Bundle(Program(Source(MAIN, program), hub)) if has_room else lean


def converting_bundle(program: Path, hub: Hub) -> Bundle:
    """The same program, whose Robot only rewrites a stored lesson of version 1 as one of today's."""
    return Bundle(Program(Source(MAIN, program), hub, ONLY_CONVERTS=True))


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
