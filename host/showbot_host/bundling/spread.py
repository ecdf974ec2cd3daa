"""Copies a library function of one short expression to each of its calls, the user's included."""

import ast
from itertools import takewhile

from showbot_host.bundling.inline import OPAQUE, evaluation_order
from showbot_host.bundling.specialise import direct_calls, is_plain
from showbot_host.bundling.tree import (
    Program,
    copy_at,
    count_names,
    in_library,
    is_local,
    name_of,
    parameters,
    replace,
    rewrite,
    walk,
)

# A function costs about 65 bytes of program and heap, and each node of a copy of its body about 2.
_NODES_IN_A_FUNCTION = 24


def spread(program: Program) -> bool:
    """Returns whether anything changed."""
    if program.open_attributes:
        return False
    calls = direct_calls(program)
    unread = {node.value for node in walk(program.tree) if isinstance(node, ast.Expr)}
    for function in program.tree.body:
        match function:
            case ast.FunctionDef(body=[(ast.Return(ast.expr() as value) | ast.Expr(value)) as only]) if (
                in_library(function) and is_plain(function) and (sites := calls.get(function.name))
            ):
                names, nodes = [parameter.arg for parameter in parameters(function)], walk(value)
                is_short = (len(nodes) - len(names) - 2) * (len(sites) - 1) <= _NODES_IN_A_FUNCTION
                is_opaque = any(isinstance(node, OPAQUE) or node in sites for node in nodes)
                gives_the_same = isinstance(only, ast.Return) or unread.issuperset(sites)
                if is_short and gives_the_same and not is_opaque and all(_fits(call, value, names) for call in sites):
                    for call in reversed(sites):  # Inner calls first.
                        body = copy_at(value, call)
                        replace(program.tree, call, _with_arguments(body, dict(zip(names, call.args, strict=True))))
                    program.tree.body.remove(function)
                    return True
    return False


def _fits(call: ast.Call, value: ast.expr, names: list[str]) -> bool:
    """Whether the arguments, each put where `value` reads it, are still worked out once and in effect in order."""
    reads = count_names(value)[0]
    if call.keywords or len(call.args) != len(names) or any(reads[name] != 1 for name in names):
        return False
    if all(isinstance(argument, ast.Constant) or is_local(name_of(argument) or "") for argument in call.args):
        return True
    first_steps = takewhile(lambda step: isinstance(step, ast.Name | ast.Constant), evaluation_order(value))
    return [name for step in first_steps if (name := name_of(step)) in names] == names


def _with_arguments(body: ast.expr, arguments: dict[str, ast.expr]) -> ast.expr:
    result: ast.expr = rewrite(body, lambda node: arguments.get(name_of(node) or "", node))
    return result
