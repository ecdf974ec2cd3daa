"""The Move Hub's robot: one input and two motors, in the few bytes that it has."""

from pybricks.parameters import Color
from pybricks.tools import StopWatch, wait

from showbot.hub import hub
from showbot.move_inputs import TICK_MS
from showbot.move_lesson import (
    COUNT,
    KIND,
    LEAST,
    MOST,
    MOST_READING,
    NUMBERS,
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
from showbot.wide import BIAS, ZERO_LIMB, clamp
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

START = 128 - 2 * NUMBERS - 2 - 34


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
    read, _, span_ms, _ = source
    reading, tick, doubted_ticks = MOST_READING, 0, 0
    while not hub.buttons.pressed():
        value = read()
        if span_ms:  # An event reads as the time since it happened.
            reading = 0 if value else min(reading + TICK_MS, span_ms)
        else:
            value = 100 if value is True else clamp(value, -MOST_READING, MOST_READING)  # A bare 1 would pass for noise.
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


class Robot:
    def __init__(self, inputs: "list[Source]", motors: "list[Motor]") -> None:
        self.inputs = inputs
        self.motors = motors

    def main(self) -> None:
        """Never returns. From idle, a click teaches, a double click teaches more, and a hold runs the lesson."""
        (source,), motors = self.inputs, self.motors
        layout = motors, FIRST_READING, source[2], source[3]
        key = checksum(bytes(str(layout) + source[1], "utf-8"))
        hub.system.set_stop_button(None)
        while True:
            print("~M", layout, source[1])
            pressed_ticks(0)
            lesson = []
            for _ in ticks(source, motors, IDLE, lesson):
                pass
            is_click = pressed_ticks(0) < HOLD_TICKS
            for place in range(START, START + 2 * NUMBERS + 2, 2):
                high, low = hub.system.storage(place, 2)
                lesson.append((high - 128) * 128 + low)
            if lesson.pop() != checksum(lesson) + key or (is_click and not pressed_ticks(NEXT_CLICK_TICKS)):
                lesson = [0] * NUMBERS
            sums, place = [], START + 2 * NUMBERS + 2
            for limbs in SUM_LIMBS:
                sums.append(list(hub.system.storage(place, limbs) if lesson[COUNT] else ZERO_LIMB * limbs))
                place += limbs
            if is_click:
                watch(ticks(source, motors, TEACHING, lesson), lesson, sums)
                pressed_ticks(0)  # If the button stays down, the hub switches off with its stored lesson.
                fit(lesson, sums)
            if lesson[COUNT] < LEAST_SAMPLES:
                print("nothing")
                continue
            lesson.append(checksum(lesson) + key)
            print("~M", lesson, sums)
            if lesson[KIND] or hub.system.storage(START + 2 * KIND + 1, 1) == b"\0":
                place = START
                for numbers in lesson:
                    hub.system.storage(place, write=bytes((numbers // 128 + 128, numbers % 128)))
                    place += 2
                for numbers in sums:
                    hub.system.storage(place, write=bytes(numbers))
                    place += len(numbers)
            for reading in lesson[LEAST], lesson[MOST]:
                print(source[1], reading, "->", speeds_at(lesson, reading))
            print("learnt" if lesson[KIND] else "steady")
            if not pressed_ticks(HANDS_CLEAR_TICKS):
                is_stopped = False
                for sample in ticks(source, motors, RUNNING, lesson):
                    speeds = speeds_at(lesson, sample[0])
                    is_stopped = (
                        lesson[SIDE] * (sample[0] - lesson[STOP + is_stopped]) > 0
                        or max(map(abs, speeds)) < 20 + 10 * is_stopped
                    )
                    for motor in motors:
                        # The order lapses, so nothing runs away while `print` waits on a fading link.
                        motor.run_time(speeds.pop(0) * (not is_stopped), 1000, wait=False)
                for motor in motors:
                    motor.stop()
