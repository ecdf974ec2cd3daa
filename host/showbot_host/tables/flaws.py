"""Rows that are no measurements: empty ones, comments, ragged ones and totals."""

from collections.abc import Collection, Sequence

import numpy as np
import polars as pl

from showbot_host.tables.cells import BLANKS, beyond, count_all, count_cells, count_to_last_filled, unquoted
from showbot_host.tables.conditions import Condition
from showbot_host.tables.shape import Shape
from showbot_host.tables.spelling import GAP_WORDS, SPREADSHEET_ERROR
from showbot_host.tables.table import Column, Rows, rows_where

EMPTY, COMMENT = "no values", "a comment"
_SUMMARY = (
    r"(grand |sub-? ?)?totaa?l[se]?|sum(me|a)?|somme|gesamt|mean|average|avg|mittelwert|moyenne|median|std?\.? ?dev"
)
_EXTREME = "min(imum)?|max(imum)?"  # More than two of these are settings.
_LEAST_TERMS_OF_A_BARE_TOTAL = 3
_SUM_ROUNDING = 1e-9


def suspects(tidy: pl.Series, is_full: pl.Series, shape: Shape) -> Rows:
    """The rows that need a closer look. One that `is_full` has its numbers and a last cell, so it cannot be short."""
    text, others = tidy.str.join("\n").str.to_lowercase(), tidy.filter(~is_full)
    cells_in_full = count_all(text, shape.separator) + len(tidy) - count_cells(others, shape.separator).sum()
    has_word = any(text.str.contains(words).any() for words in ("#", f"{_SUMMARY}|{_EXTREME}"))  # Quicker apart.
    return np.arange(len(tidy)) if has_word or cells_in_full > is_full.sum() * shape.width else rows_where(~is_full)


def malformed(tidy: pl.Series, shape: Shape) -> pl.DataFrame:
    """A column for each thing that can spoil a whole row, named for its reason."""
    separator, width = shape.separator, shape.width
    # Notes at the end of a row may be absent. Between blanks, though, any absent cell moves those after it.
    least_cells = width if separator == BLANKS else shape.width_of_numbers
    counts = count_cells(tidy, separator)
    is_long = counts > width
    if is_long.any():
        is_long &= count_to_last_filled(tidy, separator) > width
    if is_long.any() and separator != BLANKS:
        is_long = is_long.scatter(is_long.arg_true(), ~_has_side_note(tidy.filter(is_long), shape))
    is_comment = tidy.str.contains(r'^[ "]*#') & (not shape.example[shape.first_cell].startswith("#"))
    if is_comment.any():
        is_comment &= ~tidy.str.contains(f'^[ "]*({SPREADSHEET_ERROR})')
    return pl.DataFrame(
        {
            EMPTY: ~tidy.str.contains(f'[^\\s"{separator}]'),
            COMMENT: is_comment,
            "too few cells": counts < least_cells,
            "too many cells": is_long,
        }
    )


def _has_side_note(long: pl.Series, shape: Shape) -> pl.Series:
    """A stray separator, as in 5,1,234, makes a line longer than a spreadsheet would, and pushes its last cell out."""
    separator = shape.separator
    pushed_out = rf'(^|[{separator}])[ "]*([^\p{{L}}\s"{separator}]|(?i:{GAP_WORDS})[ "]*$)'
    has_value = beyond(long, separator, shape.width).str.contains(pushed_out)
    is_as_saved = count_cells(unquoted(long), separator) <= shape.saved_width
    return is_as_saved | (~has_value & (shape.width_of_numbers == shape.width))


def summaries(lines: pl.Series, among: Rows, shape: Shape, where: Sequence[tuple[int, Condition]]) -> Rows:
    """Rows with such a word as a cell, at their start, or after an empty first cell; unless most rows have one."""
    separator, labels = shape.separator, f"{_SUMMARY}|{_EXTREME}"

    def having(words: str, chosen: pl.Series) -> pl.Series:
        whole_cell = rf'(^|[{separator}])[ "]*({words}):?[ "]*([{separator}]|$)'
        return chosen.str.contains(rf'(?i){whole_cell}|^([ "]*|[{separator}].*[{separator} "])({words})[ :{separator}]')

    rows = among[rows_where(having(labels, lines.gather(among)))]
    if separator != BLANKS:  # Beside the numbers, such a word labels the row only if it stands alone.
        found = lines.gather(rows)
        notes = beyond(found, separator, shape.width_of_numbers)
        is_label = notes.str.contains(rf"(?i)^\W*({labels})\W*$") | having(labels, found.str.strip_suffix(notes))
        rows = rows[is_label.to_numpy()]
    asked = pl.Series([condition.value for _, condition in where if condition.sign == "="], dtype=pl.String)
    if 2 * len(rows) > len(lines) or having(labels, asked).any():
        return rows[:0]
    is_extreme = ~having(_SUMMARY, lines.gather(rows)).to_numpy()
    return rows[~is_extreme] if is_extreme.sum() > 2 else rows


def bare_total(columns: Collection[Column]) -> Rows:
    """A spreadsheet's last row of sums, with no label or with one in another language."""
    is_number = np.isfinite(next(iter(columns)).values)
    last = np.array([len(is_number) - 1 - is_number[::-1].argmax()] if is_number.any() else [], dtype=np.intp)
    for column in columns:
        for row in last:
            above, total = column.values[:row], column.values[row]
            is_term = (above != 0) & np.isfinite(above)
            is_sum = np.isclose(total, above.sum(where=is_term), rtol=_SUM_ROUNDING, atol=0) and total not in above
            if not is_sum or is_term.sum() < _LEAST_TERMS_OF_A_BARE_TOTAL:
                return last[:0]
    return last
