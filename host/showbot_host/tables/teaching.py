"""From a table or a recording to a lesson that a hub can drive."""

from collections.abc import Iterator
from itertools import dropwhile, pairwise

import numpy as np

from showbot.demonstration import REACH_SAMPLES
from showbot.inputs import READING_MAX, SAMPLE_MS, STILL_DPS
from showbot_host.errors import UserError
from showbot_host.lessons.layout import Layout
from showbot_host.lessons.lesson import Lesson
from showbot_host.reports.recording import Demonstration
from showbot_host.tables.recorded import Recorded
from showbot_host.tables.table import Selection

MAX_ROWS = 200_000
_LONGEST_STATUS_GAP_MS = 700  # Beyond it, rows were lost or deleted, and nothing is made up in their place.

Sample = tuple[list[int], list[int], bool]


def layout_of(program: str, hub: str | None) -> Layout:
    """A program describes its robot as it starts, so it is started in the simulator."""
    from showbot_host.simulation import simulate
    from showbot_host.world.story import wait

    simulation = simulate(program, hub=hub, story=[wait(3)])
    if not simulation.recording.layout:
        raise UserError(f"{program} does not start a Robot in the simulator. See why with: showbot sim {program}")
    return simulation.recording.layout


def lesson_from_table(layout: Layout, selection: Selection, inputs: int) -> Lesson:
    """`selection` has the readings and then the speeds. The hub will meet them unscaled, so they are only rounded."""
    outputs = len(selection.names) - inputs
    if (inputs, outputs) != (len(layout.inputs), len(layout.motor_names)):
        raise UserError(
            f"That robot needs one -x for each of its inputs ({', '.join(source.name for source in layout.inputs)})"
            f" and {len(layout.motor_names)} of -y for its motors, in that order. There are {inputs} and {outputs}."
        )
    _check_size(selection)
    rows = np.rint(selection.values).astype(int).T.tolist()
    return Lesson.from_samples(layout, ((row[:inputs], row[inputs:]) for row in rows))


def lesson_from_recording(recorded: Recorded, selection: Selection) -> Lesson:
    """Learns as the robot does. `selection` has the readings and speeds of the demonstrations."""
    _check_size(selection)
    samples: list[Sample] = []
    for demonstration in recorded.demonstrations:
        # The robot's code drops the wait before the first push and the last reach for the button; these are the others.
        del samples[-REACH_SAMPLES:]
        samples += dropwhile(lambda sample: sample[2], _resampled(demonstration))
    return Lesson.from_demonstration(recorded.layout, samples)


def _check_size(selection: Selection) -> None:
    if len(selection.values[0]) > MAX_ROWS:
        raise UserError(f"A lesson is learnt from {MAX_ROWS:,} rows at most. Keep a part of the file.")
    for name, values in zip(selection.names, selection.values, strict=True):
        if (largest := np.abs(values).max(initial=0)) > READING_MAX:
            raise UserError(
                f"{name} reaches {largest:g}, and a robot's readings and speeds stay within {READING_MAX} of 0."
                " Give readings as the sensor does, and speeds in deg/s."
            )


def _resampled(demonstration: Demonstration) -> Iterator[Sample]:
    """The robot reports less often than it samples. Each report stands for the samples nearest to it."""
    for (start_ms, before), (end_ms, after) in pairwise(demonstration):
        count = round((end_ms - start_ms) / SAMPLE_MS) if end_ms - start_ms <= _LONGEST_STATUS_GAP_MS else 1
        for index in range(count):
            status = before if 2 * index <= count else after
            yield list(status.readings), list(status.speeds), max(map(abs, status.speeds)) < STILL_DPS
