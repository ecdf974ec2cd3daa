"""`showbot fit`: least squares on the columns of a table. Heavy libraries load only when their work begins."""

import argparse
import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from showbot_host.errors import UserError
from showbot_host.hubs import HUBS, hub_name

if TYPE_CHECKING:
    from showbot_host.tables.as_hub import HubFit
    from showbot_host.tables.job import Job
    from showbot_host.tables.least_squares import Model
    from showbot_host.tables.recorded import Recorded

_DECIMAL_MARKS = {"point": ".", "comma": ","}
_MAX_PLOTTED_FITS = 32
_MAX_DEGREE = 10

_Answer = tuple[list[str], list[dict[str, object]], list[str]]  # The fits in words and as JSON, and notes.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="a table: CSV, a log, a workbook or a Showbot recording")
    add("-x", action="append", default=[], metavar="COLUMN", help="an input, by name or by number from 1; repeatable")
    add("-y", action="append", default=[], metavar="COLUMN", help="an output; repeatable")
    add("--each", action="store_true", help="fit the n-th -x to the n-th -y, as for many channels")
    add("--where", action="append", default=[], metavar="TEST", help='use only such rows, as track=3 or "mm<2000"')
    add("--lag", metavar="TIME", help="pair the inputs with the outputs this much later, as 300ms, 0.3s or 20rows")
    add("--time", metavar="COLUMN", help="the column of times for --lag, if its name does not show it")
    add("--degree", type=int, default=1, metavar="N", help="fit a curve, with the powers of each input up to N")
    add("--through-origin", action="store_true", help="hold the intercept at 0")
    add("--sheet", metavar="NAME", help="the sheet of a workbook")
    add("--skip", type=int, default=0, metavar="N", help="pass over the file's first N lines")
    add("--decimal", choices=_DECIMAL_MARKS, help="the decimal mark, where 1,234 could mean two things")
    add("--dates", choices=("day-first", "month-first"), help="where 01/02/2024 could mean two things")
    add("--method", choices=("direct", "gradient"), default="direct", help="solve at once (default) or step by step")
    add("--as-hub", action="store_true", help="also fit by the robot's own 16-bit code, and compare")
    add("--save-lesson", type=Path, metavar="FILE", help="write a lesson for a hub to a new file; implies --as-hub")
    add("--program", metavar="PROGRAM", help="the program that will drive that lesson; a recording needs none")
    add("--hub", type=hub_name, choices=HUBS, help="the hub that will run that program")
    add("--scenario", metavar="SCENARIO", help="its build, for a program such as auto that finds its own devices")
    add("--json", action="store_true", help="print the fits as JSON")
    add("--plot", type=Path, metavar="FILE", help="draw the fits and their residuals: .png, .svg, .pdf or .jpg")


def run(arguments: argparse.Namespace) -> int:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # On matrices this small, more threads only keep a core busy.
    _check(arguments)
    from showbot_host.tables.conditions import Condition
    from showbot_host.tables.job import Request, read_job
    from showbot_host.tables.lag import Lag
    from showbot_host.tables.least_squares import Model
    from showbot_host.tables.reader import Spelling

    request = Request(
        path=arguments.file,
        x=arguments.x,
        y=arguments.y,
        each=arguments.each,
        where=[Condition.parse(text) for text in arguments.where],
        skip=arguments.skip,
        sheet=arguments.sheet,
        spelling=Spelling(_DECIMAL_MARKS.get(arguments.decimal), arguments.dates),
        lag=None if arguments.lag is None else Lag.parse(arguments.lag),
        time=arguments.time,
    )
    if request.time and (not request.lag or request.lag.is_in_rows):
        raise UserError("--time goes with a --lag in time, such as --lag 300ms. Add that, or leave out --time.")
    job = read_job(request)
    model = Model(arguments.degree, arguments.through_origin, arguments.method == "gradient")
    if job.recorded and model == Model() and not arguments.program:
        texts, entries, notes = _learn_as_the_robot(job, job.recorded, arguments)
    else:
        texts, entries, notes = _fit(job, model, arguments)
    print(json.dumps({"fits": entries, "notes": notes}, indent=2) if arguments.json else "\n\n".join(texts + notes))
    return 0


