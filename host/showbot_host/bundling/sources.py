"""The user's own files. Their trees are only ever read: what a hub gets is their text."""

import ast
import itertools
from pathlib import Path
from typing import Any

from showbot_host import hub_python
from showbot_host.bundling.scopes import qualify
from showbot_host.bundling.strip import strip
from showbot_host.bundling.tree import MAIN, children, count_names, is_global, is_read, name_of, spelling, walk
from showbot_host.bundling.values import LARGEST_BITS, UNKNOWN, compiled_integer, evaluate
from showbot_host.errors import UserError
from showbot_host.hubs import Hub
from showbot_host.programs import lines_within_strings, parse_source, read_source

LIBRARY = "showbot."
Import = ast.Import | ast.ImportFrom
_DEEPEST_NESTING = 150


class Source:
    def __init__(self, name: str, path: Path, text: str | None = None) -> None:
        self.name, self.path, self.text = name, path, read_source(path) if text is None else text
        self.tree = parse_source(path, self.text)
        _refuse_deep_nesting(self.tree)
        self.string_lines = lines_within_strings(self.tree)
        strip(self.tree)
        qualify(self.tree, name)
        self.nodes = walk(self.tree)
        self.writes = count_names(self.tree)[1]
        self.global_words = {spelling(name) for name in self.writes if is_global(name)}  # Those that it binds by name.
        self.bound_at_top = {name_of(part): each for each in self.tree.body for part in _bound_parts(each)}
        self.star_modules = [name for node in self.nodes if is_star(node) for name in imported_modules(node)]
        self.consts: dict[str, ast.Assign] = {}  # `WORD = const(...)`, which holds from there on, in any scope.
        self._const_values: dict[str, Any] = {}
        for statement in sorted((node for node in self.nodes if isinstance(node, ast.Assign)), key=position):
            self._note_const(statement)
        for node in self.nodes:
            if isinstance(node, ast.BinOp) and (self.integer(node) or 0).bit_length() > LARGEST_BITS:
                # It would hang the compiler.
                raise self.refusal(node, "This number has over a thousand digits", "Use one that fits 31 bits")

    def _note_const(self, statement: ast.Assign) -> None:
        match statement:
            case ast.Assign([ast.Name(name)], ast.Call(ast.Name(maker), [value])) if spelling(maker) == "const":
                number = self.integer(value)
                self._const_values[spelling(name)] = evaluate(value, self.const_value) if number is None else number
                self.consts[spelling(name)] = statement

    def is_const(self, node: ast.AST) -> bool:
        if not (isinstance(node, ast.Name) and is_read(node) and spelling(node.id) in self.consts):
            return False
        return position(node) > position(self.consts[spelling(node.id)])

    def const_value(self, node: ast.AST) -> Any:
        return self._const_values[spelling(node.id)] if isinstance(node, ast.Name) and self.is_const(node) else UNKNOWN

    def integer(self, node: ast.AST) -> int | None:
        return compiled_integer(node, self.const_value)

    def refusal(self, node: ast.AST, cause: str, cure: str) -> UserError:
        return UserError(f"{self.path}:{position(node)[0]}: {cause}. {cure}.")


def _bound_parts(statement: ast.stmt) -> list[ast.expr] | list[ast.alias]:
    if isinstance(statement, ast.Assign):
        return statement.targets
    return statement.names if isinstance(statement, Import) else []


def position(node: ast.AST) -> tuple[int, int]:
    return getattr(node, "lineno", 1), getattr(node, "col_offset", 0)


def imported_modules(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    return [node.module] if isinstance(node, ast.ImportFrom) and node.module and not node.level else []


def is_star(node: ast.AST) -> bool:
    return isinstance(node, ast.ImportFrom) and node.names[0].name == "*"


def gather(main: Source, hub: Hub) -> dict[str, Source]:
    """The program, and each module beside it that an import names. The firmware's own modules come first on a hub."""
    sources = [main]
    seen = {MAIN, *hub_python.modules(hub)}
    for source in sources:
        for name in (name for node in source.nodes for name in imported_modules(node)):
            if name not in seen and name.partition(".")[0] not in ("pybricks", "showbot"):
                seen.add(name)
                stem = main.path.parent.joinpath(*name.split("."))
                files = (file for file in (stem.with_suffix(".py"), stem / "__init__.py") if file.is_file())
                sources += [Source(name, file) for file in itertools.islice(files, 1)]
    return {source.name: source for source in sources}


def _refuse_deep_nesting(tree: ast.AST) -> None:
    """It would exhaust the stack of a later pass. A chain of `elif` is as deep as it is long."""
    level = [tree]
    for _ in range(_DEEPEST_NESTING):
        level = [child for node in level for child in children(node)]
    if level:
        raise RecursionError
