"""The terms of a polynomial. Powers of a number far from zero are nearly alike, so they are taken about its middle."""

from collections.abc import Sequence
from math import comb

import numpy as np

from showbot_host.errors import UserError
from showbot_host.tables.table import Floats

_LARGEST_POWER_OF_TEN = 140  # Its square stays finite.


def powers(
    names: Sequence[str], inputs: Sequence[Floats], degree: int, may_shift: bool
) -> tuple[list[str], list[Floats], Floats]:
    """The terms' names and values, and the matrix from their coefficients to those of the plain powers.

    The matrix has the intercept first.
    """
    term_names, terms = [], []
    expansion = np.eye(1 + len(inputs) * degree)
    for index, (name, values) in enumerate(zip(names, inputs, strict=True)):
        low, high = float(values.min()), float(values.max())
        if abs(np.log10(max(-low, high) or 1)) * degree > _LARGEST_POWER_OF_TEN and degree > 1:
            raise UserError(f"{name} is too large or too small for --degree {degree}. Give it in another unit.")
        middle = (low + high) / 2 if may_shift and degree > 1 and low < high else 0.0
        places = [0, *range(1 + index * degree, 1 + (index + 1) * degree)]
        for power in range(1, degree + 1):
            term_names.append(f"{name}^{power}" if power > 1 else name)
            terms.append((values - middle) ** power if degree > 1 else values)
            for lower in range(power):
                expansion[places[lower], places[power]] = comb(power, lower) * (-middle) ** (power - lower)
    return term_names, terms, expansion
