"""All that a page may ask for. Nothing here is a path or code, and every number has limits."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from showbot_host.errors import UserError
from showbot_host.world.build import MotorAngle
from showbot_host.world.room_plan import Lamp, Line, Patch, Shade, Wall
from showbot_host.world.script import Start
from showbot_host.world.values import Few, Name, Point, Table

MAX_THINGS = 100  # Of each kind in a room, as in a scenario file.
MAX_FILE_BYTES = 10_000_000  # Most of a day of telemetry.
MAT_SPAN_MM = (200, 4400)  # A page shows no larger room whole.

Action = Literal["teach", "more", "go", "stop", "show", "home", "practise"]
Means = Literal["mouse", "touch", "keys"]
Key = Literal[-1, 0, 1]
Seconds = Annotated[float, Meta(ge=0, le=1e9)]
Content = Annotated[bytes, Meta(max_length=MAX_FILE_BYTES)]
MatSide = Annotated[int, Meta(ge=MAT_SPAN_MM[0], le=MAT_SPAN_MM[1])]
Label = Annotated[str, Meta(max_length=300)]  # Only ever shown.


class Things(Table, frozen=True):
    """All in a room that can be drawn, moved and erased."""

    lamps: Few[Lamp]
    shades: Few[Shade]
    walls: Few[Wall]
    lines: Few[Line]
    patches: Few[Patch]


class Work(Table, frozen=True):
    """What the browser keeps for one room. Each text is that of a file."""

    scenario: str = ""  # Only for a room that was opened from a file.
    things: Things | None = None  # None until the room is changed.
    mat_mm: tuple[MatSide, MatSide] | None = None  # The size of the user's own picture, which stays in the page.
    lesson: str = ""
    start: Start | None = None  # Where the lesson began.
    is_draft: bool = False  # The lesson was still being taught.
    recording: str = ""


class _Command(Struct, frozen=True, forbid_unknown_fields=True, tag_field="do", tag=str.lower):
    """JSON such as {"do": "press", "action": "teach"}."""


class Press(_Command, frozen=True):
    action: Action


class Pull(_Command, frozen=True):
    to_mm: Point | None  # None lets go.


class Turn(_Command, frozen=True):
    towards_mm: tuple[float, float]


class Steer(_Command, frozen=True):
    forward: Key
    left: Key
    is_slow: bool = False


class Use(_Command, frozen=True):
    means: Means  # What the user last worked the page with.


class Slide(_Command, frozen=True):
    name: Name
    to: MotorAngle | None  # None takes it away.


class Arrange(_Command, frozen=True):
    things: Things


class Pace(_Command, frozen=True):
    paused: bool = False
    fast: bool = False


class Seek(_Command, frozen=True):
    seconds: Seconds


class Enter(_Command, frozen=True):
    source: Name  # One of those that the page was offered.
    visit: int  # Sent back with all that is made there, so that nothing is filed under the wrong room.
    work: Work


class Load(_Command, frozen=True):
    name: Label
    content: Content


class Edit(_Command, frozen=True):
    number: Annotated[int, Meta(ge=1)]  # Of a route's step.
    to: tuple[int, int] | None  # Its new numbers. None deletes it.


class Download(_Command, frozen=True):
    what: Literal["lesson", "room", "recording", "program", "learner"]
    hub: Name = "technic"


class Link(_Command, frozen=True):
    phase: Literal["off", "sending", "running", "stopped"]
    name: Label = ""


class Hear(_Command, frozen=True):
    at_ms: int  # By any clock.
    output: Content


class Upload(_Command, frozen=True):
    """What a connected hub said of itself, and what is to go on it."""

    kind: int
    firmware: Label
    most_bytes: int
    program: Label = ""
    lesson: str = ""


class Uploaded(_Command, frozen=True):
    output: Content  # Of the program that was last sent.


Control = Press | Pull | Turn | Steer | Use | Slide | Arrange | Pace | Seek
Command = Control | Enter | Load | Edit | Download | Link | Hear | Upload | Uploaded


class Request(Table, frozen=True):
    seconds: Seconds = 0  # Since the last one.
    commands: tuple[Command, ...] = ()


def read_request(message: str | bytes) -> Request:
    try:
        return msgspec.json.decode(message, type=Request)
    except (ValueError, RecursionError) as error:
        raise UserError(f"The studio did not understand the page ({str(error)[:200]}). Reload the page.") from None
