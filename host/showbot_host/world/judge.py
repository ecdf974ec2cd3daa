"""Measures a drive against a scenario's checks and against what the hand meant, in constant memory."""

import sys
from collections.abc import Callable
from math import degrees, dist, inf, isfinite, sqrt

from showbot_host.body import PRESSED_NEWTONS, STEP_S, steps_in
from showbot_host.world.intent import Meaning
from showbot_host.world.progress import Progress
from showbot_host.world.rover import Rover
from showbot_host.world.spec import Check, Scenario
from showbot_host.world.visits import Visits

NEED_A_SENSOR = ("reading", "line-distance", "line-progress", "bumps")
NEED_A_MOTOR = ("angle", "strain")
ROUTE_MEASURES = ("place-error", "heading-error")
_SLIDING_MM_PER_S = 10.0
_TOUCH_NEWTONS = 0.5  # A slow robot turns back before it has pressed its bumper home.
_JUDGED_BY_LARGEST = ("top-speed", "top-reverse", "veer", "line-distance", "range", "wall-time")
_JUDGED_BY_TOTAL = ("line-progress", "path", "bumps", "strain")


class Judge:
    """Call `before_step()` and `after_step()` round each step of the drive."""

    def __init__(self, scenario: Scenario, rover: Rover, shown: Visits | None = None) -> None:
        """`shown` is what a route is judged against."""
        self._rover, self._visits = rover, Visits(rover, shown)
        self._meaning = Meaning(scenario.intent, rover)
        self._has_intent = scenario.has_intent
        bump_newtons = PRESSED_NEWTONS if scenario.version == 1 else _TOUCH_NEWTONS
        self._gauges = [_Gauge(check, rover, bump_newtons, self._visits) for check in scenario.success]
        self._squared_error = 0.0
        self._steps = 0
        self.meant_dps = (0.0, 0.0)

    def before_step(self) -> None:
        self.meant_dps = self._meaning.speeds()

    def after_step(self, is_carried: bool) -> None:
        self._visits.watch()
        left_error = self._rover.left.speed_dps - self.meant_dps[0]
        right_error = self._rover.right.speed_dps - self.meant_dps[1]
        self._squared_error += left_error * left_error + right_error * right_error
        for gauge in self._gauges:
            if self._steps in gauge.steps:
                gauge.watch(is_carried)
        self._steps += 1

    def rms_error_dps(self) -> float | None:
        return sqrt(self._squared_error / (2 * self._steps)) if self._has_intent else None

    def measured(self) -> dict[str, float | None]:
        return {gauge.name: gauge.value() for gauge in self._gauges}

    def verdict(self) -> tuple[bool, str]:
        """Success, with every measurement; or failure, with those that fell short."""
        values = self.measured()
        findings = [gauge.finding(values) for gauge in self._gauges]
        success = all(passed for passed, _ in findings)
        return success, "; ".join(words for passed, words in findings if passed == success)


