"""Drops the library's functions, classes, methods, imports, variables and attributes that nothing reads."""

import ast
from collections import defaultdict

from showbot_host.bundling.fold import UNKNOWN, is_pure, value_of
from showbot_host.bundling.link import BY_NAME
from showbot_host.bundling.tree import (
    MEMBER,
    Function,
    Program,
    Replacement,
    children,
    count_names,
    in_library,
    is_global,
    is_read,
    rewrite,
    spelling,
)


def is_special(word: str) -> bool:
    return word.startswith("__")


def named_attribute(node: ast.AST) -> str | None:
    """The attribute in a call such as `getattr(thing, "speed")`."""
    match node:
        case ast.Call(func=ast.Name(id=function), args=[_, ast.Constant(value=str(word)), *_]) if function in BY_NAME:
            return word
    return None


def prune(program: Program) -> bool:
    """Returns whether anything changed."""
    pruner = _Pruner(program)
    pruner.mark(program.tree)
    rewrite(program.tree, pruner.sweep)
    return pruner.changed


class _Pruner:
    def __init__(self, program: Program) -> None:
        self.program, self.changed = program, False
        self.top = set(program.tree.body)
        self.bound = count_names(program.tree)[1]
        self.live: set[str] = set()  # Variables, and attributes spelt as members.
        self.waiting: defaultdict[str, list[ast.AST]] = defaultdict(list)

    def mark(self, root: ast.AST) -> None:
        pending = [root]
        while pending:
            node = pending.pop()
            if isinstance(node, ast.stmt) and (name := self._exists_for(node)) and not self._is_live(name):
                self.waiting[name].append(node)
                continue
            if (name := self._needs(node)) and name not in self.live:
                self.live.add(name)
                pending += self.waiting.pop(name, [])
            pending += children(node)

    def _needs(self, node: ast.AST) -> str | None:
        match node:
            case ast.Name(id=name):
                return None if isinstance(node.ctx, ast.Store) else name
            case ast.Attribute(attr=word):
                return word + MEMBER if is_read(node) or not in_library(node) else None
            case ast.AugAssign(target=ast.Name(id=name)) if not self._exists_for(node):
                return name
            case ast.AugAssign(target=ast.Attribute(attr=word)) if not self._exists_for(node):
                return word + MEMBER
        attribute = named_attribute(node)
        return attribute and attribute + MEMBER

    def _is_live(self, name: str) -> bool:
        if name.endswith(MEMBER) and (self.program.open_attributes or is_special(name)):
            return True
        return name in self.live

    def _exists_for(self, node: ast.stmt) -> str | None:
        """The name that this statement defines, if it does nothing else."""
        if not in_library(node):
            return self._users_leftover(node)
        match node:
            case ast.Assign(targets=[target], value=value) | ast.AugAssign(target=target, value=value):
                if node in self.top or is_pure(value):
                    return self._target(target)
            case ast.ClassDef() | ast.FunctionDef() | ast.AsyncFunctionDef():
                return node.name
        return None

    def _users_leftover(self, node: ast.stmt) -> str | None:
        """The user's code stays, but for what linking and folding have left of its imports and switches."""
        match node:
            case ast.Assign(targets=[ast.Name(id=name)], value=value) if (
                is_global(name) and not self.program.open_globals
            ):
                is_alias = isinstance(value, ast.Name) and is_global(value.id) and value.id in self.bound
                return name if node in self.top and (is_alias or value_of(value) is not UNKNOWN) else None
        return node.name if isinstance(node, Function) and node.name in self.program.loaders else None

    @staticmethod
    def _target(target: ast.expr) -> str | None:
        match target:
            case ast.Name(id=name):
                return name
            case ast.Attribute(value=ast.Name(id=owner), attr=word) if spelling(owner) == "self":
                return word + MEMBER
        return None

    def sweep(self, node: ast.AST) -> Replacement:
        new = self._sweep(node) if isinstance(node, ast.stmt) else node
        self.changed |= new is not node
        return new

    def _sweep(self, node: ast.stmt) -> Replacement:
        if (name := self._exists_for(node)) and not self._is_live(name):
            return []
        match node:
            case ast.ImportFrom() | ast.Import() if in_library(node):
                node.names = [alias for alias in node.names if not alias.asname or self._is_live(alias.asname)]
                return node if node.names else []
            case _ if not in_library(node):
                return node
            case ast.Assign(targets=[target], value=value) if (name := self._target(target)) and not self._is_live(
                name
            ):
                return ast.copy_location(ast.Expr(value), node)
            case ast.Assign(targets=[_, _, *_] as targets):
                live = [target for target in targets if not (name := self._target(target)) or self._is_live(name)]
                if len(live) < len(targets):
                    return ast.copy_location(ast.Assign(live or targets[:1], node.value), node)
            case ast.Expr(value=value) | ast.If(test=value, body=[], orelse=[]) if is_pure(value):
                return []
            case ast.For(target=target, iter=value, body=[], orelse=[]) if is_pure(value):
                return node if self.live & count_names(target)[1].keys() else []
            case ast.Nonlocal():
                node.names = [name for name in node.names if name in self.live]
                return node if node.names else []
        return node
