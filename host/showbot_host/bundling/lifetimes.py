"""Gives one name to a function's variables that are never needed at the same time, as only sixteen are cheap."""

import ast
from collections import Counter, defaultdict
from typing import NamedTuple

from showbot_host.bundling.scopes import bound_names, own_nodes, split_scope
from showbot_host.bundling.tree import (
    Function,
    Replacement,
    Scope,
    copy_at,
    is_local,
    is_read,
    name_of,
    parameters,
    rewrite,
    set_name,
    walk,
)

_CHEAP_LOCALS = 16


def share_locals(tree: ast.Module) -> None:
    for function in (node for node in walk(tree) if isinstance(node, Function)):
        nodes = own_nodes(function.body)
        if "super" not in map(name_of, nodes):  # It looks at the first parameter.
            _share(function, nodes)


def _share(function: Function, nodes: list[ast.AST]) -> None:
    given = [parameter.arg for parameter in parameters(function)]
    # Those that an inner function uses, or that get unbound, keep to themselves.
    apart = {name_of(part) for node in nodes if isinstance(node, Scope) for part in walk(*split_scope(node)[1])}
    apart |= {name_of(node) for node in nodes if isinstance(getattr(node, "ctx", node), ast.Del | ast.ExceptHandler)}
    apart.update(name for node in nodes if isinstance(node, ast.Nonlocal) for name in node.names)
    own = {name for name in (*given, *bound_names(function.body)) if is_local(name)} - apart
    lifetimes = _Lifetimes()
    lifetimes.set_at_once({*given, *lifetimes.block(function.body, set(), _Exits(set(), set(), set()))}, set())
    uses = Counter(name for node in nodes if (name := name_of(node)) and name in own)
    groups = [[name] for name in given if name in own]
    for name, _ in uses.most_common():
        if name not in given:
            free = [group for group in groups if lifetimes.rivals[name].isdisjoint(group)]
            if free:
                max(free, key=lambda group: len(lifetimes.copies[name].intersection(group))).append(name)
            else:
                groups.append([name])
    leaders = {name: group[0] for group in groups for name in group}
    for node in nodes:
        if (word := name_of(node)) in leaders and word:
            set_name(node, leaders[word])
    rewrite(function, _without_copy_to_itself)
    if len(groups) > _CHEAP_LOCALS:  # The compiler numbers them as it meets them, and an annotation costs nothing.
        groups.sort(key=lambda group: -sum(map(uses.__getitem__, group)))
        busiest = (ast.Name(group[0], ast.Store()) for group in groups if group[0] not in given)
        function.body[:0] = [copy_at(ast.AnnAssign(name, ast.Constant(0), None, 1), function) for name in busiest]


def _without_copy_to_itself(node: ast.AST) -> Replacement:
    match node:
        case ast.Assign([ast.Name(name)], ast.Name(same)) if name == same:
            return []
    return node


class _Exits(NamedTuple):
    """The variables that are needed after `break`, after `continue` and after an exception."""

    broken: set[str]
    continued: set[str]
    raised: set[str]


class _Lifetimes:
    """Works backwards, from the variables that are needed after a statement to those needed before it."""

    def __init__(self) -> None:
        self.rivals: defaultdict[str, set[str]] = defaultdict(set)
        self.copies: defaultdict[str, set[str]] = defaultdict(set)

    def set_at_once(self, names: set[str], needed: set[str]) -> None:
        for name in names:
            for other in (names | needed) - {name}:
                self.rivals[name].add(other)
                self.rivals[other].add(name)

    def block(self, statements: list[ast.stmt], after: set[str], exits: _Exits) -> set[str]:
        for statement in reversed(statements):
            after = self._statement(statement, after | exits.raised, exits)
        return after | exits.raised

    def _statement(self, node: ast.stmt, after: set[str], exits: _Exits) -> set[str]:
        match node:
            case ast.If(test, body, orelse):
                return self._step(test, self.block(body, after, exits) | self.block(orelse, after, exits))
            case ast.For() | ast.While():
                return self._loop(node, after, exits)
            case ast.Try(body, handlers, orelse, finalbody):
                after = self.block(finalbody, after.union(*exits) if finalbody else after, exits)
                exits = exits._replace(raised=after) if finalbody else exits
                caught = (self._step(each.type, self.block(each.body, after, exits)) for each in handlers)
                inside = exits._replace(raised=exits.raised.union(*caught))
                return self.block(body, self.block(orelse, after, exits), inside)
            case ast.Break() | ast.Continue():
                return exits.broken if isinstance(node, ast.Break) else exits.continued
            case ast.Return() | ast.Raise():
                return self._step(node, exits.raised)
            case ast.Assign([ast.Name(name)], value):
                same = {value.id} if isinstance(value, ast.Name) else set()
                for other in same:
                    self.copies[name].add(other)
                    self.copies[other].add(name)
                self.set_at_once({name}, after - same)
                return self._step(value, after - {name} | exits.raised)
        return self._step(node, after.union(*exits) if hasattr(node, "body") else after)

    def _loop(self, node: ast.For | ast.While, after: set[str], exits: _Exits) -> set[str]:
        is_endless = isinstance(node, ast.While) and isinstance(node.test, ast.Constant)
        at_end = set() if is_endless else self.block(node.orelse, after, exits)
        at_top: set[str] = set()
        for _ in range(2):  # The second time, it is known what the next turn needs.
            needed = self.block(node.body, at_top, _Exits(after, at_top, exits.raised))
            if isinstance(node, ast.While):
                at_top = self._step(node.test, needed | at_end)
            else:
                at_top = self._step(node.target, needed) | at_end
        return self._step(node.iter, at_top) if isinstance(node, ast.For) else at_top

    def _step(self, node: ast.AST | None, after: set[str]) -> set[str]:
        nodes = walk(node) if node else []
        reads = {name for part in nodes if (name := name_of(part)) and is_read(part)}
        writes = {name for part in nodes if (name := name_of(part)) and not is_read(part)}
        self.set_at_once(writes, after | reads)
        is_always_set = isinstance(node, ast.Assign | ast.Name | ast.Tuple | ast.NamedExpr | ast.ImportFrom)
        if is_always_set and not any(isinstance(part, ast.NamedExpr) for part in nodes[1:]):
            return after - writes | reads
        return after | reads | writes
