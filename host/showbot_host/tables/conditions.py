"""What --where asks of a row."""

import operator
import re
from dataclasses import dataclass

from showbot_host.errors import UserError
from showbot_host.tables.spelling import brief, doubtful

COMPARISONS = {
    "<=": operator.le,
    ">=": operator.ge,
    "!=": operator.ne,
    "=": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
}


@dataclass(frozen=True)
class Condition:
    column: str
    sign: str
    value: str

    @classmethod
    def parse(cls, text: str) -> "Condition":
        if not (match := re.fullmatch(rf"(.+?)({'|'.join(COMPARISONS)})(.*)", text.replace("==", "=", 1))):
            raise UserError('--where takes a column, a sign and a value, as in --where track=3 or --where "echo<2000".')
        return cls(*(part.strip() for part in match.groups()))

    @property
    def is_ordering(self) -> bool:
        return self.sign not in ("=", "!=")

    @property
    def number(self) -> float | None:
        try:
            return None if re.match(doubtful(","), self.value) else float(self.value.replace(",", "."))
        except ValueError:
            return None

    def reason(self, name: str) -> str:
        """For leaving a row out."""
        value = brief(self.value)
        wording = {"=": f"other than '{value}'", "!=": f"'{value}'"}
        return f"{name} {wording.get(self.sign, f'not {self.sign} {value}')}"
