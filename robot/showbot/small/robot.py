"""The small robot of the Move and City Hubs: one input and two motors, in the few bytes that the Move Hub has."""

from pybricks.parameters import Color
from pybricks.tools import StopWatch, wait

from showbot.hub import hub
from showbot.limits import (
    HANDS_CLEAR_TICKS,
    HOLD_TICKS,
    LEAP_PARTS,
    LEAP_UNITS,
    LEAST_SAMPLES,
    NEXT_CLICK_TICKS,
    ORDER_MS,
    SAMPLE_TICKS,
    SLOWEST_DPS,
    SMALL_DROPOUT_TICKS,
    SMALL_MOST_READING,
    STUCK_TICKS,
    SWITCH_OFF_TICKS,
    TICK_MS,
    TRUE_COUNTS,
)
from showbot.packing import checksum
from showbot.platform import IS_MOVE_HUB
from showbot.program import FIRST_READING, SETS_ANGLES
from showbot.small.dial import line_up
from showbot.small.inputs import DIAL, FOLLOWS, HAS_DIAL, HAS_EVENT, HAS_FOLLOW, MAY_LEAP, NAME, PIECES, READ, SPAN_MS
from showbot.small.lesson import (
    CHECK,
    COUNT,
    FIRST_BYTE,
    KIND,
    READINGS,
    SIDE,
    STOP,
    WAKE,
    draw_lines,
    speeds_at,
    understand,
    watch,
)
from showbot.small.storage import recall, recall_sums, store
from showbot.telemetry import IDLE, RUNNING, TEACHING
from showbot.wide import clamp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from pybricks._common import Motor

    from showbot.small.inputs import Source

STEERING_TICKS = 2  # The Move Hub is too slow to steer on every tick.
STATUS_TICKS = 2 * SAMPLE_TICKS

earlier = b""  # The stored lesson that undo brings back.
is_lined_up = False  # Whether a Dial's angle means what it does in the stored lesson.


def pressed_ticks(patience: int) -> int:
    """Waits that many ticks for a press, and then for its end. Gives its length, up to HOLD_TICKS."""
    ticks = 0
    while True:
        wait(TICK_MS)
        patience -= 1
        if hub.buttons.pressed():
            if ticks < HOLD_TICKS:
                ticks += 1
            else:
                hub.light.on(Color.WHITE)
        elif ticks or patience < 0:
            return ticks


def ticks(source: "Source", motors: "list[Motor]", mode: int, lesson: "Sequence[int]") -> "Iterator[list[int]]":
    """Gives the reading and the speeds, until the button is pressed or a motor is stuck: every 100 ms for a `lesson`
    that is being taught, and otherwise every 40.
    """
    hub.light.on((Color.MAGENTA, Color.RED, Color.GREEN)[mode])
    clock = StopWatch()  # type: ignore[no-untyped-call]
    reading = SMALL_MOST_READING
    tick = doubted_ticks = stuck_ticks = 0
    while not hub.buttons.pressed():
        value = source[READ]()
        if HAS_EVENT and source[SPAN_MS]:  # An event reads as the time since it happened.
            reading = 0 if value else min(reading + TICK_MS, source[SPAN_MS])
        else:
            value = TRUE_COUNTS if value is True else clamp(value, -SMALL_MOST_READING, SMALL_MOST_READING)
            if not IS_MOVE_HUB:  # Which has no floats.
                value = int(value)
            # Missed echoes and flashes leap upwards, so a leap is believed only once it has lasted.
            doubted_ticks += 1
            if (
                not MAY_LEAP
                or (HAS_FOLLOW and source[FOLLOWS])
                or value < reading + LEAP_UNITS + abs(reading) // LEAP_PARTS
                or doubted_ticks > SMALL_DROPOUT_TICKS
            ):
                reading, doubted_ticks = value, 0
        sample, is_stuck = [reading], False
        for motor in motors:
            is_stuck |= motor.stalled()  # Unlike speed(), this raises once the motor is unplugged.
            sample.append(motor.speed())
        stuck_ticks = (stuck_ticks + 1) * is_stuck
        if stuck_ticks > STUCK_TICKS:
            print("A motor is stuck." if IS_MOVE_HUB else "A motor is stuck or unplugged.")
            break
        tick = (tick + 1) % STATUS_TICKS
        if not tick % (SAMPLE_TICKS if lesson else STEERING_TICKS):
            yield sample
        elif tick == 1:
            sample = [mode, lesson[COUNT] if lesson else 0] + sample
            print("~", *sample + [checksum(sample)])
        wait(TICK_MS - clock.time())
        clock.reset()


