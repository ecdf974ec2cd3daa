"""What a scenario file may say, with every limit. docs/scenarios.md explains each key.

x runs to the right and y up from the room's lower left corner. Angles run anticlockwise from the x axis or, on the
robot, from straight ahead.
"""

from typing import Annotated, Literal, TypeVar

from msgspec import Meta, Struct

from showbot_host.body import Quantity

FORMAT_VERSION = 1
MAX_ROOM_MM = 20_000
MAX_WHEEL_DPS = 1_500  # The fastest LEGO motor.

Item = TypeVar("Item")
Few = Annotated[tuple[Item, ...], Meta(max_length=100)]
Some = Annotated[tuple[Item, ...], Meta(min_length=1, max_length=100)]

Name = Annotated[str, Meta(min_length=1, max_length=40)]
Text = Annotated[str, Meta(min_length=1, max_length=200)]
Port = Literal["A", "B", "C", "D", "E", "F", "S1", "S2", "S3", "S4"]
Percent = Annotated[float, Meta(ge=0, le=100)]
Length = Annotated[float, Meta(ge=1, le=MAX_ROOM_MM)]
Distance = Annotated[float, Meta(ge=0, le=MAX_ROOM_MM)]
Offset = Annotated[float, Meta(ge=-MAX_ROOM_MM, le=MAX_ROOM_MM)]
Angle = Annotated[float, Meta(ge=-360, le=360)]
Speed = Annotated[float, Meta(ge=-MAX_WHEEL_DPS, le=MAX_WHEEL_DPS)]
Reading = Annotated[float, Meta(ge=0, le=2_000)]
Moment = Annotated[float, Meta(ge=0, le=600)]
Duration = Annotated[float, Meta(ge=0.1, le=600)]
Bound = Annotated[float, Meta(ge=-100_000, le=100_000)]
Point = tuple[Distance, Distance]


class Table(Struct, frozen=True, forbid_unknown_fields=True):
    """A TOML table."""


class Lamp(Table, frozen=True):
    at_mm: Point
    percent: Percent = 90
    reach_mm: Length = 500  # Where its light has fallen to a half.


class Shade(Table, frozen=True):
    at_mm: Point
    radius_mm: Length
    percent: Percent = 20  # Of the light, how much gets through.


class Wall(Table, frozen=True):
    from_mm: Point
    to_mm: Point


class Line(Table, frozen=True):
    points_mm: Annotated[tuple[Point, ...], Meta(min_length=1, max_length=500)]
    width_mm: Length = 50
    percent: Percent = 8


class Patch(Table, frozen=True):
    """A rectangle, by opposite corners."""

    from_mm: Point
    to_mm: Point
    percent: Percent = 8


class FloorPlan(Table, frozen=True):
    percent: Percent = 85
    image: Text | None = None
    patches: Few[Patch] = ()
    lines: Few[Line] = ()


class RoomPlan(Table, frozen=True):
    size_mm: tuple[Length, Length]
    ambient_percent: Percent = 6
    lamps: Few[Lamp] = ()
    shades: Few[Shade] = ()
    walls: Few[Wall] = ()
    floor: FloorPlan = FloorPlan()


class Sensor(Table, frozen=True):
    name: Name
    device: Literal["color", "color-distance", "force", "ultrasonic"]
    port: Port | None  # None only once `ports.repack` has dropped it.
    looks: Literal["out", "down"] = "out"
    angle_deg: Angle = 0

    @property
    def quantity(self) -> Quantity:
        """What the hand and the checks mean by this sensor's reading."""
        if self.device == "force":
            return Quantity.FORCE_NEWTONS
        if self.device == "ultrasonic":
            return Quantity.DISTANCE_MM
        return Quantity.REFLECTION_PERCENT if self.looks == "down" else Quantity.AMBIENT_PERCENT


class Build(Table, frozen=True):
    sensors: Some[Sensor]
    left_motor: Port = "A"
    right_motor: Port = "B"  # The same as the left where one motor drives both wheels.
    wheel_mm: Annotated[float, Meta(ge=20, le=120)] = 56
    track_mm: Annotated[float, Meta(ge=40, le=400)] = 112
    radius_mm: Annotated[float, Meta(ge=40, le=300)] = 80

    def sensor(self, name: str) -> Sensor:
        return {sensor.name: sensor for sensor in self.sensors}[name]


class Response(Table, frozen=True):
    sensor: Name
    points: Some[tuple[Reading, Speed, Speed]]  # Reading, left, right.


class Manoeuvre(Table, frozen=True):
    sensor: Name
    steps: Some[tuple[Duration, Speed, Speed]]  # Seconds, left, right.


class Intent(Table, frozen=True):
    speeds_dps: tuple[Speed, Speed] = (0, 0)
    responses: Few[Response] = ()
    manoeuvres: Few[Manoeuvre] = ()


class Start(Table, frozen=True):
    at_mm: Point
    heading_deg: Angle = 0
    spread_mm: Distance = 0
    spread_deg: Annotated[float, Meta(ge=0, le=180)] = 0


class Scene(Table, frozen=True):
    seconds: Duration
    until_bump: bool = False
    lamp_mm: tuple[Offset, Offset] | None = None  # Ahead of the robot and to its left.
    board_mm: Offset | None = None  # The gap ahead of the robot; behind it if negative.
    carry_to: Start | None = None


class Show(Table, frozen=True):
    seconds: Annotated[float, Meta(ge=0.1, le=60)]
    start: Start
    scenes: Few[Scene] = ()


class Drive(Table, frozen=True):
    seconds: Duration
    starts: Some[Start]
    scenes: Few[Scene] = ()


class Check(Table, frozen=True):
    name: Text
    measure: Literal[
        "reading", "speed", "wheel-speed", "turn", "lamp-distance", "line-distance", "range", "bumps", "wall-time"
    ]
    sensor: Name | None = None
    at_least: Bound | None = None
    at_most: Bound | None = None
    from_s: Moment = 0
    to_s: Moment = 600
    after_bump: bool = False
    while_reading: tuple[Reading, Reading] | None = None


class Scenario(Table, frozen=True):
    version: int
    description: Text
    program: Text
    room: RoomPlan
    build: Build
    intent: Intent
    show: Show
    drive: Drive
    success: Some[Check]
    name: Text = "scenario"  # The file's name, unless it gives another.
