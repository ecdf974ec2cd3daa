"""`Color`, and how the firmware tells which colour a sensor sees."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

Hsv = tuple[int, int, int]

_HUES = {"RED": 0, "ORANGE": 30, "YELLOW": 60, "GREEN": 120, "CYAN": 180, "BLUE": 240, "VIOLET": 270, "MAGENTA": 300}
_NAMED: dict[str, Hsv] = {name: (hue, 100, 100) for name, hue in _HUES.items()} | {
    "BROWN": (30, 100, 50),
    "WHITE": (0, 0, 100),
    "GRAY": (0, 0, 50),
    "BLACK": (0, 0, 10),
    "NONE": (0, 0, 0),
}
_MOST_GRAY_SATURATION = 40


class Color:
    """One colour. What programs know as `Color` is the palette."""

    __slots__ = ("_hsv",)
    _named: ClassVar[dict[str, "Color"]] = {}

    def __init__(self, h: float, s: float = 100, v: float = 100) -> None:
        self._hsv = int(h) % 360, int(max(0, min(s, 100))), int(max(-100, min(v, 100)))

    h = property(lambda self: self._hsv[0])
    s = property(lambda self: self._hsv[1])
    v = property(lambda self: self._hsv[2])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Color) and self._hsv == other._hsv

    def __hash__(self) -> int:
        return hash(self._hsv)

    def __iter__(self) -> Iterator[int]:
        return iter(self._hsv)

    def __getitem__(self, index: int) -> int:
        return self._hsv[index]

    def __rshift__(self, hue: float) -> "Color":
        return type(self)(self.h + int(hue), self.s, self.v)

    def __lshift__(self, hue: float) -> "Color":
        return self >> -hue

    def __mul__(self, scale: float) -> "Color":
        return type(self)(self.h, self.s, round(self.v * scale, 4))  # A hub's floats end at about this digit.

    __rmul__ = __mul__

    def __truediv__(self, divisor: float) -> "Color":
        return self * (1 / divisor)

    __floordiv__ = __truediv__

    def __repr__(self) -> str:
        name = next((name for name, color in self._named.items() if color is self), None)
        return f"Color.{name}" if name else f"Color(h={self.h}, s={self.s}, v={self.v})"


def require_color(value: object) -> Color:
    if not isinstance(value, Color):
        raise TypeError("this needs a Color, such as Color.RED")
    return value


class Palette:
    """Makes colours, and is a dictionary of the named ones, which a program may change."""

    _color: type[Color]
    _originals: dict[str, Color]

    def __init__(self) -> None:
        color = type("Color", (Color,), {"__slots__": (), "_named": {}})
        vars(self).update(_color=color, _originals={name: color(*hsv) for name, hsv in _NAMED.items()})
        self._color._named.update(self._originals)

    def __call__(self, h: float, s: float = 100, v: float = 100) -> Color:
        return self._color(h, s, v)

    def __getitem__(self, name: str) -> Color:
        return self._color._named[name]

    def __setitem__(self, name: str, color: Color) -> None:
        self._color._named[name] = require_color(color)

    def __delitem__(self, name: str) -> None:
        del self._color._named[name]

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self[name]  # A hub too raises KeyError for a colour that it does not know.

    __setattr__, __delattr__ = __setitem__, __delitem__

    def __iter__(self) -> Iterator[str]:
        return iter(self._color._named)

    def __repr__(self) -> str:
        return repr(self._color._named)


def sensed_hsv(red: int, green: int, blue: int) -> Hsv:
    """From three bytes, with the firmware's rounding and its correction of warm hues."""
    most = max(red, green, blue)
    hue = saturation = 0
    if chroma := most - min(red, green, blue):
        start, lean = (0, green - blue) if most == red else (120, blue - red) if most == green else (240, red - green)
        hue, saturation = (start + int(60 * lean / chroma)) % 360, 100 * chroma // most
    if hue >= 350:
        hue = (2 * hue - 350) % 360
    elif hue < 60:
        hue = hue + 10 if hue < 40 else 30 + hue // 2
    return hue, saturation, 101 * most // 256


def nearest(seen: Color, candidates: Sequence[Color]) -> Color | None:
    """Among pure hues and grays, saturation decides first. Among measured colours, the distance in a double cone."""
    if all((color.h, color.s) == (0, 0) or (color.s, color.v) == (100, 100) for color in candidates):
        looks_gray = seen.s <= _MOST_GRAY_SATURATION or seen.v <= 1

        def difference(color: Color) -> tuple[bool, int]:
            is_gray = not color.s
            gap = abs(color.v - seen.v) if is_gray else abs((color.h - seen.h + 180) % 360 - 180)
            return is_gray != looks_gray, gap

        return min(candidates, key=difference, default=None)
    return min(candidates, key=lambda color: math.dist(_cone_point(color), _cone_point(seen)))


def _cone_point(color: Color) -> tuple[float, float, float]:
    radius, angle = max(color.v, 0) * color.s, math.radians(color.h)
    return radius * math.cos(angle), radius * math.sin(angle), (200 - color.s) * color.v
