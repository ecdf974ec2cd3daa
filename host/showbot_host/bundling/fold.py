"""Fills in what is already known in the library, and drops the branches that this hub and program never take."""

import ast
from collections import Counter

from showbot_host.bundling.link import VERSION
from showbot_host.bundling.members import Members
from showbot_host.bundling.mentions import Mentions
from showbot_host.bundling.scopes import own_nodes
from showbot_host.bundling.tree import (
    Function,
    Replacement,
    copy_at,
    count_among,
    count_names,
    is_global,
    is_local,
    is_read,
    name_of,
    rewrite,
    spelling,
    walk,
)
from showbot_host.bundling.values import UNKNOWN, evaluate, version_of
from showbot_host.hubs import Hub

_PURE_BUILTINS = frozenset(("len", "range", "abs", "min", "max", "isinstance"))
_WRITTEN_OUT = ast.Constant | ast.List | ast.Tuple
_ACTIONS = ast.Yield | ast.YieldFrom | ast.Await | ast.NamedExpr | ast.SetComp | ast.DictComp | ast.GeneratorExp


def is_pure(value: ast.expr) -> bool:
    """Whether the library can do without working this out."""
    for node in own_nodes([value]):
        if isinstance(node, _ACTIONS) or (isinstance(node, ast.Call) and name_of(node.func) not in _PURE_BUILTINS):
            return False
        if isinstance(node, ast.ListComp) and not all(map(is_pure, [node.elt, *node.generators])):  # type: ignore[arg-type]
            return False
    return True


def fold(tree: ast.Module, hub: Hub, mentions: Mentions, members: Members, exports: dict[str, str]) -> bool:
    """Returns whether anything changed. An export that is only another name for a global moves to that global."""
    folder = _Folder(tree, hub, mentions, members, set(exports.values()))
    rewrite(tree, folder.change)
    for key, name in exports.items():
        if isinstance(same := folder.known.get(name), ast.Name):
            exports[key], folder.changed = same.id, True
    return folder.changed