def _fit(job: "Job", model: "Model", arguments: argparse.Namespace) -> _Answer:
    from showbot_host.tables.least_squares import fit_selection
    from showbot_host.tables.report import as_json, describe

    if arguments.plot and len(job.questions) > _MAX_PLOTTED_FITS:
        raise UserError(f"One picture holds {_MAX_PLOTTED_FITS} fits at most. Choose fewer outputs.")
    fits = [fit_selection(job.table.select([*question.x, question.y]), model) for question in job.questions]
    notes = list(job.notes)
    hub_fits: Sequence[HubFit | None] = [None] * len(fits)
    if arguments.as_hub or arguments.save_lesson:
        from showbot_host.tables.as_hub import check_size, fit_as_hub

        check_size(fits)
        if arguments.save_lesson:
            notes.append(_save_lesson(job, arguments))
        hub_fits = [fit_as_hub(fit) for fit in fits]
    if arguments.plot:
        from showbot_host.tables.plot import save_plot

        save_plot(fits, arguments.plot)
    return list(map(describe, fits, hub_fits)), list(map(as_json, fits, hub_fits)), notes


def _learn_as_the_robot(job: "Job", recorded: "Recorded", arguments: argparse.Namespace) -> _Answer:
    from showbot_host.lessons.files import save_lesson
    from showbot_host.tables.teaching import comparison, describe_lesson, learn_again, line_as_json

    taught, motors = learn_again(recorded, job.table), [recorded.outputs.index(y) for y in job.ys]
    notes = comparison(recorded, motors)
    if arguments.save_lesson:
        if not recorded.own_lesson and any(source.kind == "choice" for source in recorded.layout.inputs):
            raise UserError("The recording ends before the robot named the values of its Choice. Teach it again.")
        save_lesson(taught.lesson, arguments.save_lesson)
        notes.append(f"Saved {arguments.save_lesson}.")
    if arguments.plot:
        from showbot_host.reports.picture import Strip, save_picture

        save_picture([Strip(arguments.file.name, taught)], arguments.plot)
    return [describe_lesson(taught.lesson, motors)], [line_as_json(taught, motor) for motor in motors], notes


def _save_lesson(job: "Job", arguments: argparse.Namespace) -> str:
    """Gives what to tell the user."""
    from showbot_host.lessons.files import save_lesson
    from showbot_host.tables.teaching import describe_lesson, layouts_for, lesson_from_table

    if not arguments.program:
        raise UserError(
            "A lesson is for one robot, and only a whole recording says which. Add --program with the program that"
            " will drive it, as in --program light_seeker."
        )
    layouts = layouts_for(arguments.program, arguments.hub, arguments.scenario)
    lesson = lesson_from_table(layouts, job.table.select([*job.xs, *job.ys]), len(job.xs))
    lesson.program, lesson.scenario = arguments.program, arguments.scenario
    robot = arguments.program + f", Robot '{lesson.layout.name}'" * bool(lesson.layout.name)
    save_lesson(lesson, arguments.save_lesson)
    return f"Saved {arguments.save_lesson}, for {robot}:\n{describe_lesson(lesson, range(len(job.ys)))}"


def _check(arguments: argparse.Namespace) -> None:
    if arguments.skip < 0:
        raise UserError("--skip takes a number of lines, 0 or more.")
    if not 1 <= arguments.degree <= _MAX_DEGREE:
        raise UserError(f"--degree takes a number from 1 to {_MAX_DEGREE}.")
    if (arguments.as_hub or arguments.save_lesson) and (arguments.degree > 1 or arguments.through_origin):
        raise UserError(
            "A hub fits lines with an intercept. Leave out --degree and --through-origin to fit as it does."
        )
    if (arguments.program and not arguments.save_lesson) or (
        (arguments.hub or arguments.scenario) and not arguments.program
    ):
        raise UserError(
            "--program goes with --save-lesson, and --hub and --scenario with --program. Add the missing one."
        )
    if arguments.save_lesson and arguments.each:
        raise UserError("A lesson fits every motor to all the inputs. Leave out --each or --save-lesson.")
    if arguments.plot and arguments.save_lesson and arguments.plot.resolve() == arguments.save_lesson.resolve():
        raise UserError("--plot and --save-lesson name the same file. Give each its own.")
    if picture := arguments.plot:
        from showbot_host.reports.picture import check_picture_name

        check_picture_name(picture)
        if picture.exists() and picture.samefile(arguments.file):
            raise UserError(f"{picture} is the table itself. Give the picture another name.")
