"""How a lesson of version 1 knew its program."""

import ast
import binascii

_DEVICE_ENDINGS = ("Sensor", "Motor", "_sensor")
_READINGS = frozenset(
    ("ambient", "reflection", "distance", "force", "pressed", "touched", "presence", "hsv", "rgb", "tilt", "heading")
)


def version_1_codes(program: ast.Module) -> tuple[int, ...]:
    """Version 1 knew a lesson by a hash of the main file's devices, ports, directions and readings.

    A second code is for the same program from before its bumpers changed from `pressed` to `touched`.
    """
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
    texts = dict.fromkeys((words, words.replace("touched", "pressed")))
    return tuple(binascii.crc_hqx(text.encode(), 0) >> 1 for text in texts)
