"""From a file and the columns that a user names to the numbers to fit."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from showbot_host.errors import UserError
from showbot_host.tables.columns import Question, choose, find_column, questions
from showbot_host.tables.reader import read_columns
from showbot_host.tables.shape import Shape, find_shape
from showbot_host.tables.table import Table
from showbot_host.tables.text import open_text, read_blocks, read_sample

if TYPE_CHECKING:
    from showbot_host.tables.recorded import Recorded

_RECORDING_MARK = "format: showbot recording"


@dataclass(frozen=True)
class Request:
    path: Path
    x: Sequence[str]
    y: Sequence[str]
    each: bool
    where: Sequence[str]  # COLUMN=VALUE
    skip: int
    decimal_mark: str | None


@dataclass(frozen=True)
class Job:
    table: Table
    xs: list[int]
    ys: list[int]
    questions: list[Question]
    notes: Sequence[str]
    recorded: "Recorded | None" = None


def read_job(request: Request) -> Job:
    with open_text(request.path) as file:
        sample = read_sample(file, request.skip)
        if any(_RECORDING_MARK in line.lower() for line in sample):
            return _recording_job(request)
        shape = find_shape([line.rstrip("\n") for line in sample], request.skip)
        xs, ys = choose(shape, request.x, request.y)
        asked = questions(shape, xs, ys, request.each)
        blocks = read_blocks(file, "".join(sample[shape.first_line - 1 - request.skip :]))
        table = read_columns(blocks, shape, {*xs, *ys}, request.decimal_mark, _conditions(shape, request))
    return Job(table, xs, ys, asked, shape.notes)


def _recording_job(request: Request) -> Job:
    from showbot_host.tables.recorded import MODE_PLACE, load_recorded  # Only a recording needs the robot's code.

    recorded = load_recorded(request.path)
    shape = recorded.shape()
    xs = [find_column(shape, name) for name in request.x] or recorded.inputs
    ys = [find_column(shape, name) for name in request.y] or recorded.outputs
    if not xs:
        raise UserError(f"The robot in {request.path} has no sensors. Choose an input with -x.")
    conditions = _conditions(shape, request)
    table = read_columns([recorded.text()], shape, {*xs, *ys}, None, conditions)
    flaws, notes = table.flaws, []
    if MODE_PLACE not in dict(conditions):
        if not recorded.demonstrations:
            raise UserError(f"{request.path} has no teaching in it. Record some, or add --where mode=running.")
        flaws = [*recorded.flaws(), *flaws]
        notes.append(
            "These fits take the teaching rows as they stand. A robot's own lesson differs: it leaves out the wait for"
            " the first push and the reach for the button, allows for the hand's delay, and may bend."
        )
    table = replace(table, flaws=flaws, first_line=None)
    return Job(table, xs, ys, questions(shape, xs, ys, request.each), notes, recorded)


def _conditions(shape: Shape, request: Request) -> list[tuple[int, str]]:
    pairs = (condition.partition("=") for condition in request.where)
    return [(find_column(shape, name.strip()), value.strip()) for name, _, value in pairs]
