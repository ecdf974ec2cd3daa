"""Lines split into cells by Polars, with one row for each line."""

from collections.abc import Iterable, Mapping

import numpy as np
import polars as pl

BLANKS = " "
_PIECES = 32
_INCHES = "\N{DOUBLE PRIME}"


def tidied(lines: pl.Series, separator: str) -> pl.Series:
    """As strict CSV: one blank between cells, no padding outside quotes, and no quote but those around a cell."""
    if separator == BLANKS:
        lines = lines.str.strip_chars()
        if lines.str.contains_any(["  ", "\t"]).any():
            lines = lines.str.replace_all(r"[ \t]{2,}|\t", BLANKS)
    if not lines.str.contains('"', literal=True).any():
        return lines
    between, padding = f"[{separator}]", rf"[\s&&[^{separator}]]+"
    cell = f'("([^"]|"")*"|[^"{separator}]*)'
    strict = f"^{cell}({between}{cell})*$"
    loose = (~lines.str.contains(strict)).arg_true()
    bare = lines.gather(loose).str.replace_all(f'(^|{between}){padding}"', '${1}"')
    bare = bare.str.replace_all(f'"{padding}({between}|$)', '"${1}')
    return lines.clone().scatter(loose, bare.zip_with(bare.str.contains(strict), bare.str.replace_all('"', _INCHES)))


def split(tidy: pl.Series, separator: str, places: Iterable[int]) -> pl.DataFrame:
    """The stripped text at these places, from 0, which name the columns. An empty or absent cell is null."""
    cells = _read(tidy, separator, dict.fromkeys(places, pl.String))
    return cells.select(pl.all().str.strip_chars().replace("", None))


def split_numbers(
    tidy: pl.Series, separator: str, numbers: Iterable[int], texts: Iterable[int], decimal_mark: str | None
) -> pl.DataFrame:
    """Null but for bare numbers with that mark. With no mark given, only whole numbers are beyond doubt."""
    # Polars' own decimal_comma would also take 1.500, as 1.5, so points that are no decimal marks are spoilt.
    respelling = bytes.maketrans(b".,", b"?." if decimal_mark == "," != separator else b"?,")
    kinds = {**dict.fromkeys(texts, pl.String), **dict.fromkeys(numbers, pl.Float64)}
    return _read(tidy, separator, kinds, None if decimal_mark == "." else respelling)


def _read(
    tidy: pl.Series, separator: str, kinds: Mapping[int, type[pl.DataType]], respelling: bytes | None = None
) -> pl.DataFrame:
    schema = {str(place): kinds.get(place, pl.String) for place in range(max(kinds) + 2)}
    text = pl.concat([pl.Series([separator.join(schema)]), tidy, pl.Series([""])]).str.join("\n").cast(pl.Binary).item()
    return pl.read_csv(
        text.translate(respelling) if respelling else text,
        separator=separator,
        columns=sorted(kinds),
        schema=schema,
        ignore_errors=True,
        truncate_ragged_lines=True,
    )


def count_all(text: pl.Series, separator: str) -> int:
    """In one long text, several times as fast as Polars. In small pieces, NumPy needs no fresh memory for it."""
    pieces = np.array_split(np.frombuffer(text.cast(pl.Binary).item(), np.uint8), _PIECES)
    return sum(int(np.count_nonzero(piece == ord(separator))) for piece in pieces)


def count_cells(tidy: pl.Series, separator: str) -> pl.Series:
    """Never too few: it takes no heed of quotes."""
    return tidy.str.count_matches(separator, literal=True) + 1


def count_to_last_filled(tidy: pl.Series, separator: str) -> pl.Series:
    return count_cells(unquoted(tidy.str.strip_chars_end(f'{separator} \t"')), separator)


def unquoted(tidy: pl.Series) -> pl.Series:
    """With a dash for each quoted cell, so that every separator is one."""
    return tidy.str.replace_all('"[^"]*"?', "-")


def beyond(lines: pl.Series, separator: str, cells: int) -> pl.Series:
    """What follows that many cells, if anything."""
    return lines.str.extract(f'^(?:(?:"[^"]*"|[^{separator}])*[{separator}]){{{cells}}}(.*)').fill_null("")


def as_rows(lines: pl.Series, separator: str, most_columns: int) -> list[list[str]]:
    """Each without its last empty cells."""
    tidy = tidied(lines, separator)
    widths = count_to_last_filled(tidy, separator).clip(upper_bound=most_columns).to_list()
    cells = split(tidy, separator, range(max(widths))).fill_null("")
    return [list(row[:width]) if any(row) else [] for row, width in zip(cells.iter_rows(), widths, strict=True)]
