"""Works out what is already known for one hub, and drops the branches that it never takes."""

import ast
import operator
from collections import Counter
from collections.abc import Callable
from typing import Any

from showbot_host.bundling.scopes import own_nodes
from showbot_host.bundling.tree import (
    Program,
    Replacement,
    copy_at,
    count_names,
    in_library,
    is_global,
    is_read,
    rewrite,
)
from showbot_host.hubs import HUB_INT_MAX, HUB_INT_MIN, Hub

_ARITHMETIC: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
    ast.LShift: operator.lshift,
    ast.RShift: operator.rshift,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.BitXor: operator.xor,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Invert: operator.invert,
}
_COMPARISONS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: lambda item, items: item in items,
    ast.NotIn: lambda item, items: item not in items,
}
_LARGEST_POWER = 4096
UNKNOWN: Any = object()


def value_of(node: ast.AST) -> Any:
    """A literal's value. Floats and oversized integers are UNKNOWN, as a hub treats them differently."""
    if isinstance(node, ast.Constant):
        value = node.value
        if isinstance(value, int):
            return value if HUB_INT_MIN <= value <= HUB_INT_MAX else UNKNOWN
        return value if value is None or isinstance(value, str | bytes) else UNKNOWN
    if isinstance(node, ast.Tuple) and is_read(node):
        items = tuple(map(value_of, node.elts))
        return UNKNOWN if UNKNOWN in items else items
    return UNKNOWN


def integer_result(node: ast.AST, value: Callable[[ast.AST], Any] = value_of) -> int | None:
    """What an operator makes of known integers, however large."""
    if not isinstance(node, ast.BinOp | ast.UnaryOp) or type(node.op) not in _ARITHMETIC:
        return None
    operands = [value(node.left), value(node.right)] if isinstance(node, ast.BinOp) else [value(node.operand)]
    if any(type(operand) is not int for operand in operands):
        return None
    if isinstance(node.op, ast.Pow | ast.LShift):
        operands[1] = min(operands[1], _LARGEST_POWER + operands[1] % 2)
    try:
        result = _ARITHMETIC[type(node.op)](*operands)
    except (ArithmeticError, ValueError):
        return None
    return result if isinstance(result, int) else None


def constant_integer(node: ast.AST) -> Any:
    """The integer that the compiler, which has big ones, makes of an expression."""
    result = node.value if isinstance(node, ast.Constant) else integer_result(node, constant_integer)
    return result if type(result) is int else UNKNOWN


def fold(program: Program, hub: Hub) -> bool:
    """Returns whether anything changed."""
    folder = _Folder(program, hub)
    body: list[ast.stmt] = []
    for old in program.tree.body:
        new = rewrite(old, folder.change)
        for statement in new if isinstance(new, list) else [new]:
            body += folder.learn(statement)
    program.tree.body = body
    return folder.changed


