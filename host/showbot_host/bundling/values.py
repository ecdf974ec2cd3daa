"""What an expression comes to on a hub, where that can be known without running anything."""

import ast
import operator
from collections.abc import Callable
from typing import Any

from showbot_host.bundling.tree import is_read
from showbot_host.hubs import HUB_INT_MAX, HUB_INT_MIN, Hub

UNKNOWN: Any = object()
Lookup = Callable[[ast.AST], Any]  # The value of a name or an attribute.

_OPERATORS: dict[type, Callable[..., Any]] = {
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
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: lambda item, items: item in items,
    ast.NotIn: lambda item, items: item not in items,
}
LARGEST_BITS = 4096  # Larger numbers are not worked out exactly.


def version_of(hub: Hub) -> tuple[Any, ...]:
    """`pybricks.version`."""
    return hub.firmware_name, UNKNOWN, UNKNOWN


def _nothing(_: ast.AST) -> Any:
    return UNKNOWN


def evaluate(node: ast.AST, lookup: Lookup = _nothing) -> Any:
    """Floats and oversized integers are UNKNOWN, as a hub treats them differently."""
    value = _evaluate(node, lookup)
    if isinstance(value, int):
        return value if HUB_INT_MIN <= value <= HUB_INT_MAX else UNKNOWN
    if isinstance(value, tuple):
        return UNKNOWN if UNKNOWN in value else value
    return value if value is None or isinstance(value, str | bytes) else UNKNOWN


def _evaluate(node: ast.AST, lookup: Lookup) -> Any:
    def known(part: ast.AST) -> Any:
        return evaluate(part, lookup)

    match node:
        case ast.Constant(value=value):
            return value
        case ast.Name() | ast.Attribute() if is_read(node):
            return lookup(node)
        case ast.Tuple(elts=items) if is_read(node):
            return tuple(map(known, items))
        case ast.Subscript(value=row, slice=ast.Constant(value=int(index))) if is_read(node):
            if isinstance(values := _evaluate(row, lookup), tuple) and 0 <= index < len(values):
                return values[index] if isinstance(row, ast.Name | ast.Attribute) or UNKNOWN not in values else UNKNOWN
        case ast.Call(func=ast.Name(id="len"), args=[row]) if isinstance(values := known(row), tuple | bytes):
            return len(values)
        case ast.Call(func=ast.Name(id="min" | "max" as name), args=[_, _, *_] as numbers, keywords=[]):
            if all(type(value) is int for value in map(known, numbers)):
                return (min if name == "min" else max)(map(known, numbers))
        case ast.UnaryOp(op=ast.Not(), operand=operand) if (value := known(operand)) is not UNKNOWN:
            return not value
        case ast.BoolOp(op=op, values=operands):
            for operand in operands:
                if (value := known(operand)) is UNKNOWN or bool(value) == isinstance(op, ast.Or):
                    break
            return value
        case ast.IfExp(test=test) if (value := known(test)) is not UNKNOWN:
            return known(node.body if value else node.orelse)
        case ast.Compare(left=left, ops=[comparison], comparators=[right]):
            return _compare(known(left), comparison, known(right))
    return _arithmetic(node, known)


def _compare(left: Any, comparison: ast.cmpop, right: Any) -> Any:
    if left is UNKNOWN or right is UNKNOWN:
        return UNKNOWN
    if isinstance(comparison, ast.Is | ast.IsNot):
        return (left is right) == isinstance(comparison, ast.Is) if None in (left, right) else UNKNOWN
    try:
        return _OPERATORS[type(comparison)](left, right)
    except (TypeError, ValueError):
        return UNKNOWN


def _arithmetic(node: ast.AST, known: Lookup) -> Any:
    if not isinstance(node, ast.BinOp | ast.UnaryOp) or type(node.op) not in _OPERATORS:
        return UNKNOWN
    operands = [known(node.left), known(node.right)] if isinstance(node, ast.BinOp) else [known(node.operand)]
    if any(type(operand) is not int or operand.bit_length() > LARGEST_BITS for operand in operands):
        return UNKNOWN
    if isinstance(node.op, ast.Pow | ast.LShift):
        operands[1] = min(operands[1], LARGEST_BITS + operands[1] % 2)
    try:
        return _OPERATORS[type(node.op)](*operands)
    except (ArithmeticError, ValueError):
        return UNKNOWN


def compiled_integer(node: ast.AST, lookup: Lookup = _nothing) -> int | None:
    """The integer that the compiler, which has big ones, makes of an expression."""
    if isinstance(node, ast.Constant | ast.Name):
        value = _evaluate(node, lookup)
    else:
        value = _arithmetic(node, lambda part: compiled_integer(part, lookup))
    return value if type(value) is int else None
