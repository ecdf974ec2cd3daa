"""Turning a column of text into numbers, without guessing what 1,234 means."""

import polars as pl

from showbot_host.errors import UserError
from showbot_host.tables.shape import Shape
from showbot_host.tables.spelling import MINUS_SIGNS, OTHER_MARK, TRUTHS, doubtful, with_decimal, with_thousands

_MARK_NAMES = {".": "point", ",": "comma"}


def to_numbers(cells: pl.Series, name: str, shape: Shape, decimal_mark: str | None) -> pl.Series:
    """Null where a cell holds no number. `cells` is stripped, and has one entry a line."""
    numbers = cells.cast(pl.Float64, strict=False)
    points_are_decimal = decimal_mark == "." or (not decimal_mark and _is_decimal_elsewhere(".", shape))
    if points_are_decimal and numbers.null_count() == cells.null_count():
        return numbers
    # Most columns are plain but for their mark and a few gaps, and patterns are slow: rule those columns out first.
    has = {mark: cells.str.contains(mark, literal=True).any() for mark in OTHER_MARK}
    if has[","]:
        numbers = cells.str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)
    unusual = (numbers.is_null() & cells.is_not_null()).arg_true()
    if len(unusual):
        cells = cells.clone().scatter(unusual, _respelt(cells.gather(unusual)))
    present = [mark for mark in OTHER_MARK if has[mark]]
    if decimal_mark:
        thousands = [mark for mark in present if mark != decimal_mark]
    else:
        thousands = [mark for mark in present if _separates_thousands(cells, name, mark, shape, len(present) > 1)]
    for mark in thousands:
        ungrouped = cells.str.replace_all(mark, "", literal=True)
        cells = ungrouped.zip_with(cells.str.contains(with_thousands(mark)), cells)
    if thousands or len(unusual):
        numbers = cells.str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)
    return numbers


def _respelt(cells: pl.Series) -> pl.Series:
    """Full-width digits, typeset and accountants' minus signs, blanks between thousands, and true and false."""
    cells = cells.str.normalize("NFKC").str.to_lowercase().replace(TRUTHS).str.replace_all(MINUS_SIGNS, "-")
    cells = cells.str.replace(r"^\(([0-9][0-9., ]*)\)$|^([0-9][0-9., ]*)-$", "-${1}${2}")
    spaced = cells.str.contains("^[+-]?[0-9]{1,3}([ '\u2019][0-9]{3})+([.,][0-9]*)?$")
    return cells.str.replace_all("[ '\u2019]", "").zip_with(spaced, cells)


def _is_decimal_elsewhere(mark: str, shape: Shape) -> bool:
    if shape.decimal_marks:
        return shape.decimal_marks == {mark}
    return mark == "." and shape.separator != ";"  # Semicolons are the custom where 1.234 is over a thousand.


def _separates_thousands(cells: pl.Series, name: str, mark: str, shape: Shape, has_other_mark: bool) -> bool:
    if not has_other_mark and _is_decimal_elsewhere(mark, shape):
        return False
    in_doubt = cells.str.contains(doubtful(mark))
    certain = cells.filter(~in_doubt)
    if (
        (mark, shape.separator) == (",", ";")
        and not shape.decimal_marks
        and not certain.str.contains("^[+-]?[0-9]").any()
    ):
        return False  # Three decimals throughout, in the kind of file that exists to allow decimal commas.
    groups = certain.str.contains(with_thousands(mark)).any()
    is_decimal = certain.str.contains(f"{with_decimal(mark)}|{with_thousands(OTHER_MARK[mark])}").any()
    if groups == is_decimal and in_doubt.any():
        row = in_doubt.arg_true()[0]
        value = cells[row]
        raise UserError(
            f"Line {shape.first_line + row} has {value} for {name}, which could be {value.replace(mark, '')} or"
            f" about {float(value.replace(',', '.')):.1f}. Add --decimal {_MARK_NAMES[OTHER_MARK[mark]]} for the first"
            f" or --decimal {_MARK_NAMES[mark]} for the second."
        )
    return bool(groups)
