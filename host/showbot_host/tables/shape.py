"""Finding the table in a file's first lines: its separator, its header and where its rows begin."""

import csv
import re
from collections import Counter
from dataclasses import dataclass
from itertools import takewhile

from showbot_host.errors import UserError
from showbot_host.tables.spelling import decimal_marks_shown, is_number, is_word, printable

BLANKS = " "
SAMPLE_LINES = 1000
MAX_COLUMNS = 1000
_MAX_WRAPPED_LINES = 30
_RARE_IN_TEXT = ("\t", ";", "|")
_UNIT = re.compile(r"[(\[].*[)\]]|-?|%|°[CF]?|([mµunkc]?(s|m|g|V|A|N|W|Hz|Pa)|sec|min|deg|rad|rpm|lux|counts?)(/s)?")
_OPEN_QUOTE = re.compile(r'(^|[,;\t])"[^"]*$')
_NAME_WITH_UNIT = re.compile(r'"[^"]*"|\S+(?:\s+[(\[][^)\]]*[)\]]|\s+/\s+\S+)?')

Row = list[str]


@dataclass(frozen=True)
class Shape:
    separator: str
    names: tuple[str, ...]  # "" for a column that has none.
    first_line: int  # Of the rows, counted from 1.
    notes: tuple[str, ...]  # On lines above the rows that the user may have meant as rows.
    example: tuple[str, ...]  # The first complete row.
    numeric: tuple[int, ...]  # The columns that hold numbers in a typical row.
    decimal_marks: frozenset[str]  # Those that the first lines show beyond doubt.

    def name(self, column: int) -> str:
        return self.names[column] or f"column {column + 1}"


def find_shape(lines: list[str], skipped: int = 0) -> Shape:
    """`lines` are the first of those that follow the `skipped` ones."""
    lines = _unwrapped(lines)
    separator, rows = _split_best(lines)
    patterns = [tuple(column for column, cell in enumerate(row) if is_number(cell)) for row in rows]
    counts = Counter(pattern for pattern in patterns if len(pattern) > 1) or Counter(filter(None, patterns))
    if not counts:
        shown = next((f", such as '{printable(line)}'" for line in reversed(lines) if line.strip()), "")
        raise UserError(
            f"There are no rows of numbers in lines {skipped + 1} to {skipped + len(lines)}{shown}. Give a table with"
            " one plain number in each cell and any units in the header, or pass over a long preamble with --skip N."
        )
    numeric = max(counts, key=lambda pattern: (counts[pattern], len(pattern)))
    width = Counter(len(row) for row, pattern in zip(rows, patterns, strict=True) if pattern == numeric).most_common(1)
    typical_width = width[0][0]
    complete = next(
        index
        for index, row in enumerate(rows)
        if set(numeric) <= set(patterns[index]) and (separator != BLANKS or len(row) == typical_width)
    )
    first = _first_row(rows, patterns, numeric, complete)
    above = [
        (index, _header_cells(lines[index], rows[index], separator, typical_width))
        for index in range(first)
        if rows[index]
    ]
    top, names = _find_names(above, numeric, first)
    if names and len(names) <= numeric[-1] and not lines[top].rstrip(" ").endswith(separator):
        raise UserError(
            f"Line {skipped + top + 1} has {len(names)} names, but line {skipped + complete + 1} has"
            f" {len(rows[complete])} cells: '{printable(lines[complete])}'. Name every column, and separate columns"
            f" with semicolons if numbers hold commas; or, if that line is no header, add --skip {skipped + top + 1}."
        )
    if separator == BLANKS and len(names) > typical_width:
        top, names = first, []  # A sentence, whose words would name the wrong columns.
    columns = max(len(names), typical_width)
    if columns > MAX_COLUMNS:
        raise UserError(f"The table has {columns:,} columns, over the limit of {MAX_COLUMNS:,}. Keep those you need.")
    if (second := _second_header(rows, patterns, numeric, complete, names)) is not None:
        raise UserError(
            f"Line {skipped + second + 1}, '{printable(lines[second])}', seems to head another table. Add"
            f" --skip {skipped + second} to fit that one, or keep one table in the file."
        )
    notes = []
    if any(rows[:top]):
        span = f"Lines {skipped + 1} to {skipped + top} are" if top > 1 else f"Line {skipped + 1} is"
        notes.append(f"{span} passed over, as text above the table.")
    if any(map(is_number, names)):
        notes.append(f"Line {skipped + top + 1} is taken as the header, although it holds numbers.")
    return Shape(
        separator,
        tuple(printable(name) for name in _padded(names, columns)),
        skipped + first + 1,
        tuple(notes),
        tuple(printable(cell) for cell in _padded(rows[complete], columns)),
        numeric,
        decimal_marks_shown(row[column] for row in rows[first:] for column in numeric if column < len(row)),
    )


