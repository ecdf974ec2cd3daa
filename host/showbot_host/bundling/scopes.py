"""Gives each variable of a module the name of its own that tree.py describes."""

import ast
import builtins
from collections.abc import Iterator, Sequence

from showbot_host.bundling.tree import (
    MEMBER,
    Comprehension,
    Function,
    Scope,
    children,
    global_name,
    is_read,
    name_of,
    new_local,
    parameters,
    set_name,
    walk,
)

BUILTINS = frozenset(dir(builtins)) - {"_"} | {"const", "help", "__file__", "__class__"}


def split_scope(scope: Scope) -> tuple[Sequence[ast.AST], Sequence[ast.AST]]:
    """The parts that are evaluated around the scope, and those inside it."""
    if isinstance(scope, ast.ClassDef):
        return [*scope.decorator_list, *scope.bases, *scope.keywords], scope.body
    if isinstance(scope, Comprehension):
        first = scope.generators[0]
        return [first.iter], [first.target, *first.ifs, *(part for part in children(scope) if part is not first)]
    defaults = [*scope.args.defaults, *filter(None, scope.args.kw_defaults)]
    if isinstance(scope, ast.Lambda):
        return defaults, [*parameters(scope), scope.body]
    return [*scope.decorator_list, *defaults], [*parameters(scope), *scope.body]


def own_nodes(parts: Sequence[ast.AST]) -> list[ast.AST]:
    """The nodes of one scope, without those of the scopes inside it."""
    nodes = list(parts)
    for node in nodes:
        nodes += split_scope(node)[0] if isinstance(node, Scope) else children(node)
    return nodes


def is_generator(function: Function) -> bool:
    return any(isinstance(node, ast.Yield | ast.YieldFrom) for node in own_nodes(function.body))


def bound_names(parts: Sequence[ast.AST], *, is_comprehension: bool = False) -> set[str]:
    """What a scope binds. `:=` in a comprehension binds in the scope around it."""
    nodes = own_nodes(parts)
    names = {name for node in nodes if (name := name_of(node)) and not is_read(node)}
    if is_comprehension:
        return names - {node.target.id for node in nodes if isinstance(node, ast.NamedExpr)}
    return names.union(*(_walrus_targets(node) for node in nodes if isinstance(node, Comprehension)))


def _walrus_targets(comprehension: Comprehension) -> Iterator[str]:
    for node in own_nodes(split_scope(comprehension)[1]):
        if isinstance(node, ast.NamedExpr):
            yield node.target.id
        elif isinstance(node, Comprehension):
            yield from _walrus_targets(node)


def _module_names(module: ast.Module) -> set[str]:
    names = bound_names(module.body)
    for scope in walk(module):
        if isinstance(scope, Function | ast.ClassDef):
            declared = [node.names for node in own_nodes(scope.body) if isinstance(node, ast.Global)]
            names |= bound_names(scope.body) & set().union(*declared) if declared else set()
    return names


def qualify(module: ast.Module, module_name: str) -> None:
    bound = _module_names(module)

    def at_top(word: str) -> str:
        return word if word in BUILTINS and word not in bound else global_name(word, module_name)

    def visit(parts: Sequence[ast.AST], visible: dict[str, str], members: set[str]) -> None:
        assigned: set[str] = set()
        for part in parts:
            nodes = own_nodes([part])
            stored = bound_names([part]) if members else set()
            # Until a class has bound a member, reading that name gives the global.
            readable = assigned | stored if isinstance(part, ast.For | ast.While | ast.If | ast.Try) else assigned
            for node in nodes:
                if word := name_of(node):
                    if word not in members:
                        set_name(node, visible.get(word) or at_top(word))
                    else:
                        set_name(node, at_top(word) if is_read(node) and word not in readable else word + MEMBER)
                if isinstance(node, ast.Nonlocal):
                    node.names = [visible.get(word, word) for word in node.names]
            assigned |= stored
            for node in nodes:
                if isinstance(node, Scope):
                    enter(node, visible)

    def enter(scope: Scope, around: dict[str, str]) -> None:
        parts = split_scope(scope)[1]
        own = bound_names(parts, is_comprehension=isinstance(scope, Comprehension))
        visible = dict(around)
        for node in own_nodes(parts) if isinstance(scope, Function | ast.ClassDef) else ():
            if isinstance(node, ast.Global | ast.Nonlocal):
                own -= set(node.names)
            if isinstance(node, ast.Global):
                visible |= {word: at_top(word) for word in node.names}
        if isinstance(scope, ast.ClassDef):
            visit(parts, visible, own)
        else:
            visit(parts, visible | {word: new_local(word) for word in sorted(own)}, set())

    visit(module.body, {}, set())
