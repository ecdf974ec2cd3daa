"""A number that stands for what a program reads and drives.

On the hub an input is an anonymous function, so a lesson for `eye.ambient` would pass for one for `eye.reflection`.
The bundler and the simulator put this number in `showbot.wiring.WIRING`, and it becomes part of a lesson's layout.
"""

import ast
import binascii

_DEVICE_ENDINGS = ("Sensor", "Motor", "_sensor")
_READINGS = frozenset(
    ("ambient", "reflection", "distance", "force", "pressed", "touched", "presence", "hsv", "rgb", "tilt", "heading")
)


def wiring_code(program: ast.Module) -> int:
    """Changes with the program's devices, ports, directions and readings, and with nothing else in it."""
    mentions = []
    for node in ast.walk(program):
        match node:
            case ast.Attribute(value=ast.Name(id="Port" | "Direction"), attr=word):
                mentions.append((node.end_lineno, node.end_col_offset, word))
            case ast.Attribute(attr=word) if word in _READINGS:
                mentions.append((node.end_lineno, node.end_col_offset, word))
            case ast.Name(id=word, ctx=ast.Load()) if word.endswith(_DEVICE_ENDINGS):
                mentions.append((node.end_lineno, node.end_col_offset, word))
    words = " ".join(word for *_, word in sorted(mentions))
    return binascii.crc_hqx(words.encode(), 0) >> 1
