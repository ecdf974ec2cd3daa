"""The colours of a floor, as the percent of red, green and blue light that it sends back."""

import re

Rgb = tuple[float, float, float]

# Like bricks and tape, none of them is pure.
NAMED_COLORS: dict[str, Rgb] = {
    "white": (90, 90, 90),
    "gray": (42, 42, 42),
    "grey": (42, 42, 42),
    "black": (8, 8, 8),
    "red": (80, 9, 9),
    "orange": (88, 42, 8),
    "brown": (36, 20, 8),
    "yellow": (90, 84, 12),
    "green": (9, 58, 16),
    "cyan": (12, 74, 80),
    "blue": (8, 18, 76),
    "violet": (42, 12, 72),
    "magenta": (78, 10, 66),
}


def rgb_of(color: str) -> Rgb | None:
    """Of a name or "#rrggbb"; None if it is neither."""
    if re.fullmatch(r"#[0-9a-fA-F]{6}", color):
        red, green, blue = bytes.fromhex(color[1:])
        return red / 2.55, green / 2.55, blue / 2.55
    return NAMED_COLORS.get(color.lower())
