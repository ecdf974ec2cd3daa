"""Lines split into cells by Polars, with one row for each line."""

from collections.abc import Iterable

import polars as pl

BLANKS = " "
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
    columns = sorted(places)
    header = separator.join(map(str, range(columns[-1] + 2)))
    text = pl.concat([pl.Series([header]), tidy, pl.Series([""])]).str.join("\n").cast(pl.Binary).item()
    cells = pl.read_csv(text, separator=separator, columns=columns, infer_schema=False, truncate_ragged_lines=True)
    return cells.select(pl.all().str.strip_chars().replace("", None))


def count_cells(tidy: pl.Series, separator: str) -> pl.Series:
    """Never too few: it takes no heed of quotes."""
    return tidy.str.count_matches(separator, literal=True) + 1


def count_to_last_filled(tidy: pl.Series, separator: str) -> pl.Series:
    return count_cells(tidy.str.strip_chars_end(f'{separator} \t"').str.replace_all('"[^"]*"?', "-"), separator)


def as_rows(lines: pl.Series, separator: str, most_columns: int) -> list[list[str]]:
    """Each without its last empty cells."""
    tidy = tidied(lines, separator)
    widths = count_to_last_filled(tidy, separator).clip(upper_bound=most_columns).to_list()
    cells = split(tidy, separator, range(max(widths))).fill_null("")
    return [list(row[:width]) if any(row) else [] for row, width in zip(cells.iter_rows(), widths, strict=True)]
