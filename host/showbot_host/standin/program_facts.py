"""The constants of `showbot.program`, which the simulator supplies and the bundler writes in.

On the hub an input is an anonymous function, so a lesson for `eye.ambient` would pass for one for `eye.reflection`.
"""

import ast
from pathlib import Path

from showbot.program import KINDS
from showbot_host.hubs import Hub
from showbot_host.programs import parse_source, read_source
from showbot_host.standin.branches import branch_readings, usual_readings


def program_facts(program: Path, hub: Hub) -> dict[str, object]:
    readings, text = usual_readings(program, hub), "\n".join(map(read_source, files_of(program)))
    return {
        "READINGS": readings or None,  # The bundler can tell that None is false.
        "BRANCH_READINGS": branch_readings(program, hub) or None,
        "FIRST_READING": next(iter(next(iter(readings.values()), ())), ""),
        "SETS_STOP_BUTTON": ".set_stop_button(" in text,
        "SETS_ANGLES": ".reset_angle(" in text,
        "USES_RUN_TASK": "run_task" in text,
        "USES_XBOX": "XboxController" in text,
        "MAY_HAVE_PAIR": "find_inputs" in text or not _lists_lone_inputs(program),
        "MAKES_INPUTS": "showbot.inputs" in text or "find_inputs" not in text,
        "TAKES_KEYS": True,
        "KINDS": tuple(
            kind for kind in KINDS if kind in text or (hub.name == "city" and kind not in ("Angle", "Dial"))
        ),
    }


def _lists_lone_inputs(program: Path) -> bool:
    """Whether the word Robot is only ever imported, or called with a list of one input."""
    mentions = plain_calls = 0
    for node in (node for path in files_of(program) for node in ast.walk(parse_source(path))):
        match node:
            case ast.Name("Robot") | ast.Attribute(attr="Robot") | ast.alias("Robot", str()):
                mentions += 1
            case ast.Call(ast.Name("Robot"), arguments, keywords):
                inputs = [*arguments[:1], *(each.value for each in keywords if each.arg == "inputs")]
                match inputs:
                    case [ast.List([only])] if not isinstance(only, ast.Starred):
                        plain_calls += 1
    return 0 < mentions == plain_calls


def files_of(program: Path) -> list[Path]:
    """The program, and any module that it might import."""
    files = [program]
    for path in files:
        nodes = list(ast.walk(parse_source(path)))
        names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
        for name in names + [node.module for node in nodes if isinstance(node, ast.ImportFrom) and node.module]:
            stem = program.parent.joinpath(*name.split("."))
            files += [
                each for each in (Path(f"{stem}.py"), stem / "__init__.py") if each not in files and each.is_file()
            ]
    return files
