"""Whether a hub can run a program, judged without running it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from showbot_host.bundling.bundle import Bundle, Download, RejectedSyntax, bundle, refusing_deep_nesting
from showbot_host.bundling.memory import has_robot, has_route
from showbot_host.bundling.program import Program
from showbot_host.bundling.sources import Source
from showbot_host.bundling.tree import MAIN
from showbot_host.cache import recall, remember
from showbot_host.checking.robots import rehearsed_faults
from showbot_host.checking.small_robot import small_robot_faults
from showbot_host.checking.walk import faults
from showbot_host.errors import UserError
from showbot_host.hubs import Hub
from showbot_host.programs import ROBOT_FOLDER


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
    if hub.has_small_robot and has_route(bundled.library):
        cure = "Use a Prime, Essential, Technic or EV3 hub"
        return Verdict([Problem(program, 1, f"The {hub.title} has too little memory for a Route", cure)], bundled)
    # The size and the missing names would only follow from these.
    if (
        hub.has_small_robot
        and has_robot(bundled.library)
        and (too_much := sorted(set(small_robot_faults(program, hub))))
    ):
        return Verdict([Problem(program, 1, *fault) for fault in too_much], bundled)
    with refusing_deep_nesting(program):
        problems = {Problem(source.path, line, *fault[:2]) for source, line, fault in faults(bundled.program)}
    causes = {problem.cause for problem in problems}  # A wrong keyword may be found both ways.
    problems.update(
        Problem(*place, *fault[:2]) for place, fault in rehearsed_faults(program, hub) if fault.cause not in causes
    )
    problems.update(_library_problems(bundled), _size_problems(bundled.program, bundled.sent, "choose a larger hub"))
    return Verdict(sorted(problems), bundled)


def _library_problems(bundled: Bundle) -> Iterator[Problem]:
    """Not every part of the library suits every hub."""
    lines, program = bundled.library.lines, bundled.program
    if recall("sound", bundled.library.cache_key):
        return
    library = Source(MAIN, ROBOT_FOLDER / "__init__.py", "\n".join(text for text, _ in lines))
    found = faults(Program(library, program.hub), every_function=True)
    remember("sound", bundled.library.cache_key, not found)
    for _, line, fault in found[:1]:
        path, number = lines[line - 1][1] or (program.path, 1)
        cause = f"This hub cannot run showbot/{path.name} (near line {number}: {fault.cause})"
        yield Problem(program.path, 1, cause, "Do without that part of Showbot, or choose another hub")


def _size_problems(program: Program, download: Download, cure: str) -> list[Problem]:
    size_bytes = len(download.blob)
    if download.fits:
        return []
    cause = f"The program takes {describe_size(size_bytes, program.hub)}"
    if download.most_bytes < program.hub.max_program_bytes:
        cause = f"At {size_bytes:,} bytes, the program leaves the {program.hub.title} too little memory to learn in"
    return [Problem(program.path, 1, cause, f"Cut {size_bytes - download.most_bytes:,} bytes, or {cure}")]


def runnable_bundle(program: Path, hubs: Sequence[Hub]) -> tuple[Hub, Bundle]:
    """For the first of the hubs that would run the program. Otherwise a UserError gives the nearest miss."""
    misses = []
    for hub in hubs:
        verdict = check(program, hub)
        if verdict.bundle and not verdict.problems:
            return hub, verdict.bundle
        misses.append((hub, verdict.problems))
    # A hub that the program imports by name is the one that was meant, however many problems it has.
    imports = b" ".join(line for line in program.read_bytes().lower().splitlines() if line.startswith(b"from pybricks"))
    raise refusal(program, *min(misses, key=lambda miss: (miss[0].firmware_name.encode() not in imports, len(miss[1]))))


def runnable_files(program: Path, hub: Hub, file_name: str) -> Download:
    """Like `runnable_bundle`, for someone who will paste the download's `texts` into files of their names."""
    _, bundled = runnable_bundle(program, [hub])
    pasted = bundled.pasted(file_name)
    if problems := _size_problems(bundled.program, pasted, "send it with `showbot upload`, which needs less room"):
        raise refusal(program, hub, problems)
    return pasted


def pasting_problem(bundled: Bundle) -> str:
    """Why `showbot bundle` would refuse a program that can be uploaded, if it would."""
    try:
        pasted = bundled.pasted(f"{bundled.program.path.stem}_{bundled.program.hub.name}.py")
    except UserError as error:
        return f"It can be uploaded, but not pasted into Pybricks Code. {error}"
    over_bytes = len(pasted.blob) - pasted.most_bytes
    return (
        "" if pasted.fits else f"It can be uploaded, but is {over_bytes:,} bytes too large to paste into Pybricks Code."
    )


def refusal(program: Path, hub: Hub, problems: list[Problem]) -> UserError:
    return UserError("\n".join([f"The {hub.title} could not run {program.name}:", *map(str, problems)]))


def describe_size(size_bytes: int, hub: Hub) -> str:
    return f"{size_bytes:,} of the {hub.title}'s {hub.max_program_bytes:,} bytes"
