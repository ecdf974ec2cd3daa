"""Whether a hub can run a program, judged without running it."""

import ast
from dataclasses import dataclass
from pathlib import Path

from showbot_host.bundling.bundle import Bundle, RejectedSyntax, finish, live_code
from showbot_host.checking.rules import faults
from showbot_host.hubs import Hub


@dataclass(frozen=True, order=True)
class Problem:
    path: Path
    line: int
    cause: str
    cure: str

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.cause}. {self.cure}."


@dataclass(frozen=True)
class Verdict:
    problems: list[Problem]
    bundle: Bundle | None  # None if it does not compile.


def check(program: Path, hub: Hub) -> Verdict:
    """Raises UserError for a file that is not Python, or that cannot be made one file."""
    code = live_code(program, hub)
    problems = {Problem(*code.origin(lineno), *fault) for lineno, fault in faults(code, hub)}
    # Passes do not follow the names that a pattern binds, so nothing else said of such a program would be sound.
    if matches := [node.lineno for node in ast.walk(code.tree) if isinstance(node, ast.Match)]:
        return Verdict([Problem(*code.origin(line), "No hub has `match`", "Use if and elif") for line in matches], None)
    try:
        bundle = finish(code, hub)
    except RejectedSyntax as error:
        return Verdict(sorted({*problems, Problem(*error.origin, error.cause, error.cure)}), None)
    return Verdict(sorted({*problems, *size_problems(program, bundle.size_bytes, hub)}), bundle)


def size_problems(program: Path, size_bytes: int, hub: Hub) -> list[Problem]:
    if size_bytes <= hub.max_program_bytes:
        return []
    cause = f"The program takes {describe_size(size_bytes, hub)}"
    return [Problem(program, 1, cause, f"Cut {size_bytes - hub.max_program_bytes:,} bytes, or choose a larger hub")]


def describe_size(size_bytes: int, hub: Hub) -> str:
    return f"{size_bytes:,} of the {hub.title}'s {hub.max_program_bytes:,} bytes"
