"""Teaching and running."""

from showbot.demonstration import follow
from showbot.hub import RUNNING, TEACHING, await_release, hub, tell
from showbot.inputs import READING_MAX, Level
from showbot.lesson import close_lesson, close_lines, empty_limits, empty_sums, fitted_lines, open_lesson, speeds_for
from showbot.packing import PACKED_ZERO
from showbot.platform import IS_MOVE_HUB, STORAGE_BYTES
from showbot.storage import HEADER_BYTES, seal
from showbot.sums import STRIDE
from showbot.telemetry import send_lesson
from showbot.ticks import ticks
from showbot.wide import ONE, accumulate
from showbot.wiring import WIRING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pybricks._common import Motor


def teach(inputs: list[Level], motors: "list[Motor]", layout: bytes, lesson: bytes) -> bytes:
    """`lesson`, which may be empty, with one more demonstration in it. Empty if there is nothing to run."""
    sums = empty_sums(inputs, len(motors))
    limits = empty_limits(inputs, len(motors))
    if lesson:
        if not IS_MOVE_HUB and len(list(open_lesson(lesson, limits))) != len(sums.limbs) // STRIDE:
            print("This hub had no room to store the lesson's sums. Click once to teach a new lesson.")
            return b""
        start = 0
        for total in open_lesson(lesson, limits):
            accumulate(sums.limbs, total, ONE, start)
            start += STRIDE
    follow(ticks(inputs, motors, layout, TEACHING, sums.limbs), inputs, limits, sums)
    return next(sums.totals()) and close_lesson(limits, sums.totals())


def keep(layout: bytes, lesson: bytes, limits: list[int], lines: list[list[bytes]]) -> None:
    """Stores the lesson on the hub and sends it to the computer."""
    if not IS_MOVE_HUB and len(lesson) > STORAGE_BYTES - HEADER_BYTES:
        lesson = close_lines(limits, lines)
    sealed = seal(WIRING, layout, lesson)
    if len(sealed) <= STORAGE_BYTES:
        hub.system.storage(0, write=sealed + bytes(STORAGE_BYTES - len(sealed)))
    else:
        hub.system.storage(0, write=b"\0")  # Or a restart would bring back the lesson that this one replaced.
        print("unsaved")
    send_lesson(sealed)


def show_lines(inputs: list[Level], limits: list[int], lines: list[list[bytes]]) -> None:
    """Prints each input's line as the speeds at the two ends of its taught range, and whether any input matters."""
    is_learnt = False
    index = 0
    for source in inputs:
        readings = [READING_MAX] * len(inputs)
        at_most = speeds_for(inputs, limits, lines, readings)
        readings[index // 2] = -READING_MAX
        at_least = speeds_for(inputs, limits, lines, readings)
        print(source.name, limits[index], at_least, "to", limits[index + 1], at_most)
        is_learnt = is_learnt or at_least != at_most
        index += 2
    tell("learnt" if is_learnt else "steady", is_learnt)


def run(inputs: list[Level], motors: "list[Motor]", layout: bytes, lesson: bytes) -> None:
    limits = empty_limits(inputs, len(motors))
    lines = fitted_lines(inputs, limits, lesson, len(motors))
    keep(layout, lesson, limits, lines)
    await_release()
    show_lines(inputs, limits, lines)
    try:
        earlier = None
        for readings, _, _ in ticks(inputs, motors, layout, RUNNING, PACKED_ZERO):
            if readings != earlier:
                earlier = readings
                for motor, speed in zip(motors, speeds_for(inputs, limits, lines, readings)):
                    motor.run(speed)
    finally:
        for motor in motors:
            motor.stop()
