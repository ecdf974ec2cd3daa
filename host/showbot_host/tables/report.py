"""Fits in words and as JSON."""

from dataclasses import asdict
from typing import TYPE_CHECKING

from showbot_host.tables.least_squares import Fit

if TYPE_CHECKING:
    from showbot_host.tables.as_hub import HubFit

_DIGITS = 10


def equation(y: str, x: list[str], intercept: float | None, slopes: list[float], digits: int = _DIGITS) -> str:
    terms = "".join(
        f" {'-' if slope < 0 else '+'} {abs(slope):.{digits}g} * {name}" for slope, name in zip(slopes, x, strict=True)
    )
    if intercept is None:
        return f"{y} = {'-' * (slopes[0] < 0)}{terms[3:]}"
    return f"{y} = {intercept + 0.0:.{digits}g}{terms}"


def fitted_equation(fit: Fit, digits: int = _DIGITS) -> str:
    return equation(fit.y, fit.x, None if fit.model.through_origin else fit.intercept, fit.slopes, digits)


def describe(fit: Fit, hub: "HubFit | None") -> str:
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
    return "\n  ".join([fitted_equation(fit), *lines, *fit.notes, *(_hub_lines(fit, hub) if hub else ())])


def _hub_lines(fit: Fit, hub: "HubFit") -> list[str]:
    lines = []
    for name, scale in zip([*fit.x, fit.y], [*hub.x_scales, hub.y_scale], strict=True):
        shifted = f"({name} {'-' if scale.offset > 0 else '+'} {abs(scale.offset):.10g})" if scale.offset else name
        if scale.offset or scale.factor != 1:
            lines.append(f"Scaled to 16 bits: {shifted} * {scale.factor:.10g}".removesuffix(" * 1"))
    rows = "all" if hub.rows_compared == fit.rows else "a sample of"
    lines += [
        f"Largest difference from the float fit: {hub.largest_difference:.3g}, over {rows} {hub.rows_compared:,} rows"
        f" (the hub answers in steps of {1 / hub.y_scale.factor:.3g})",
        f"No overflow: the value farthest from zero was {hub.largest_value:,}",
    ]
    return [f"As a hub: {equation(fit.y, fit.x, hub.intercept, hub.slopes)}", *(f"  {line}" for line in lines)]


def as_json(fit: Fit, hub: "HubFit | None") -> dict[str, object]:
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
    if hub:
        entry["as_hub"] = asdict(hub)
    return entry


def _shown(value: float | None) -> str:
    return "-" if value is None else f"{value + 0.0:.{_DIGITS}g}"
