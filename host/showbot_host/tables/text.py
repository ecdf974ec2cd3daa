"""A file's text, and that text made plain enough for polars: one row a line, one separator, no quotes."""

import csv
import io
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import TextIO

import polars as pl

from showbot_host.errors import UserError
from showbot_host.tables.shape import BLANKS, SAMPLE_LINES

MAX_FILE_BYTES = 2_000_000_000
MAX_LINE_CHARACTERS = 100_000
_SAMPLE_CHARACTERS = 200_000
_UNIT_SEPARATOR = "\x1f"


def open_text(path: Path) -> TextIO:
    if path.stat().st_size > MAX_FILE_BYTES:
        raise UserError(f"{path} is over the limit of {MAX_FILE_BYTES / 1e9:g} GB. Fit a part of it.")
    # Digits are the same in every 8-bit encoding, so another one can spoil only a name's accents.
    return path.open(encoding="utf-8-sig", errors="replace")


def read_sample(file: TextIO, skip: int) -> list[str]:
    """The first lines after the skipped ones, with their line ends."""
    lines: list[str] = []
    characters = 0
    for line in islice(_lines(file), skip, skip + SAMPLE_LINES):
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


def plain_rows(text: str, separator: str, first_line: int) -> tuple[str, str]:
    """The text and its separator, which may be another. Every row stays on its line."""
    if separator == BLANKS:
        squeezed = pl.Series([text]).str.replace_all("\t", " ", literal=True).str.replace_all("  +", " ").item()
        text = squeezed.replace("\n ", "\n").replace(" \n", "\n").removeprefix(" ")
    if '"' not in text:
        return text, separator
    harmless_pairs = pl.Series([text]).str.count_matches(f'"[^"\n{separator}]*"').item()
    if 2 * harmless_pairs == text.count('"'):
        return text.replace('"', ""), separator
    return "".join(_unquoted(text, separator, first_line)), _UNIT_SEPARATOR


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
