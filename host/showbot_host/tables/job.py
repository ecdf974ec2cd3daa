"""From a file and the columns that a user names to the numbers to fit."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from showbot_host.errors import UserError
from showbot_host.tables.columns import Question, choose, find_column, questions
from showbot_host.tables.conditions import Condition
from showbot_host.tables.reader import Spelling, read_columns
from showbot_host.tables.shape import SAMPLE_LINES, Shape, find_shape
from showbot_host.tables.table import Table
from showbot_host.tables.text import read_lines

if TYPE_CHECKING:
    from showbot_host.tables.recorded import Recorded

_RECORDING_MARK = "(?i)format: showbot recording"
_RAW_ROWS = (
    "This fits the rows as they stand, in each motor's own direction, so it is not the robot's lesson. For that, give"
    " the recording alone, with no choice of columns or method."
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
    xs, ys = choose(shape, request.x, request.y)
    asked = questions(shape, xs, ys, request.each)
    table = read_columns(lines, shape, {*xs, *ys}, request.spelling, _conditions(shape, request))
    notes += [*shape.notes, *(note for column in table.columns.values() for note in column.notes if note)]
    return Job(table, xs, ys, asked, notes)


def _recording_job(lines: pl.Series, request: Request) -> Job:
    from showbot_host.tables.recorded import MODE_PLACE, load_recorded  # Only a recording needs the robot's code.

    recorded = load_recorded(lines, request.path)
    shape = recorded.shape()
    xs = [find_column(shape, name) for name in request.x] or recorded.inputs
    ys = [find_column(shape, name) for name in request.y] or recorded.outputs
    if not xs:
        raise UserError(f"The robot in {request.path} has no sensors. Choose an input with -x.")
    conditions = _conditions(shape, request)
    table = read_columns(recorded.lines(), shape, {*xs, *ys}, Spelling(), conditions)
    modes = {(condition.sign, condition.value.lower()) for place, condition in conditions if place == MODE_PLACE}
    is_teaching = modes <= {("=", "teaching")}
    if is_teaching and not recorded.demonstrations:
        raise UserError(f"{request.path} has no teaching in it. Record some, or add --where mode=running.")
    table = replace(table, flaws=[*(recorded.flaws() if is_teaching else ()), *table.flaws], first_line=None)
    sensors = {
        place for place, source in zip(recorded.inputs, recorded.layout.inputs, strict=True) if source.kind != "spare"
    }
    is_lesson = (
        is_teaching
        and not request.each
        and sensors <= set(xs) <= set(recorded.inputs)
        and set(ys) <= set(recorded.outputs)
    )
    return Job(
        table,
        xs,
        ys,
        questions(shape, xs, ys, request.each),
        [_RAW_ROWS] * is_teaching,
        recorded if is_lesson else None,
    )


def _conditions(shape: Shape, request: Request) -> list[tuple[int, Condition]]:
    return [(find_column(shape, condition.column), condition) for condition in request.where]