class _Folder:
    """Goes down the program in order, so a global is replaced only in code that comes after it is set."""

    def __init__(self, program: Program, hub: Hub) -> None:
        self.program, self.hub, self.changed = program, hub, False
        self.writes: Counter[str] = count_names(program.tree)[1]
        self.known: dict[str, ast.expr] = {}
        self.settled: set[str] = set()  # Globals that have their one and only value by now.
        self.imported: dict[tuple[str, str], str] = {}
        self.declared: set[ast.expr] = set()  # What stood in const().

    def learn(self, statement: ast.stmt) -> list[ast.stmt]:
        match statement:
            case ast.Assign(targets=[ast.Name(id=name)], value=value) if self._settle(name, statement):
                self._learn_value(name, value, statement)
            case ast.Assign(targets=[ast.Tuple(elts=targets)], value=ast.Tuple(elts=values) as row) if (
                in_library(statement) and len(targets) == len(values) and value_of(row) is not UNKNOWN
            ):
                self.changed = True
                pairs = zip(targets, values, strict=True)
                return [ast.copy_location(ast.Assign([target], value), statement) for target, value in pairs]
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                self._settle(name, statement)
            case ast.ImportFrom(module=str(module), level=0):
                statement.names = [alias for alias in statement.names if self._is_new(module, alias, statement)]
                return [statement] if statement.names else []
        return [statement]

    def _settle(self, name: str, statement: ast.stmt) -> bool:
        if self.writes[name] == 1 and is_global(name) and (in_library(statement) or not self.program.open_globals):
            self.settled.add(name)
        return name in self.settled

    def _learn_value(self, name: str, value: ast.expr, statement: ast.stmt) -> None:
        known = value_of(value)
        # A user's number stays a variable: folded, an overflow that they catch would stop the program loading.
        is_trusted = in_library(statement) or value in self.declared or isinstance(known, bool | str)
        if (known is not UNKNOWN and is_trusted) or (isinstance(value, ast.Name) and value.id in self.settled):
            self.known[name] = value

    def _is_new(self, module: str, alias: ast.alias, statement: ast.stmt) -> bool:
        if not alias.asname or not self._settle(alias.asname, statement):
            return True
        first = self.imported.setdefault((module, alias.name), alias.asname)
        if first != alias.asname and not self._is_read_before(alias.asname, statement):
            self.known[alias.asname] = ast.Name(first, ast.Load())
            return False
        return True

    def _is_read_before(self, name: str, statement: ast.stmt) -> bool:
        module = name.partition("@@")[2]
        if in_library(statement) and module:
            return False
        earlier = [other for other in self.program.tree.body if 0 < other.lineno < statement.lineno]
        return name in count_names(*earlier)[0]

    def change(self, node: ast.AST) -> Replacement:
        new = self._statement(node) if isinstance(node, ast.stmt) else self._expression(node)
        self.changed |= new is not node
        return new

    def _statement(self, node: ast.stmt) -> Replacement:
        if isinstance(node, ast.If | ast.While):
            node.test = _as_condition(node.test)
            known = value_of(node.test)
            if known is not UNKNOWN and not (known and isinstance(node, ast.While)):
                live, dead = (node.body, node.orelse) if known else (node.orelse, node.body)
                if not _shapes_its_function(dead):
                    self.writes -= count_names(*dead)[1]
                    return live
        for name in ("body", "orelse"):
            block = getattr(node, name, [])
            for index, statement in enumerate(block[:-1], 1):
                leaves = isinstance(statement, ast.Return | ast.Raise | ast.Continue | ast.Break)
                if leaves and not _shapes_its_function(block[index:]):
                    del block[index:]
                    break
        return node

    def _expression(self, node: ast.AST) -> ast.AST:
        match node:
            case ast.Name(id=name, ctx=ast.Load()) if name in self.known:
                new: ast.expr = copy_at(self.known[name], node)
                if isinstance(new, ast.Constant):
                    self.declared.add(new)
                return new
            case ast.Name() | ast.Constant() | ast.Attribute():
                return node
            case ast.BoolOp():
                return _shorten(node)
            case ast.IfExp():
                node.test = _as_condition(node.test)
                if (known := value_of(node.test)) is not UNKNOWN:
                    return node.body if known else node.orelse
            case ast.Call(func=ast.Name(id=name), args=[value], keywords=[]) if name in (
                "const",
                self.imported.get(("micropython", "const")),
            ):
                self.declared.add(value)
                return value
        known = self._evaluate(node)
        if known is UNKNOWN or isinstance(known, tuple) or value_of(ast.Constant(known)) is UNKNOWN:
            return node
        return ast.copy_location(ast.Constant(known), node)

    def _evaluate(self, node: ast.AST) -> Any:
        match node:
            case ast.Subscript(value=ast.Name(id=name), slice=ast.Constant(value=0), ctx=ast.Load()):
                return self.hub.firmware_name if name == self.imported.get(("pybricks", "version")) else UNKNOWN
            case ast.Subscript(value=ast.Tuple() as row, slice=ast.Constant(value=int(index)), ctx=ast.Load()):
                if (items := value_of(row)) is not UNKNOWN and 0 <= index < len(items):
                    return items[index]
            case ast.Call(func=ast.Name(id="len"), args=[ast.Tuple() as row]) if value_of(row) is not UNKNOWN:
                return len(row.elts)
            case ast.UnaryOp(op=ast.Not(), operand=operand) if value_of(operand) is not UNKNOWN:
                return not value_of(operand)
            case ast.Compare(left=left, ops=[comparison], comparators=[right]):
                return _compare(value_of(left), comparison, value_of(right))
            case ast.BinOp(left=ast.Constant(value=str(form)), op=ast.Mod(), right=ast.Tuple() as row) if in_library(
                node
            ):
                return UNKNOWN if value_of(row) is UNKNOWN else form % value_of(row)
        result = integer_result(node)
        return UNKNOWN if result is None else result


def _compare(left: Any, comparison: ast.cmpop, right: Any) -> Any:
    if left is UNKNOWN or right is UNKNOWN:
        return UNKNOWN
    if isinstance(comparison, ast.Is | ast.IsNot):
        return (left is right) == isinstance(comparison, ast.Is) if None in (left, right) else UNKNOWN
    try:
        return _COMPARISONS[type(comparison)](left, right)
    except TypeError:
        return UNKNOWN


def _shorten(node: ast.BoolOp) -> ast.expr:
    stops_on = isinstance(node.op, ast.Or)
    kept = []
    for operand in node.values:
        known = value_of(operand)
        if known is UNKNOWN or operand is node.values[-1] or bool(known) == stops_on:
            kept.append(operand)
            if known is not UNKNOWN:
                break
    node.values = kept
    return node if len(kept) > 1 else kept[0]


def _as_condition(test: ast.expr) -> ast.expr:
    """Where only truth counts, `x and True` is `x`."""
    if isinstance(test, ast.BoolOp) and (last := value_of(test.values[-1])) is not UNKNOWN:
        if bool(last) == isinstance(test.op, ast.And):
            test.values.pop()
            return test if len(test.values) > 1 else test.values[0]
        if in_library(test) and all(map(is_pure, test.values)):
            return test.values[-1]
    return test


def _shapes_its_function(block: list[ast.stmt]) -> bool:
    return any(isinstance(node, ast.Yield | ast.YieldFrom | ast.Nonlocal) for node in own_nodes(block))


_PURE_BUILTINS = frozenset(("len", "range", "abs", "min", "max"))
_ACTIONS = ast.Yield | ast.YieldFrom | ast.Await | ast.NamedExpr


def is_pure(value: ast.expr) -> bool:
    """Whether library code can leave out working this out."""
    for node in own_nodes([value]):
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) not in _PURE_BUILTINS:
            return False
        if isinstance(node, ast.ListComp) and not all(map(is_pure, [node.elt, *node.generators])):  # type: ignore[arg-type]
            return False
        if isinstance(node, _ACTIONS | ast.SetComp | ast.DictComp | ast.GeneratorExp):
            return False
    return True
