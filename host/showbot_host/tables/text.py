"""A file's lines, whether it holds text or a workbook."""

import codecs
import csv
import io
import logging
import zipfile
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import polars as pl
from bs4 import UnicodeDammit
from python_calamine import CalamineError, CalamineWorkbook

from showbot_host.errors import UserError
from showbot_host.tables.spelling import brief

MAX_FILE_BYTES = 2_000_000_000
MAX_LINE_BYTES = 100_000
_WORKBOOK_STARTS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_WIDE_TEXT_STARTS = codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE
_TERMINAL_COLOUR = r"\x1b\[[0-9;]*m"
_MOST_WRAPPED_LINES = 30
_BLOCK_BYTES = 16_000_000  # Spares a copy of the whole file.

logging.getLogger("bs4.dammit").disabled = True  # A cell with a spoilt letter is reported with its line.


def read_lines(path: Path, sheet: str | None = None) -> tuple[pl.Series, list[str]]:
    """The lines, and notes for the user. A quoted cell that spans lines is on its first, and leaves the rest empty."""
    parts, notes, has_quotes = [pl.Series(dtype=pl.String)], list[str](), False
    for block in _blocks(path):
        if block.startswith(_WORKBOOK_STARTS):
            block, notes = _sheet_as_text(path, block, sheet)
        elif sheet:
            raise UserError(f"{path} is not a workbook, so it has no sheets. Leave out --sheet.")
        elif not block.isascii():
            block = (UnicodeDammit(block, user_encodings=["utf-8", "windows-1252"]).unicode_markup or "").encode()
        if not parts[1:] and block.count(b"\0", 0, 1000) > min(len(block), 1000) / 4:
            raise UserError(f"{path} is neither text nor a workbook. Save it as 'CSV UTF-8' or .xlsx.")
        parts.append(_split_lines(block))
        has_quotes |= b'"' in block
    if not any(part.str.contains(r"\S").any() for part in parts):
        raise UserError(f"{path} is empty. Name a table of numbers.")
    if any((part.str.len_bytes() > MAX_LINE_BYTES).any() for part in parts):
        raise UserError(f"{path} has a line of over {MAX_LINE_BYTES:,} characters. Name a CSV file.")
    return _unwrapped(pl.concat(parts)) if has_quotes else pl.concat(parts), notes


def _blocks(path: Path) -> Iterator[bytes]:
    """Each ends with a line. A file whose bytes do not show where a line ends is one block."""
    _check_size(path, path.stat().st_size)
    size_bytes = 0
    with path.open("rb") as file:
        while block := file.read(_BLOCK_BYTES):
            is_whole = block.startswith((*_WORKBOOK_STARTS, *_WIDE_TEXT_STARTS))
            block += (file.read if is_whole else file.readline)(MAX_FILE_BYTES)
            _check_size(path, size_bytes := size_bytes + len(block))  # A pipe has no size to ask for in advance.
            yield block


def _split_lines(block: bytes) -> pl.Series:
    if b"\r" in block and block.count(b"\r") > block.count(b"\r\n"):  # Polars ends a line only at LF or CRLF.
        block = block.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    lines = pl.read_lines(b"\n" + block).to_series()[1:]  # Or Polars would take a start of x^ for a compressed file.
    return lines.str.replace_all(_TERMINAL_COLOUR, "") if b"\x1b" in block else lines


def _check_size(path: Path, size_bytes: int) -> None:
    if size_bytes > MAX_FILE_BYTES:
        raise UserError(f"{path} is over the limit of {MAX_FILE_BYTES / 1e9:g} GB. Fit a part of it.")


def _sheet_as_text(path: Path, content: bytes, wanted: str | None) -> tuple[bytes, list[str]]:
    """Unless a sheet is named, this takes the first that has two rows of numbers."""
    try:
        if content.startswith(b"PK"):
            _check_size(path, sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist()))
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        names = [name for name in workbook.sheet_names if not wanted or name.casefold() == wanted.casefold()]
        sheets = (
            (name, workbook.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False))
            for name in names
        )
        filled = [(name, rows) for name, rows in sheets if rows]
    except (CalamineError, zipfile.BadZipFile):
        raise UserError(f"{path} is damaged, locked or no workbook. Save the table as .xlsx or 'CSV UTF-8'.") from None
    listed = ", ".join(map(brief, workbook.sheet_names))
    if not filled:
        raise UserError(f"{path} has no such sheet with a table on it. Its sheets are: {listed}.")
    name, rows = max(filled, key=lambda sheet: sum(float in map(type, row) for row in sheet[1][:1000]) > 1)
    text = io.StringIO()
    shown = ([str(cell).removesuffix(".0") for cell in row] for row in rows)  # 500.0 would vouch for 1.500 beside it.
    csv.writer(text, lineterminator="\n").writerows(shown)
    notes = [f"This is the sheet '{brief(name)}' of: {listed}. Choose with --sheet."] * (len(filled) > 1)
    return text.getvalue().encode(), notes


def _unwrapped(lines: pl.Series) -> pl.Series:
    is_unpaired = ~lines.str.contains(r'^[^"]*("[^"]*"[^"]*)*$')
    unpaired = list(zip(is_unpaired.arg_true(), lines.filter(is_unpaired).str.contains(r'(^|[,;\t])"'), strict=True))
    joined: dict[int, str] = {}
    for (start, opens), (end, _) in pairwise(unpaired):
        if opens and start not in joined and end - start < _MOST_WRAPPED_LINES:
            joined |= dict.fromkeys(range(start, end + 1), "") | {start: " ".join(lines[start : end + 1])}
    return lines.scatter(list(joined), list(joined.values())) if joined else lines
