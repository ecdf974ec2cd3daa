"""A Showbot recording, read as any table is, and then offered as one with a row for each status."""

from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import numpy as np
import polars as pl

from showbot_host.errors import UserError
from showbot_host.lessons.layout import Layout
from showbot_host.lessons.lesson import Lesson
from showbot_host.reports.recording import Demonstration, Recording
from showbot_host.reports.recording_file import (
    MODE,
    SAMPLES,
    TIME,
    angle_names,
    find_separator,
    recording_from_rows,
    status_cells,
)
from showbot_host.tables.cells import as_rows
from showbot_host.tables.shape import MAX_COLUMNS, Shape
from showbot_host.tables.spelling import Kind
from showbot_host.tables.table import Flaw
from showbot_host.tables.text import read_lines
from showbot_host.telemetry import Mode, Status

MAX_RECORDING_BYTES = 100_000_000
MODE_PLACE = 1
_FIRST_READING = 3
_BLOCK_LINES = 10_000


@dataclass(frozen=True)
class Recorded:
    layout: Layout
    rows: Demonstration  # Every status of the robot with that layout.
    demonstrations: list[Demonstration]  # Those behind its last lesson.
    own_lesson: Lesson | None  # As the robot sent it.

    @property
    def inputs(self) -> list[int]:
        return [_FIRST_READING + index for index in range(len(self.layout.inputs))]

    @property
    def outputs(self) -> list[int]:
        return [_FIRST_READING + len(self.inputs) + index for index in range(len(self.layout.motor_names))]

    @property
    def _value_names(self) -> list[str]:
        return [*(source.name for source in self.layout.inputs), *self.layout.motor_names, *angle_names(self.layout)]

    def shape(self) -> Shape:
        names, example = (TIME, MODE, SAMPLES, *self._value_names), status_cells(*self.rows[0], len(self._value_names))
        kinds = dict.fromkeys(set(range(len(names))) - {MODE_PLACE}, Kind.NUMBER)
        return Shape(",", names, 1, (), tuple(example), kinds, frozenset("."))

    def lines(self) -> pl.Series:
        values = len(self._value_names)
        return pl.Series([",".join(status_cells(*row, values)) for row in self.rows])

    def flaws(self) -> list[Flaw]:
        taught = {row for demonstration in self.demonstrations for row in demonstration}
        tests = {
            "the robot idle or running": [status.mode != Mode.TEACHING for _, status in self.rows],
            "teaching that is no part of the last lesson": [row not in taught for row in self.rows],
        }
        return [Flaw(reason, np.flatnonzero(fails)) for reason, fails in tests.items()]


def load_recording(path: Path) -> Recording:
    return _read_recording(read_lines(path)[0], path)


def _read_recording(lines: pl.Series, path: Path) -> Recording:
    if lines.str.len_bytes().sum() > MAX_RECORDING_BYTES:
        raise UserError(
            f"{path} is over {MAX_RECORDING_BYTES:,} bytes, which is a week's recording. Open a part of it."
        )
    separator = find_separator(lines, str(path))
    blocks = (lines.slice(start, _BLOCK_LINES) for start in range(0, len(lines), _BLOCK_LINES))
    return recording_from_rows((row for block in blocks for row in as_rows(block, separator, MAX_COLUMNS)), str(path))


def load_recorded(lines: pl.Series, path: Path) -> Recorded:
    recording = _read_recording(lines, path)
    taught = next((taught for taught in reversed(recording.lessons) if taught.demonstrations), None)
    layout = taught.lesson.layout if taught else recording.layout
    if not layout or not (rows := _statuses(recording, layout)):
        raise UserError(f"{path} is a recording with no readings in it. Record a robot while you teach it.")
    if taught:
        return Recorded(layout, rows, taught.demonstrations, taught.lesson)
    # The link may have dropped before the robot could send its lesson.
    spells = [list(spell) for mode, spell in groupby(rows, lambda row: row[1].mode) if mode == Mode.TEACHING]
    return Recorded(layout, rows, spells[-1:], None)


def _statuses(recording: Recording, layout: Layout) -> Demonstration:
    rows, current = [], None
    for time_ms, message in recording.entries:
        if isinstance(message, Layout):
            current = message
        elif isinstance(message, Status) and current == layout:
            rows.append((time_ms, message))
    return rows
