"""What a hub is sent: the user's code as it was written, and as much of the library as it needs."""

import contextlib
import functools
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from showbot_host.bundling.edits import Edits, Line
from showbot_host.bundling.library import Library
from showbot_host.bundling.memory import is_short_of_memory, most_bytes
from showbot_host.bundling.merge import merge
from showbot_host.bundling.mpy import CompileError, compile_blob
from showbot_host.bundling.program import Program
from showbot_host.bundling.sources import Source
from showbot_host.bundling.tree import MAIN, Origin
from showbot_host.errors import UserError
from showbot_host.hubs import Hub

SIGNATURE = "# Showbot bundle"
_LIBRARY_MODULE = "showbot"


class RejectedSyntax(UserError):
    def __init__(self, origin: Origin, reason: str) -> None:
        self.origin = origin
        self.cause = f"The hub's compiler rejects this line ({reason})"
        self.cure = "Write it in plainer Python"
        super().__init__(f"{origin[0]}:{origin[1]}: {self.cause}. {self.cure}.")


@dataclass(frozen=True)
class Download:
    blob: bytes
    files: dict[str, list[Line]]  # By the name that tracebacks show.
    most_bytes: int  # That a download of this form may have.

    @property
    def fits(self) -> bool:
        return len(self.blob) <= self.most_bytes

    @property
    def texts(self) -> dict[str, str]:
        return {name: _text_of(lines) for name, lines in self.files.items()}


class Bundle:
    """`blob` is ready to download, with the user's modules as modules. `source` is the same program as one file."""

    def __init__(self, path: Path, hub: Hub, old_lesson: bytes | None = None, takes_keys: bool = True) -> None:
        self.program = Program(Source(MAIN, path), hub, old_lesson, takes_keys)
        self.library = Library(self.program)
        self._header: list[Line] = [
            (f"{SIGNATURE} of {path.name!a} for the {hub.title} only.", None),
            ("# Edit the original and run `showbot bundle` again.", None),
        ]
        self.sent = self._apart() if is_short_of_memory(hub) and self.library.lines else self._together()

    @property
    def blob(self) -> bytes:
        return self.sent.blob

    @property
    def size_bytes(self) -> int:
        """Of `blob`, as the hub counts it."""
        return len(self.blob)

    @property
    def source(self) -> str:
        """Raises UserError for the few programs that cannot be one file."""
        return _text_of(self._one_file)

    def pasted(self, file_name: str) -> Download:
        """For other tools: one file, or else two, the second being the library. They need more room than `blob`.

        Those tools send no arrow keys, so the code for them is left out if there is no room for it.
        """
        pasted, program = self._pasted(file_name), self.program
        if pasted.fits or program.is_converter or program.hub.has_small_robot:
            return pasted
        return Bundle(program.path, program.hub, takes_keys=False)._pasted(file_name)

    def _pasted(self, file_name: str) -> Download:
        one = self._packed({file_name: self._one_file}, is_apart=False)
        if one.fits:
            return one
        return min(one, self.as_two_files(file_name), key=lambda each: len(each.blob) - each.most_bytes)

    def as_two_files(self, file_name: str) -> Download:
        library = file_name.removesuffix(".py") + "_library"
        files = {file_name: self._header + self._merged(library), f"{library}.py": self._header + self.library.lines}
        return self._packed(files, is_apart=True)

    def origin(self, line: int, file: str | None = None) -> Origin | None:
        """The file and line behind a line of `source`, or with `file`, behind a frame in a traceback from `blob`.

        For the library it is the first of those that share the line.
        """
        lines = self._one_file if file is None else self.sent.files.get(file, [])
        return lines[line - 1][1] if 1 <= line <= len(lines) else None

    @functools.cached_property
    def _one_file(self) -> list[Line]:
        return self._header + self.library.lines + self._merged(MAIN)

    def _together(self) -> Download:
        """With the library above the main module."""
        files = self._users_files(MAIN)
        files[MAIN] = self._header + self.library.lines + files[MAIN]
        return self._packed(files, is_apart=False)

    def _apart(self) -> Download:
        """With the library as a module of its own, which needs less heap, and without its line numbers."""
        library = compile_blob(_text_of(self.library.lines), _LIBRARY_MODULE, _LIBRARY_MODULE, line_numbers=False)
        users = self._packed(self._users_files(_LIBRARY_MODULE), is_apart=True)
        return replace(users, blob=users.blob + library)

    def _merged(self, library_home: str) -> list[Line]:
        if len(self.program.sources) == 1:
            return self._users_files(library_home)[MAIN]
        return merge(self.program, self.library, library_home)

    def _users_files(self, library_home: str) -> dict[str, list[Line]]:
        files = {}
        for source in self.program.sources.values():
            edits = Edits(source)
            for statement in self.library.imports:
                if self.program.imports[statement] is source:
                    edits.replace(statement, self.library.import_text(statement, library_home))
            files[MAIN if source.name == MAIN else source.name.replace(".", "/") + ".py"] = edits.result()
        return files

    def _packed(self, files: dict[str, list[Line]], *, is_apart: bool) -> Download:
        """The first file is the main one."""
        blob = b""
        for name, lines in files.items():
            module = name.removesuffix(".py").replace("/", ".") if blob else MAIN
            try:
                blob += compile_blob(_text_of(lines), name, module)
            except CompileError as error:
                origin = lines[min(error.line, len(lines)) - 1][1] if error.line else None
                raise RejectedSyntax(origin or (self.program.path, 1), error.reason) from None
        return Download(blob, files, most_bytes(self.program, self.library, is_apart=is_apart))


def bundle(program: Path, hub: Hub) -> Bundle:
    """Does not judge whether the result fits or runs: `checking.check` does."""
    with refusing_deep_nesting(program):
        return Bundle(program, hub)


def converter(program: Path, hub: Hub, old_lesson: bytes = b"") -> Bundle:
    """It only stores a lesson of version 1 in today's format, for that program: this one, or else the hub's own."""
    with refusing_deep_nesting(program):
        return Bundle(program, hub, old_lesson)


@contextlib.contextmanager
def refusing_deep_nesting(program: Path) -> Iterator[None]:
    try:
        yield
    except (RecursionError, MemoryError):  # The parser raises either.
        raise UserError(f"{program} is nested too deeply. Split its longest expression into several lines.") from None


def _text_of(lines: list[Line]) -> str:
    return "".join(text + "\n" for text, _ in lines)
