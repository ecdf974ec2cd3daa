"""A program with the library shrunk for one choice of the constants in showbot.wiring, in each of its forms."""

from dataclasses import dataclass, replace
from pathlib import Path

from showbot_host.bundling.edits import Edits, Line
from showbot_host.bundling.library import Library
from showbot_host.bundling.memory import most_bytes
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
    edition: "Edition"
    blob: bytes
    files: dict[str, list[Line]]  # By the name that tracebacks show.
    most_bytes: int  # That a download of this form may have.

    @property
    def fits(self) -> bool:
        return len(self.blob) <= self.most_bytes

    @property
    def texts(self) -> dict[str, str]:
        return {name: text_of(lines) for name, lines in self.files.items()}


class Edition:
    def __init__(self, path: Path, hub: Hub, wiring: dict[str, object]) -> None:
        self.wiring = wiring
        self.program = Program(Source(MAIN, path), hub, **wiring)
        self.library = Library(self.program)
        self._header: list[Line] = [
            (f"{SIGNATURE} of {path.name!a} for the {hub.title} only.", None),
            ("# Edit the original and run `showbot bundle` again.", None),
        ]

    def download(self) -> Download:
        """The user's modules as modules, with the library above the main one."""
        files = self._users_files(MAIN)
        files[MAIN] = self._header + self.library.lines + files[MAIN]
        return self._packed(files, is_apart=False)

    def small_download(self) -> Download:
        """The library as a module of its own, which needs less heap, and without its line numbers."""
        library = compile_blob(text_of(self.library.lines), _LIBRARY_MODULE, _LIBRARY_MODULE, line_numbers=False)
        users = self._packed(self._users_files(_LIBRARY_MODULE), is_apart=True)
        return replace(users, blob=users.blob + library)

    def one_file(self, name: str) -> Download:
        """As other tools would compile it. Raises UserError for the few programs whose modules cannot be merged."""
        return self._packed({name: self._header + self.library.lines + self._merged(MAIN)}, is_apart=False)

    def two_files(self, name: str) -> Download:
        library = library_file(name)
        main = self._header + self._merged(library.removesuffix(".py"))
        return self._packed({name: main, library: self._header + self.library.lines}, is_apart=True)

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
            blob += _compile(lines, self.program.path, name, module)
        return Download(
            self, blob, files, most_bytes(self.program.path, self.program.hub, self.library, is_apart=is_apart)
        )


def library_file(main_file: str) -> str:
    return main_file.removesuffix(".py") + "_library.py"


def text_of(lines: list[Line]) -> str:
    return "".join(text + "\n" for text, _ in lines)


def _compile(lines: list[Line], path: Path, file_name: str, module: str) -> bytes:
    try:
        return compile_blob(text_of(lines), file_name, module)
    except CompileError as error:
        origin = lines[min(error.line, len(lines)) - 1][1] if error.line else None
        raise RejectedSyntax(origin or (path, 1), error.reason) from None
