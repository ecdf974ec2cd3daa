"""The three modes. Each lasts until the button is pressed."""

from pybricks.tools import wait

from showbot.demonstration import empty_queue, follow
from showbot.hub import IDLE, RUNNING, TEACHING, WORD_MS, await_release, hub, tell
from showbot.inputs import Level
from showbot.lesson import close_lesson, close_lines, empty_limits, empty_sums, fitted_lines, speeds_for, take_limits
from showbot.packing import unpack
from showbot.platform import IS_MOVE_HUB, STORAGE_BYTES
from showbot.storage import seal
from showbot.sums import STRIDE
from showbot.telemetry import send_equations, send_lesson
from showbot.ticks import NO_SUMS, ticks
from showbot.wide import ONE, accumulate
from showbot.wiring import WIRING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pybricks._common import Motor

JITTER_DPS = 15
# Sending this many takes two seconds.
MOST_SENT_BYTES = 250


def idle(inputs: list[Level], motors: "list[Motor]", layout: bytes) -> None:
    await_release()
    for _ in ticks(inputs, motors, layout, IDLE, NO_SUMS):
        pass


def teach(inputs: list[Level], motors: "list[Motor]", layout: bytes, lesson: bytes) -> bytes:
    """`lesson`, which may be empty, with one more demonstration in it. Empty if there is nothing to run."""
    sums = empty_sums(inputs, len(motors))
    queue = empty_queue(len(inputs) + len(motors))  # Made now, while a small heap is still in one piece.
    limits = empty_limits(inputs, len(motors))
    if lesson:
        if not IS_MOVE_HUB and sum(1 for _ in unpack(lesson)) != len(limits) + len(sums.limbs) // STRIDE:
            print("This hub had no room to store the lesson's sums. Click once to teach a new lesson.")
            return b""
        numbers = unpack(lesson)
        limits = take_limits(2 * (len(inputs) + len(motors)), numbers)
        start = 0
        for total in numbers:
            accumulate(sums.limbs, total, ONE, start)
            start += STRIDE
    follow(ticks(inputs, motors, layout, TEACHING, sums.limbs), queue, inputs, limits, sums)
    lesson = b""
    if limits[0] <= limits[1]:  # Only a sample makes it so.
        lesson = close_lesson(limits, sums.totals())
    sums.limbs.clear()  # The fit needs this memory, and any stale word on the stack could keep it from the collector.
    return lesson


def keep(layout: bytes, lesson: bytes, limits: list[int], lines: list[list[bytes]]) -> None:
    """Stores the lesson on the hub and sends it to the computer, each with its sums unless they are too many."""
    sealed = stored = seal(WIRING, layout, lesson)
    if not IS_MOVE_HUB and len(sealed) > STORAGE_BYTES:
        stored = seal(WIRING, layout, close_lines(limits, lines))
        if len(sealed) > MOST_SENT_BYTES:
            sealed = stored
        if len(stored) > STORAGE_BYTES:
            stored = b""  # Or a restart would bring back the lesson that this one replaced.
            print("unsaved")
    hub.system.storage(0, write=stored)
    for offset in range(len(stored), STORAGE_BYTES):  # Singly, as the Move Hub's heap may have no piece that large.
        hub.system.storage(offset, write=b"\0")
    send_lesson(sealed)


def show_lines(inputs: list[Level], limits: list[int], lines: list[list[bytes]]) -> None:
    """Prints the lines for people, and says whether any input matters."""
    if IS_MOVE_HUB:  # It has one input, and no room for decimals: a line is shown by the ends of its taught range.
        for reading in limits[0], limits[1]:
            print(inputs[0].label, reading, "->", speeds_for(inputs, limits, lines, [reading]))
        is_learnt = lines[0][1] or lines[-1][1]
    else:
        send_equations(inputs, lines)
        is_learnt = b"".join([slope for line in lines for slope in line[1:]])
    tell("learnt" if is_learnt else "steady")


def ease(speed: int, wanted: int) -> int:
    """Smooths away the jitter of a flickering reading, but never trails by more than JITTER_DPS."""
    gap = speed - wanted
    trail = min(min(abs(gap), 2 * JITTER_DPS) * 3 // 4, JITTER_DPS)
    return wanted + trail if gap > 0 else wanted - trail


def run(inputs: list[Level], motors: "list[Motor]", layout: bytes, lesson: bytes) -> None:
    if IS_MOVE_HUB:  # It always stores the sums, so the lesson can be safe before the fit needs all the memory.
        keep(layout, lesson, [], [])
    samples = ticks(inputs, motors, layout, RUNNING, NO_SUMS)  # Made before the fit leaves a small heap in pieces.
    limits, lines = fitted_lines(inputs, len(motors), lesson)
    if not IS_MOVE_HUB:
        keep(layout, lesson, limits, lines)
    await_release()
    show_lines(inputs, limits, lines)
    if IS_MOVE_HUB:  # Hands need about a second to clear. Other hubs spend it on printing and on the word.
        wait(WORD_MS)
    try:
        earlier = None
        speeds = [0] * len(motors)
        for readings, _, _ in samples:
            if readings != earlier:
                earlier = readings + []
                wanted = speeds_for(inputs, limits, lines, readings)
                if IS_MOVE_HUB:
                    for motor in motors:
                        motor.run(wanted.pop(0))
            if not IS_MOVE_HUB:
                speeds = list(map(ease, speeds, wanted))
                for motor, speed in zip(motors, speeds):
                    motor.run(speed)
    finally:
        for motor in motors:
            motor.stop()
