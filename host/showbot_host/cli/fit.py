"""`showbot fit`: least squares on the columns of a table. Heavy libraries load only when their work begins."""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from showbot_host.errors import UserError

if TYPE_CHECKING:
    from showbot_host.tables.as_hub import HubFit
    from showbot_host.tables.least_squares import Fit

_DECIMAL_MARKS = {"point": ".", "comma": ","}
_PLOT_SUFFIXES = (".png", ".svg", ".pdf", ".jpg", ".jpeg")
_MAX_PLOTTED_FITS = 32


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="a table in text, such as a CSV file or a Showbot recording")
    add("-x", action="append", default=[], metavar="COLUMN", help="an input, by name or by number from 1; repeatable")
    add("-y", action="append", default=[], metavar="COLUMN", help="an output; repeatable")
    add("--each", action="store_true", help="fit the n-th -x to the n-th -y, as for many channels")
    add("--where", action="append", default=[], metavar="COLUMN=VALUE", help="use only such rows; repeatable")
    add("--skip", type=int, default=0, metavar="N", help="pass over the file's first N lines")
    add("--decimal", choices=_DECIMAL_MARKS, help="the decimal mark, where 1,234 could mean two things")
    add("--method", choices=("direct", "gradient"), default="direct", help="solve at once (default) or step by step")
    add("--as-hub", action="store_true", help="also fit by the robot's own 16-bit code, and compare")
    add("--json", action="store_true", help="print the fits as JSON")
    add("--plot", type=Path, metavar="FILE", help="draw the fits and their residuals: .png, .svg, .pdf or .jpg")


def run(arguments: argparse.Namespace) -> int:
    _check(arguments)
    from showbot_host.tables.report import as_json, describe

    fits, notes = _fit_table(arguments)
    if arguments.plot and len(fits) > _MAX_PLOTTED_FITS:
        raise UserError(f"One picture holds {_MAX_PLOTTED_FITS} fits at most. Choose fewer outputs.")
    hub_fits: Sequence[HubFit | None] = [None] * len(fits)
    if arguments.as_hub:
        from showbot_host.tables.as_hub import check_size, fit_as_hub

        check_size(fits)
        hub_fits = [fit_as_hub(fit) for fit in fits]
    if arguments.plot:
        from showbot_host.tables.plot import save_plot

        save_plot(fits, arguments.plot)
    if arguments.json:
        print(json.dumps({"fits": list(map(as_json, fits, hub_fits)), "notes": notes}, indent=2))
    else:
        print("\n\n".join([*map(describe, fits, hub_fits), *notes]))
    return 0


def _fit_table(arguments: argparse.Namespace) -> "tuple[list[Fit], list[str]]":
    from showbot_host.tables.columns import choose, find_column, questions
    from showbot_host.tables.least_squares import fit_selection
    from showbot_host.tables.reader import open_table, read_columns

    with open_table(arguments.file, arguments.skip) as source:
        shape = source.shape
        xs, ys = choose(shape, arguments.x, arguments.y)
        asked = questions(shape, xs, ys, arguments.each)
        conditions = (condition.split("=", 1) for condition in arguments.where)
        where = [(find_column(shape, name.strip()), value.strip()) for name, value in conditions]
        table = read_columns(source, {*xs, *ys}, _DECIMAL_MARKS.get(arguments.decimal), where)
    by_gradient = arguments.method == "gradient"
    return [fit_selection(table.select([*ask.x, ask.y]), by_gradient) for ask in asked], list(shape.notes)


def _check(arguments: argparse.Namespace) -> None:
    if arguments.skip < 0:
        raise UserError("--skip takes a number of lines, 0 or more.")
    if any("=" not in condition for condition in arguments.where):
        raise UserError("--where takes a column and a value, as in --where track=3.")
    if picture := arguments.plot:
        if picture.suffix.lower() not in _PLOT_SUFFIXES:
            raise UserError(f"{picture} is not a picture's name. End it with one of {', '.join(_PLOT_SUFFIXES)}.")
        if picture.exists() and picture.samefile(arguments.file):
            raise UserError(f"{picture} is the table itself. Give the picture another name.")