class _Gauge:
    def __init__(self, check: Check, rover: Rover, bump_newtons: float, visits: Visits) -> None:
        self.name = check.name
        self._check = check
        self._bump_newtons = bump_newtons
        self._rover = rover
        if check.sensor:
            self._sensor = rover.build.sensor(check.sensor)
            self._quantity = self._sensor.quantity
        self._progress = Progress(rover, self._sensor) if check.measure == "line-progress" else None
        self._window = range(steps_in(check.from_s), steps_in(check.to_s))
        self.steps = range(sys.maxsize) if check.after_bump else self._window  # When to call `watch`.
        self._start_mm = self._last_mm = rover.at_mm
        start_rad = rover.heading_rad
        self._steps_since_bump = self._window.stop
        self._was_pressed = False
        self._wall_steps = 0
        self._count, self._total, self._largest = 0, 0.0, 0.0
        left, right = rover.left, rover.right
        turn_per_wheel_deg = degrees(rover.mm_per_deg / rover.build.track_mm)
        measures: dict[str, tuple[Callable[[], float], str]] = {
            "reading": (self._reading, " mm" if check.sensor and self._sensor.device == "ultrasonic" else ""),
            "speed": (lambda: (left.speed_dps + right.speed_dps) / 2, " deg/s"),
            "wheel-speed": (lambda: (abs(left.speed_dps) + abs(right.speed_dps)) / 2, " deg/s"),
            "top-speed": (lambda: max(abs(left.speed_dps), abs(right.speed_dps)), " deg/s"),
            "top-reverse": (lambda: -(left.speed_dps + right.speed_dps) / 2, " deg/s"),
            "veer": (lambda: degrees(abs(rover.heading_rad - start_rad)), "°"),
            "turn": (lambda: (right.speed_dps - left.speed_dps) * turn_per_wheel_deg, " deg/s"),
            "lamp-distance": (
                lambda: min((dist(rover.at_mm, lamp.at_mm) for lamp in rover.room.lamps), default=inf),
                " mm",
            ),
            "line-distance": (lambda: rover.room.floor.edge_distance_mm(*rover.sensor_pose(self._sensor)[:2]), " mm"),
            "line-progress": (lambda: self._progress.gained_mm if self._progress else 0.0, " mm"),
            "path": (self._mm_moved, " mm"),
            "range": (lambda: dist(rover.at_mm, self._start_mm), " mm"),
            "bumps": (self._new_bump, ""),
            "wall-time": (self._seconds_at_wall, " s"),
            "angle": (lambda: rover.motors[check.motor or ""].pose_deg, "°"),
            "strain": (lambda: rover.motors[check.motor or ""].overpowered * STEP_S, " s"),
            "place-error": (visits.worst_mm, " mm"),
            "heading-error": (visits.worst_deg, "°"),
        }
        self._measure, self._unit = measures[check.measure]

    def watch(self, is_carried: bool) -> None:
        check = self._check
        if self._progress:
            self._progress.step(is_carried)
        if check.after_bump:
            self._steps_since_bump = -1 if self._reading() >= self._bump_newtons else self._steps_since_bump + 1
            if self._steps_since_bump not in self._window:
                return
        if check.while_reading and not check.while_reading[0] <= self._reading() <= check.while_reading[1]:
            return
        if not self._count:  # What went before the window is no part of its path.
            self._mm_moved()
        self._count += 1
        value = 0.0 if check.measure in ROUTE_MEASURES else self._measure()
        self._total += value
        if value > self._largest:
            self._largest = value

    def value(self) -> float | None:
        if not self._count:
            return None
        if self._check.measure in ROUTE_MEASURES:
            return self._measure() if isfinite(self._measure()) else None
        if self._check.measure in _JUDGED_BY_LARGEST:
            return self._largest
        return self._total if self._check.measure in _JUDGED_BY_TOTAL else self._total / self._count

    def finding(self, values: dict[str, float | None]) -> tuple[bool, str]:
        check, value, unit = self._check, self.value(), self._unit
        if self._progress and self._progress.mishap:
            return False, f"{check.name}: the robot {self._progress.mishap} after {round(self._total):,} mm"
        if value is not None and check.percent_of:
            whole = values[check.percent_of]
            value, unit = 100 * value / whole if whole else None, f"% of the {check.percent_of}"
        if value is None:
            return False, f"{check.name}: the robot never got there"
        value = round(value, 2 if check.measure == "wall-time" else 1) + 0.0  # Adding 0.0 drops the sign of -0.0.
        passed = (check.at_least is None or value >= check.at_least) and (
            check.at_most is None or value <= check.at_most
        )
        bounds = (("at least", check.at_least), ("at most", check.at_most))
        wanted = " and ".join(f"{words} {bound:g}" for words, bound in bounds if bound is not None)
        return passed, f"{check.name}: {value:g}{unit} (wanted {wanted})"

    def _reading(self) -> float:
        return self._rover.measure(self._sensor, self._quantity)

    def _mm_moved(self) -> float:
        before_mm, self._last_mm = self._last_mm, self._rover.at_mm
        return dist(before_mm, self._last_mm)

    def _new_bump(self) -> float:
        was_pressed, self._was_pressed = self._was_pressed, self._reading() >= self._bump_newtons
        return self._was_pressed and not was_pressed

    def _seconds_at_wall(self) -> float:
        stuck = self._mm_moved() < _SLIDING_MM_PER_S * STEP_S and self._rover.touching_wall
        self._wall_steps = self._wall_steps + 1 if stuck else 0
        return self._wall_steps * STEP_S
