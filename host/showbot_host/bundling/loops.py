"""Spells the library's list comprehensions as loops.

Each would be a function of its own, and every variable that it uses would cost double in the function around it.
"""

import ast
import itertools
from collections.abc import Iterator

from showbot_host.bundling.fold import is_pure
from showbot_host.bundling.scopes import bound_names
from showbot_host.bundling.tree import (
    Function,
    Scope,
    assignment,
    children,
    copy_at,
    count_names,
    is_local,
    name_of,
    reading,
    rewrite,
    set_name,
    walk,
)

_IN_ORDER = ast.Call | ast.keyword | ast.BinOp | ast.UnaryOp | ast.Tuple | ast.List | ast.Subscript | ast.Attribute
_FIRST_EVALUATED = {ast.If: "test", ast.For: "iter"}


def write_loops(tree: ast.Module) -> None:
    nodes = walk(tree)
    # Nothing that a comprehension calls can change these.
    shared = {name for node in nodes if isinstance(node, ast.Nonlocal) for name in node.names}
    steady = {name for name, count in count_names(tree)[1].items() if count == 1 or is_local(name)} - shared
    for serial, function in enumerate(node for node in nodes if isinstance(node, Function)):
        function.body = _Loops(steady, serial).block(function.body, 0)


class _Loops:
    def __init__(self, steady: set[str], serial: int) -> None:
        self.steady, self.serial = steady, serial

    def block(self, statements: list[ast.stmt], in_use: int) -> list[ast.stmt]:
        """Loops take the same few variables in turn, as a function's first sixteen are the cheap ones."""
        result: list[ast.stmt] = []
        for statement in statements:
            if not isinstance(statement, Scope):
                for part in (statement, *getattr(statement, "handlers", ())):
                    for field in ("body", "orelse", "finalbody"):
                        if hasattr(part, field):
                            setattr(part, field, self.block(getattr(part, field), in_use))
                for taken in itertools.count(in_use):
                    if not (comprehension := self._movable(statement)):
                        break
                    result += self._loop(comprehension, statement, taken)
            match statement:
                case ast.Assign(targets=[ast.Name(id=name)], value=ast.Name(id=same)) if name == same:
                    continue
            result.append(statement)
        return result

    def _variable(self, number: int) -> str:
        self.steady.add(name := f"each{number}@{self.serial}")
        return name

    def _loop(self, comprehension: ast.ListComp, statement: ast.stmt, taken: int) -> list[ast.stmt]:
        items = self._variable(taken)
        match statement:
            case ast.Assign(targets=[ast.Name(id=name)], value=value) if value is comprehension and is_local(name):
                if name in self.steady and name not in map(name_of, walk(value)):
                    items, taken = name, taken - 1
        targets = sorted(bound_names([each.target for each in comprehension.generators]))
        variables = {name: self._variable(number) for number, name in enumerate(targets, taken + 1)}
        for node in walk(comprehension):
            if (old := name_of(node)) in variables and old:
                set_name(node, variables[old])
        append = ast.Attribute(reading(items, statement), "append", ast.Load())
        loop: ast.stmt = ast.copy_location(ast.Expr(ast.Call(append, [comprehension.elt], [])), statement)
        for each in reversed(comprehension.generators):
            for test in reversed(each.ifs):
                loop = ast.copy_location(ast.If(test, [loop], []), statement)
            loop = ast.copy_location(ast.For(each.target, each.iter, [loop], []), statement)
        rewrite(statement, lambda node: reading(items, statement) if node is comprehension else node)
        start = assignment(items, copy_at(ast.List([], ast.Load()), statement), statement)
        return [start, *self.block([loop], taken + 1 + len(targets))]

    def _movable(self, statement: ast.stmt) -> ast.ListComp | None:
        """The statement's first comprehension, if it comes to the same when it is worked out beforehand."""
        first = getattr(statement, _FIRST_EVALUATED.get(type(statement), "value"), None)
        earlier: list[ast.expr] = [statement.target] if isinstance(statement, ast.AugAssign) else []
        for node in _evaluated(first) if first else ():
            if isinstance(node, ast.ListComp):
                is_steady = all(map(self._is_steady, earlier))
                is_safe = is_steady or (is_pure(node) and all(map(is_pure, earlier)))
                return node if is_safe and not _captures(node) else None
            earlier.append(node)
        return None

    def _is_steady(self, node: ast.expr) -> bool:
        if isinstance(node, ast.Name):
            return node.id in self.steady or "@" not in node.id
        return isinstance(node, ast.Constant | ast.List | ast.Tuple)


def _evaluated(node: ast.AST) -> Iterator[ast.expr]:
    """The parts of an expression that are always worked out, in their order. A method is found on a steady class."""
    parts = children(node) if isinstance(node, _IN_ORDER | ast.Yield | ast.YieldFrom) else []
    match node:
        case ast.Call(func=ast.Attribute(value=owner)):
            parts[0] = owner
        case ast.BoolOp() | ast.IfExp() | ast.Compare():
            parts = children(node)[:1]
    for part in parts:
        yield from _evaluated(part)
    if isinstance(node, ast.expr):
        yield node


def _captures(comprehension: ast.ListComp) -> bool:
    """Whether something in it could outlive one turn, and so see a later turn's variables."""
    return any(isinstance(node, ast.Lambda | ast.GeneratorExp) for node in walk(comprehension))
