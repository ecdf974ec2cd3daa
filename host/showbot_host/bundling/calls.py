"""Drops what the library's calls need not pass: a parameter that is always the same or never read, and a call that
can only give one constant, or its own argument."""

import ast
from collections import defaultdict
from collections.abc import Iterable

from showbot_host.bundling.fold import is_pure
from showbot_host.bundling.members import Members
from showbot_host.bundling.tree import (
    MEMBER,
    assignment,
    copy_at,
    count_names,
    is_read,
    name_of,
    rewrite,
    spelling,
    walk,
)
from showbot_host.bundling.values import UNKNOWN, evaluate


def trim_calls(tree: ast.Module, members: Members, exported: Iterable[str]) -> bool:
    """Returns whether anything changed."""
    nodes, results = walk(tree), dict[ast.AST, ast.expr]()
    callers = {node.func: node for node in nodes if isinstance(node, ast.Call)}
    definitions, calls = defaultdict[str, list[ast.FunctionDef]](list), defaultdict[str, list[ast.Call]](list)
    unknown = set(exported)  # Those that something else may call, or that may be something else.
    for node in nodes:
        name = node.attr + MEMBER if isinstance(node, ast.Attribute) else name_of(node) or ""
        if isinstance(node, ast.FunctionDef) and not (node.decorator_list or node.args.vararg or node.args.kwarg):
            definitions[name].append(node)
        elif is_read(node) and (call := callers.get(node)) and _is_plain(call, members):  # type: ignore[call-overload]
            calls[name].append(call)
        else:
            unknown.add(name)
    changed = False
    for name, functions in definitions.items():
        is_method = name.endswith(MEMBER)
        if name in unknown or functions[1:] or (is_method and not members.is_private(spelling(name))):
            continue
        match functions[0].body:
            case [ast.Return(value=ast.expr() as value)] if evaluate(value) is not UNKNOWN:
                results |= {call: value for call in calls[name] if all(map(is_pure, [call.func, *call.args]))}
            case [ast.Return(value=ast.Name(id=same))] if [same] == [each.arg for each in functions[0].args.args]:
                results |= {call: call.args[0] for call in calls[name] if call.args}
        changed |= _drop_parameters(functions[0], calls[name], int(is_method))
    if results:
        rewrite(tree, lambda node: _result(node, results[node]) if node in results else node)
    return changed or bool(results)


def _result(call: ast.Call, value: ast.expr) -> ast.expr:
    return call.args[0] if evaluate(value) is UNKNOWN else copy_at(value, call)


def _is_plain(call: ast.Call, members: Members) -> bool:
    """With its arguments in order, and not a method that is called on its class."""
    on_class = isinstance(call.func, ast.Attribute) and name_of(call.func.value) in members.classes
    return not (on_class or call.keywords or any(isinstance(each, ast.Starred) for each in call.args))


def _drop_parameters(function: ast.FunctionDef, calls: list[ast.Call], skipped: int) -> bool:
    """`skipped` is 1 for a method, whose calls do not list `self`."""
    parameters, defaults = function.args.args, function.args.defaults
    (reads, writes), count = count_names(*function.body), len(parameters)
    for place in range(count - 1, skipped - 1, -1):
        at, default_at = place - skipped, place - len(parameters) + len(defaults)
        default = defaults[default_at] if default_at >= 0 else None
        given = [call.args[at] if at < len(call.args) else default for call in calls]
        values = [value for value in given if value]
        if not values or len(values) < len(given) or not all(map(is_pure, values)):
            continue
        if len(set(map(ast.dump, values))) == 1 and evaluate(values[0]) is not UNKNOWN:
            function.body.insert(0, assignment(parameters[place].arg, copy_at(values[0], function), function))
        elif (reads + writes)[parameters[place].arg]:  # `+=` counts only as a write.
            continue
        del parameters[place]
        if default:
            del defaults[default_at]
        for call in calls:
            del call.args[at : at + 1]
    return len(parameters) < count
