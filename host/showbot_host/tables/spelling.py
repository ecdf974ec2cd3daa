"""How people spell numbers and gaps. The patterns suit both Python's and polars' regular expressions."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

OTHER_MARK = {".": ",", ",": "."}
MINUS_SIGNS = "[\u2212\u2013]"
TRUTHS = {"true": "1", "false": "0"}
SPREADSHEET_ERROR = r"#[A-Z/0]+[!?]|#N/A"
_MAX_SHOWN_CHARACTERS = 80
_LEADING_GROUP = r"[+-]?[1-9][0-9]{0,2}"
_NUMBER = re.compile(
    r"(?i)[-+(\u2212\u2013]?(\d+|\d{1,3}([.,'\u2019 ]\d{3})+|(?=[.,]\d))"
    r"(\.\d*|,\d+)?(e[-+]?\d+)?[-)]?|true|false"
)
_GAP = re.compile(rf"(?i)|[-?.]+|n/?a|nan|null|none|[-+]?inf(inity)?|{SPREADSHEET_ERROR}")


def with_decimal(mark: str) -> str:
    """12.5"""
    return rf"^[+-]?[0-9]*[{mark}][0-9]+([eE][+-]?[0-9]+)?$"


def with_thousands(mark: str) -> str:
    """1,234 or 1,234,567.8"""
    return rf"^{_LEADING_GROUP}([{mark}][0-9]{{3}})+([{OTHER_MARK[mark]}][0-9]*)?$"


def doubtful(mark: str) -> str:
    """1,234, which fits both of the above."""
    return rf"^{_LEADING_GROUP}[{mark}][0-9]{{3}}$"


def decimal_marks_shown(cells: Iterable[str]) -> frozenset[str]:
    distinct = set(cells)
    marks = set()
    for mark, other in OTHER_MARK.items():
        shown = re.compile(f"(?!{doubtful(mark)}|{doubtful(other)})({with_decimal(mark)}|{with_thousands(other)})")
        if any(map(shown.match, distinct)):
            marks.add(mark)
    return frozenset(marks)


@lru_cache(maxsize=4096)
def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(unicodedata.normalize("NFKC", cell)) is not None


def is_word(cell: str) -> bool:
    """Neither a number nor a way of saying that there is none."""
    return not is_number(cell) and not _GAP.fullmatch(cell)


def printable(text: str) -> str:
    """A user's text, short and without the control characters that a terminal would obey."""
    plain = "".join(" " if unicodedata.category(character)[0] == "C" else character for character in text[:1000])
    plain = plain.strip()
    return plain if len(plain) <= _MAX_SHOWN_CHARACTERS else plain[: _MAX_SHOWN_CHARACTERS - 3] + "..."
