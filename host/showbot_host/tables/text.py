"""A file's text, and that text made plain enough for polars: one row a line, one separator, no quotes."""

import csv
import io
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import TextIO

import numpy as np

from showbot_host.errors import UserError
from showbot_host.tables.shape import BLANKS, SAMPLE_LINES
from showbot_host.tables.table import Rows

MAX_FILE_BYTES = 2_000_000_000
MAX_LINE_CHARACTERS = 100_000
_SAMPLE_CHARACTERS = 200_000
_BLOCK_CHARACTERS = 2_000_000
_UNIT_SEPARATOR = "\x1f"


def open_text(path: Path) -> TextIO:
    if path.stat().st_size > MAX_FILE_BYTES:
        raise _too_large(path)
    # Digits are the same in every 8-bit encoding, so another one can spoil only a name's accents.
    return path.open(encoding="utf-8-sig", errors="replace")


def _too_large(name: object) -> UserError:
    return UserError(f"{name} is over the limit of {MAX_FILE_BYTES / 1e9:g} GB. Fit a part of it.")


def read_sample(file: TextIO, skip: int) -> list[str]:
    """The first lines after the skipped ones, with their line ends."""
    lines: list[str] = []
    characters = 0
    for line in islice(islice(_lines(file), min(skip, MAX_FILE_BYTES), None), SAMPLE_LINES):
        lines.append(line)
        characters += len(line)
        if characters > _SAMPLE_CHARACTERS and len(lines) > 20:
            break
    if not lines:
        cause = f"has nothing after line {skip}. Skip fewer lines" if skip else "is empty. Name a table of numbers"
        raise UserError(f"{file.name} {cause}.")
    if sum("\0" in line for line in lines) * 2 > len(lines) or "\0" in lines[0]:
        raise UserError(f"{file.name} is not UTF-8 text. Save it as 'CSV UTF-8' and try again.")
    return lines


def _lines(file: TextIO) -> Iterator[str]:
    while line := file.readline(MAX_LINE_CHARACTERS):
        if len(line) == MAX_LINE_CHARACTERS:
            raise UserError(f"{file.name} has a line of over {MAX_LINE_CHARACTERS:,} characters. Name a CSV file.")
        yield line


def read_blocks(file: TextIO, start: str) -> Iterator[bytes]:
    """`start` and the rest of the file, a few thousand whole lines at a time, so that no copy is large."""
    parts, quotes, size = [], 0, 0
    while text := start + file.read(_BLOCK_CHARACTERS) + next(_lines(file), ""):
        start = ""
        parts.append(text.encode())
        if (size := size + len(parts[-1])) > MAX_FILE_BYTES:  # A pipe has no size to ask for in advance.
            raise _too_large(file.name)
        if '"' in text:
            quotes += text.count('"')
        if quotes % 2 == 0 or len(parts) > 1:  # Otherwise a quoted cell may go on in the next line.
            yield _ended(b"".join(parts))
            parts, quotes = [], 0
    if parts:
        yield _ended(parts[0])


def _ended(block: bytes) -> bytes:
    return block if block.endswith(b"\n") else block + b"\n"


def plain_rows(block: bytes, separator: str, first_line: int) -> tuple[bytes, str, Rows]:
    """The block, its separator, which may be another, and each line's number of cells. Rows stay on their lines."""
    if separator == BLANKS:
        block = _squeezed(block)
    outline = _only(block, f'"\n{separator}')
    if b'"' in outline:
        outline = outline.replace(b'""', b"")
        if b'"' in outline:  # Some quotes hold a separator or a line end, or have no partner.
            block, separator = "".join(_unquoted(block.decode(), separator, first_line)).encode(), _UNIT_SEPARATOR
            outline = _only(block, f"\n{separator}")
        else:
            block = block.translate(None, b'"')
    line_ends = np.flatnonzero(np.frombuffer(outline, np.uint8) == ord("\n"))
    return block, separator, np.diff(line_ends, prepend=-1)


def _squeezed(block: bytes) -> bytes:
    """With one blank between cells, and none at either end of a line."""
    codes = np.frombuffer(block.replace(b"\t", b" "), np.uint8)
    blank = codes == ord(BLANKS)
    codes = codes[~(blank & np.roll(blank | (codes == ord("\n")), 1))]
    return bytes(codes[~((codes == ord(BLANKS)) & np.roll(codes == ord("\n"), -1))])


def _only(block: bytes, characters: str) -> bytes:
    return block.translate(None, bytes(range(256)).translate(None, characters.encode()))


def _unquoted(text: str, separator: str, first_line: int) -> Iterator[str]:
    """polars misreads a quote after a blank or inside a cell, as in 12" ruler; the slower csv module does not."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    lines_done = 0
    try:
        for row in reader:
            yield _UNIT_SEPARATOR.join(row).replace("\n", " ") + "\n" * (reader.line_num - lines_done)
            lines_done = reader.line_num
    except csv.Error:
        raise UserError(
            f"Line {first_line + lines_done} has a quotation mark that is not closed at the end of its cell."
            " Close it or remove it."
        ) from None
