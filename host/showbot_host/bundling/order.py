"""Whether a part of one of the library's statements can be worked out before that statement."""

import ast
from collections.abc import Collection, Iterator

from showbot_host.bundling.fold import is_pure
from showbot_host.bundling.tree import Scope, children, count_names, is_global, walk

_IN_ORDER = ast.Call | ast.keyword | ast.BinOp | ast.UnaryOp | ast.Tuple | ast.List | ast.Subscript | ast.Attribute
_MOVABLE = ast.Call | ast.YieldFrom | ast.ListComp
_FIRST_EVALUATED = {ast.If: "test", ast.For: "iter"}


class Order:
    def __init__(self, tree: ast.Module) -> None:
        # What might change in the middle of a statement.
        self._unsteady = {name for name, count in count_names(tree)[1].items() if count > 1 and is_global(name)}
        for node in walk(tree):
            self._unsteady.update(node.names if isinstance(node, ast.Nonlocal) else ())
            self._unsteady.update([node.target.id] if isinstance(node, ast.NamedExpr) else ())

    def movable(self, statement: ast.stmt) -> Iterator[ast.expr]:
        """Its calls and list comprehensions that can."""
        for node, earlier in parts_in_order(statement):
            if isinstance(node, _MOVABLE) and self.can_swap(node, set(earlier).difference(walk(node))):
                yield node

    def can_swap(self, node: ast.expr, others: Collection[ast.expr]) -> bool:
        return all(map(self.is_steady, others)) or all(map(is_pure, [*others, node]))

    def is_steady(self, node: ast.expr) -> bool:
        if isinstance(node, ast.Name):
            return node.id not in self._unsteady
        return isinstance(node, ast.Constant | ast.List | ast.Tuple)  # Their items are judged on their own.


def parts_in_order(statement: ast.stmt) -> Iterator[tuple[ast.expr, list[ast.expr]]]:
    """Each part that is always worked out at the start of a statement, with those that come before it."""
    first = getattr(statement, _FIRST_EVALUATED.get(type(statement), "value"), None)
    earlier: list[ast.expr] = [statement.target] if isinstance(statement, ast.AugAssign) else []
    for node in _evaluated(first) if first else ():
        yield node, earlier
        earlier.append(node)


def _evaluated(node: ast.AST) -> Iterator[ast.expr]:
    """The parts of an expression that are always worked out, in their order. Methods are never replaced."""
    parts = children(node) if isinstance(node, _IN_ORDER | ast.Yield | ast.YieldFrom | ast.NamedExpr) else []
    match node:
        case ast.Call(func=ast.Attribute(value=owner)):
            parts[0] = owner
        case ast.BoolOp() | ast.IfExp() | ast.Compare():
            parts = children(node)[:1]
    for part in parts:
        yield from _evaluated(part)
    if isinstance(node, ast.expr):
        yield node


def blocks(node: ast.AST) -> Iterator[list[ast.stmt]]:
    """Every list of statements in a function, but not in the functions and classes inside it."""
    for field in ("body", "orelse", "finalbody", "handlers"):
        block = getattr(node, field, [])
        if field != "handlers":
            yield block
        for statement in list(block):
            if not isinstance(statement, Scope):
                yield from blocks(statement)
