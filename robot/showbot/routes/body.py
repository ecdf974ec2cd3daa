"""What a Route senses and moves, in the shapes that the Ticker reads and reports."""

from showbot.floats import in_floats
from showbot.home import Home
from showbot.hub import hub
from showbot.level import Level
from showbot.limits import BRIGHTEST_UNITS, SPIN_DEG, SPIN_MM, TURN_DEG
from showbot.platform import HAS_LARGE_HEAP, IS_EV3
from showbot.routes.geometry import START, moved
from showbot.wheel import Wheel
from showbot.wide import clamp, held

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from showbot.routes.geometry import Pose
    from showbot.ticker import Ticker

MEASURES_SLIP = HAS_LARGE_HEAP and not IS_EV3  # The Technic Hub lacks the room, and the EV3 a gyro.


class BaseAxis(Wheel):
    """Reports the base as two motors: mm/s with the mm ahead of the start, and deg/s with the mm to its right."""

    kind = "base"

    def __init__(self, body: "Body", axis: int) -> None:
        self.motor = self  # type: ignore[assignment]
        self.body, self.axis = body, axis

    def speed(self) -> int:
        return self.body.drive_base.state()[2 * self.axis + 1]  # type: ignore[no-any-return]

    def angle(self) -> int:
        return held(int(self.body.pose[self.axis]))

    def stop(self) -> None:
        self.body.stop()


class Attachment(Wheel):
    """Its angles mean what they did in the push, even after a restart."""

    def __init__(self, motor: "Any") -> None:
        Wheel.__init__(self, motor)
        self.home = Home(motor)

    def angle(self) -> int:
        return held(Wheel.angle(self) + self.home.offset_deg)

    def line_up(self, taught_deg: list[int]) -> None:
        home, least, most = self.home, min(taught_deg), max(taught_deg)
        # Another Route on the same motor may have changed its count by a turn.
        home.is_known &= least - TURN_DEG // 2 < self.angle() < most + TURN_DEG // 2
        if least == most and not (home.is_known or home.turn_deg()):
            home.offset_deg = least - Wheel.angle(self)  # It has no travel for a hand to show, so it stays as it is.
        else:
            home.line_up(least, most + 1)  # With no travel at all, Home would take this for a new lesson.

    def set_off(self, speed_dps: float, target_deg: int) -> None:
        self.motor.run_target(speed_dps, target_deg - self.home.offset_deg, wait=False)


class Reading(Level):
    """Only the reading of an input, with no leap doubted: the edge of a tape is a leap."""

    def __init__(self, source: Level) -> None:
        Level.__init__(self, source.read, source.label)
        self.kind = "bumper" if source.span_ms else "mat"
        self.reads = source.reads

    def sample(self, value: "Any", is_teaching: bool = False, is_still: bool = False) -> int:
        return self.to_counts(value)


class Body:
    """It keeps the robot's pose by dead reckoning: the wheels tell how far, and the gyro which way."""

    pose: "Pose" = START
    grip: float = 1  # The millimetres that it goes for each that its wheels count.
    # In the last tick. A skid turns the gyro and not the wheels.
    rolled_mm: float = 0
    turned_deg: float = 0
    skidded_deg: float = 0
    # Its tight turns added up, as the gyro felt them and as the wheels counted them. Slip sets the two apart.
    adds_spins = True
    gyro_spun_deg: float = 0
    wheels_spun_deg: float = 0
    # As of this tick. With no floor sensor, the floor reads 0.
    floor_reading = 0
    is_bumped = False
    order: "Any" = None  # The speed and the rate of turn for this tick, until the base has been given them.

    def __init__(self, base: "Any") -> None:
        self.drive_base = base

    def drive(self, speed: float, rate: float) -> None:
        """A base's orders never lapse. So it is told to stand until the tick's `print`, which may block, is over."""
        self.drive_base.drive(0, 0)
        self.order = speed, rate

    def obey_order(self) -> None:
        if self.order:
            self.drive_base.drive(*self.order)
        self.order = None

    def stop(self) -> None:
        self.order = None
        self.drive_base.stop()

    def set_out(self) -> None:
        self.use_gyro(False)  # So that the base tells what its wheels did.
        self.pose, self.grip, self.counts = START, 1, self._counts()
        if MEASURES_SLIP:
            self.spin_began, self.gyro_spun_deg, self.wheels_spun_deg = self.counts, 0, 0

    def use_gyro(self, is_used: bool) -> None:
        if not IS_EV3:
            self.drive_base.use_gyro(is_used)

    @in_floats
    def reckon(self, ticker: "Ticker") -> None:
        before, now = self.counts, self._counts()
        self.counts, self.rolled_mm, self.turned_deg = now, now[0] - before[0], now[1] - before[1]
        self.skidded_deg = self.turned_deg - now[2] + before[2]
        self.pose = moved(self.pose, self.turned_deg, self.rolled_mm * self.grip)
        self.is_bumped = False
        for source, reading in zip(ticker.inputs, ticker.readings):
            if source.kind == "mat":
                self.floor_reading = clamp(reading, 0, BRIGHTEST_UNITS)
            elif reading:
                self.is_bumped = True
        if MEASURES_SLIP and self.adds_spins:
            self._add_spin(now)

    @in_floats
    def _add_spin(self, now: "Pose") -> None:
        began = self.spin_began
        if abs(now[0] - began[0]) > SPIN_MM or self.is_bumped:
            self.spin_began = now
        elif abs(now[1] - began[1]) > SPIN_DEG:
            self.gyro_spun_deg += abs(now[1] - began[1])
            self.wheels_spun_deg += abs(now[2] - began[2])
            self.spin_began = now

    @in_floats
    def _counts(self) -> "Pose":
        wheels_deg = float(self.drive_base.angle())
        return float(self.drive_base.distance()), wheels_deg if IS_EV3 else hub.imu.heading(), wheels_deg
