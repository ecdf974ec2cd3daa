"""The kinds of value in a scenario file, each with its limits."""

from typing import Annotated, Literal, TypeVar

from msgspec import Meta, Struct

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
