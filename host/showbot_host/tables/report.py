"""Fits in words and as JSON."""

from dataclasses import asdict

from showbot_host.tables.least_squares import Fit

_DIGITS = 10


def equation(y: str, x: list[str], intercept: float, slopes: list[float], digits: int = _DIGITS) -> str:
    terms = "".join(
        f" {'-' if slope < 0 else '+'} {abs(slope):.{digits}g} * {name}" for slope, name in zip(slopes, x, strict=True)
    )
    return f"{y} = {intercept + 0.0:.{digits}g}{terms}"


def describe(fit: Fit) -> str:
    names = ["intercept", *fit.x]
    width = max(map(len, names))
    lines = [f"{'':<{width}}  {'coefficient':>17}  {'standard error':>17}"]
    for name, value, error in zip(
        names, [fit.intercept, *fit.slopes], [fit.intercept_error, *fit.slope_errors], strict=True
    ):
        lines.append(f"{name:<{width}}  {_shown(value):>17}  {_shown(error):>17}")
    lines += [
        f"Sum of squared residuals: {_shown(fit.squared_residuals)}",
        f"R²: {_shown(fit.r_squared)}",
        f"Rows used: {fit.rows:,}",
        *(f"Left out: {left_out}" for left_out in fit.left_out),
    ]
    if fit.descent:
        verdict = "converged in" if fit.descent.converged else "stopped after"
        steps = f"{fit.descent.steps:,} step{'s' * (fit.descent.steps > 1)}"
        lines.append(
            f"Gradient descent {verdict} {steps}; the loss fell from {fit.descent.losses[0]:.6g}"
            f" to {fit.descent.losses[-1]:.6g}."
        )
    return "\n  ".join([equation(fit.y, fit.x, fit.intercept, fit.slopes), *lines, *fit.notes])


def as_json(fit: Fit) -> dict[str, object]:
    entry: dict[str, object] = {
        "y": fit.y,
        "x": fit.x,
        "intercept": fit.intercept,
        "slopes": fit.slopes,
        "intercept_standard_error": fit.intercept_error,
        "slope_standard_errors": fit.slope_errors,
        "sum_of_squared_residuals": fit.squared_residuals,
        "r_squared": fit.r_squared,
        "rows_used": fit.rows,
        "rows_left_out": sum(left_out.rows for left_out in fit.left_out),
        "left_out": [asdict(left_out) for left_out in fit.left_out],
        "notes": fit.notes,
    }
    if fit.descent:
        entry |= {"converged": fit.descent.converged, "steps": fit.descent.steps}
    return entry


def _shown(value: float | None) -> str:
    return "-" if value is None else f"{value + 0.0:.{_DIGITS}g}"
