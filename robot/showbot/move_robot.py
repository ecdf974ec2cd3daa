"""The Move Hub's robot: one input and two motors, in the few bytes that it has."""

from pybricks.parameters import Color
from pybricks.tools import StopWatch, wait

from showbot.hub import hub
from showbot.move_inputs import NAME, PIECES, READ, SPAN_MS, TICK_MS
from showbot.move_lesson import (
    COUNT,
    FIRST_BYTE,
    FIRST_LIMB,
    FORMAT,
    KIND,
    MOST_READING,
    NUMBERS,
    READINGS,
    SEES_FLOOR,
    SIDE,
    STOP,
    SUM_LIMBS,
    fit,
    speeds_at,
    watch,
)
from showbot.packing import checksum
from showbot.telemetry import IDLE, RUNNING, TEACHING
from showbot.wide import ZERO_LIMB, clamp
from showbot.wiring import FIRST_READING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from pybricks._common import Motor

    from showbot.move_inputs import Source

# In ticks of 20 ms.
HOLD_TICKS = 30
NEXT_CLICK_TICKS = 20
HANDS_CLEAR_TICKS = 35
DROPOUT_TICKS = 30
LEAST_SAMPLES = 10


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


def ticks(source: "Source", motors: "list[Motor]", mode: int, lesson: list[int]) -> "Iterator[list[int]]":
    """Gives the reading and the speeds, until the button is pressed: every 100 ms to learn, and every 40 to drive."""
    hub.light.on((Color.MAGENTA, Color.RED, Color.GREEN)[mode])
    clock = StopWatch()  # type: ignore[no-untyped-call]
    reading, tick, doubted_ticks = MOST_READING, 0, 0
    while not hub.buttons.pressed():
        value = source[READ]()
        if source[SPAN_MS]:  # An event reads as the time since it happened.
            reading = 0 if value else min(reading + TICK_MS, source[SPAN_MS])
        else:
            value = (
                100 if value is True else clamp(value, -MOST_READING, MOST_READING)
            )  # A bare 1 would pass for noise.
            # Missed echoes and flashes leap upwards, so a leap is believed only once it has lasted.
            doubted_ticks += 1
            if SEES_FLOOR or value < reading + 10 + abs(reading) // 4 or doubted_ticks > DROPOUT_TICKS:
                reading, doubted_ticks = value, 0
        sample = [reading]
        for motor in motors:
            motor.angle()  # Unlike speed(), this raises once the motor is unplugged.
            sample.append(motor.speed())
        tick = (tick + 1) % 10
        if not tick % (5 if mode == TEACHING else 2):
            yield sample
        elif tick == 1:
            sample = [mode, lesson[COUNT] if mode == TEACHING else 0] + sample
            print("~", *sample + [checksum(sample)])
        wait(TICK_MS - min(clock.time(), TICK_MS))
        clock.reset()


def recall(key: int) -> list[int]:
    """The stored lesson, or nothing if it is damaged or another robot's."""
    lesson = []
    for place in range(FIRST_BYTE, FIRST_LIMB, 2):
        high, low = hub.system.storage(place, 2)
        lesson.append((high - 128) * 128 + low)
    return lesson if lesson.pop() == checksum(lesson) + key else []


def recall_sums(lesson: list[int]) -> list[list[int]]:
    sums, place = [], FIRST_LIMB
    for limbs in SUM_LIMBS:
        sums.append(list(hub.system.storage(place, limbs) if lesson[COUNT] else ZERO_LIMB * limbs))
        place += limbs
    return sums


def keep(lesson: list[int], sums: list[list[int]], key: int) -> None:
    """Sends it to the computer, and stores it unless it is steady and the stored one is not."""
    lesson.append(checksum(lesson) + key)
    print("~M", lesson, sums)
    if lesson[KIND] or not hub.system.storage(FIRST_BYTE + 2 * KIND + 1, 1)[0]:
        place = FIRST_BYTE
        for number in lesson:
            hub.system.storage(place, write=bytes((number // 128 + 128, number % 128)))
            place += 2
        for total in sums:
            hub.system.storage(place, write=bytes(total))
            place += len(total)


def drive(samples: "Iterator[list[int]]", lesson: list[int], motors: "list[Motor]") -> None:
    is_stopped = False
    for sample in samples:
        speeds = speeds_at(lesson, sample[0])
        # A line that passes through zero stops dead there too, and waits for a speed worth starting for.
        is_slow = max(map(abs, speeds)) < 20 + 10 * is_stopped
        is_stopped = is_slow or lesson[SIDE] * (sample[0] - lesson[STOP + is_stopped]) > 0
        for motor in motors:
            # The order lapses, so nothing runs away while `print` waits on a fading link.
            motor.run_time(speeds.pop(0) * (not is_stopped), 1000, wait=False)
    for motor in motors:
        motor.stop()


def obey_button(source: "Source", motors: "list[Motor]") -> None:
    """From idle, a click teaches, a double click teaches more, and a hold runs the lesson."""
    layout = motors, FIRST_READING, source[SPAN_MS], source[PIECES]
    print("~M", layout, source[NAME])
    key = checksum(bytes(str(layout) + source[NAME], "utf-8"))
    lesson = recall(key)
    for _ in ticks(source, motors, IDLE, lesson):
        pass
    is_click = pressed_ticks(0) < HOLD_TICKS
    if (is_click and not pressed_ticks(NEXT_CLICK_TICKS)) or not lesson:
        lesson = [FORMAT] + [0] * (NUMBERS - 1)
    sums = recall_sums(lesson)
    if is_click:
        watch(ticks(source, motors, TEACHING, lesson), lesson, sums)
        pressed_ticks(0)  # If the button stays down, the hub switches off with its stored lesson.
        fit(lesson, sums)
    if lesson[COUNT] < LEAST_SAMPLES:
        print("nothing")
    else:
        keep(lesson, sums, key)
        for reading in lesson[READINGS], lesson[READINGS + 1]:
            print(source[NAME], reading, "->", speeds_at(lesson, reading))
        print("learnt" if lesson[KIND] else "steady")
        if not pressed_ticks(HANDS_CLEAR_TICKS):
            drive(ticks(source, motors, RUNNING, lesson), lesson, motors)


class Robot:
    def __init__(self, inputs: "list[Source]", motors: "list[Motor]") -> None:
        self.inputs = inputs
        self.motors = motors

    def main(self) -> None:
        """Never returns."""
        hub.system.set_stop_button(None)
        while True:
            pressed_ticks(0)
            obey_button(self.inputs[0], self.motors)
