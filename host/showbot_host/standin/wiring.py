"""The constants of `showbot.wiring`, which the simulator supplies and the bundler writes in.

On the hub an input is an anonymous function, so a lesson for `eye.ambient` would pass for one for `eye.reflection`.
"""

import ast
import binascii
from pathlib import Path

from showbot import wiring
from showbot_host.hubs import Hub
from showbot_host.programs import parse_source, read_source
from showbot_host.standin.rehearsal import rehearse

_DEVICE_ENDINGS = ("Sensor", "Motor", "_sensor")
_READINGS = frozenset(
    ("ambient", "reflection", "distance", "force", "pressed", "touched", "presence", "hsv", "rgb", "tilt", "heading")
)


def wiring_constants(program: Path, hub: Hub) -> dict[str, object]:
    rehearsal = rehearse(program, hub)
    readings = {robot.name: tuple(each.reading for each in robot.inputs) for robot in rehearsal.robots if robot.inputs}
    return {name: value for name, value in vars(wiring).items() if name.isupper()} | {
        "READINGS": readings,
        "FIRST_READING": next(iter(next(iter(readings.values()), ())), ""),
        "SETS_STOP_BUTTON": rehearsal.sets_stop_button,
        "USES_RUN_TASK": _mentions_run_task(program),
        "VERSION_1_CODES": version_1_codes(parse_source(program)),
    }


def _mentions_run_task(program: Path) -> bool:
    """In the program, or in any module that it might import: a rehearsal may not reach them all."""
    files = [program]
    for path in files:
        if "run_task" in read_source(path):
            return True
        nodes = list(ast.walk(parse_source(path)))
        names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
        for name in names + [node.module for node in nodes if isinstance(node, ast.ImportFrom) and node.module]:
            stem = program.parent.joinpath(*name.split("."))
            files += [
                each for each in (Path(f"{stem}.py"), stem / "__init__.py") if each not in files and each.is_file()
            ]
    return False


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
