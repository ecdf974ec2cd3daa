"""Tools for syntax trees.

`scopes.qualify` gives each variable a name of its own: `total@7` is a local, `total@@helper` a global of the module
helper, `total@.` a member of a class, and a bare `len` a builtin. So passes count, move and replace names with no fear
of a clash.
"""

import ast
import itertools
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

MAIN = "__main__"
MEMBER = "@."
Function = ast.FunctionDef | ast.AsyncFunctionDef
Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
Scope = Function | ast.Lambda | ast.ClassDef | Comprehension
Origin = tuple[Path, int]
Replacement = ast.AST | list[ast.stmt]
Fields = dict[type, tuple[str, ...]]  # For each kind of node, those to look into.

_LEAF_FIELDS = [
    "ctx",
    "op",
    "ops",
    "id",
    "attr",
    "arg",
    "name",
    "asname",
    "kind",
    "type_comment",
    "level",
    "module",
    "is_async",
    "simple",
    "conversion",
    "rest",
    "kwd_attrs",
    "str",
]
_LEAVES = ast.Constant, ast.Global, ast.Nonlocal, ast.MatchSingleton
_CHILD_FIELDS: Fields = {
    kind: () if kind in _LEAVES else tuple(name for name in kind._fields if name not in _LEAF_FIELDS)
    for kind in vars(ast).values()
    if isinstance(kind, type) and issubclass(kind, ast.AST)
}
_BLOCKS = "body", "orelse", "handlers", "finalbody", "cases"
STATEMENTS_ONLY = {kind: tuple(name for name in names if name in _BLOCKS) for kind, names in _CHILD_FIELDS.items()}
_NAME_FIELDS: dict[type, str] = {
    ast.Name: "id",
    ast.arg: "arg",
    ast.alias: "asname",
    ast.FunctionDef: "name",
    ast.AsyncFunctionDef: "name",
    ast.ClassDef: "name",
    ast.ExceptHandler: "name",
}
_serials = itertools.count()


def spelling(name: str) -> str:
    return name.partition("@")[0]


def global_name(word: str, module: str) -> str:
    return f"{word}@@{module}"


def is_global(name: str) -> bool:
    return "@@" in name


def new_local(word: str = "each") -> str:
    return f"{word}@{next(_serials)}"


def module_of(name: str) -> str:
    return name.partition("@@")[2]


def is_local(name: str) -> bool:
    return name.partition("@")[2].isdigit()


def name_of(node: ast.AST) -> str | None:
    """The variable that this node reads or binds."""
    name_field = _NAME_FIELDS.get(type(node))
    return getattr(node, name_field) if name_field else None


def set_name(node: ast.AST, name: str) -> None:
    setattr(node, _NAME_FIELDS[type(node)], name)


def is_on_self(node: ast.Attribute) -> bool:
    match node.value:
        case ast.Name(id=name) | ast.Call(func=ast.Name(id="super" as name)):
            return spelling(name) in ("self", "super")
    return False


def is_read(node: ast.AST) -> bool:
    return isinstance(getattr(node, "ctx", None), ast.Load)


def children(node: ast.AST) -> list[ast.AST]:
    found: list[ast.AST] = []
    for name in _CHILD_FIELDS[type(node)]:
        if type(value := getattr(node, name, None)) is list:
            found += filter(None, value)
        elif value:
            found.append(value)
    return found


def walk(*roots: ast.AST) -> list[ast.AST]:
    """Like `ast.walk` without the operators and contexts, and several times as fast."""
    nodes = list(roots)
    for node in nodes:
        if _CHILD_FIELDS[type(node)]:
            nodes += children(node)
    return nodes


def rewrite(node: ast.AST, change: Callable[[Any], Replacement], fields: Fields = _CHILD_FIELDS) -> Any:
    """Replaces each node, children first, by what `change` makes of it. A statement may become any number."""
    for name in fields[type(node)]:
        if type(value := getattr(node, name, None)) is list:
            items: list[Any] = []
            for item in value:
                result = item and rewrite(item, change, fields)
                items += result if type(result) is list else [result]
            value[:] = items
        elif value:
            setattr(node, name, rewrite(value, change, fields))
    return change(node)


def replace(root: ast.AST, old: ast.AST, new: ast.AST) -> None:
    rewrite(root, lambda node: new if node is old else node)


def substitute(root: ast.AST, values: dict[str, ast.expr]) -> Any:
    """Puts a copy of each value wherever its variable is read."""

    def change(node: ast.AST) -> Any:
        if isinstance(node, ast.Name) and node.id in values and is_read(node):
            return copy_at(values[node.id], node)
        return node

    return rewrite(root, change)


def copy_at(value: ast.AST, place: ast.AST) -> Any:
    def copy(item: object) -> object:
        if isinstance(item, list):
            return [copy(part) for part in item]
        return copy_at(item, place) if isinstance(item, ast.AST) else item

    return ast.copy_location(type(value)(**{name: copy(item) for name, item in ast.iter_fields(value)}), place)


def assignment(name: str, value: ast.expr, place: ast.AST) -> ast.Assign:
    return ast.copy_location(ast.Assign([ast.copy_location(ast.Name(name, ast.Store()), place)], value), place)


def reading(name: str, place: ast.AST) -> ast.Name:
    return ast.copy_location(ast.Name(name, ast.Load()), place)


def count_names(*roots: ast.AST) -> tuple[Counter[str], Counter[str]]:
    """How often each variable is read, and how often it is bound or deleted."""
    return count_among(walk(*roots))


def count_among(nodes: list[ast.AST]) -> tuple[Counter[str], Counter[str]]:
    reads: Counter[str] = Counter()
    writes: Counter[str] = Counter()
    for node in nodes:
        if type(node) in _NAME_FIELDS and (name := name_of(node)):
            (reads if is_read(node) else writes)[name] += 1
    return reads, writes


def parameters(function: Function | ast.Lambda) -> list[ast.arg]:
    arguments = function.args
    every = [*arguments.posonlyargs, *arguments.args, arguments.vararg, *arguments.kwonlyargs, arguments.kwarg]
    return [parameter for parameter in every if parameter]
