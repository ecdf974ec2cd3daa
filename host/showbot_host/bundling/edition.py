"""A program with the library shrunk for one choice of the constants in showbot.wiring, in each of its forms."""

import functools
from dataclasses import dataclass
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


class Edition:
    def __init__(self, path: Path, hub: Hub, wiring: dict[str, object]) -> None:
        self.wiring = wiring
        self.program = Program(Source(MAIN, path), hub, **wiring)
        self.library = Library(self.program)
        self._head: list[Line] = [
            (f"{SIGNATURE} of {path.name!a} for the {hub.title} only.", None),
            ("# Edit the original and run `showbot bundle` again.", None),
            *self.library.lines,
        ]

    @functools.cached_property
    def download(self) -> Download:
        """The user's modules as modules, with the library above the main one."""
        return self._download(MAIN, self._head)

    @functools.cached_property
    def small_download(self) -> Download:
        """The library as a module of its own, without the line numbers that take a fifteenth of it.

        It also needs less heap: what a module took to load is freed after its import, but the main one's never is.
        """
        users = self._download(_LIBRARY_MODULE, [])
        library = compile_blob(text_of(self.library.lines), _LIBRARY_MODULE, _LIBRARY_MODULE, line_numbers=False)
        return Download(users.blob + library, users.files)

    def _download(self, library_home: str, head: list[Line]) -> Download:
        blob, files = b"", {}
        for source in self.program.sources.values():
            edits = Edits(source)
            for statement in self.library.imports:
                if self.program.imports[statement] is source:
                    edits.replace(statement, self.library.import_text(statement, library_home))
            file = MAIN if source.name == MAIN else source.name.replace(".", "/") + ".py"
            files[file] = head * (file == MAIN) + edits.result()
            blob += _compile(files[file], source.path, file, source.name)
        return Download(blob, files)

    @functools.cached_property
    def one_file(self) -> list[Line]:
        """Raises UserError for the few programs that cannot be one file."""
        if len(self.program.sources) == 1:
            return self.download.files[MAIN]
        return self._head + merge(self.program, self.library)

    def one_file_bytes(self, file_name: str) -> int:
        """Other tools compile the file's name into the program."""
        return len(_compile(self.one_file, self.program.path, file_name, MAIN))


def text_of(lines: list[Line]) -> str:
    return "".join(text + "\n" for text, _ in lines)


def _compile(lines: list[Line], path: Path, file_name: str, module: str) -> bytes:
    try:
        return compile_blob(text_of(lines), file_name, module)
    except CompileError as error:
        origin = lines[min(error.line, len(lines)) - 1][1] if error.line else None
        raise RejectedSyntax(origin or (path, 1), error.reason) from None
