"""Drops the library's functions, classes, methods, imports, variables and attributes that nothing reads."""

import ast
from collections import defaultdict
from collections.abc import Iterable

from showbot_host.bundling.fold import is_pure
from showbot_host.bundling.members import Member, Members
from showbot_host.bundling.tree import (
    STATEMENTS_ONLY,
    Function,
    Replacement,
    children,
    count_names,
    is_read,
    name_of,
    new_local,
    rewrite,
)

_Thing = str | Member  # A variable or an attribute.
_ANY = ""  # The family of an attribute that is set on something other than `self`.
_MENTIONS = ast.Name, ast.Attribute, ast.AugAssign


def prune(tree: ast.Module, members: Members, exported: Iterable[str]) -> bool:
    """Returns whether anything changed."""
    pruner = _Pruner(tree, members, exported)
    pruner.mark(tree)
    rewrite(tree, pruner.sweep, STATEMENTS_ONLY)
    return pruner.changed


class _Pruner:
    def __init__(self, tree: ast.Module, members: Members, exported: Iterable[str]) -> None:
        self.members, self.changed = members, False
        self.top = set(tree.body)
        self.live: set[_Thing] = set(exported)
        self.waiting: defaultdict[_Thing, list[ast.AST]] = defaultdict(list)

    def mark(self, root: ast.AST) -> None:
        pending = [root]
        while pending:
            node = pending.pop()
            if isinstance(node, ast.stmt) and (thing := self._exists_for(node)) and not self._is_live(thing):
                self.waiting[thing].append(node)
                continue
            for thing in self._needs(node) if type(node) in _MENTIONS else ():
                self.live.add(thing)
                pending += self.waiting.pop(thing, [])
            pending += children(node)

    def _needs(self, node: ast.AST) -> Iterable[_Thing]:
        if isinstance(node, ast.AugAssign):
            node = node.target
        elif isinstance(getattr(node, "ctx", None), ast.Store):
            # While an attribute is set from outside, its class must still tell of it, or its list would lack the place.
            is_foreign = isinstance(node, ast.Attribute) and not self.members.member(node)
            return self.members.reached_by(node) if is_foreign else []  # type: ignore[arg-type]
        if isinstance(node, ast.Name):
            return [self.members.member(node) or node.id]
        return [*self.members.reached_by(node), (_ANY, node.attr)] if isinstance(node, ast.Attribute) else []

    def _is_live(self, thing: _Thing) -> bool:
        return thing in self.live or (isinstance(thing, tuple) and self.members.is_public(thing[1]))

    def _bound(self, node: ast.AST) -> _Thing | None:
        if is_read(node):
            return None
        if isinstance(node, ast.Attribute) and not self.members.member(node):
            return None if None in self.members.owners(node) or not is_pure(node.value) else (_ANY, node.attr)
        return self.members.member(node) or name_of(node)

    def _is_dead(self, target: ast.AST) -> bool:
        return (thing := self._bound(target)) is not None and not self._is_live(thing)

    def _exists_for(self, node: ast.AST) -> _Thing | None:
        """What this statement defines, if it does nothing else."""
        match node:
            case ast.Assign(targets=[target], value=value) | ast.AugAssign(target=target, value=value):
                return self._bound(target) if node in self.top or is_pure(value) else None
        return self._bound(node) if isinstance(node, Function | ast.ClassDef) else None

    def sweep(self, node: ast.AST) -> Replacement:
        new = self._sweep(node) if isinstance(node, ast.stmt) else node
        self.changed |= new is not node
        return new

    def _sweep(self, node: ast.stmt) -> Replacement:
        if (thing := self._exists_for(node)) and not self._is_live(thing):
            return []
        match node:
            case ast.ImportFrom() | ast.Import():
                node.names = [alias for alias in node.names if not self._is_dead(alias)]
                return node if node.names else []
            case ast.Assign(targets=targets, value=value) if any(map(self._is_dead, targets)):
                live = [target for target in targets if not self._is_dead(target)]
                return ast.copy_location(ast.Assign(live, value) if live else ast.Expr(value), node)
            case ast.Assign(targets=[ast.Tuple(elts=targets)]):
                for at, target in enumerate(targets):
                    if isinstance(target, ast.Attribute) and self._is_dead(target):
                        targets[at] = ast.copy_location(ast.Name(new_local(), ast.Store()), target)
            case ast.Expr(value=value) | ast.If(test=value, body=[], orelse=[]) if is_pure(value):
                return []
            case ast.Expr(value=ast.Subscript(value=row, slice=index)) if is_pure(index):
                return ast.copy_location(ast.Expr(row), node)
            case ast.For(target=target, iter=items, body=[], orelse=[]):
                is_row = isinstance(items, ast.Call) and name_of(items.func) in ("zip", "enumerate", "reversed")
                rows = items.args if is_row else [items]  # type: ignore[attr-defined]
                reads, writes = count_names(target)  # One that reads anything is more than variables.
                return [] if all(map(is_pure, rows)) and not (reads or self.live & writes.keys()) else node
            case ast.Nonlocal():
                node.names = [name for name in node.names if name in self.live]
                return node if node.names else []
        return node
