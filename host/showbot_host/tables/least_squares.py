"""Least squares in floats: centre, scale, then Householder QR, which does not square the condition number."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from showbot_host.errors import UserError
from showbot_host.tables.gradient import TOLERANCE, Descent, descend
from showbot_host.tables.powers import powers
from showbot_host.tables.table import Floats, LeftOut, Selection

_BLOCK_ROWS = 4096  # Stays in the cache, and spares a second copy of the table.
_ROUNDING = 8 * np.finfo(float).eps
_COLLINEAR = 1e-11  # The share of an input's spread that the inputs before it leave unexplained.
_NEARLY_COLLINEAR_INFLATION = 1000


@dataclass(frozen=True)
class Model:
    degree: int = 1
    through_origin: bool = False
    by_gradient: bool = False


@dataclass(frozen=True)
class Fit:
    y: str
    x: list[str]  # The terms: each input, followed by its powers.
    intercept: float
    slopes: list[float]
    intercept_error: float | None  # None where it is held at 0, or no row is spare to estimate it from.
    slope_errors: list[float | None]
    squared_residuals: float
    r_squared: float | None  # None for a constant output.
    inputs: list[Floats]
    output: Floats
    left_out: list[LeftOut]
    notes: list[str]
    descent: Descent | None
    model: Model

    @property
    def rows(self) -> int:
        return len(self.output)

    @property
    def input_names(self) -> list[str]:
        return self.x[:: self.model.degree]

    def predict(self, inputs: Sequence[Floats]) -> Floats:
        return _polynomial(self.intercept, np.array(self.slopes), inputs)


def _polynomial(intercept: float, slopes: Floats, inputs: Sequence[Floats]) -> Floats:
    total = np.full(inputs[0].shape, intercept)
    for own, values in zip(slopes.reshape(len(inputs), -1), inputs, strict=True):
        total += np.polyval([*own[::-1], 0], values)
    return total


def fit_selection(selection: Selection, model: Model) -> Fit:
    """Fits the last column to the others. A term that adds nothing is named, and gets a slope of 0."""
    *x_names, y_name = selection.names
    *xs, y = selection.values
    rows, has_intercept = len(y), not model.through_origin
    if rows < (needed := len(xs) * model.degree + has_intercept):
        causes = "".join(f" Left out: {left_out}." for left_out in selection.left_out)
        raise UserError(
            f"Fitting {y_name} needs at least {needed} row{'s' * (needed > 1)} of numbers, but finds {rows}.{causes}"
            " Add rows, or choose columns of numbers."
        )
    names, terms, expansion = powers(x_names, xs, model.degree, may_shift=has_intercept)
    means, spreads, triangle = _standardised_triangle([*terms, y], has_intercept)
    kept, notes = _independent_inputs(triangle, means, spreads, names, rows)
    if not kept:
        raise UserError(f"{' '.join(notes)} Choose an input that varies.")
    if len(kept) < len(names):
        notes.append("Such an input is left out of the fit, with a slope of 0.")
    reduced = _r_of_qr(triangle[:, [*kept, -1]])
    inputs, output = reduced[:, :-1], reduced[:, -1]
    descent = descend(inputs, output) if model.by_gradient else None
    weights = descent.weights if descent else np.linalg.solve(inputs[:-1], output[:-1])
    y_spread, inverse = float(spreads[-1]), np.linalg.inv(inputs[:-1])

    # From standardised weights to the intercept and slopes in the table's own units.
    unscale = expansion[:, 1:][:, kept] / spreads[kept]
    unscale[0] -= means[kept] / spreads[kept]
    coefficients = unscale @ weights * y_spread
    coefficients[0] += means[-1]
    if model.degree > 1 and not descent:  # Expanding the powers cancels digits. Fitting what is left restores them.
        left = y - _polynomial(coefficients[0], coefficients[1:], xs)
        left_means, left_spreads, left_triangle = _standardised_triangle([*terms, left], has_intercept)
        left_reduced = _r_of_qr(left_triangle[:, [*kept, -1]])[:-1]
        coefficients += unscale @ np.linalg.solve(left_reduced[:, :-1], left_reduced[:, -1]) * left_spreads[-1]
        coefficients[0] += left_means[-1]
    # How far each coefficient moves for each unit of scatter in the rows.
    leverages = np.linalg.norm(unscale @ inverse, axis=1)
    leverages[0] = np.hypot(leverages[0], has_intercept / np.sqrt(rows))

    # What rounding alone, in the numbers and in the fit, would leave unexplained.
    sizes = np.hypot(spreads, np.sqrt(rows) * means)
    residue = _ROUNDING * (sizes[-1] + y_spread * np.abs(weights) @ (sizes[kept] / spreads[kept]))
    if descent:
        residue += TOLERANCE * y_spread * np.linalg.svd(inputs, compute_uv=False)[-1]
    coefficients[np.abs(coefficients) <= residue * leverages] = 0
    unexplained = y_spread * float(np.linalg.norm(inputs @ weights - output))
    unexplained *= unexplained > residue + (TOLERANCE * y_spread if descent else 0)

    errors: list[float | None] = [None] * len(coefficients)
    if spare_rows := rows - len(kept) - has_intercept:
        for index in (*[0] * has_intercept, *(place + 1 for place in kept)):
            errors[index] = float(leverages[index] * unexplained / np.sqrt(spare_rows))
    else:
        notes.append("With no more rows than coefficients the fit is bound to be exact. Add rows to test it.")
    inflated = np.flatnonzero(np.sum(inverse**2, axis=1) > _NEARLY_COLLINEAR_INFLATION)
    if len(inflated) and model.degree == 1:
        close = ", ".join(names[kept[index]] for index in inflated)
        notes.append(f"Nearly collinear with other inputs, so hard to tell from them: {close}.")
    if not y_spread:
        notes.append(f"{y_name} is constant, so there is nothing to explain.")
    if model.through_origin:
        notes.append("Through the origin, R² is measured from 0 rather than from the mean, so it comes out higher.")
    if descent and not descent.converged:
        notes.append(
            f"Gradient descent has not converged after {descent.steps:,} steps, so these coefficients are not the best."
            " Leave out a nearly collinear input, or use --method direct."
        )
    return Fit(
        y=y_name,
        x=names,
        intercept=float(coefficients[0]),
        slopes=coefficients[1:].tolist(),
        intercept_error=errors[0],
        slope_errors=errors[1:],
        squared_residuals=float(unexplained) ** 2,
        r_squared=_r_squared(unexplained, y_spread, residue),
        inputs=xs,
        output=y,
        left_out=selection.left_out,
        notes=notes,
        descent=descent and replace(descent, losses=descent.losses * y_spread**2),
        model=model,
    )


def _r_squared(unexplained: float, y_spread: float, residue: float) -> float | None:
    if not y_spread:
        return None
    return 0.0 if unexplained and y_spread - unexplained <= residue else float(1 - (unexplained / y_spread) ** 2)


def _r_of_qr(matrix: Floats) -> Floats:
    """A triangle whose columns have the same lengths and angles as the matrix's, and so the same fits."""
    return np.asarray(np.linalg.qr(matrix, mode="r"))


