"""A Showbot recording as a table: a row for each status, of which those that taught its last lesson are fitted."""

from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import numpy as np

from showbot_host.errors import UserError
from showbot_host.lessons.layout import Layout
from showbot_host.reports.recording import Demonstration, Recording
from showbot_host.reports.recording_file import MODE, SAMPLES, TIME, load_recording
from showbot_host.tables.shape import Shape
from showbot_host.tables.table import Flaw
from showbot_host.telemetry import Mode, Status

MODE_PLACE = 1
_FIRST_READING = 3


@dataclass(frozen=True)
class Recorded:
    layout: Layout
    rows: Demonstration  # Every status of the robot with that layout.
    demonstrations: list[Demonstration]

    @property
    def inputs(self) -> list[int]:
        return [_FIRST_READING + index for index in range(len(self.layout.inputs))]

    @property
    def outputs(self) -> list[int]:
        return [_FIRST_READING + len(self.inputs) + index for index in range(len(self.layout.motor_names))]

    def shape(self) -> Shape:
        names = (TIME, MODE, SAMPLES, *(source.name for source in self.layout.inputs), *self.layout.motor_names)
        numeric = tuple(place for place in range(len(names)) if place != MODE_PLACE)
        return Shape(",", names, 1, (), tuple(_cells(*self.rows[0])), numeric, frozenset("."))

    def text(self) -> bytes:
        return "".join(",".join(_cells(*row)) + "\n" for row in self.rows).encode()

    def flaws(self) -> list[Flaw]:
        taught = {row for demonstration in self.demonstrations for row in demonstration}
        return [
            Flaw(
                "the robot idle or running", np.flatnonzero([status.mode != Mode.TEACHING for _, status in self.rows])
            ),
            Flaw(
                "teaching that is no part of the last lesson", np.flatnonzero([row not in taught for row in self.rows])
            ),
        ]


def load_recorded(path: Path) -> Recorded:
    recording = load_recording(path)
    taught = next((taught for taught in reversed(recording.lessons) if taught.demonstrations), None)
    layout = taught.lesson.layout if taught else recording.layout
    if not layout or not (rows := _statuses(recording, layout)):
        raise UserError(f"{path} is a recording with no readings in it. Record a robot while you teach it.")
    if taught:
        return Recorded(layout, rows, taught.demonstrations)
    # The link may have dropped before the robot could send its lesson.
    spells = [list(spell) for mode, spell in groupby(rows, lambda row: row[1].mode) if mode == Mode.TEACHING]
    return Recorded(layout, rows, spells[-1:])


def _statuses(recording: Recording, layout: Layout) -> Demonstration:
    rows, current = [], None
    for time_ms, message in recording.entries:
        if isinstance(message, Layout):
            current = message
        elif isinstance(message, Status) and current == layout:
            rows.append((time_ms, message))
    return rows


def _cells(time_ms: int, status: Status) -> list[str]:
    return list(map(str, (time_ms, status.mode.name.lower(), status.samples, *status.readings, *status.speeds)))
