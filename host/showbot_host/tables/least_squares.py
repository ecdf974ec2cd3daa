"""Least squares in floats: centre, scale, then Householder QR, which does not square the condition number."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from showbot_host.errors import UserError
from showbot_host.tables.gradient import Descent, descend
from showbot_host.tables.table import Floats, LeftOut, Selection

_BLOCK_ROWS = 4096  # Stays in the cache, and spares a second copy of the table.
_ROUNDING = 8 * np.finfo(float).eps
_COLLINEAR = 1e-11  # The share of an input's spread that the inputs before it leave unexplained.
_NEARLY_COLLINEAR_INFLATION = 1000


@dataclass(frozen=True)
class Fit:
    y: str
    x: list[str]
    intercept: float
    slopes: list[float]
    intercept_error: float | None  # None where no row is spare to estimate it from.
    slope_errors: list[float | None]
    squared_residuals: float
    r_squared: float | None  # None for a constant output.
    inputs: list[Floats]
    output: Floats
    left_out: list[LeftOut]
    notes: list[str]
    descent: Descent | None

    @property
    def rows(self) -> int:
        return len(self.output)

    def predict(self, inputs: Sequence[Floats]) -> Floats:
        predictions = np.full(inputs[0].shape, self.intercept)
        for slope, values in zip(self.slopes, inputs, strict=True):
            predictions += slope * values
        return predictions


def fit_selection(selection: Selection, by_gradient: bool = False) -> Fit:
    """Fits the last column to the others. An input that adds nothing is named, and gets a slope of 0."""
    *x_names, y_name = selection.names
    rows = len(selection.values[-1])
    if rows <= len(x_names):
        causes = "".join(f" Left out: {left_out}." for left_out in selection.left_out)
        raise UserError(
            f"Fitting {y_name} needs at least {len(x_names) + 1} rows of numbers, but finds {rows}.{causes}"
            " Add rows, or choose columns of plain numbers, with any unit in the header."
        )
    means, spreads, triangle = _standardised_triangle(selection.values)
    kept, notes = _independent_inputs(triangle, means, spreads, x_names, rows)
    if not kept:
        raise UserError(f"{' '.join(notes)} Choose an input that varies.")
    if len(kept) < len(x_names):
        notes.append("Such an input is left out of the fit, with a slope of 0.")
    reduced = _r_of_qr(triangle[:, [*kept, -1]])
    inputs, output = reduced[:, :-1], reduced[:, -1]
    descent = descend(inputs, output) if by_gradient else None
    weights = descent.weights if descent else np.linalg.solve(inputs[:-1], output[:-1])
    unexplained = float(np.sum((inputs @ weights - output) ** 2))
    y_spread = float(spreads[-1])
    slopes = np.zeros(len(x_names))
    slopes[kept] = weights * y_spread / spreads[kept]

    inverse = np.linalg.inv(inputs[:-1])
    inflations = np.sum(inverse**2, axis=1)
    slope_errors: list[float | None] = [None] * len(x_names)
    intercept_error = None
    if spare_rows := rows - len(kept) - 1:
        deviation = y_spread * np.sqrt(unexplained / spare_rows)
        intercept_error = float(deviation * np.sqrt(1 / rows + np.sum((means[kept] / spreads[kept] @ inverse) ** 2)))
        for index, inflation in zip(kept, inflations, strict=True):
            slope_errors[index] = float(deviation * np.sqrt(inflation) / spreads[index])
    else:
        notes.append("With no more rows than coefficients the fit is bound to be exact. Add rows to test it.")
    if close := [x_names[kept[index]] for index in np.flatnonzero(inflations > _NEARLY_COLLINEAR_INFLATION)]:
        notes.append(f"Nearly collinear with other inputs, so hard to tell from them: {', '.join(close)}.")
    if not y_spread:
        notes.append(f"{y_name} is constant, so there is nothing to explain.")
    if descent and not descent.converged:
        notes.append(
            f"Gradient descent has not converged after {descent.steps:,} steps, so these coefficients are not the best."
            " Leave out a nearly collinear input, or use --method direct."
        )
    return Fit(
        y=y_name,
        x=x_names,
        intercept=float(means[-1] - slopes @ means[:-1]),
        slopes=slopes.tolist(),
        intercept_error=intercept_error,
        slope_errors=slope_errors,
        squared_residuals=unexplained * y_spread**2,
        r_squared=max(0.0, 1 - unexplained) if y_spread else None,
        inputs=selection.values[:-1],
        output=selection.values[-1],
        left_out=selection.left_out,
        notes=notes,
        descent=descent and replace(descent, losses=descent.losses * y_spread**2),
    )


def _r_of_qr(matrix: Floats) -> Floats:
    """A triangle whose columns have the same lengths and angles as the matrix's, and so the same fits."""
    return np.asarray(np.linalg.qr(matrix, mode="r"))


def _standardised_triangle(columns: Sequence[Floats]) -> tuple[Floats, Floats, Floats]:
    """The means, the lengths of the centred columns, and R of their QR once they are scaled to length 1."""
    lows, highs = np.array([(column.min(), column.max()) for column in columns]).T
    means = np.clip([column.mean() for column in columns], lows, highs)  # Exact for a constant.
    ranges = np.where(highs > lows, highs - lows, 1.0)
    # The column of ones takes up what rounding left in the means.
    triangle: Floats = np.zeros((len(columns) + 1,) * 2)
    for start in range(0, len(columns[0]), _BLOCK_ROWS):
        block = np.array([column[start : start + _BLOCK_ROWS] for column in columns]).T
        centred = np.column_stack([np.ones(len(block)), (block - means) / ranges])
        triangle = _r_of_qr(np.vstack([triangle, centred]))
    triangle = triangle[1:, 1:]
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
