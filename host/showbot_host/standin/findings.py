"""What a rehearsal finds: the robot that a program needs, and what it does with it."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from showbot_host.body import Device
from showbot_host.errors import Crash

Place = tuple[Path, int]  # A file and a line.


class Cues(NamedTuple):
    """What may send a program down one branch or another."""

    typed: tuple[str, ...] = ()  # After these lines, every answer is "1".
    first_level: float = 0.5  # Where in its range each reading begins, from 0 to 1.


NO_CUES = Cues()


class Trace(NamedTuple):
    """What a function does on every call, while the sensors stay as they are."""

    readings: set[str]  # Such as "C ambient".
    gives_true: bool


@dataclass
class DeviceUse:
    device: Device
    methods: set[str] = field(default_factory=set)  # Those that were called, such as "reflection".
    variable: str = ""  # A global of the program that holds it, such as "left_motor".
    direction: int = 1  # A motor's is -1 for Direction.COUNTERCLOCKWISE.
    gear_ratio: float = 1  # The motor's turns for each turn of the output.
    modes: tuple[str, ...] = ()  # As in Sensor.


class DriveBaseUse(NamedTuple):
    left_port: str
    right_port: str
    wheel_diameter_mm: float
    axle_track_mm: float


class CarUse(NamedTuple):
    steering_port: str
    drive_ports: tuple[str, ...]


class InputUse(NamedTuple):
    kind: str  # As in a layout, such as "level".
    name: str
    reading: str  # What it really reads: see readings.py.
    shape: str = ""  # Its other arguments, as in a layout.
    plain_method: str = ""  # If `read` is just a device's own method: its class and name, such as "ColorSensor.color".
    can_be_read: bool = True


class MotorUse(NamedTuple):
    port: str
    is_angle: bool


class RobotUse(NamedTuple):
    name: str
    inputs: tuple[InputUse, ...]  # Without those that showbot.devices would find, as for `motors`.
    motors: tuple[MotorUse, ...]
    is_route: bool = False  # Then its motors are its attachments, and its name is the one that it is stored under.

    @property
    def signature(self) -> tuple[str, ...]:
        """All that a hub has to tell it from another Robot of the same name."""
        return self.name, *(each.kind + each.name for each in self.inputs)


class RobotCall(NamedTuple):
    """The making of a Robot, or a call of one of its methods."""

    place: Place
    robot: RobotUse
    method: str  # Empty for its making.
    keywords: tuple[str, ...]
    tick_readings: list[set[str]]  # What each of its ticks reads: with every sensor low, and with every sensor high.


@dataclass
class Rehearsal:
    """Shared between callers, so not to be changed."""

    cues: Cues = NO_CUES
    sources: dict[Path, str | None] = field(default_factory=dict)  # Every file that was looked for, and its text.
    devices: dict[str, DeviceUse] = field(default_factory=dict)  # By port, in the order that they were made.
    probes: set[str] = field(default_factory=set)  # How it looks for devices: "find_motors", "PUPDevice"...
    drive_base: DriveBaseUse | None = None
    car: CarUse | None = None
    controller: str | None = None  # "remote" or "xbox".
    reads_input: bool = False
    sets_stop_button: bool = False
    robots: list[RobotUse] = field(default_factory=list)  # The first of each name.
    # A Robot's name with "main", "teach", "practise" or "run", in the order that each pair first came.
    calls: list[tuple[str, str]] = field(default_factory=list)
    robot_calls: list[RobotCall] = field(default_factory=list)  # Of every Robot, even one whose name was taken.
    crash: Crash | None = None

    @property
    def every_robot(self) -> list[RobotUse]:
        return list(dict.fromkeys([*self.robots, *(call.robot for call in self.robot_calls)]))
