"""Reads from a Showbot program how its sensors and motors are set up, so that an export can do without Showbot."""

import ast
import re
from dataclasses import dataclass
from pathlib import Path

from showbot_host.errors import UserError
from showbot_host.lessons.layout import Layout
from showbot_host.programs import parse_source

_INPUT_KINDS = ("Level", "Curve", "LineOrCurve", "Event")
# How showbot.devices names what it finds, before the port.
_FOUND_SENSORS = {
    "brightness": ("ColorSensor", "ambient"),
    "reflection": ("ColorSensor", "reflection"),
    "light": ("ColorDistanceSensor", "ambient"),
    "floor": ("ColorDistanceSensor", "reflection"),
    "distance": ("UltrasonicSensor", "distance"),
    "bumper": ("ForceSensor", "pressed"),
    "infrared": ("InfraredSensor", "distance"),
}


@dataclass(frozen=True)
class DeviceSetup:
    setup: list[ast.stmt]  # The program's own imports and statements, less those of Showbot.
    readers: list[ast.expr]  # For each input, the function that reads it.
    motors: ast.expr | str  # What gives their list, or else the letters of the ports on which to look for them.


class _TooIntricate(Exception):
    """The program builds its robot in a way that only running it would show."""


def find_device_setup(program: Path, layout: Layout) -> DeviceSetup:
    try:
        return _Reader(parse_source(program), layout).parts()
    except _TooIntricate:
        raise UserError(
            f"Showbot cannot tell from {program.name} which sensors and motors this lesson needs. Name the program "
            "that it was taught with, and end that with `Robot(inputs=[Level(...), ...], motors=[...]).main()`, "
            "outside any function."
        ) from None


def _is_showbot_import(node: ast.AST) -> bool:
    return isinstance(node, ast.ImportFrom) and (node.module or "").startswith("showbot.")


def _argument(call: ast.Call, position: int, keyword: str) -> ast.expr | None:
    named = (given.value for given in call.keywords if given.arg == keyword)
    return call.args[position] if position < len(call.args) else next(named, None)


class _Reader:
    def __init__(self, module: ast.Module, layout: Layout) -> None:
        self._module, self._layout = module, layout
        self._imported = {
            alias.asname or alias.name: alias.name
            for node in ast.walk(module)
            if isinstance(node, ast.ImportFrom) and _is_showbot_import(node)
            for alias in node.names
        }
        self._values: dict[str, ast.expr] = {}  # Of the variables that hold something of Showbot's.

    def parts(self) -> DeviceSetup:
        setup = []
        for statement in self._taken(self._module.body[bool(ast.get_docstring(self._module)) :]):
            if not self._uses_showbot(statement):
                setup.append(statement)
                continue
            match statement:
                case (
                    ast.Assign(targets=[ast.Name(id=name)], value=value)
                    | ast.AnnAssign(target=ast.Name(id=name), value=ast.expr() as value)
                ):
                    self._values[name] = self._value(value)
                case ast.Assign(targets=[ast.Tuple(elts=names)], value=ast.Tuple(elts=values)):
                    self._values.update(zip(map(ast.unparse, names), map(self._value, values), strict=False))
                case ast.Expr(value=ast.Call(func=ast.Attribute(attr="main", value=robot))):
                    return self._from_robot(setup, self._value(robot))
                case _:
                    break
        raise _TooIntricate

    def _taken(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        """Of a `try` or `if` that makes inputs, only the branch whose inputs have the lesson's names."""
        taken = []
        for statement in statements:
            if isinstance(statement, ast.Try | ast.If) and self._uses_showbot(statement):
                branches = (
                    [statement.body, statement.orelse]
                    if isinstance(statement, ast.If)
                    else [statement.body + statement.orelse, *(handler.body for handler in statement.handlers)]
                )
                fitting = [branch for branch in map(self._taken, branches) if self._fits_lesson(branch)]
                if len(fitting) != 1:
                    raise _TooIntricate
                taken += fitting[0]
            elif not _is_showbot_import(statement):
                taken.append(statement)
        return taken

    def _fits_lesson(self, branch: list[ast.stmt]) -> bool:
        nodes = [node for statement in branch for node in ast.walk(statement)]
        calls = [node for node in nodes if isinstance(node, ast.Call) and self._kind(node) in _INPUT_KINDS]
        names = [name.value for call in calls if isinstance(name := _argument(call, 1, "name"), ast.Constant)]
        known = ["", *(source.name for source in self._layout.inputs)]
        return any(map(self._uses_showbot, branch)) and all(name in known for name in names)

    def _uses_showbot(self, node: ast.AST) -> bool:
        names = {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}
        return not names.isdisjoint([*self._imported, *self._values])

    def _kind(self, node: ast.expr) -> str | None:
        return self._imported.get(ast.unparse(node.func)) if isinstance(node, ast.Call) else None

    def _value(self, node: ast.expr | None) -> ast.expr:
        if node is None:
            raise _TooIntricate
        return self._values.get(node.id, node) if isinstance(node, ast.Name) else node

    def _from_robot(self, setup: list[ast.stmt], robot: ast.expr) -> DeviceSetup:
        if not isinstance(robot, ast.Call) or self._kind(robot) != "Robot":
            raise _TooIntricate
        inputs, motors = self._value(_argument(robot, 0, "inputs")), self._value(_argument(robot, 1, "motors"))
        if self._kind(inputs) == "find_inputs":
            setup = [*_imports(", ".join(kind for kind, _ in _FOUND_SENSORS.values())), *setup]
            readers = [_found_sensor(source.name) for source in self._layout.inputs]
        elif isinstance(inputs, ast.List) and len(inputs.elts) == len(self._layout.inputs):
            readers = [self._reader(self._value(source)) for source in inputs.elts]
        else:
            raise _TooIntricate
        if self._kind(motors) == "find_motors":
            read = " ".join(map(ast.unparse, readers))
            letters = "ABCD" if "Port.S" in read else [letter for letter in "ABCDEF" if f"Port.{letter}" not in read]
            return DeviceSetup([*_imports("Motor"), *setup], readers, "".join(letters))
        if self._uses_showbot(motors) or (
            isinstance(motors, ast.List) and len(motors.elts) != len(self._layout.motor_names)
        ):
            raise _TooIntricate
        return DeviceSetup(setup, readers, motors)

    def _reader(self, source: ast.expr) -> ast.expr:
        if not isinstance(source, ast.Call) or self._kind(source) not in _INPUT_KINDS:
            raise _TooIntricate
        if self._uses_showbot(reader := self._value(_argument(source, 0, "read"))):
            raise _TooIntricate
        return reader


def _imports(devices: str) -> list[ast.stmt]:
    return ast.parse(f"from pybricks.parameters import Port\nfrom pybricks.pupdevices import {devices}").body


def _found_sensor(name: str) -> ast.expr:
    if not (match := re.fullmatch(rf"({'|'.join(_FOUND_SENSORS)}) ([A-F]|S[1-4])", name)):
        raise _TooIntricate
    kind, reading = _FOUND_SENSORS[match[1]]
    return ast.parse(f"{kind}(Port.{match[2]}).{reading}", mode="eval").body
