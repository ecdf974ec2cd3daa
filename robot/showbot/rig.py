"""What happens on every tick, whatever the mode: sensing, moving, a little of any long job, and a line of telemetry."""

from gc import collect

from pybricks.tools import StopWatch

from showbot.demonstration import SAMPLE_MS
from showbot.hub import hub
from showbot.inputs import TICK_MS, Level
from showbot.outputs import STILL_DPS, Angle, Wheel
from showbot.packing import check_text, checksum
from showbot.platform import HAS_LARGE_HEAP
from showbot.teachers import HANDS_OFF, guess_ways
from showbot.telemetry import CORRECTING, IDLE, PIECE_BYTES, RUNNING, TEACHING
from showbot.wide import HALF_MAX, clamp
from showbot.wiring import IS_STEERED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import Any

    from showbot.teachers import Handset, Keys
    from showbot.work import Work

# A job pauses within 10 ms, so this much of a tick can go to it.
WORK_MS = 8
IDLE_WORK_MS = 18
STUCK_TICKS = 150


class Rig:
    mode = IDLE
    job: "Work[Any] | None" = None
    fault = ""  # Why the robot must stop.
    count = 0  # For the status: the samples so far, and whether it has angles.
    has_angles = False
    unsent = b""  # A lesson that is going out, piece by piece.
    _tick = _stuck_ticks = 0

    def __init__(self, outputs: list[Wheel], inputs: list[Level], layout: str) -> None:
        self.outputs = outputs
        self.inputs = inputs
        self.layout = layout
        self.teachers: list[Keys | Handset] = []  # Those who may steer it.
        self.ways = guess_ways(outputs) if IS_STEERED else [1] * len(outputs)  # Until a lesson knows better.

    def ticks(self, steps: "Work[Any]") -> "Generator[int, None, None]":
        """Takes one of `steps` on each tick, and gives the milliseconds that are left of the tick."""
        watch = StopWatch()  # type: ignore[no-untyped-call]
        try:
            self._sense()
            for _ in steps:
                self._report()
                try:
                    while self.job and watch.time() < (IDLE_WORK_MS if self.mode == IDLE else WORK_MS):
                        next(self.job)
                except StopIteration:
                    self.job = None
                yield TICK_MS - clamp(watch.time(), 0, TICK_MS)
                watch.reset()
                self._sense()
        finally:
            self.release()

    def begin(self, mode: int, leasts: list[int], mosts: list[int]) -> None:
        """The lists have the range that each motor was shown."""
        self.mode, self.fault, self._tick, self._stuck_ticks = mode, "", 0, 0
        text = "%s|%s" % ([source.unit for source in self.inputs], self.layout)
        print("~R", text, check_text(text))
        for source in self.inputs:
            source.last = HALF_MAX
        for output, least, most in zip(self.outputs, leasts, mosts):
            if isinstance(output, Angle):
                output.line_up(least, most)
        collect()  # Or the garbage of setting up would cost the first sample a tick.
        self._sense()

    def move(self, targets: "list[int | None]", top_dps: int) -> None:
        """A teacher who steers overrules the targets. A motor with neither is free for a hand to turn."""
        arm = 0
        if IS_STEERED and self.controls:
            pace, turn, arm = self.controls
            wheels = [(motor, clamp(way, -1, 1)) for motor, way in enumerate(self.ways) if way]
            if len(wheels) < 2:  # With nothing to turn by, it steers a posed motor.
                turn, arm = 0, arm + turn // 2
            pace = pace or sum([(targets[motor] or 0) * sign // len(wheels) for motor, sign in wheels])
            for motor, sign in wheels:
                targets[motor] = (pace + turn) * sign
                turn = -turn
        stuck_ticks = 0
        for output, way, target in zip(self.outputs, self.ways, targets):
            if not way and isinstance(output, Angle) and (arm or target is not None):
                output.push(arm or output.towards(target or 0, top_dps))
            elif target is None:
                output.motor.stop()
            else:
                output.turn(target)
                if target and output.motor.stalled():
                    stuck_ticks = self._stuck_ticks + 1
        self._stuck_ticks = stuck_ticks
        if stuck_ticks > STUCK_TICKS:
            self.fault = "A motor is stuck or unplugged."

    def release(self) -> None:
        for output in self.outputs:
            try:
                output.motor.stop()
            except OSError:  # One that is unplugged must not keep the others going.
                pass

    def _sense(self) -> None:
        is_still = True
        self.speeds: list[int] = []
        for output in self.outputs:
            self.speeds.append(speed := output.motor.speed())
            is_still &= -STILL_DPS < speed < STILL_DPS
        self.is_sampling = not (self._tick % (SAMPLE_MS // TICK_MS) or self.job)
        if self.is_sampling:
            self.angles = [output.angle() for output in self.outputs]
        self.readings = [source.sample(self.mode == TEACHING, is_still) for source in self.inputs]
        self.is_pressed = hub.buttons.pressed()
        self.controls = None
        if IS_STEERED:
            for teacher in self.teachers:
                if not teacher.is_there():
                    self.fault = "The link was lost."
                if teacher.controls != HANDS_OFF:
                    self.controls = teacher.controls
                self.is_pressed = self.is_pressed or teacher.is_pressed

    def _report(self) -> None:
        """At most one short line in five ticks, which a slow link can carry, and none on a tick that takes a sample."""
        tick = self._tick = (self._tick + 1) % 20
        mode = self.mode
        # Left alone, garbage breaks a small heap into pieces, and takes more than a tick to collect from a large one.
        if tick == 4 if HAS_LARGE_HEAP else tick % 5 == 4 or (self.job and mode == IDLE):
            collect()
        if tick in (8, 13, 18) and self.unsent and mode != TEACHING:
            piece, self.unsent = self.unsent[:PIECE_BYTES], self.unsent[PIECE_BYTES:]
            print("~+" + "%02x" * len(piece) % tuple(piece))
        elif tick == 3 or (tick == 13 and mode != IDLE and len(self.speeds + self.readings) <= 6):
            mode = CORRECTING if mode == RUNNING and self.controls else mode
            numbers = [mode, self.count] + self.readings + self.speeds + self.angles * self.has_angles
            print("~", *numbers + [checksum(numbers)])
