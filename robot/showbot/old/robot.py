"""The converter is the user's own program with this in place of showbot.robot, as only that program knows its parts."""

from showbot.old.messages import CONVERTED, FULL, NOT_FOUND, ONLY_RUNS, TAUGHT_SINCE
from showbot.old.small_version_1 import convert_small
from showbot.platform import HAS_SMALL_ROBOT, IS_MOVE_HUB, STORAGE_BYTES
from showbot.program import FIRST_READING, READINGS
from showbot.small.inputs import NAME, SPAN_MS
from showbot.small.robot import introduce

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

if not IS_MOVE_HUB:
    from showbot.bands import drop_corner
    from showbot.encoding import encode
    from showbot.hub import hub
    from showbot.old.given import CODES, LESSON
    from showbot.old.version_1 import knots_of, open_version_1
    from showbot.records import Records
    from showbot.small.city import as_source
    from showbot.wheel import Wheel


class Robot:
    """With no name, any use of it converts the lesson, and ends the program."""

    def __init__(self, inputs: "list[Any]", motors: "list[Any]", name: str = "", remote: "Any" = None) -> None:
        self.inputs, self.motors, self.name = inputs, motors, name

    def main(self) -> None:
        self._end(ONLY_RUNS if HAS_SMALL_ROBOT else CONVERTED)

    def run(self, *arguments: object, **keywords: object) -> None:
        self._end(CONVERTED)

    teach = practise = run

    def _end(self, for_a_curve: str) -> None:
        if not self.name:  # A lesson of version 1 has none.
            if IS_MOVE_HUB:
                print(CONVERTED if _is_converted_small(self.inputs[0], self.motors, FIRST_READING) else NOT_FOUND)
            else:
                print(_convert(self.inputs, self.motors, for_a_curve))
            raise SystemExit


def _is_converted_small(source: "Any", motors: "list[Any]", reads: str) -> bool:
    return convert_small(introduce(source, motors, reads), len(motors), source[NAME], source[SPAN_MS])


def _convert(inputs: "list[Any]", given_motors: "list[Any]", for_a_curve: str) -> str:
    """Gives what to say. Unless all goes well, the storage stays as it was."""
    # A real Robot would see to these, but with its learner the converter would not fit the hub.
    for source, reads in zip([source for source in inputs if not source.reads], (READINGS or {}).get("", ())):
        source.reads = reads
    outputs = [motor if isinstance(motor, Wheel) else Wheel(motor) for motor in given_motors]
    motors, records = len(outputs), Records(hub.system.storage(0, STORAGE_BYTES), b"|")
    if HAS_SMALL_ROBOT:
        wheels = [output.motor for output in outputs]
        if _is_converted_small(as_source(inputs[0]), wheels, inputs[0].reads):
            return CONVERTED
    old = LESSON or records.version_1
    knots = knots_of(old, CODES, inputs, motors)
    if not knots:
        return NOT_FOUND
    if records.own and not LESSON:
        return TAUGHT_SINCE
    lesson, records = open_version_1(old, inputs, motors, knots), Records(records.without_own(), records.prefix)
    while len(packed := encode(lesson, outputs + inputs)) > records.room:
        if not drop_corner(lesson):
            return FULL
    hub.system.storage(0, None, records.with_own(packed))
    return for_a_curve