class _Folder:
    def __init__(self, tree: ast.Module, hub: Hub, mentions: Mentions, members: Members, exported: set[str]) -> None:
        self.hub, self.members, self.changed = hub, members, False
        self.known: dict[str, ast.expr] = {}
        nodes = walk(tree)
        self.reads, self.writes = count_among(nodes)
        self._find_constants(tree, nodes)
        self._find_unused_keywords(nodes, mentions)
        tests = [name_of(node.args[1]) for node in nodes if isinstance(node, ast.Call) and _is_instance_test(node)]
        self.never_made = {name for name in members.classes if self.reads[name] == tests.count(name)} - exported

    def _find_constants(self, tree: ast.Module, nodes: list[ast.AST]) -> None:
        top, times_given = set(tree.body), Counter[tuple[str, str]]()
        for node in nodes:
            match node:
                case ast.Assign(targets=[ast.Name(id=name)], value=value) if node in top or is_local(name):
                    is_alias = isinstance(value, ast.Name) and is_global(value.id) and self.writes[value.id] == 1
                    if is_alias or evaluate(value) is not UNKNOWN:
                        times_given[name, ast.dump(value)] += 1
                        if times_given[name, ast.dump(value)] == self.writes[name]:
                            self.known[name] = value

    def _find_unused_keywords(self, nodes: list[ast.AST], mentions: Mentions) -> None:
        """A keyword-only parameter that no call names can only have its default."""
        named = mentions.keywords | {node.arg for node in nodes if isinstance(node, ast.keyword)}
        for function in (node for node in nodes if isinstance(node, Function) and None not in named):
            arguments = function.args
            for parameter, default in list(zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True)):
                if default and evaluate(default) is not UNKNOWN and spelling(parameter.arg) not in named:
                    arguments.kwonlyargs.remove(parameter)
                    arguments.kw_defaults.remove(default)
                    variable = ast.copy_location(ast.Name(parameter.arg, ast.Store()), parameter)
                    function.body.insert(0, ast.copy_location(ast.Assign([variable], default), parameter))
                    self.changed = True

    def change(self, node: ast.AST) -> Replacement:
        new = self._statement(node) if isinstance(node, ast.stmt) else self._expression(node)
        self.changed |= new is not node
        return new

    def _statement(self, node: ast.stmt) -> Replacement:
        match node:
            case ast.If() | ast.While():
                node.test = as_condition(node.test)
                value = evaluate(node.test)
                if value is not UNKNOWN and not (value and isinstance(node, ast.While)):
                    return node.body if value else node.orelse
                if isinstance(node, ast.If) and node.orelse and not node.body:
                    return ast.copy_location(ast.If(ast.UnaryOp(ast.Not(), node.test), node.orelse, []), node)
            case ast.For(iter=items) if evaluate(items) in ((), b"", ""):
                return node.orelse
            case ast.For(target=target, iter=ast.List(elts=[item]), orelse=[]) if not isinstance(item, ast.Starred):
                if not any(isinstance(each, ast.Break | ast.Continue) for each in walk(node)):
                    return [ast.copy_location(ast.Assign([target], item), node), *node.body]
            case ast.Assign(targets=[ast.Tuple(elts=targets)], value=ast.Tuple(elts=values)):
                if _are_independent(targets, values):
                    pairs = zip(targets, values, strict=True)
                    return [ast.copy_location(ast.Assign([target], value), node) for target, value in pairs]
        for block in getattr(node, "body", []), getattr(node, "orelse", []):
            for index, statement in enumerate(block[:-1], 1):
                if isinstance(statement, ast.Return | ast.Raise | ast.Continue | ast.Break):
                    del block[index:]
                    self.changed = True
                    break
        return node

    def _expression(self, node: ast.AST) -> ast.AST:
        match node:
            case ast.Name(id=name) if name in self.known and is_read(node):
                return copy_at(self.known[name], node)  # type: ignore[no-any-return]
            case ast.Attribute(value=owner) if is_read(node) and len(values := self.members.constants(node)) == 1:
                return copy_at(values[0], node) if is_pure(owner) else node
            case ast.Compare(ast.Attribute() as left, how, right) if is_pure(left):
                answers = {evaluate(ast.Compare(each, how, right)) for each in self.members.constants(left)}
                if len(answers) == 1 and UNKNOWN not in answers:
                    return ast.copy_location(ast.Constant(answers.pop()), node)
            case ast.Name() | ast.Constant() | ast.Attribute() | ast.Tuple() | ast.List() | ast.arg():
                return node
            case ast.BoolOp():
                return shorten(node)
            case ast.UnaryOp(op=ast.Not()):
                node.operand = as_condition(node.operand)
            case ast.IfExp():
                node.test = as_condition(node.test)
                if (value := evaluate(node.test)) is not UNKNOWN:
                    return node.body if value else node.orelse
                if evaluate(node.body) is False and evaluate(node.orelse) is True:
                    return ast.copy_location(ast.UnaryOp(ast.Not(), node.test), node)
            case ast.Call(func=ast.Name(id=name), args=[argument]) if spelling(name) == "const":
                return argument
            case ast.Call(args=[thing, kind]) if _is_instance_test(node) and name_of(kind) in self.never_made:
                return ast.copy_location(ast.Constant(False), node) if is_pure(thing) else node
            case ast.FormattedValue(value=ast.Constant(value=str() | int() as value), conversion=-1, format_spec=None):
                return ast.copy_location(ast.Constant(str(value)), node)
        value = evaluate(node, lambda part: version_of(self.hub) if name_of(part) == VERSION else UNKNOWN)
        return node if value is UNKNOWN or isinstance(value, tuple) else ast.copy_location(ast.Constant(value), node)


def _is_instance_test(call: ast.Call) -> bool:
    return name_of(call.func) == "isinstance" and len(call.args) == 2


def _are_independent(targets: list[ast.expr], values: list[ast.expr]) -> bool:
    """Whether no target, once it is set, can change a later value."""
    if len(targets) != len(values) or any(isinstance(each, ast.Starred) for each in [*targets, *values]):
        return False
    if not all(map(is_pure, values[1:])):  # After an exception, none may have been set.
        return False
    for index, target in enumerate(targets):
        later = walk(*values[index + 1 :])
        if not count_names(target)[1].keys().isdisjoint(map(name_of, later)):
            return False
        are_own = all(isinstance(each, _WRITTEN_OUT) or is_local(name_of(each) or "") for each in later)
        if not (are_own or is_local(name_of(target) or "")):
            return False
    return True


def shorten(node: ast.BoolOp) -> ast.expr:
    stops_on = isinstance(node.op, ast.Or)
    kept = []
    for operand in node.values:
        value = evaluate(operand)
        if value is UNKNOWN or operand is node.values[-1] or bool(value) == stops_on:
            kept.append(operand)
            if value is not UNKNOWN:
                break
    node.values = kept
    return node if len(kept) > 1 else kept[0]


def as_condition(test: ast.expr) -> ast.expr:
    """Where only truth counts, `x and True` is `x`."""
    if not isinstance(test, ast.BoolOp):
        return test
    test.values = list(map(as_condition, test.values))
    if (last := evaluate(test.values[-1])) is not UNKNOWN:
        if bool(last) == isinstance(test.op, ast.And):
            test.values.pop()
            return test if len(test.values) > 1 else test.values[0]
        if all(map(is_pure, test.values)):
            return test.values[-1]
    return test
