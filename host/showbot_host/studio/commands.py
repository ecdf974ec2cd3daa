"""All that a page may ask for. Nothing here is a path or code, and every number has limits."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from showbot_host.errors import UserError
from showbot_host.world.room_plan import Lamp, Line, Shade, Wall
from showbot_host.world.values import Item, Name, Point

MAX_THINGS = 20  # Of each kind in a room.
MAX_UPLOAD_BYTES = 10_000_000  # Most of a day of telemetry.

Things = Annotated[tuple[Item, ...], Meta(max_length=MAX_THINGS)]
Action = Literal["teach", "more", "go", "stop", "show"]
Key = Literal[-1, 0, 1]


class Request(Struct, frozen=True, forbid_unknown_fields=True, tag_field="do", tag=str.lower):
    """JSON such as {"do": "press", "action": "teach"}."""


class Press(Request, frozen=True):
    action: Action


class Pull(Request, frozen=True):
    to_mm: Point | None  # None lets go.


class Steer(Request, frozen=True):
    forward: Key
    left: Key


class Arrange(Request, frozen=True):
    """Each kind that is given replaces all of that kind."""

    lamps: Things[Lamp] | None = None
    shades: Things[Shade] | None = None
    walls: Things[Wall] | None = None
    lines: Things[Line] | None = None


class Pace(Request, frozen=True):
    paused: bool
    fast: bool


class Open(Request, frozen=True):
    source: Name  # One of those that the page was offered.


class Replay(Request, frozen=True):
    name: Annotated[str, Meta(max_length=300)]  # Only ever shown.
    content: Annotated[bytes, Meta(max_length=MAX_UPLOAD_BYTES)]


class Download(Request, frozen=True):
    what: Literal["lesson", "recording", "program"]
    hub: Name = "technic"


Control = Press | Pull | Steer | Arrange | Pace
Command = Control | Open | Replay | Download
_DECODER: msgspec.json.Decoder[Command] = msgspec.json.Decoder(Command)


def read_command(message: str | bytes) -> Command:
    try:
        return _DECODER.decode(message)
    except (ValueError, RecursionError) as error:
        raise UserError(f"The studio did not understand the page ({str(error)[:200]}). Reload the page.") from None
