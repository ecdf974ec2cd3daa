"""What a hub's language refuses or gets wrong, whatever the names stand for."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from showbot_host import hub_python
from showbot_host.bundling.sources import Source
from showbot_host.bundling.tree import children, spelling
from showbot_host.bundling.values import UNKNOWN, evaluate
from showbot_host.hubs import HUB_INT_MAX, HUB_INT_MIN, Hub

WHOLE_NUMBERS = "Use whole numbers in a smaller unit"


class Fault(NamedTuple):
    cause: str
    cure: str
    error: str = ""  # The exception that the hub raises, if a program can catch it.


def loading_faults(node: ast.AST, source: Source, hub: Hub) -> Iterator[tuple[ast.AST, Fault]]:
    """These stop a module before its first line, even from a function that is never called."""
    if (number := source.integer(node)) is not None:
        if not HUB_INT_MIN <= number <= HUB_INT_MAX and not source.is_const(node):
            cause = f"This number is outside a hub's {HUB_INT_MIN:,} to {HUB_INT_MAX:,}, so the program cannot load"
            yield node, Fault(cause, "Use a larger unit")
        return
    parts = children(node)
    match node:
        case ast.Constant(value=float() | complex()) if not hub.has_floats:
            cause = f"The {hub.title} has no floats, and one anywhere stops the program loading"
            yield node, Fault(cause, WHOLE_NUMBERS)
        case ast.Attribute(value=ast.Name(id=name), attr="native" | "viper") if spelling(name) == "micropython":
            yield node, Fault("Native code is not bundled", "Remove the decorator")
        case ast.If(test=ast.Constant() | ast.Name() as test) | ast.While(test=ast.Constant() | ast.Name() as test):
            if (value := evaluate(test, source.const_value)) is not UNKNOWN:  # The compiler leaves the rest out.
                parts = [*(node.body if value else node.orelse)]
    for part in parts:
        yield from loading_faults(part, source, hub)


def language_fault(node: ast.AST, hub: Hub) -> Fault | None:
    """These show only when the code is reached."""
    no_floats, no_slices = not hub.has_floats, not hub_python.has_slices_and_sets(hub)
    title = f"The {hub.title}"
    match node:
        case ast.BinOp(op=ast.Div()) | ast.AugAssign(op=ast.Div()) if no_floats:
            return Fault(f"{title} has no floats, so `/` raises TypeError", "Divide with `//`", "TypeError")
        case ast.BinOp(op=ast.Pow(), right=right) if no_floats and type(power := evaluate(right)) is int and power < 0:
            cause = f"{title} has no floats, so a negative power raises ValueError"
            return Fault(cause, "Divide with `//`", "ValueError")
        case ast.Slice() if no_slices:
            return Fault(f"{title} has no slices", "Copy the items in a loop")
        case ast.Set() | ast.SetComp() if no_slices:
            return Fault(f"{title} has no sets, and silently gives a wrong value or crashes", "Use a list")
        case ast.Call(func=ast.Name(id="pow"), args=[_, _, _]):
            cure = "Multiply and take the remainder in a loop"
            return Fault("No hub has pow() with three arguments", cure, "NotImplementedError")
        case ast.ClassDef(bases=[_, _, *_]):
            return Fault("No hub has multiple inheritance", "Give the class one base", "NotImplementedError")
        case ast.ImportFrom(level=level) if level:
            return Fault("No hub has relative imports", "Write `from module import name`", "NotImplementedError")
    return None
