"""A row of panels for each fit: the points with their line or plane, the residuals, and any descent's loss."""

import textwrap
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from showbot_host.tables.gradient import Descent
from showbot_host.tables.least_squares import Fit
from showbot_host.tables.report import fitted_equation
from showbot_host.tables.table import Floats, Rows

MAX_POINTS = 4000
_OUTLIERS_KEPT, _CURVE_POINTS = 50, 200
_POINT_COLOUR, _FIT_COLOUR = "#0072b2", "#d55e00"
_PANEL_INCHES = (5.2, 4.4)
# Without parse_math, a column called "$ in $" would be typeset.
_STYLE: Any = {"text.parse_math": False, "axes.spines.top": False, "axes.spines.right": False, "axes.titlesize": 11}


def save_plot(fits: Sequence[Fit], path: Path) -> None:
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        draw(fits).savefig(path, dpi=110)


def draw(fits: Sequence[Fit]) -> Figure:
    panels = 3 if fits[0].descent else 2
    figure = Figure(figsize=(_PANEL_INCHES[0] * panels, _PANEL_INCHES[1] * len(fits)), layout="constrained")
    for fit, strip in zip(fits, figure.subfigures(len(fits), squeeze=False)[:, 0], strict=True):
        title = fitted_equation(fit, digits=5)
        strip.suptitle(textwrap.fill(title, 50 * panels, max_lines=3), fontweight="bold")
        predictions = fit.predict(fit.inputs)
        residuals = fit.output - predictions
        shown = _rows_to_show(residuals)
        dots = {"s": 22, "alpha": 0.9} if len(shown) < 300 else {"s": 7, "alpha": 0.35}
        style = {"color": _POINT_COLOUR, "linewidths": 0, **dots}
        across, label = (fit.inputs[0], fit.x[0]) if len(fit.inputs) == 1 else (predictions, f"fitted {fit.y}")

        if len(fit.inputs) == 2:
            main = strip.add_subplot(1, panels, 1, projection="3d")
            _draw_plane(main, fit, shown, style)
        else:
            main = strip.add_subplot(1, panels, 1, xlabel=label, ylabel=fit.y)
            main.scatter(across[shown], fit.output[shown], **style)
            along = np.linspace(across.min(), across.max(), _CURVE_POINTS)
            main.plot(along, fit.predict([along]) if len(fit.inputs) == 1 else along, color=_FIT_COLOUR)
        rows = f"{fit.rows:,} rows" + (f", {len(shown):,} drawn" if len(shown) < fit.rows else "")
        main.set_title(rows if fit.r_squared is None else f"R² = {fit.r_squared:.6g}; {rows}")

        misses = strip.add_subplot(1, panels, 2, xlabel=label, ylabel="measured minus fitted", title="Residuals")
        misses.scatter(across[shown], residuals[shown], **style)
        misses.axhline(0, color=_FIT_COLOUR)
        if fit.descent:
            _draw_loss(strip.add_subplot(1, panels, 3), fit.descent)
    return figure


def _rows_to_show(residuals: Floats) -> Rows:
    """A sample of a large table, and always its worst rows."""
    if len(residuals) <= MAX_POINTS:
        return np.arange(len(residuals))
    sample = np.random.default_rng(0).choice(len(residuals), MAX_POINTS - _OUTLIERS_KEPT, replace=False)
    return np.union1d(sample, np.argpartition(np.abs(residuals), -_OUTLIERS_KEPT)[-_OUTLIERS_KEPT:])


def _draw_plane(axes: Any, fit: Fit, shown: Rows, style: dict[str, Any]) -> None:
    grid = np.meshgrid(*(np.linspace(values.min(), values.max(), 9) for values in fit.inputs))
    heights = fit.predict(grid)
    axes.plot_surface(*grid, heights, color=_FIT_COLOUR, alpha=0.2, shade=False, edgecolor=_FIT_COLOUR, lw=0.3)
    axes.scatter(fit.inputs[0][shown], fit.inputs[1][shown], fit.output[shown], depthshade=False, **style)
    axes.set(xlabel=fit.input_names[0], ylabel=fit.input_names[1], zlabel=fit.y)
    axes.locator_params(nbins=5)
    axes.set_box_aspect(None, zoom=0.88)
    # Look from the plane's low side, a little askew, so that it is never seen edge on.
    rises = heights[0, -1] - heights[0, 0], heights[-1, 0] - heights[0, 0]
    corner = np.degrees(np.arctan2(-np.copysign(1, rises[1]), -np.copysign(1, rises[0])))
    axes.view_init(elev=20, azim=corner + 15)


def _draw_loss(axes: Axes, descent: Descent) -> None:
    axes.plot(descent.losses, color=_POINT_COLOUR, marker="o" if descent.steps < 40 else "")
    verdict = "converged" if descent.converged else "NOT converged"
    axes.set(xlabel="step", ylabel="sum of squared residuals", title=f"Loss: {verdict}")
    axes.locator_params(axis="x", integer=True)
    if descent.losses.max() > 100 * descent.losses.min() > 0:
        axes.set_yscale("log")
        axes.yaxis.set_major_formatter("{x:g}")
        axes.tick_params(axis="y", which="minor", labelleft=False)
