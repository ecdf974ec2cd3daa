"""The robot's three modes and the button that moves between them."""

from pybricks.hubs import ThisHub  # type: ignore[attr-defined]
from pybricks.parameters import Color
from pybricks.tools import StopWatch, wait

from showbot.inputs import READING_MAX, TICK_MS, Level
from showbot.lesson import Lesson
from showbot.platform import STORAGE_BYTES
from showbot.storage import HEADER_BYTES, checksum, header, pack, unpack
from showbot.wide import clamp, to_int
from showbot.wiring import WIRING

IDLE = 0
TEACHING = 1
RUNNING = 2

hub = ThisHub()
watch = StopWatch()


class Robot:
    def __init__(self, inputs, motors) -> None:
        self.inputs = inputs
        self.motors = motors

    def main(self) -> None:
        hub.system.set_stop_button(None)
        layout = "%d %d" % (WIRING, len(self.motors))
        for source in self.inputs:
            layout += "|%s %d %s" % (source.name, source.span_ms, source.knots)
        code = bytes(layout, "utf8")
        print("~L", layout, checksum(code))
        self.lesson = Lesson(self.inputs)
        storage = hub.system.storage
        body = storage(HEADER_BYTES, STORAGE_BYTES - HEADER_BYTES)
        if storage(0, HEADER_BYTES) == header(code, body):
            unpack(self.lesson, body, len(self.motors))
        body = None
        try:
            while True:
                if not self.stay(IDLE):
                    self.fresh = True
                    self.taught = False
                    self.stay(TEACHING)
                    if self.quick:
                        self.fresh = False
                        self.stay(TEACHING)
                    if not self.taught:
                        print("nothing")
                        continue
                    self.lesson.fit()
                    storage(0, write=pack(self.lesson, code, STORAGE_BYTES))
                    print("~S", end=" ")
                    for byte in storage(0, STORAGE_BYTES):
                        print("%02x" % byte, end="")
                        wait(8)
                    print()
                    for index in range(2 * len(self.inputs)):
                        readings = [READING_MAX] * len(self.inputs)
                        readings[index // 2] = value = self.lesson.limits[index]
                        print(self.inputs[index // 2].name, value, "->", self.lesson.speeds(readings))
                if self.lesson.lines:
                    self.stay(RUNNING)
        finally:
            self.coast()
            hub.light.on(Color.ORANGE)
            wait(1000)

    def coast(self):
        for motor in self.motors:
            motor.stop()

    def stay(self, mode):
        hub.light.on((Color.BLUE, Color.RED, Color.GREEN)[mode])
        history = []
        tick = 0
        while not hub.buttons.pressed():
            speeds = []
            still = True
            for motor in self.motors:
                motor.angle()
                speed = motor.speed()
                speeds.append(speed)
                still = still and -30 < speed < 30
            readings = []
            for source in self.inputs:
                readings.append(source.sample(still and mode == TEACHING))
            if mode == RUNNING:
                for motor, speed in zip(self.motors, self.lesson.speeds(readings)):
                    motor.run(speed)
            tick = (tick + 1) % 50
            if mode == TEACHING and not tick % 5:
                history += readings + speeds
                width = len(readings + speeds)
                if len(history) > 15 * width:
                    self.learn(history, width)
            if tick % 10 == 2:
                numbers = [mode, to_int(self.lesson.sums.cells[0], 0) if self.lesson.sums else 0] + readings + speeds
                print("~", *numbers + [checksum(numbers)])
            wait(TICK_MS - clamp(watch.time(), 0, TICK_MS))
            watch.reset()
        self.coast()
        self.quick = len(history) < 4 * (len(self.inputs) + len(self.motors))
        while hub.buttons.pressed():
            wait(TICK_MS)
        return watch.time() > 700

    def learn(self, history, width):
        readings = []
        speeds = []
        pressed = False
        for source in self.inputs:
            reading = history[3 * width if source.span_ms else 0]
            history.pop(0)
            readings.append(reading)
            pressed = pressed or (source.span_ms and not reading)
        for _ in self.motors:
            speed = history[3 * width]
            history.pop(0)
            speeds.append(speed)
        if not pressed and (self.taught or max(map(abs, speeds)) > 30):
            if self.fresh:
                self.lesson = Lesson(self.inputs)
            self.fresh = False
            self.taught = True
            if not self.lesson.learn(readings, speeds):
                print("full")