def _unwrapped(lines: list[str]) -> list[str]:
    """Joins a quoted cell that goes on in the next lines, as a spreadsheet's wrapped names do."""
    lines = list(lines)
    for start in range(len(lines)):
        if lines[start].count('"') % 2 and _OPEN_QUOTE.search(lines[start]):
            ends = range(start + 1, min(start + _MAX_WRAPPED_LINES, len(lines)))
            end = next((index for index in ends if lines[index].count('"') % 2), start)
            lines[start : end + 1] = [" ".join(lines[start : end + 1])] + [""] * (end - start)
    return lines


def _split(line: str, separator: str) -> Row:
    if separator == BLANKS:
        line = line.replace("\t", " ").strip()
    cells = [cell.strip() for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True))]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _padded(row: Row, width: int) -> Row:
    return (row + [""] * width)[:width]


def _split_best(lines: list[str]) -> tuple[str, list[Row]]:
    """Splits by the separator that gives rows of numbers. Commas and blanks also occur inside cells, so come last."""
    text = "".join(lines)
    splits = {
        separator: [_split(line, separator) for line in lines]
        for separator in (*_RARE_IN_TEXT, ",", BLANKS)
        if separator in text or separator == BLANKS
    }
    scores = {separator: _score(rows) for separator, rows in splits.items()}
    most_rows = max(score[0] for score in scores.values())
    likely = [separator for separator in splits if 2 * scores[separator][0] >= most_rows]
    best = likely[0] if likely[0] in _RARE_IN_TEXT or not most_rows else max(likely, key=scores.__getitem__)
    return best, splits[best]


def _score(rows: list[Row]) -> tuple[int, float]:
    """How many rows hold two numbers or more, and what share of their cells are numbers."""
    counted = [(numbers, sum(map(bool, row))) for row in rows if (numbers := sum(map(is_number, row))) > 1]
    return len(counted), sum(numbers for numbers, _ in counted) / max(1, sum(cells for _, cells in counted))


def _words(row: Row, numeric: tuple[int, ...]) -> list[str]:
    return [row[column] for column in numeric if column < len(row) and is_word(row[column])]


def _first_row(rows: list[Row], patterns: list[tuple[int, ...]], numeric: tuple[int, ...], complete: int) -> int:
    """Rows with gaps or errors may come before the first complete one. They are rows too, to be used or counted."""
    filled = [index for index in reversed(range(complete)) if rows[index]]
    first = complete
    for index in filled:
        words, has_numbers = _words(rows[index], numeric), not set(patterns[index]).isdisjoint(numeric)
        if not has_numbers and len(rows[index]) > numeric[-1] and words:
            return first  # The header, so all that is below it is rows.
        if len(words) > 1:
            break
        first = index
    # With no clear header, a line of words and numbers is the header or a title.
    first = complete
    for index in takewhile(lambda index: not _words(rows[index], numeric), filled):
        if patterns[index]:
            first = index
    return first


def _header_cells(line: str, row: Row, separator: str, width: int) -> Row:
    """The names in a line above the rows; none if it is a title or a comment."""
    is_comment = line.lstrip().startswith("#")
    if separator == BLANKS and len(row) != width:
        bare = re.sub(r"^\s*(#|\S+:\s)", "", line).strip()
        readings = (re.split(r"\s{2,}", bare), [name.strip('"') for name in _NAME_WITH_UNIT.findall(bare)])
        row = next((names for names in readings if len(names) == width), [])
    if is_comment and row:
        row = [row[0].lstrip("# ") or "#", *row[1:]] if len(row) >= width else []
    return row if len(row) > 1 else []


def _find_names(above: list[tuple[int, Row]], numeric: tuple[int, ...], first: int) -> tuple[int, Row]:
    """The header's first line and its names, joined with the row of units if there is one."""
    headers = [(index, row) for index, row in above if any(re.search(r"\w", cell) for cell in row)]
    if not headers:
        return first, []
    index, names = headers[-1]
    if len(headers) > 1 and all(_UNIT.fullmatch(cell) for cell in names):
        upper_index, upper = headers[-2]
        if upper_index == index - 1 and len(upper) >= len(names) and len(_words(upper, numeric)) == len(numeric):
            units = [unit.strip("()[]-") for unit in _padded(names, len(upper))]
            return upper_index, [f"{name} ({unit})" if unit else name for name, unit in zip(upper, units, strict=True)]
    return index, names


def _second_header(
    rows: list[Row], patterns: list[tuple[int, ...]], numeric: tuple[int, ...], complete: int, names: Row
) -> int | None:
    """Where other names stand above more rows: after an empty line, after a preamble's numbers, or in a new order."""
    for index in range(complete + 1, len(rows) - 1):
        row = rows[index]
        if patterns[index] or patterns[index + 1] != numeric or row == names or row[:1] == ["#"]:
            continue
        looks_like_names = len(set(_words(row, numeric))) == len(numeric) > 1 and len(row) == len(rows[index + 1])
        follows_preamble = not names and index - complete < 5
        if looks_like_names and (not rows[index - 1] or follows_preamble or sorted(row) == sorted(names)):
            return index
    return None
