"""Takes from a program's text the set-up that an export cannot make afresh, such as its own reading functions."""

import ast
from collections import Counter
from typing import NamedTuple

from showbot_host.lessons.layout import Layout

_INPUT_KINDS = ("Level", "Light", "Follow", "Dial", "Curve", "LineOrCurve", "Event", "Change", "Choice")
_DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef, ast.Assign, ast.AnnAssign)


class SourceSetup(NamedTuple):
    setup: list[ast.stmt]  # The program's own imports and statements, less those of Showbot.
    readers: list[ast.expr] | None  # For each input, the function that reads it; None if the program finds them.
    motors: list[ast.expr] | None


class TooIntricate(Exception):
    """The program builds its robot in a way that only running it would show."""


def read_setup(program: ast.Module, layout: Layout) -> SourceSetup:
    return _Reader(program, layout).parts()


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

    def parts(self) -> SourceSetup:
        setup, has_begun = [], False
        for statement in self._taken(self._module.body[bool(ast.get_docstring(self._module)) :]):
            if not self._uses_showbot(statement):
                # What it does after using another Robot is its mission, and no set-up.
                setup += _singly(statement) if not has_begun or isinstance(statement, _DEFINITIONS) else []
                continue
            match statement:
                case (
                    ast.Assign(targets=[ast.Name(id=name)], value=value)
                    | ast.AnnAssign(target=ast.Name(id=name), value=ast.expr() as value)
                ):
                    self._values[name] = self._value(value)
                case ast.Assign(targets=[ast.Tuple(elts=names)], value=ast.Tuple(elts=values)):
                    self._values.update(zip(map(ast.unparse, names), map(self._value, values), strict=False))
                case _:
                    is_function = isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef)
                    for node in (*self._values.values(), *(() if is_function else ast.walk(statement))):
                        if isinstance(node, ast.Call) and self._is_its_robot(node):
                            return self._from_robot(setup, node)
                    has_begun = True
        raise TooIntricate

    def _is_its_robot(self, call: ast.Call) -> bool:
        name = _argument(call, 2, "name")
        return self._kind(call) == "Robot" and getattr(name, "value", "") == self._layout.name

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
                    raise TooIntricate
                taken += fitting[0]
            elif not _is_showbot_import(statement):
                taken.append(statement)
        return taken

    def _fits_lesson(self, branch: list[ast.stmt]) -> bool:
        nodes = [node for statement in branch for node in ast.walk(statement)]
        calls = [node for node in nodes if isinstance(node, ast.Call) and self._kind(node) in _INPUT_KINDS]
        names = [name.value for call in calls if isinstance(name := _argument(call, 1, "name"), ast.Constant)]
        known = [source.label for source in self._layout.inputs]
        return any(map(self._uses_showbot, branch)) and all(name in known for name in names)

    def _uses_showbot(self, node: ast.AST) -> bool:
        names = {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}
        return not names.isdisjoint([*self._imported, *self._values])

    def _kind(self, node: ast.expr) -> str | None:
        return self._imported.get(ast.unparse(node.func)) if isinstance(node, ast.Call) else None

    def _value(self, node: ast.expr | None) -> ast.expr:
        if node is None:
            raise TooIntricate
        return self._values.get(node.id, node) if isinstance(node, ast.Name) else node

    def _from_robot(self, setup: list[ast.stmt], robot: ast.Call) -> SourceSetup:
        inputs, motors = self._value(_argument(robot, 0, "inputs")), self._value(_argument(robot, 1, "motors"))
        readers = None
        if self._kind(inputs) != "find_inputs":
            if not isinstance(inputs, ast.List | ast.Tuple) or len(inputs.elts) != len(self._layout.inputs):
                raise TooIntricate
            readers = list(map(self._reader, inputs.elts))
            awaited = {statement.name for statement in setup if isinstance(statement, ast.AsyncFunctionDef)}
            if awaited.intersection(map(ast.unparse, readers)):
                raise TooIntricate
        if self._kind(motors) == "find_motors":
            return SourceSetup(setup, readers, None)
        count, motors = len(self._layout.outputs), _inlined(motors, setup, [motors, *(readers or ())])
        if not isinstance(motors, ast.List | ast.Tuple):
            if self._uses_showbot(motors) or not isinstance(motors, ast.Name):
                raise TooIntricate
            return SourceSetup(setup, readers, [ast.Subscript(motors, ast.Constant(at)) for at in range(count)])
        if len(motors.elts) != count:
            raise TooIntricate
        made = [self._inner(each, ("Angle",), "motor") if self._uses_showbot(each) else each for each in motors.elts]
        return SourceSetup(setup, readers, [_inlined(each, setup, [*made, *(readers or ())]) for each in made])

    def _reader(self, source: ast.expr) -> ast.expr:
        if self._kind(self._value(source)) == "Dial":
            return ast.Attribute(self._inner(source, ("Dial",), "motor"), "angle", ast.Load())
        return self._inner(source, _INPUT_KINDS, "read")

    def _inner(self, wrapped: ast.expr, kinds: tuple[str, ...], keyword: str) -> ast.expr:
        """What an input or an Angle was given."""
        call = self._value(wrapped)
        if not isinstance(call, ast.Call) or self._kind(call) not in kinds:
            raise TooIntricate
        if self._uses_showbot(inner := self._value(_argument(call, 0, keyword))):
            raise TooIntricate
        return inner


def _singly(statement: ast.stmt) -> list[ast.stmt]:
    """Parts `left, right = Motor(...), Motor(...)`, so that either can be taken out."""
    match statement:
        case ast.Assign(targets=[ast.Tuple(elts=names)], value=ast.Tuple(elts=values)) if len(names) == len(values):
            if all(isinstance(value, ast.Call) and ast.unparse(value).startswith("Motor(Port.") for value in values):
                return [ast.Assign([name], value, lineno=1) for name, value in zip(names, values, strict=True)]
    return [statement]


def _inlined(node: ast.expr, setup: list[ast.stmt], uses: list[ast.expr]) -> ast.expr:
    """For a variable that nothing else mentions, takes its assignment out of `setup` and gives the value."""
    mentions = Counter(part.id for tree in (*setup, *uses) for part in ast.walk(tree) if isinstance(part, ast.Name))
    for statement in setup:
        match node, statement:
            case ast.Name(id=name), ast.Assign(targets=[ast.Name(id=target)], value=value) if name == target:
                is_plain = isinstance(value, ast.List | ast.Tuple) or ast.unparse(value).startswith("Motor(Port.")
                if is_plain and mentions[name] == 2:
                    setup.remove(statement)
                    return value
    return node
