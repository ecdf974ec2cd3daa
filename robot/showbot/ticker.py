"""What happens on every tick, whatever the mode: sensing, a little of any long job, and a line of telemetry."""

from gc import collect

from pybricks.tools import StopWatch

from showbot.awaiting import answer
from showbot.drive import Driver
from showbot.follower import Follower
from showbot.layout import describe
from showbot.lesson import LINE, RIM, WALL, Lesson
from showbot.level import Level
from showbot.light import Daylight
from showbot.limits import FIRST_READING_TICKS, SAMPLE_TICKS, STILL_DPS, STUCK_TICKS, TICK_MS
from showbot.overshoot import Overshoot
from showbot.packing import check_text, checksum
from showbot.parts import awaits_a_hand, begin_run, paced, speeds_for
from showbot.platform import HAS_LARGE_HEAP
from showbot.recoil import Recoil
from showbot.records import seal
from showbot.telemetry import IDLE, PIECE_BYTES, TEACHING
from showbot.wheel import Wheel
from showbot.wide import clamp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator
    from typing import Any

# A job pauses within 10 ms, so this much of a tick can go to it.
WORK_MS = 8
# The ticks go round in cycles. Each chore has its own, so that no tick has two.
CYCLE_TICKS = 4 * SAMPLE_TICKS
COLLECTING_TICK = 4
STATUS_TICK = 3
EXTRA_STATUS_TICK = 13
PIECE_TICKS = (8, 13, 18)
SHORT_STATUS_PARTS = 6  # A slow link can carry the extra status only for a robot with so few.


class Ticker:
    mode = IDLE
    job: "Iterator[None] | None" = None  # A generator that pauses every few milliseconds.
    steering: "Any" = None  # Only a robot that can be taught has any.
    follower: "Follower | None" = None
    overshoot: "Overshoot | None" = None
    memory: "Any" = None  # It changes the readings that the lesson is driven by, from what came before them.
    fault = ""  # Why the robot must stop.
    # What is going out: the rest of one record, piece by piece, and the bodies of those to come.
    sending = b""
    unsent: "Any" = ()
    # For the status: the samples so far, and whether to send angles.
    sample_count = 0
    has_angles = False
    tick = stuck_ticks = 0

    def __init__(self, name: str, outputs: list[Wheel], inputs: list[Level]) -> None:
        self.outputs = outputs
        self.inputs = inputs
        self.name = name

    def spare_times(self, steps: "Iterator[None]") -> "Generator[int, None, None]":
        """Takes one of `steps` on each tick, and gives the milliseconds that are left of the tick."""
        watch = StopWatch()  # type: ignore[no-untyped-call]
        try:
            for _ in steps:
                self._report()
                try:
                    while self.job and watch.time() < (TICK_MS if self.mode == IDLE else WORK_MS):
                        next(self.job)
                except StopIteration:
                    self.job = None
                yield TICK_MS - clamp(watch.time(), 0, TICK_MS)
                watch.reset()
                self._sense()
        finally:
            self.release()

    def enter(self, mode: int, lesson: "Lesson | None") -> None:
        self.mode, self.fault, self.tick, self.stuck_ticks = mode, "", 0, 0
        if lesson:
            begin_run(lesson, self.inputs, self.outputs)
            self.driver, self.follower, self.memory = Driver(FIRST_READING_TICKS), None, None
            for source in self.inputs:
                if source.may_follow and LINE <= lesson.follows <= WALL:
                    self.follower = Follower(lesson)
                if source.is_room_light:
                    self.memory = Daylight()
            if HAS_LARGE_HEAP and lesson.follows == RIM:
                self.memory = Recoil()
            if HAS_LARGE_HEAP:
                at_marks = [self.inputs[condition.source].sees_marks for condition in sum(lesson.stops, [])]
                self.overshoot = Overshoot(lesson) if at_marks and all(at_marks) else None
        text = str([source.rule.unit for source in self.inputs]) + "|" + self.name
        for part in self.outputs + self.inputs:
            text += "|" + describe(part, part.kind)
        print("~R", text, check_text(text))
        collect()  # Or the garbage of setting up would cost the first sample a tick.
        self._sense()

    def send_records(self, bodies: list[bytes]) -> None:
        """Each is a record of its own, as a small heap may have no piece large enough for them all."""
        self.sending, self.unsent = b"", bodies

    def drive_tick(self, lesson: Lesson, pace: "int | None") -> None:
        readings = self.memory.as_taught(lesson, self.inputs, self.readings) if self.memory else self.readings
        speeds = speeds_for(lesson, self.driver, readings, self.outputs)
        if pace:
            paced(speeds, self.inputs, self.outputs, pace)
        overshoot = HAS_LARGE_HEAP and self.overshoot
        is_backing = overshoot and overshoot.back_up(lesson, self.driver, readings, speeds)
        if self.follower:
            is_overruled = is_backing or (self.steering and self.steering.is_steered())
            self.follower.steer(lesson, self.readings, speeds, pace or lesson.practised_percent, is_overruled)
            if self.follower.is_lost:
                self.fault = "It lost its line or its wall. Put it back there, and run it again."
        self.move([None] * len(speeds) if awaits_a_hand(self.inputs + self.outputs) else speeds)

    def move(self, speeds: "list[int | None]") -> None:
        if self.steering:
            self.steering.overrule(speeds)
        stuck_ticks = 0
        for output, speed in zip(self.outputs, speeds):
            output.turn(speed)
            if speed and not output.is_posing and output.motor.stalled():
                stuck_ticks = self.stuck_ticks + 1
        self.stuck_ticks = stuck_ticks
        if stuck_ticks > STUCK_TICKS:
            self.fault = "A motor is stuck or unplugged."

    def release(self) -> None:
        for output in self.outputs:
            try:
                output.motor.stop()
            except OSError:  # One that is unplugged must not keep the others going.
                pass

    def _sense(self) -> None:
        self.speeds = [output.motor.speed() for output in self.outputs]
        if not self.tick % SAMPLE_TICKS:
            self.angles = [output.angle() for output in self.outputs]
        is_teaching, is_still = self.mode == TEACHING, max(map(abs, self.speeds)) < STILL_DPS
        self.readings = [source.sample(answer(source.read()), is_teaching, is_still) for source in self.inputs]
        if self.steering and self.steering.is_lost():
            self.fault = "The link was lost."

    def _report(self) -> None:
        """At most one short line in five ticks, which a slow link can carry."""
        tick = self.tick = (self.tick + 1) % CYCLE_TICKS
        mode, values = self.mode, self.readings + self.speeds
        # Left alone, garbage breaks a small heap into pieces, and takes more than a tick to collect from a large one.
        if (tick if HAS_LARGE_HEAP else tick % SAMPLE_TICKS) == COLLECTING_TICK or (self.job and mode == IDLE):
            collect()
        if tick in PIECE_TICKS and (self.sending or self.unsent) and mode != TEACHING:
            record = self.sending or seal(self.unsent.pop(0))
            piece, self.sending = record[:PIECE_BYTES], record[PIECE_BYTES:]
            print("~+" + "%02x" * len(piece) % tuple(piece))
        elif tick == STATUS_TICK or (tick == EXTRA_STATUS_TICK and mode != IDLE and len(values) <= SHORT_STATUS_PARTS):
            numbers = [mode, self.sample_count] + values + (self.angles if self.has_angles else [])
            print("~", *numbers + [checksum(numbers)])
