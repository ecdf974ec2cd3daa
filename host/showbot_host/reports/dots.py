"""The dots of a scatter: what the hand showed, as far as the telemetry tells."""

import numpy as np
from numpy.typing import NDArray

from showbot.demonstration import REACH_SAMPLES, REACTION_SAMPLES, SAMPLE_MS
from showbot.outputs import STILL_DPS
from showbot_host.lessons.explanation import response
from showbot_host.lessons.layout import Layout
from showbot_host.lessons.lesson import Lesson
from showbot_host.reports.recording import Demonstration

MAX_POINTS = 1500
Rows = NDArray[np.float64]


def shown_points(layout: Layout, demonstrations: list[Demonstration]) -> Rows:
    """Rows of readings and speeds, picked and paired as the robot does, from the sparser telemetry."""
    inputs = layout.inputs
    parts = [np.empty((0, len(inputs) + len(layout.motor_names)))]
    for demonstration in demonstrations:
        times_ms = np.array([time_ms for time_ms, _ in demonstration])
        rows = np.array([status.readings + status.speeds for _, status in demonstration], float)
        has_begun = np.logical_or.accumulate(np.abs(rows[:, len(inputs) :]).max(axis=1) >= STILL_DPS)
        is_meant = has_begun & (times_ms <= times_ms[-1] - REACH_SAMPLES * SAMPLE_MS)
        for column, source in enumerate(inputs):
            if source.is_event:
                is_meant &= rows[:, column] > 0
            else:
                rows[:, column] = np.interp(times_ms - REACTION_SAMPLES * SAMPLE_MS, times_ms, rows[:, column])
        parts.append(rows[is_meant])
    points = np.concatenate(parts)
    return points[:: len(points) // MAX_POINTS + 1]


def heights(layout: Layout, lesson: Lesson | None, points: Rows) -> list[Rows]:
    """For each input, the points' speeds less what the other inputs explain, so that they belong to its line."""
    inputs = len(layout.inputs)
    speeds = points[:, inputs:]
    if not (lesson and inputs > 1 and len(points)):
        return [speeds] * inputs
    misses = speeds - [lesson.speeds(row) for row in points[:, :inputs].round().astype(int).tolist()]
    each_input = []
    for source in range(inputs):
        readings, corners = zip(*response(lesson, source), strict=True)
        lines = [np.interp(points[:, source], readings, line) for line in zip(*corners, strict=True)]
        each_input.append(misses + np.column_stack(lines))
    return each_input
