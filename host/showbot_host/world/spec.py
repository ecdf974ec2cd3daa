"""A scenario file: what is shown in its room, and how the drive is judged. docs/scenarios.md explains each key."""

from typing import Annotated, Literal

from msgspec import Meta

from showbot_host.world.build import Build
from showbot_host.world.room_plan import RoomPlan
from showbot_host.world.values import (
    Angle,
    Bound,
    Distance,
    Duration,
    Few,
    Moment,
    Name,
    Offset,
    Point,
    Reading,
    Some,
    Speed,
    Table,
    Text,
)

FORMAT_VERSION = 1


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
