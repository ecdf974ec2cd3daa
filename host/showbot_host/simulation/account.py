"""The simulator's part of a report: the robot that it built, and what that robot did."""

from dataclasses import dataclass
from itertools import pairwise
from math import cos, degrees, dist, sin
from typing import Any

import msgspec

from showbot_host.body import STEP_S
from showbot_host.reports.paragraphs import indented
from showbot_host.reports.report import Report
from showbot_host.text import printable
from showbot_host.world.build import Build, FreeMotor, Sensor
from showbot_host.world.room import Room
from showbot_host.world.shafts import CLUTCH_HOLDS_S
from showbot_host.world.stage import Result

_MOUNTINGS = {"left": "the left motor", "right": "the right motor", "both": "both"}
_FACINGS = {0: "ahead", 180: "back", -180: "back"}


@dataclass(frozen=True, kw_only=True)
class SimulationReport(Report):
    result: Result
    assumed: list[str]
    ended_s: float | None  # When the program ended, if it did so by itself.

    def as_json(self) -> dict[str, Any]:
        build = msgspec.to_builtins(self.result.scenario.build)
        robot = {"build": build, "flaws": self.result.flaws and self.result.flaws._asdict()}
        return super().as_json() | {"assumed": self.assumed, **robot, "ended_s": self.ended_s, "trip": self.trip}

    def as_text(self) -> str:
        crashed = self.outcome and self.outcome.crash
        is_judged = self.result.scenario.success or not (self.result.success or crashed)
        run = Report(self.recording, "", self.hub, self.outcome, self.result if is_judged else None).as_text()
        before = [[self.title], ["Assumed", *indented(self.assumed)] if self.assumed else []]
        after = [["What it did", *indented(deeds)]] if (deeds := self._deeds()) else []
        sections = ["\n".join(map(printable, lines)) for lines in (*before, *after)]
        sections.insert(len(before), run)
        return "\n\n".join(filter(None, sections))

    @property
    def trip(self) -> dict[str, Any] | None:
        """Of the last drive, as seen from where and how the robot stood at its start."""
        if not (path := self.result.driven_path):
            return None
        start, end = path[0], path[-1]
        x_mm, y_mm = end.x_mm - start.x_mm, end.y_mm - start.y_mm
        along, across = cos(start.heading_rad), sin(start.heading_rad)
        motors = zip(self.result.scenario.build.motors, end.motors_deg, strict=True)
        return {
            "travelled_mm": round(sum(dist(one[:2], other[:2]) for one, other in pairwise(path))),
            "ahead_mm": round(x_mm * along + y_mm * across),
            "left_mm": round(y_mm * along - x_mm * across),
            "turned_left_deg": round(degrees(end.heading_rad - start.heading_rad)),
            "motors_deg": {motor.name: round(angle_deg) for motor, angle_deg in motors if motor.port},
        }

    def _deeds(self) -> list[str]:
        deeds = [] if self.ended_s is None else [f"The program ended after {self.ended_s:.1f} s."]
        if not (trip := self.trip) or (self.taught and self.result.reason):
            return deeds
        if self.ended_s is None and not (self.outcome and self.outcome.crash):
            deeds.append(
                f"The program was still running after {self.result.scenario.drive.seconds:g} s; see --seconds."
            )
        if self.result.scenario.build.wheels:
            place = _signed(trip["ahead_mm"], "mm ahead", "mm back")
            if trip["left_mm"]:
                place += f" and {_signed(trip['left_mm'], 'mm left', 'mm right')}"
            turned = _signed(trip["turned_left_deg"], "degrees left", "degrees right")
            facing = f"turned {turned}" if trip["turned_left_deg"] else "facing the same way"
            deeds.append(f"The robot travelled {trip['travelled_mm']:,} mm, and ended {place}, {facing}.")
            if (flaws := self.result.flaws) and flaws.drive_slip_percent:
                deeds.append(f"Its wheels slipped by {flaws.drive_slip_percent:.1f}%, as the scenario's [flaws] allow.")
        if stuck_s := round(self._seconds_at_a_wall(), 1):
            deeds.append(f"It spent {stuck_s:.1f} s against a wall.")
        return deeds + [f"{name} ended at {angle_deg:,} degrees." for name, angle_deg in trip["motors_deg"].items()]

    def _seconds_at_a_wall(self) -> float:
        scenario = self.result.scenario
        room, reach_mm = Room(scenario.room), scenario.build.radius_mm + 0.01
        return sum(bool(room.contacts(pose.x_mm, pose.y_mm, reach_mm)) for pose in self.result.driven_path) * STEP_S


def describe(build: Build) -> list[str]:
    """A line for each thing that is plugged in."""
    lines = [_wheels(build)] if build.wheels else []
    lines += [f"{motor.port}: {_motor(motor)}" for motor in build.motors if motor.port]
    lines += [f"{sensor.port}: {_sensor(sensor, build)}" for sensor in build.sensors if sensor.port]
    lines += [f"{accessory.port}: {accessory.device}." for accessory in build.accessories]
    return lines + (
        [f"{'An Xbox controller' if build.remote == 'xbox' else 'A remote'} is on."] if build.remote else []
    )


def _wheels(build: Build) -> str:
    sizes = f"{build.wheel_mm:g} mm across and {build.track_mm:g} mm apart"
    if build.gear_ratio != 1:
        sizes += f", geared {build.gear_ratio:.3g}:1"
    if len(build.wheel_ports) == 1:
        mounting = "" if build.mirrored in (None, "none") else ", mirrored"
        return f"{build.left_motor}: one motor for both wheels{mounting}. They are {sizes}."
    mirrored = _MOUNTINGS.get(build.mirrored or "", "neither motor")
    return f"{build.left_motor}, {build.right_motor}: left and right wheels, {sizes}, with {mirrored} mirrored."


def _motor(motor: FreeMotor) -> str:
    stops = "stops at {:g} and {:g} degrees".format(*motor.stops_deg) if motor.stops_deg else "no stops"
    clutch = f", and a clutch that slips after {CLUTCH_HOLDS_S:g} s" if motor.clutch else ""
    gears = f", geared {motor.gear_ratio:.3g}:1" if motor.gear_ratio != 1 else ""
    return f"{motor.name}, a {'steering' if motor.steers else 'free'} {motor.device} with {stops}{clutch}{gears}."


def _sensor(sensor: Sensor, build: Build) -> str:
    facing = _FACINGS.get(round(sensor.angle_deg)) or _signed(round(sensor.angle_deg), "degrees left", "degrees right")
    ahead_mm, left_mm = map(round, build.place_mm(sensor))
    place = _signed(ahead_mm, "mm ahead of", "mm behind") + " the axle"
    if left_mm:
        place += f" and {_signed(left_mm, 'mm left', 'mm right')}"
    return f"{sensor.device} sensor, facing {'down' if sensor.looks == 'down' else facing}, {place}."


def _signed(value: int, positive: str, negative: str) -> str:
    return f"{abs(value):,} {negative if value < 0 else positive}"
