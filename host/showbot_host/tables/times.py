"""Turning a column of clock times or dates into numbers, without guessing what 01/02/2024 means."""

import re
from datetime import datetime, timedelta

import numpy as np
import polars as pl

from showbot_host.errors import UserError
from showbot_host.tables.spelling import CLOCK, DATE, brief, seconds_in
from showbot_host.tables.table import Column, Floats

_DAY_S = 86_400
ISO = re.compile(r"\d{4}-\d\d-\d\d([T ])\d\d:\d\d:\d\d(?:\.(\d+))?(Z)?")
_QUICK_FRACTIONS = {0: "", 3: ".%3f", 6: ".%6f", 9: ".%9f"}  # By their digits.
_YEARS = ("%y", "%Y")  # In this order, as the second would take 24 for a year in antiquity.
_PLAIN_FORMATS = [f"{start} {year}" for year in _YEARS for start in ("%d %B", "%B %d")]
_ORDERS = {"day-first": "%d %m", "month-first": "%m %d"}
_STOPWATCH = r"^\d+:\d+[.,]|^(2[4-9]|[3-9]\d):\d+$"  # Minutes and seconds for certain.
_CLOCK_PARTS = r"^(\d+):(\d+)(?::(\d+))?(?:[.,:](\d+))? ?(?:([ap])\.?m\.?)? ?(?:([+-])(\d\d):?(\d\d))?"


def read_times(cells: pl.Series, name: str, first_line: int, date_order: str | None) -> Column:
    """NaN where a cell holds no time."""
    first = cells[cells.is_not_null().arg_max() or 0] or ""
    if ISO.fullmatch(first) and (microseconds := iso_microseconds(cells)).count() == cells.count():
        return since_first(microseconds.to_numpy(), 1e6, first, name)
    cells = cells.str.to_lowercase()
    dates = cells.str.extract(f"^({DATE})(?:$|[t_, ])")
    clocks = cells.str.extract(f"(?:^|[t_, ])({CLOCK})$")
    if 2 * dates.count() <= cells.count():
        return _read_clocks(clocks, name)
    days = _days(dates, name, first_line, date_order)
    if not days.count():
        return Column(name, days.to_numpy())
    if not clocks.count():
        start = days.drop_nulls()[0]
        return _counted(name, (days - start).to_numpy(), "days", f"{datetime(1970, 1, 1) + timedelta(start):%Y-%m-%d}")
    # Spreadsheets leave out the time at midnight. Whole days go first, so that no fraction of a second is rounded away.
    times = _seconds(clocks, is_time_of_day=True).scatter((dates == cells).arg_true(), 0)
    seconds = (days - days.drop_nulls()[0]) * _DAY_S + times
    return since_first(seconds.to_numpy(), 1, cells[seconds.is_not_null().arg_max() or 0], name)


def iso_microseconds(cells: pl.Series) -> pl.Series:
    """For the usual spelling of long logs, which Polars reads many times as fast. Null for any other."""
    first = ISO.fullmatch(cells[cells.is_not_null().arg_max() or 0] or "")
    between, fraction, zone = first.groups("") if first else ("T", "", "")

    def parsed(text: pl.Series, fraction_form: str) -> pl.Series:
        form = f"%Y-%m-%d{between}%H:%M:%S{fraction_form}{zone}"
        return text.str.to_datetime(form, strict=False, time_unit="us", cache=False).to_physical()

    ticks = parsed(cells, _QUICK_FRACTIONS.get(len(fraction), "%.f"))
    others = ticks.is_null().arg_true()
    return ticks.scatter(others, parsed(cells.gather(others), "%.f"))


def since_first(ticks: Floats, ticks_per_s: float, first: str, name: str) -> Column:
    seconds = np.subtract(ticks, ticks[np.isfinite(ticks).argmax()], dtype=float)
    seconds /= ticks_per_s
    return _counted(name, seconds, "seconds", brief(first.upper()))


