"""`pybricks.parameters`."""

from dataclasses import dataclass
from typing import ClassVar

from showbot_host import hub_python
from showbot_host.hubs import Hub
from showbot_host.standin.errors import Unsimulated

_REMOTE_BUTTONS = "LEFT RIGHT CENTER LEFT_PLUS LEFT_MINUS RIGHT_PLUS RIGHT_MINUS"
_OTHER_BUTTONS = "UP DOWN LEFT_UP LEFT_DOWN RIGHT_UP RIGHT_DOWN BEACON BLUETOOTH A B X Y LB RB VIEW MENU GUIDE LJ RJ"
_HUES = {"RED": 0, "ORANGE": 30, "YELLOW": 60, "GREEN": 120, "CYAN": 180, "BLUE": 240, "VIOLET": 270, "MAGENTA": 300}
_COLORS = {name: (hue, 100, 100) for name, hue in _HUES.items()} | {
    "BROWN": (30, 100, 50),
    "WHITE": (0, 0, 100),
    "GRAY": (0, 0, 50),
    "BLACK": (0, 0, 10),
    "NONE": (0, 0, 0),
}


@dataclass(frozen=True, slots=True)
class Constant:
    kind: str
    name: str

    def __repr__(self) -> str:
        return f"{self.kind}.{self.name}"


CENTER = Constant("Button", "CENTER")
CLOCKWISE = Constant("Direction", "CLOCKWISE")
COAST, HOLD = Constant("Stop", "COAST"), Constant("Stop", "HOLD")


@dataclass(frozen=True)
class Color:
    h: int
    s: int = 100
    v: int = 100

    NONE: ClassVar["Color"]
    WHITE: ClassVar["Color"]

    @property
    def name(self) -> str | None:
        return next((name for name, hsv in _COLORS.items() if hsv == (self.h, self.s, self.v)), None)

    def __mul__(self, scale: float) -> "Color":
        return Color(self.h, self.s, max(0, min(100, int(self.v * scale))))

    __rmul__ = __mul__

    def __repr__(self) -> str:
        return f"Color.{self.name}" if self.name else f"Color(h={self.h}, s={self.s}, v={self.v})"


for _name, _hsv in _COLORS.items():
    setattr(Color, _name, Color(*_hsv))


class _Buttons:
    """As on a hub, each access makes a new object, so `is` never matches."""

    def __init__(self, names: str) -> None:
        self._names = frozenset(names.split())

    def __getattr__(self, name: str) -> Constant:
        if name not in self._names:
            raise AttributeError(f"this hub has no Button.{name}")
        return Constant("Button", name)


class _Icons:
    def __getattr__(self, name: str) -> Constant:
        if not name.isupper():
            raise AttributeError(name)
        return Constant("Icon", name)


def _enumeration(kind: str, names: str) -> type:
    return type(kind, (), {name: Constant(kind, name) for name in names.split()})


def parameters(hub: Hub) -> dict[str, object]:
    ports = _enumeration("Port", " ".join(hub_python.ports(hub)))
    if hub.name == "ev3":
        for alias, name in ("E", "S1"), ("F", "S2"):
            setattr(ports, alias, getattr(ports, name))
    members: dict[str, object] = {
        "Port": ports,
        "Color": Color,
        "Button": _Buttons(_REMOTE_BUTTONS if hub.name == "move" else f"{_REMOTE_BUTTONS} {_OTHER_BUTTONS}"),
        "Direction": _enumeration("Direction", "CLOCKWISE COUNTERCLOCKWISE"),
        "Stop": _enumeration("Stop", "COAST COAST_SMART BRAKE HOLD NONE"),
        "Side": _enumeration("Side", "TOP BOTTOM LEFT RIGHT FRONT BACK"),
    }
    if hub.has_floats:
        members["Axis"] = _enumeration("Axis", "X Y Z")
    if hub.name == "prime":
        members["Icon"] = _Icons()
    if hub.name == "ev3":
        members |= {name: Unsimulated(name) for name in ("Font", "Image", "ImageFile")}
    return members