def drive(samples: "Iterator[list[int]]", lesson: list[int], motors: "list[Motor]") -> None:
    is_stopped = False
    for sample in samples:
        speeds = speeds_at(lesson, sample[0])
        # A line that passes through zero stops dead there too.
        is_stopped = (
            max(map(abs, speeds)) < SLOWEST_DPS + lesson[WAKE] * is_stopped
            or lesson[SIDE] * (sample[0] - lesson[STOP + is_stopped]) > 0
        )
        for motor in motors:
            motor.run_time(speeds.pop(0) * (not is_stopped), 2 * ORDER_MS, wait=False)
    for motor in motors:
        motor.stop()


def await_clicks(samples: "Iterator[list[int]]") -> int:
    """Gives the number of clicks, or 0 for a hold."""
    idle_samples = 0
    for _ in samples:
        idle_samples += 1
        if idle_samples > SWITCH_OFF_TICKS // STEERING_TICKS:
            raise SystemExit  # With no program and no computer, the hub soon switches off, and saves its storage.
    clicks: int = pressed_ticks(0) < HOLD_TICKS
    while 0 < clicks < 3 and pressed_ticks(NEXT_CLICK_TICKS):
        clicks += 1
    return clicks


def introduce(source: "Source", motors: "list[Motor]", reads: str) -> int:
    """Describes the robot to the computer. Gives a number that changes with any port, direction, reading or name."""
    layout = motors, reads, source[SPAN_MS], source[PIECES]
    print("~M", layout, source[NAME])
    return checksum(bytes(str(layout) + source[NAME], "utf-8"))


def obey_button(source: "Source", motors: "list[Motor]", reads: str) -> None:
    """From idle, a click teaches, two teach more, three undo, and a hold runs the lesson."""
    global earlier, is_lined_up
    key = introduce(source, motors, reads)
    clicks = await_clicks(ticks(source, motors, IDLE, ()))
    if clicks == 3 and earlier:
        stored = hub.system.storage(FIRST_BYTE, 128 - FIRST_BYTE)
        hub.system.storage(FIRST_BYTE, write=earlier)
        earlier, is_lined_up = stored, False  # That lesson may be from another day.
    lesson = recall(key, clicks == 1 or (clicks == 3 and not earlier))
    if HAS_DIAL and not SETS_ANGLES and source[DIAL] and lesson[COUNT] and clicks < 3 and not is_lined_up:
        is_lined_up = line_up(source[DIAL], lesson[READINGS], lesson[READINGS + 1] - lesson[READINGS], pressed_ticks)
        if not is_lined_up:
            return
    sums, had_learnt = recall_sums(lesson), lesson[KIND]
    if clicks % 3:
        watch(ticks(source, motors, TEACHING, lesson), lesson, sums, source[FOLLOWS])
        pressed_ticks(0)  # If the button stays down, the hub switches off with its stored lesson.
        draw_lines(lesson, sums)
        understand(lesson, source[FOLLOWS])
    if lesson[COUNT] < LEAST_SAMPLES:
        print("nothing")
    else:
        lesson[CHECK] = checksum(lesson)
        print("~M", lesson, sums)
        if clicks % 3:
            earlier = hub.system.storage(FIRST_BYTE, 128 - FIRST_BYTE)
            if lesson[KIND] or not had_learnt:  # A steady lesson never replaces one that it learnt.
                store(lesson, sums)
                is_lined_up = True
        for reading in lesson[READINGS], lesson[READINGS + 1]:
            print(source[NAME], reading, "->", speeds_at(lesson, reading))
        print("undone" if clicks == 3 else "learnt" if lesson[KIND] else "steady")
        if clicks < 3 and not pressed_ticks(HANDS_CLEAR_TICKS):
            drive(ticks(source, motors, RUNNING, ()), lesson, motors)


class Robot:
    """On the Move Hub, only `showbot check` has the room to refuse more than one input."""

    reads = FIRST_READING

    def __init__(self, inputs: "list[Source]", motors: "list[Motor]") -> None:
        self.inputs = inputs
        self.motors = motors

    def main(self) -> None:
        """Never returns. After ten idle minutes it ends the program."""
        hub.system.set_stop_button(None)
        while True:
            pressed_ticks(0)
            obey_button(self.inputs[0], self.motors, self.reads)
