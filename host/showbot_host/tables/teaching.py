"""From a table or a recording to a lesson that a hub can drive. The robot's own code does all the learning."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from showbot.lesson import HELD
from showbot.wide import HALF_MAX
from showbot_host.errors import UserError
from showbot_host.hubs import HUBS
from showbot_host.lessons.explanation import equations
from showbot_host.lessons.layout import Layout
from showbot_host.lessons.learning import from_demonstrations, from_rows
from showbot_host.lessons.lesson import Lesson
from showbot_host.lessons.matching import layouts_of
from showbot_host.lessons.sentences import sentences
from showbot_host.lessons.small_format import SMALL_FORMAT
from showbot_host.lessons.small_learning import from_small_demonstrations
from showbot_host.programs import find_program
from showbot_host.reports.recording import Taught, resampled
from showbot_host.tables.recorded import Recorded
from showbot_host.tables.table import Selection, Table
from showbot_host.telemetry import Mode

MAX_ROWS = 200_000


def layouts_for(program: str, hub: str | None, scenario: str | None) -> list[Layout]:
    """A program that finds its own devices describes them only as it starts, so it is started in the simulator."""
    if not scenario and (layouts := layouts_of(find_program(program), HUBS[hub] if hub else None)):
        return layouts
    from showbot_host.simulation import simulate
    from showbot_host.world.story import wait

    if not (layout := simulate(program, scenario, hub, story=[wait(3)]).recording.layout):
        raise UserError(f"{program} does not start a Robot in the simulator. See why with: showbot sim {program}")
    return [layout]


def lesson_from_table(layouts: Sequence[Layout], selection: Selection, inputs: int) -> Lesson:
    """For the first robot with as many inputs and motors. The hub will meet the values unscaled, so they stay so."""
    counts = inputs, len(selection.names) - inputs
    layout = next((each for each in layouts if (len(_asked(each)), len(each.outputs)) == counts), None)
    if not layout:
        raise UserError(
            f"That robot needs one -x for each of its inputs ({', '.join(_asked(layouts[0]))}) and"
            f" {len(layouts[0].outputs)} of -y for its motors, in that order. There are {counts[0]} and {counts[1]}."
        )
    if any(source.kind == "choice" for source in layout.inputs):
        raise UserError("A table of numbers cannot name the values of a Choice. Teach that robot by showing it them.")
    _check_size(selection)
    spares = [0] * (len(layout.inputs) - inputs)
    readings = np.round(selection.values[:inputs], 2).T.tolist()
    targets = np.rint(selection.values[inputs:]).astype(int).T.tolist()
    return from_rows(layout, [(row + spares, wanted) for row, wanted in zip(readings, targets, strict=True)])


def _asked(layout: Layout) -> list[str]:
    return [source.name for source in layout.inputs if source.kind != "spare"]


def learn_again(recorded: Recorded, table: Table) -> Taught:
    """From those rows of the recording that `table` has no flaw for."""
    _check_size(table.select(list(table.columns)))
    usable = set(compress(recorded.rows, table.usable()))
    shown = [kept for rows in recorded.demonstrations if (kept := [row for row in rows if row in usable])]
    layout, own = recorded.layout, recorded.own_lesson
    samples = [list(resampled(layout, rows)) for rows in shown]
    if own and own.sealed.startswith(SMALL_FORMAT):  # The small robot has a learner of its own.
        return Taught(from_small_demonstrations(layout, samples, HELD in own.roles), shown)
    return Taught(from_demonstrations(layout, samples, own), shown)


def _check_size(selection: Selection) -> None:
    if len(selection.values[0]) > MAX_ROWS:
        raise UserError(f"A lesson is learnt from {MAX_ROWS:,} rows at most. Keep a part of the file.")
    for name, values in zip(selection.names, selection.values, strict=True):
        if (largest := np.abs(values).max(initial=0)) > HALF_MAX:
            raise UserError(
                f"{name} reaches {largest:g}, and a robot's readings and speeds stay within {HALF_MAX} of 0."
                " Give readings as the sensor does, and speeds in deg/s."
            )


def describe_lesson(lesson: Lesson, motors: Sequence[int]) -> str:
    return "\n".join([*(equations(lesson)[motor] for motor in motors), *(f"  {line}" for line in sentences(lesson))])


def comparison(recorded: Recorded, motors: Sequence[int]) -> list[str]:
    """Notes on a lesson that was learnt again."""
    notes = ["That is what the robot's own code learns from these rows, with speeds counted forwards."]
    if recorded.own_lesson:
        firsts = [rows[0][1] for rows in recorded.demonstrations]
        has_more = firsts[0].samples > 1 or any(status.mode == Mode.CORRECTING for status in firsts)
        source = "earlier teaching or corrections besides" if has_more else "more samples than a recording holds"
        own = equations(recorded.own_lesson)
        notes.append("\n  ".join([f"The robot itself, from {source}, learnt:", *(own[motor] for motor in motors)]))
    return notes


def line_as_json(taught: Taught, motor: int) -> dict[str, object]:
    lesson, line = taught.lesson, taught.lesson.lines[motor]
    return {
        "y": lesson.layout.motor_names[motor],
        "x": [source.name for source in lesson.layout.inputs],
        "intercept": float(line.intercept),
        "slopes": list(map(float, line.slopes)),
        "bends": [[[knot, float(bend)] for knot, bend in bends.items()] for bends in line.bends],
        "r_squared": lesson.r_squared(motor),
        "rows_used": sum(map(len, taught.demonstrations)),
    }
