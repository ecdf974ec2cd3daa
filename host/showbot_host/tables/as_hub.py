"""The same fit by the robot's own 16-bit code under the overflow guard, and how far it lands from the float one."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from rich.console import Console
from rich.progress import track

from showbot.wide import LIMB_BITS
from showbot_host.brains.guard import GuardedRobot
from showbot_host.errors import UserError
from showbot_host.hubs import ROBOT_INT_MAX
from showbot_host.lessons.limbs import wide_value
from showbot_host.tables.least_squares import Fit
from showbot_host.tables.table import Floats

MAX_INPUTS = 16
MAX_PRODUCTS = 10_000_000
_SCALED_MAX = ROBOT_INT_MAX // 2  # Leaves room for a line that overshoots its points.
_ROWS_COMPARED = 1000
_ROWS_WORTH_A_PROGRESS_BAR = 10_000


@dataclass(frozen=True)
class Scale:
    """integer = round((value - offset) * factor)"""

    offset: float = 0.0
    factor: float = 1.0

    def to_integers(self, values: Floats) -> NDArray[np.int64]:
        return np.rint((values - self.offset) * self.factor).astype(np.int64)


@dataclass(frozen=True)
class HubFit:
    intercept: float  # The coefficients and the difference are in the table's own units.
    slopes: list[float]
    largest_difference: float  # Between the hub's whole-number predictions and the float ones.
    rows_compared: int
    x_scales: list[Scale]
    y_scale: Scale
    largest_value: int


def choose_scale(values: Floats) -> Scale:
    """Keeps whole numbers as they are and decimals exact, if 16 bits can. Otherwise it fills the range."""
    low, high = float(values.min()), float(values.max())
    if max(-low, high) <= ROBOT_INT_MAX and np.array_equal(values, np.rint(values)):
        return Scale()
    if low == high:
        return Scale(offset=low)
    fullest = 2 * (_SCALED_MAX - 1) / (high - low)
    decimal = float(10 ** np.floor(np.log10(fullest)))
    if not _are_whole((values - low) * decimal):
        return Scale((low + high) / 2, fullest)
    if max(-low, high) * decimal <= _SCALED_MAX and _are_whole(values * decimal):
        return Scale(factor=decimal)
    return Scale(low + round((high - low) / 2 * decimal) / decimal, decimal)


def _are_whole(values: Floats) -> bool:
    return bool(np.abs(values - np.rint(values)).max() < 1e-9)


def check_size(fits: Sequence[Fit]) -> None:
    """The guard checks every step of every product in Python, so the time goes by the number of products."""
    if any(len(fit.x) > MAX_INPUTS for fit in fits):
        raise UserError(f"--as-hub takes at most {MAX_INPUTS} inputs. Choose fewer.")
    most_rows = MAX_PRODUCTS // sum((len(fit.x) + 2) * (len(fit.x) + 3) // 2 for fit in fits)
    if (rows := max(fit.rows for fit in fits)) > most_rows:
        raise UserError(
            f"--as-hub takes at most {most_rows:,} rows of this many columns, not {rows:,}. Choose fewer columns, or"
            " fewer rows with --where, or leave out --as-hub."
        )


def fit_as_hub(fit: Fit) -> HubFit:
    x_scales, y_scale = [choose_scale(values) for values in fit.inputs], choose_scale(fit.output)
    readings = np.column_stack([scale.to_integers(values) for scale, values in zip(x_scales, fit.inputs, strict=True)])
    robot = GuardedRobot()
    sums = robot.module("showbot.sums").Sums(len(x_scales), 1)
    samples = zip(readings, y_scale.to_integers(fit.output).tolist(), strict=True)
    console = Console(stderr=True)
    quiet = fit.rows < _ROWS_WORTH_A_PROGRESS_BAR or not console.is_terminal
    for row, speed in track(samples, "Summing as a hub", fit.rows, console=console, transient=True, disable=quiet):
        sums.add(row.tolist(), [speed])
    lines = robot.module("showbot.fit").fit(sums)

    # Two lines are farthest apart at the ends of the data, so those rows are always among the compared.
    ends = [*readings.argmin(axis=0), *readings.argmax(axis=0)]
    compared = np.union1d(np.linspace(0, fit.rows - 1, _ROWS_COMPARED).astype(int), ends)
    predictions = np.array([lines.predict(row)[0] for row in readings[compared].tolist()])
    differences = predictions / y_scale.factor + y_scale.offset - fit.predict([x[compared] for x in fit.inputs])

    unit = y_scale.factor * (1 << LIMB_BITS * lines.point)
    intercept, *slopes = (wide_value(limbs) / unit for limbs in lines.lines[0])
    slopes = [slope * scale.factor for slope, scale in zip(slopes, x_scales, strict=True)]
    intercept += y_scale.offset - sum(slope * scale.offset for slope, scale in zip(slopes, x_scales, strict=True))
    largest_difference = float(np.abs(differences).max())
    return HubFit(intercept, slopes, largest_difference, len(compared), x_scales, y_scale, robot.largest_value)
