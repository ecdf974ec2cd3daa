"""From a file and the columns that a user names to the numbers to fit."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from showbot_host.errors import UserError
from showbot_host.tables.columns import Question, choose, find_column, find_time, questions
from showbot_host.tables.conditions import Condition
from showbot_host.tables.lag import Lag, lagged
from showbot_host.tables.reader import Spelling, read_columns
from showbot_host.tables.shape import SAMPLE_LINES, Shape, find_shape
from showbot_host.tables.table import Flaw, Table
from showbot_host.tables.text import read_lines

if TYPE_CHECKING:
    from showbot_host.tables.recorded import Recorded

_RECORDING_MARK = "(?i)format: showbot recording"
_RAW_ROWS = (
    "This fits the rows as they stand, in each motor's own direction, so it is not the robot's lesson. For that, give"
    " the recording alone, with no choice of columns, lag or method."
)


@dataclass(frozen=True)
class Request:
    path: Path
    x: Sequence[str]
    y: Sequence[str]
    each: bool
    where: Sequence[Condition]
    skip: int
    sheet: str | None
    spelling: Spelling
    lag: Lag | None
    time: str | None  # The column that times the lag.


@dataclass(frozen=True)
class Job:
    table: Table
    xs: list[int]
    ys: list[int]
    questions: list[Question]
    notes: Sequence[str]
    recorded: "Recorded | None" = None  # If the question is the one that its robot answered.


def read_job(request: Request) -> Job:
    lines, notes = read_lines(request.path, request.sheet)
    if lines.head(SAMPLE_LINES).str.contains(_RECORDING_MARK).any():
        return _recording_job(lines, request)
    shape = find_shape(lines, request.skip, [*request.x, *request.y])
    job = _job(lines, shape, *choose(shape, request.x, request.y), request, ())
    return replace(job, notes=[*notes, *shape.notes, *job.notes])


def _job(
    lines: pl.Series, shape: Shape, xs: list[int], ys: list[int], request: Request, known_flaws: Sequence[Flaw]
) -> Job:
    asked, lag = questions(shape, xs, ys, request.each), request.lag
    if lag and (both := set(xs) & set(ys)):
        raise UserError(f"With --lag, {shape.name(min(both))} cannot be an input and an output. Fit each pair alone.")
    times = [find_time(shape, request.time)] if lag and not lag.is_in_rows else []
    table = read_columns(lines, shape, {*xs, *ys, *times}, request.spelling, _conditions(shape, request))
    table = replace(table, flaws=[*known_flaws, *table.flaws])
    notes = [note for column in table.columns.values() for note in column.notes]
    if lag:
        table, note = lagged(table, ys, lag, table.columns[times[0]] if times else None)
        notes.append(note)
    return Job(table, xs, ys, asked, notes)


def _recording_job(lines: pl.Series, request: Request) -> Job:
    from showbot_host.tables.recorded import MODE_PLACE, load_recorded  # Only a recording needs the robot's code.

    recorded = load_recorded(lines, request.path)
    if recorded.layout.is_route and not (request.x and request.y):
        raise UserError(
            f"{request.path} records a route, which has steps and no lines. Use the lesson file that was saved with"
            " it, or choose columns to fit with -x and -y."
        )
    shape = recorded.shape()
    xs = [find_column(shape, name) for name in request.x] or recorded.inputs
    ys = [find_column(shape, name) for name in request.y] or recorded.outputs
    if not xs:
        raise UserError(f"The robot in {request.path} has no sensors. Choose an input with -x.")
    modes = {(test.sign, test.value.lower()) for place, test in _conditions(shape, request) if place == MODE_PLACE}
    is_teaching = modes <= {("=", "teaching")}
    if is_teaching and not recorded.demonstrations:
        raise UserError(f"{request.path} has no teaching in it. Record some, or add --where mode=running.")
    request = replace(request, spelling=Spelling(), time=request.time or shape.names[0])
    job = _job(recorded.lines(), shape, xs, ys, request, recorded.flaws() if is_teaching else ())
    sensors = {
        place for place, source in zip(recorded.inputs, recorded.layout.inputs, strict=True) if source.kind != "spare"
    }
    is_lesson = (
        is_teaching
        and not recorded.layout.is_route
        and not (request.each or request.lag)  # The robot's own code would add its lag to that one.
        and sensors <= set(xs) <= set(recorded.inputs)
        and set(ys) <= set(recorded.outputs)
    )
    return replace(
        job,
        table=replace(job.table, first_line=None),
        notes=[*job.notes, *[_RAW_ROWS] * (is_teaching and not recorded.layout.is_route)],
        recorded=recorded if is_lesson else None,
    )


def _conditions(shape: Shape, request: Request) -> list[tuple[int, Condition]]:
    return [(find_column(shape, condition.column), condition) for condition in request.where]
