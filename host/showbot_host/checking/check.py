"""Whether a hub can run a program, judged without running it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from showbot_host.bundling.bundle import Bundle, bundle, refusing_deep_nesting
from showbot_host.bundling.edition import Edition, RejectedSyntax
from showbot_host.bundling.program import Program
from showbot_host.bundling.sources import Source
from showbot_host.bundling.tree import MAIN
from showbot_host.checking.move_robot import move_robot_faults
from showbot_host.checking.walk import faults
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
    """Raises UserError for a file that is not Python."""
    try:
        bundled = bundle(program, hub)
    except RejectedSyntax as error:
        return Verdict([Problem(*error.origin, error.cause, error.cure)], None)
    # The size and the missing names would only follow from these.
    if _is_move_robot(bundled.sent) and (too_much := sorted(set(move_robot_faults(program, hub)))):
        return Verdict([Problem(program, 1, *fault) for fault in too_much], bundled)
    with refusing_deep_nesting(program):
        problems = {Problem(source.path, line, *fault[:2]) for source, line, fault in faults(bundled.sent.program)}
    problems.update(_library_problems(bundled.sent), size_problems(bundled.sent, bundled.size_bytes))
    return Verdict(sorted(problems), bundled)


def _library_problems(edition: Edition) -> Iterator[Problem]:
    """Not every part of the library suits every hub."""
    lines, program = edition.library.lines, edition.program
    library = Source(MAIN, ROBOT_FOLDER / "__init__.py", "\n".join(text for text, _ in lines))
    for _, line, fault in faults(Program(library, program.hub), every_function=True)[:1]:
        path, number = lines[line - 1][1] or (program.path, 1)
        cause = f"This hub cannot run showbot/{path.name} (near line {number}: {fault.cause})"
        yield Problem(program.path, 1, cause, "Do without that part of Showbot, or choose another hub")


def _is_move_robot(edition: Edition) -> bool:
    return edition.program.hub.is_move and ROBOT_FOLDER / "robot.py" in edition.library.paths


def size_problems(edition: Edition, size_bytes: int) -> list[Problem]:
    program, hub = edition.program.path, edition.program.hub
    if _is_move_robot(edition) and size_bytes > _MOVE_ROBOT_BYTES:
        cause = f"At {size_bytes:,} bytes, the program leaves the {hub.title} too little memory to learn in"
        cure = f"Keep to one input, two motors and {_MOVE_ROBOT_BYTES:,} bytes, or choose a larger hub"
        return [Problem(program, 1, cause, cure)]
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


def runnable_source(program: Path, hub: Hub, file_name: str) -> Bundle:
    """Like `runnable_bundle`, for someone who will paste its `source` into a file of that name."""
    _, bundled = runnable_bundle(program, [hub])
    if problems := size_problems(bundled.pasted, bundled.pasted.one_file_bytes(file_name)):
        cure = "Send it with `showbot upload`, which needs less room"
        raise refusal(program, hub, [replace(problem, cure=cure) for problem in problems])
    return bundled


def refusal(program: Path, hub: Hub, problems: list[Problem]) -> UserError:
    return UserError("\n".join([f"The {hub.title} could not run {program.name}:", *map(str, problems)]))


def describe_size(size_bytes: int, hub: Hub) -> str:
    return f"{size_bytes:,} of the {hub.title}'s {hub.max_program_bytes:,} bytes"