def _standardised_triangle(columns: Sequence[Floats], centre: bool) -> tuple[Floats, Floats, Floats]:
    """The means, the lengths of the centred columns, and R of their QR once they are scaled to length 1."""
    lows, highs = np.array([(column.min(), column.max()) for column in columns]).T
    means = np.clip([column.mean() for column in columns], lows, highs)  # Exact for a constant.
    if not centre:
        means, lows, highs = 0 * means, np.minimum(lows, 0), np.maximum(highs, 0)
    ranges = np.where(highs > lows, highs - lows, 1.0)
    # The column of ones takes up what rounding left in the means.
    triangle: Floats = np.zeros((len(columns) + 1,) * 2)
    for start in range(0, len(columns[0]), _BLOCK_ROWS):
        block = (np.array([column[start : start + _BLOCK_ROWS] for column in columns]).T - means) / ranges
        triangle = _r_of_qr(np.hstack([triangle.T, [np.ones(len(block)), *block.T]]).T)
    triangle = triangle[1:, 1:] if centre else _r_of_qr(triangle[:, 1:])
    lengths = np.linalg.norm(triangle, axis=0)
    return means, lengths * ranges, triangle / np.where(lengths > 0, lengths, 1.0)


def _independent_inputs(
    triangle: Floats, means: Floats, spreads: Floats, names: list[str], rows: int
) -> tuple[list[int], list[str]]:
    kept: list[int] = []
    notes = []
    for index, name in enumerate(names):
        if not spreads[index]:
            notes.append(f"{name} is constant: always {means[index]:.10g}.")
            continue
        reduced = _r_of_qr(triangle[:, [*kept, index]])
        shares = np.linalg.solve(reduced[:-1, :-1], reduced[:-1, -1])
        # Numbers far from zero are rounded more coarsely, relative to their spread.
        coarseness = np.abs(means[[*kept, index]]) / spreads[[*kept, index]] * np.sqrt(rows)
        if kept and abs(reduced[-1, -1]) <= _COLLINEAR + _ROUNDING * coarseness @ np.append(np.abs(shares), 1):
            sources = [names[source] for source, share in zip(kept, shares, strict=True) if abs(share) > 1e-6]
            notes.append(f"{name} is collinear with {' and '.join(sources)}: it tells nothing new.")
        else:
            kept.append(index)
    return kept, notes
