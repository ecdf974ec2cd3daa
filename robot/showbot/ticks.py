"""The steady loop that every mode runs on."""

from pybricks.tools import wait

from showbot.hub import IDLE, TEACHING, hub, show_mode
from showbot.inputs import SAMPLE_MS, STILL_DPS, TICK_MS, Level
from showbot.platform import IS_MOVE_HUB
from showbot.telemetry import send_layout, send_status
from showbot.wide import clamp, to_int

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from pybricks._common import Motor

# Steering on every tick would take most of the Move Hub's time.
DRIVE_TICKS = 2 if IS_MOVE_HUB else 1
NO_SUMS = b"\x40\x40\x40"  # Three zero limbs.


def ticks(
    inputs: list[Level], motors: "list[Motor]", layout: bytes, mode: int, sums: "Sequence[int]"
) -> "Iterator[tuple[list[int], list[int], bool]]":
    """Gives the readings, the speeds and whether the hand is still, until the button is pressed.

    That is once a tick while running, once a sample while teaching, and never while idle.
    The telemetry takes n from the first three limbs of `sums`.
    """
    send_layout(layout)
    show_mode(mode)
    status_ticks = 25 if mode == IDLE or (not IS_MOVE_HUB and len(inputs) + len(motors) > 6) else 10
    from pybricks.tools import StopWatch  # As a global, it would cost the Move Hub a larger table of them.

    watch = StopWatch()  # type: ignore[no-untyped-call]
    tick = 0
    # The same two lists serve every tick: on the Move Hub, collecting garbage costs more than a whole tick.
    readings: list[int] = []
    speeds: list[int] = []
    while not hub.buttons.pressed():
        speeds.clear()
        still = mode == TEACHING
        for motor in motors:
            motor.angle()  # Unlike speed(), this raises once the motor is unplugged.
            speed = motor.speed()
            speeds.append(speed)
            still = still and -STILL_DPS < speed < STILL_DPS
        readings.clear()
        for source in inputs:
            readings.append(source.sample(still))
        tick = (tick + 1) % status_ticks
        if mode != IDLE and not tick % (SAMPLE_MS // TICK_MS if mode == TEACHING else DRIVE_TICKS):
            yield readings, speeds, still
        if tick == 1:  # Never a tick that also takes a sample.
            send_status([mode, to_int(0, (sums[0], sums[1], sums[2]))] + readings + speeds)
        wait(TICK_MS - clamp(watch.time(), 0, TICK_MS))
        watch.reset()