def _counted(name: str, values: Floats, unit: str, since: str) -> Column:
    return Column(name, values, notes=[f"{name} is in {unit} since {since}."], unit=unit if seconds_in(unit) else "")


def _read_clocks(clocks: pl.Series, name: str) -> Column:
    is_vague = bool(clocks.drop_nulls().str.contains(r"^\d+:\d+$").all())
    values = _seconds(clocks, is_time_of_day=not is_vague and not clocks.str.contains(_STOPWATCH).any())
    unit, since = (
        ("minutes (or seconds, if it shows minutes and seconds)", "0:00") if is_vague else ("seconds", "0:00:00")
    )
    day = _DAY_S // 60 if is_vague else _DAY_S
    known = values.drop_nulls().to_numpy()
    unrolled = known + day * np.cumsum(np.diff(known, prepend=known[:1]) < -day / 2)
    if len(known) and known.max() < day <= unrolled[-1] and np.all(np.diff(unrolled) >= 0):
        values, since = values.scatter(values.is_not_null().arg_true(), unrolled), f"{since}, and runs past midnight"
    return _counted(name, values.to_numpy(), unit, since)


def _seconds(clocks: pl.Series, is_time_of_day: bool) -> pl.Series:
    """A clock of two parts shows hours and minutes in a time of day, and otherwise minutes and seconds."""
    first, second, third, fraction, half, sign, zone_hours, zone_minutes = (pl.col(str(group)) for group in range(1, 9))
    first, second, third, zone_hours, zone_minutes = (
        part.cast(pl.Float64, strict=False) for part in (first, second, third, zone_hours, zone_minutes)
    )
    first = pl.when(half.is_null()).then(first).otherwise(first % 12 + 12 * (half == "p"))
    whole = (60 * first + second) * pl.when(third.is_not_null() | is_time_of_day).then(60).otherwise(1)
    zone = (3600 * zone_hours + 60 * zone_minutes) * pl.when(sign == "-").then(-1).otherwise(1)
    rest = pl.sum_horizontal(third, ("0." + fraction).cast(pl.Float64, strict=False), -zone)
    return clocks.str.extract_groups(_CLOCK_PARTS).struct.unnest().select(whole + rest).to_series()


def _days(dates: pl.Series, name: str, first_line: int, order: str | None) -> pl.Series:
    """Since 1970. Only dates that both orders can read, and read differently, need the user's word."""
    distinct = dates.drop_nulls().unique(maintain_order=True)
    spaced = pl.lit(distinct.str.replace_all(r"[-/., ]+", " ").str.replace("sept ", "sep "))

    def parsed(*formats: str) -> pl.Expr:
        return pl.coalesce(spaced.str.to_date(form, strict=False) for form in formats).cast(pl.Float64)

    plain = pl.when(spaced.str.contains(r"^\d{4}")).then(parsed("%Y %m %d")).otherwise(parsed(*_PLAIN_FORMATS))
    if not order and distinct.str.contains(r"^\d+\.\d").any():
        order = "day-first"  # Nobody who puts the month first uses points.
    readings = [
        pl.select(pl.coalesce(plain, parsed(*(f"{start} {year}" for year in _YEARS)))).to_series()
        for key, start in _ORDERS.items()
        if order in (None, key)
    ]
    other, best = sorted([readings[0], readings[-1]], key=pl.Series.count)
    differs = other.is_not_null() & best.ne_missing(other)
    is_mixed = (differs & best.is_null()).any()
    if is_mixed or (differs.any() and best.count() == other.count() > 1):
        date = distinct.filter(differs)[0]
        raise UserError(
            f"Line {first_line + (dates == date).arg_true()[0]} has {date} for {name}, and the other dates do not show"
            " whether the day or the month comes first. Add --dates day-first or --dates month-first."
        )
    return dates.replace_strict(distinct, best, default=None, return_dtype=pl.Float64)
