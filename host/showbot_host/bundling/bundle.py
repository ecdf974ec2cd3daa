"""What a hub is sent: the user's code as it was written, and as much of the library as it needs and has room for."""

import contextlib
import functools
from collections.abc import Iterable, Iterator
from pathlib import Path

from showbot_host.bundling.edition import Download, Edition, text_of
from showbot_host.bundling.edits import Line
from showbot_host.bundling.memory import has_robot
from showbot_host.bundling.program import Program
from showbot_host.bundling.sources import LIBRARY, Source, imported_modules
from showbot_host.bundling.tree import MAIN, Origin
from showbot_host.errors import UserError
from showbot_host.hubs import Hub
from showbot_host.standin.rehearsal import rehearse

_LARGEST_ROBOT_BYTES = 25_000  # A hub with less room than this is short of both bytes and heap.
_VERSION_1_BYTES = 1_400  # At most, for the code that opens such a lesson.
_OLD_LESSONS = "VERSION_1_CODES"
_KEYS = "IS_STEERED"
_FINDINGS = ("FINDS_COLOURS", "FINDS_POSES")  # In showbot.devices.
_SKILLS = {
    "FINDS_COLOURS": "tell colours apart (colour_driver does)",
    "FINDS_POSES": "learn poses (gate does)",
    _KEYS: "take the arrow keys",
}


class Bundle:
    """`blob` is ready to download, with the user's modules as modules. `source` is the same program as one file."""

    def __init__(self, path: Path, hub: Hub) -> None:
        self._path, self._hub = path, hub
        self._is_small = hub.max_program_bytes < _LARGEST_ROBOT_BYTES
        self._edition = functools.cache(self._make_edition)
        self._modules = {name for node in Program(Source(MAIN, path), hub).imports for name in imported_modules(node)}
        # Lessons of version 1 have no name, and only main() could teach one.
        calls = rehearse(path, hub).calls if LIBRARY + "robot" in self._modules else None
        self._may_have_old_lesson = calls is not None and (not calls or ("", "main") in calls)
        self.sent = _first_that_fits(self._downloads())

    def _make_edition(self, *left_out: str) -> Edition:
        return Edition(self._path, self._hub, {name: () if name == _OLD_LESSONS else False for name in left_out})

    def _editions(self) -> Iterator[Edition]:
        """From the fullest down. Each takes a second to make, so one that cannot fit is passed over."""
        if self._may_have_old_lesson and not self._hub.has_small_robot:
            lean = self._edition(_OLD_LESSONS).download() if self._is_small else None
            if not lean or len(lean.blob) + _VERSION_1_BYTES <= lean.most_bytes:
                yield self._edition()
        yield (edition := self._edition(_OLD_LESSONS))
        if has_robot(edition.library) and not self._hub.has_small_robot:
            keys = [] if "remote" in edition.program.mentions.keywords else [_KEYS]
            findings = list(_FINDINGS) if LIBRARY + "devices" in self._modules else []
            # The keys go first: with them, `auto` would lack the heap for two bumpers on the Technic Hub.
            for left_out in keys, findings + keys:
                yield self._edition(_OLD_LESSONS, *left_out)

    def _downloads(self) -> Iterator[Download]:
        for edition in self._editions():
            if not (self._is_small and edition.library.lines):
                yield edition.download()
            if edition.library.lines:
                yield edition.small_download()

    def pasted(self, file_name: str) -> Download:
        """For other tools: one file, or else two, the second being the library. They need more room than `blob`."""
        return _first_that_fits(
            form(edition, file_name) for form in (Edition.one_file, Edition.two_files) for edition in self._editions()
        )

    @functools.cached_property
    def _one_file(self) -> list[Line]:
        return _first_that_fits(edition.one_file(MAIN) for edition in self._editions()).files[MAIN]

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
        return text_of(self._one_file)

    def origin(self, line: int, file: str | None = None) -> Origin | None:
        """The file and line behind a line of `source`, or with `file`, behind a frame in a traceback from `blob`.

        For the library it is the first of those that share the line.
        """
        lines = self._one_file if file is None else self.sent.files.get(file, [])
        return lines[line - 1][1] if 1 <= line <= len(lines) else None

    @property
    def notice(self) -> str:
        """What `blob` does without in order to fit, if anything."""
        return notice_for(self.sent.edition)

    @property
    def needs_converter(self) -> bool:
        return self.cannot_open_old_lesson(self.sent.edition)

    @functools.cached_property
    def converter(self) -> bytes | None:
        """If `blob` has no room to open a lesson of version 1: a download that only converts that lesson."""
        return converting(self.sent.edition).download().blob if self.needs_converter else None

    def cannot_open_old_lesson(self, edition: Edition) -> bool:
        return self._may_have_old_lesson and _OLD_LESSONS in edition.wiring


def bundle(program: Path, hub: Hub) -> Bundle:
    """Does not judge whether the result fits or runs: `checking.check` does."""
    with refusing_deep_nesting(program):
        return Bundle(program, hub)


def _first_that_fits(downloads: Iterable[Download]) -> Download:
    """Or else the nearest miss."""
    misses = []
    for download in downloads:
        if download.fits:
            return download
        misses.append(download)
    return min(misses, key=lambda miss: len(miss.blob) - miss.most_bytes)


def converting(edition: Edition) -> Edition:
    """The same program, whose Robot only rewrites a stored lesson of version 1 as one of today's."""
    same = {name: value for name, value in edition.wiring.items() if name != _OLD_LESSONS}
    return Edition(edition.program.path, edition.program.hub, same | {"ONLY_CONVERTS": True})


def notice_for(edition: Edition) -> str:
    lacks = [_SKILLS[name] for name in edition.wiring if name in _SKILLS]
    return f"To fit the hub, it does not {' or '.join(lacks)}." if lacks else ""


@contextlib.contextmanager
def refusing_deep_nesting(program: Path) -> Iterator[None]:
    try:
        yield
    except (RecursionError, MemoryError):  # The parser raises either.
        raise UserError(f"{program} is nested too deeply. Split its longest expression into several lines.") from None
