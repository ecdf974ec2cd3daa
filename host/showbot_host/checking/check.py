"""Whether a hub can run a program, judged without running it."""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from showbot_host.bundling.bundle import Bundle, RejectedSyntax, finish, live_code
from showbot_host.bundling.tree import in_library
from showbot_host.checking.rules import faults
from showbot_host.errors import UserError
from showbot_host.hubs import Hub
from showbot_host.programs import ROBOT_FOLDER

# Program and heap share the Move Hub's memory. On the firmware, a Robot of this size has about 250 bytes to spare.
_MOVE_ROBOT_BYTES = 3_470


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
    problems |= {Problem(program, 1, *text.removesuffix(".").split(". ", 1)) for text in _refusals(code.tree.body)}
    # Passes do not follow the names that a pattern binds, so nothing else said of such a program would be sound.
    if matches := [node.lineno for node in ast.walk(code.tree) if isinstance(node, ast.Match)]:
        return Verdict([Problem(*code.origin(line), "No hub has `match`", "Use if and elif") for line in matches], None)
    try:
        bundle = finish(code, hub)
    except RejectedSyntax as error:
        return Verdict(sorted({*problems, Problem(*error.origin, error.cause, error.cure)}), None)
    too_large = size_problems(program, bundle.size_bytes, hub)
    if hub.name == "move" and ROBOT_FOLDER / "robot.py" in code.paths and bundle.size_bytes > _MOVE_ROBOT_BYTES:
        cause = f"At {bundle.size_bytes:,} bytes, the program leaves the {hub.title} too little memory to learn in"
        cure = f"Keep to one input, two motors and {_MOVE_ROBOT_BYTES:,} bytes, or choose a larger hub"
        too_large = [Problem(program, 1, cause, cure)]
    return Verdict(sorted({*problems, *too_large}), bundle)


def _refusals(block: list[ast.stmt]) -> Iterator[str]:
    """The library's own "Cause. Cure." wherever this hub and program leave no way round its `raise`."""
    for statement in filter(in_library, block):
        match statement:
            case ast.FunctionDef(body=body) | ast.Try(body=body):
                yield from _refusals(body)
            case ast.Raise(exc=ast.Call(args=[ast.Constant(value=str(text))])) if ". " in text:
                yield text


def size_problems(program: Path, size_bytes: int, hub: Hub) -> list[Problem]:
    if size_bytes <= hub.max_program_bytes:
        return []
    cause = f"The program takes {describe_size(size_bytes, hub)}"
    return [Problem(program, 1, cause, f"Cut {size_bytes - hub.max_program_bytes:,} bytes, or choose a larger hub")]


def runnable_bundle(program: Path, hubs: Sequence[Hub]) -> tuple[Hub, Bundle]:
    """For the first of the hubs that would run the program. Otherwise a UserError gives the nearest miss."""
    misses = []
    for hub in hubs:
        verdict = check(program, hub)
        if verdict.bundle and not verdict.problems:
            return hub, verdict.bundle
        misses.append((hub, verdict.problems))
    raise refusal(program, *min(misses, key=lambda miss: len(miss[1])))


def refusal(program: Path, hub: Hub, problems: list[Problem]) -> UserError:
    return UserError("\n".join([f"The {hub.title} could not run {program.name}:", *map(str, problems)]))


def describe_size(size_bytes: int, hub: Hub) -> str:
    return f"{size_bytes:,} of the {hub.title}'s {hub.max_program_bytes:,} bytes"
