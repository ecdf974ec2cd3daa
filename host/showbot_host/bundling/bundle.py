"""What a hub is sent: the user's code as it was written, and as much of the library as it needs and has room for."""

import contextlib
import functools
from collections.abc import Iterator
from pathlib import Path

from showbot_host.bundling.edition import Download, Edition, text_of
from showbot_host.bundling.program import Program
from showbot_host.bundling.sources import LIBRARY, Source, imported_modules
from showbot_host.bundling.tree import MAIN, Origin
from showbot_host.errors import UserError
from showbot_host.hubs import Hub
from showbot_host.standin.rehearsal import rehearse

_LARGEST_ROBOT_BYTES = 25_000  # A hub with less room than this is short of both bytes and heap.
_VERSION_1_BYTES = 1_400  # At most, for the code that opens such a lesson.
_LONGEST_FILE_NAME = "x" * 60
_OLD_LESSONS = "VERSION_1_CODES"
# The constants that showbot.devices does without, in this order: what each is for, and a program that has it.
_FINDINGS = {"FINDS_COLOURS": ("tell colours apart", "colour_driver"), "FINDS_POSES": ("learn poses", "gate")}


class Bundle:
    """`blob` is ready to download, with the user's modules as modules. `source` is the same program as one file."""

    def __init__(self, path: Path, hub: Hub) -> None:
        self._path, self._hub = path, hub
        self._room_bytes = hub.max_program_bytes - hub.scarce_heap_bytes
        self._edition = functools.cache(self._make_edition)
        self._modules = {name for node in Program(Source(MAIN, path), hub).imports for name in imported_modules(node)}
        # Lessons of version 1 have no name, and only main() could teach one.
        calls = rehearse(path, hub).calls if LIBRARY + "robot" in self._modules else None
        self._may_have_old_lesson = calls is not None and (not calls or ("", "main") in calls)
        self.sent, self._download = self._first_download_that_fits()

    def _make_edition(self, *left_out: str) -> Edition:
        return Edition(self._path, self._hub, {name: () if name == _OLD_LESSONS else False for name in left_out})

    def _editions(self) -> Iterator[Edition]:
        """From the fullest down. Each takes a second to make, so one that cannot fit is passed over."""
        if self._may_have_old_lesson and not self._hub.is_move:
            spare_bytes = self._room_bytes - _VERSION_1_BYTES
            if spare_bytes > _LARGEST_ROBOT_BYTES or spare_bytes >= len(self._edition(_OLD_LESSONS).download.blob):
                yield self._edition()
        findings = list(_FINDINGS) if LIBRARY + "devices" in self._modules else []
        for count in range(len(findings) + 1):
            yield self._edition(_OLD_LESSONS, *findings[:count])

    def _first_download_that_fits(self) -> tuple[Edition, Download]:
        for edition in self._editions():
            is_tight = self._room_bytes < _LARGEST_ROBOT_BYTES or len(edition.download.blob) > self._room_bytes
            download = edition.small_download if is_tight and edition.library.lines else edition.download
            if len(download.blob) <= self._room_bytes:
                break
        return edition, download

    @functools.cached_property
    def pasted(self) -> Edition:
        """The one behind `source`, as `sent` is behind `blob`. One file needs more room, so it may lack more."""
        for edition in self._editions():
            if edition.one_file_bytes(_LONGEST_FILE_NAME) <= self._room_bytes:
                break
        return edition

    @property
    def blob(self) -> bytes:
        return self._download.blob

    @property
    def size_bytes(self) -> int:
        """Of `blob`, as the hub counts it."""
        return len(self.blob)

    @property
    def source(self) -> str:
        """Raises UserError for the few programs that cannot be one file."""
        return text_of(self.pasted.one_file)

    def origin(self, line: int, file: str | None = None) -> Origin | None:
        """The file and line behind a line of `source`, or with `file`, behind a frame in a traceback from `blob`.

        For the library it is the first of those that share the line.
        """
        lines = self.pasted.one_file if file is None else self._download.files.get(file, [])
        return lines[line - 1][1] if 1 <= line <= len(lines) else None

    @property
    def notice(self) -> str:
        """What `blob` does without in order to fit, if anything."""
        return notice_for(self.sent)

    @property
    def needs_converter(self) -> bool:
        return self.cannot_open_old_lesson(self.sent)

    @functools.cached_property
    def converter(self) -> bytes | None:
        """If `blob` has no room to open a lesson of version 1: a download that only converts that lesson."""
        return converting(self.sent).download.blob if self.needs_converter else None

    def cannot_open_old_lesson(self, edition: Edition) -> bool:
        return self._may_have_old_lesson and _OLD_LESSONS in edition.wiring


def bundle(program: Path, hub: Hub) -> Bundle:
    """Does not judge whether the result fits or runs: `checking.check` does."""
    with refusing_deep_nesting(program):
        return Bundle(program, hub)


def converting(edition: Edition) -> Edition:
    """The same program, whose Robot only rewrites a stored lesson of version 1 as one of today's."""
    findings = {name: value for name, value in edition.wiring.items() if name in _FINDINGS}
    return Edition(edition.program.path, edition.program.hub, findings | {"ONLY_CONVERTS": True})


def notice_for(edition: Edition) -> str:
    if not (lacks := [_FINDINGS[name] for name in edition.wiring if name in _FINDINGS]):
        return ""
    skills, programs = map(" or ".join, zip(*lacks, strict=True))
    return f"To fit the hub, it does not {skills}. For that, start from {programs}."


@contextlib.contextmanager
def refusing_deep_nesting(program: Path) -> Iterator[None]:
    try:
        yield
    except (RecursionError, MemoryError):  # The parser raises either.
        raise UserError(f"{program} is nested too deeply. Split its longest expression into several lines.") from None
