"""A scenario file: what is shown in its room, and how the drive is judged. docs/scenarios.md explains each key."""

from typing import Annotated, Literal

from msgspec import Meta, field
from msgspec.structs import force_setattr, replace

from showbot_host.world.build import Build, MotorAngle
from showbot_host.world.flaws import FLAWLESS, Flaws
from showbot_host.world.room_plan import RoomPlan
from showbot_host.world.script import Arc, Corrections, Cue, Face, Follow, Go, Habits, Move, Push, Span, Start, Turn
from showbot_host.world.values import (
    Angle,
    Bound,
    Duration,
    Few,
    Moment,
    Name,
    Offset,
    Reading,
    Some,
    Speed,
    Table,
    Text,
)

FORMAT_VERSION = 3
LIFELIKE_VERSION = 3
_UNPLACED = Start((0, 0))


class Response(Table, frozen=True):
    sensor: Name
    points: Some[tuple[Reading, Speed, Speed]]  # Reading, left, right.


class Manoeuvre(Table, frozen=True):
    sensor: Name
    steps: Some[tuple[Duration, Speed, Speed]]  # Seconds, left, right.


class Intent(Table, frozen=True):
    """With no `show.steps`, a hand pushes by the readings for `show.seconds` (20, at most 60), among `show.scenes`.

    Each response is added to the left and right speeds: straight between its points, and level beyond them. A manoeuvre
    replaces them all after a bump, and its clock starts as the robot leaves the wall. The hand ignores `[teacher]`: it
    is 100 to 500 ms late, and wobbles by a third. The report gives the RMS wheel error against these speeds.
    """

    speeds_dps: tuple[Speed, Speed] = (0, 0)
    responses: Few[Response] = ()
    manoeuvres: Few[Manoeuvre] = ()


class Scene(Table, frozen=True):
    seconds: Duration
    until_bump: bool = False
    lamp_mm: tuple[Offset, Offset] | None = None  # Ahead of the robot and to its left.
    board_mm: Offset | None = None  # The gap ahead of the robot; behind it if negative.
    carry_to: Start | None = None
    twist_deg: Angle = 0  # A knock that skids the robot round.
    tilt_deg: tuple[Angle, Angle] | None = None  # Pitch and roll.
    poses_deg: dict[Name, MotorAngle] = field(default_factory=dict)  # By the name of a free motor.
    fingers: Few[Name] = ()  # The force sensors that are pressed.
    hub_buttons: Few[Literal["CENTER", "LEFT", "RIGHT", "UP", "DOWN", "BLUETOOTH"]] = ()
    remote_buttons: Few[Name] = ()
    types: Text | None = None  # On the computer, with Enter, as the scene ends.


class Show(Table, frozen=True):
    """Either `steps`, played `rounds` times, or `seconds` of the intent among `scenes`."""

    seconds: Annotated[float, Meta(ge=0.1, le=60)] = 20
    start: Start = _UNPLACED
    scenes: Few[Scene] = ()
    steps: Few[Move] = ()
    by: Literal["hand", "remote"] = "hand"
    rounds: Span[Annotated[int, Meta(ge=1, le=20)]] = (1, 1)
    route: bool = False  # They then put everything back at the start, and hold the button to run it.


class Drive(Table, frozen=True):
    seconds: Duration = 60
    starts: Some[Start] = (_UNPLACED,)
    scenes: Few[Scene] = ()


Measure = Literal[
    "reading",
    "speed",
    "wheel-speed",
    "top-speed",
    "top-reverse",
    "turn",
    "veer",
    "lamp-distance",
    "line-distance",
    "line-progress",
    "range",
    "path",
    "bumps",
    "wall-time",
    "angle",
    "strain",
    "place-error",
    "heading-error",
]


class Check(Table, frozen=True):
    name: Text
    measure: Measure
    sensor: Name | None = None
    motor: Name | None = None  # A free one.
    at_least: Bound | None = None
    at_most: Bound | None = None
    from_s: Moment = 0
    to_s: Moment = 600
    after_bump: bool = False
    while_reading: tuple[Reading, Reading] | None = None
    percent_of: Text | None = None  # The name of an earlier check.


def _turns(step: Move) -> bool:
    match step:
        case Cue():
            return step.turn_deg_per_s != 0
        case Push():
            return any(step.knock_deg)
    return isinstance(step, Turn | Face | Arc | Follow)


class Scenario(Table, frozen=True, kw_only=True):
    version: int
    name: Text = "scenario"  # The file's name, unless it gives another.
    like: Name | None = None  # The shipped scenario that gave it whatever it does not say itself.
    description: Text = "A robot in a room."
    how_to_teach: Text = "Push the robot as you want it to drive."
    program: Text = "auto"
    room: RoomPlan = RoomPlan()
    build: Build = Build()
    flaws: Flaws = FLAWLESS
    teacher: Habits = Habits()
    intent: Intent = Intent()
    show: Show = Show()
    corrections: Corrections | None = None
    drive: Drive = Drive()
    success: Few[Check] = ()

    def __post_init__(self) -> None:
        """A start that is left out is the other one, or else the middle of the room."""
        middle = Start((self.room.size_mm[0] / 2, self.room.size_mm[1] / 2))
        start = next(start for start in (self.show.start, *self.drive.starts, middle) if start is not _UNPLACED)
        force_setattr(self, "show", replace(self.show, start=start))
        if self.drive.starts[0] is _UNPLACED:
            force_setattr(self, "drive", replace(self.drive, starts=(start,)))

    @property
    def is_lifelike(self) -> bool:
        """Whether what it leaves unsaid is as on a real floor. Older files mean an ideal robot."""
        return self.version >= LIFELIKE_VERSION

    @property
    def has_intent(self) -> bool:
        return self.version == 1 or self.intent != Intent()

    @property
    def has_teacher(self) -> bool:
        return self.has_intent or bool(self.show.steps or self.show.scenes)

    @property
    def needed_sensors(self) -> set[str]:
        """Those that the lesson cannot do without, on a hub with too few ports."""
        if self.has_intent:
            return {part.sensor for part in self.intent.responses} | {part.sensor for part in self.intent.manoeuvres}
        checked = {check.sensor for check in self.success if check.sensor}
        return checked or {sensor.name for sensor in self.build.sensors}

    @property
    def steers(self) -> bool:
        """False if one motor could drive both wheels."""
        intent = self.intent
        rows = [(0.0, *intent.speeds_dps), *(point for response in intent.responses for point in response.points)]
        rows += [step for manoeuvre in intent.manoeuvres for step in manoeuvre.steps]
        turns = any(_turns(step) for step in self.show.steps)
        if len(self.build.sensors) > 1:  # With one, it could not tell which way to turn.
            turns |= any(isinstance(step, Go) for step in self.show.steps)
        return turns or any(left != right for _, left, right in rows)
