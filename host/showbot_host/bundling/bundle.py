"""One self-contained, shrunk file from a program, for one hub."""

import ast
from dataclasses import dataclass
from pathlib import Path

from showbot_host.bundling.compact import compact
from showbot_host.bundling.emit import emit
from showbot_host.bundling.flatten import flatten
from showbot_host.bundling.fold import constant_integer, fold, integer_result
from showbot_host.bundling.inline import inline
from showbot_host.bundling.link import link
from showbot_host.bundling.mpy import CompileError, compile_blob
from showbot_host.bundling.prune import prune
from showbot_host.bundling.records import make_records
from showbot_host.bundling.rename import rename
from showbot_host.bundling.slots import share_slots
from showbot_host.bundling.specialise import specialise
from showbot_host.bundling.spread import spread
from showbot_host.bundling.tree import Origin, Program, children
from showbot_host.errors import UserError
from showbot_host.hubs import Hub

SIGNATURE = "# Showbot bundle"
_DEEPEST_NESTING = 150


@dataclass(frozen=True)
class Bundle:
    source: str
    blob: bytes  # Ready to download.
    origins: tuple[Origin | None, ...]

    @property
    def size_bytes(self) -> int:
        """As the hub counts it."""
        return len(self.blob)

    def origin(self, line: int) -> Origin | None:
        """The file and line behind a line of the bundle. For the library it is the first of those that share it."""
        return self.origins[line - 1] if 1 <= line <= len(self.origins) else None


class RejectedSyntax(UserError):
    def __init__(self, origin: Origin, reason: str) -> None:
        self.origin = origin
        self.cause = f"The hub's compiler rejects this line ({reason})"
        self.cure = "Write it in plainer Python"
        super().__init__(f"{origin[0]}:{origin[1]}: {self.cause}. {self.cure}.")


def bundle(program: Path, hub: Hub) -> Bundle:
    """Does not judge whether the result fits or runs: `checking.check` does."""
    return finish(live_code(program, hub), hub)


def live_code(path: Path, hub: Hub) -> Program:
    """The code that this hub would get, before it is renamed."""
    try:
        program = link(path, hub)
        # Other hubs have bytes to spare, and gain more from functions, which free all that they held on returning.
        passes = [specialise, flatten, inline, spread, make_records] if hub.name == "move" else [specialise]
        while fold(program, hub) | prune(program) or any(shrink(program) for shrink in passes):
            pass
        _refuse_extremes(program)
    except RecursionError:
        raise UserError(f"{path} is nested too deeply. Split its longest expression into several lines.") from None
    return program


def _refuse_extremes(program: Program) -> None:
    """What would hang the compiler, or exhaust the stack of a later pass."""
    level: list[ast.AST] = [program.tree]
    for _ in range(_DEEPEST_NESTING):
        for node in level:
            if isinstance(node, ast.BinOp) and (integer_result(node, constant_integer) or 0).bit_length() > 4096:
                path, line = program.origin(node.lineno)
                raise UserError(f"{path}:{line}: This number has over a thousand digits. Use one that fits 31 bits.")
        level = [child for node in level for child in children(node)]
    if level:
        raise RecursionError


def finish(program: Program, hub: Hub) -> Bundle:
    """Uses up `program`."""
    compact(program)
    share_slots(program)
    rename(program)
    lines = emit(program.tree.body)
    header = [
        f"{SIGNATURE} of {program.paths[0].name!a} for the {hub.title} only.",
        "# It is shrunk to fit. Edit the original and run `showbot bundle` again.",
    ]
    source = "\n".join([*header, *(text for text, _ in lines), ""])
    origins = (*(None for _ in header), *(program.origin(lineno) for _, lineno in lines))
    try:
        return Bundle(source, compile_blob(source), origins)
    except CompileError as error:
        origin = origins[min(error.line, len(origins)) - 1] if error.line else None
        raise RejectedSyntax(origin or (program.paths[0], 1), error.reason) from None
