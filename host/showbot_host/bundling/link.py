"""Gathers the modules of Showbot's library that a hub needs into one tree, in the order that they would run."""

import ast
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from showbot_host.bundling.scopes import bound_names, qualify
from showbot_host.bundling.sources import LIBRARY
from showbot_host.bundling.strip import strip
from showbot_host.bundling.tree import (
    Origin,
    Replacement,
    assignment,
    copy_at,
    count_names,
    global_name,
    name_of,
    reading,
    rewrite,
    spelling,
    walk,
)
from showbot_host.bundling.values import UNKNOWN, evaluate, version_of
from showbot_host.hubs import Hub
from showbot_host.programs import ROBOT_FOLDER, parse_source, read_source

VERSION = global_name("version", "pybricks")
_LINES_PER_FILE = 2**16  # A node's `lineno` also tells its file.


class Linker:
    def __init__(
        self, hub: Hub, given: Mapping[str, Callable[[], dict[str, Any]]], stand_ins: Mapping[str, str]
    ) -> None:
        """By module: what its constants are for this program, and another module to take in its place."""
        self.paths: list[Path] = []
        self.annotated: set[str] = set()  # The words in annotations.
        self.attributes: set[str] = set()  # Those that the library sets.
        self.linked: list[tuple[str, str, dict[str, Any]]] = []  # Each module, with its text and its given constants.
        self._given, self._stand_ins = given, stand_ins
        self._firmware_imports: dict[str, ast.ImportFrom] = {}
        self._body: list[ast.stmt] = []
        self._words: dict[str, frozenset[str]] = {}
        self._constants: dict[str, Any] = {VERSION: version_of(hub)}

    def statements(self) -> list[ast.stmt]:
        return [*self._firmware_imports.values(), *self._body]

    def origin(self, lineno: int) -> Origin:
        file, line = divmod(lineno, _LINES_PER_FILE)
        return self.paths[file], line

    def constant(self, module: str, word: str) -> Any:
        self.words_in(module)
        return self._constants.get(global_name(word, module), UNKNOWN)

    def words_in(self, module: str) -> frozenset[str]:
        """Links the module, and gives the globals that it has on this hub."""
        if module not in self._words:
            self._words[module] = frozenset()
            path = ROBOT_FOLDER.joinpath(*self._stand_ins.get(module, module).split(".")[1:]).with_suffix(".py")
            if path.is_file():
                tree = self._parse(module, path)
                placed = self._place(tree.body, count_names(tree)[1])
                self._words[module] = frozenset(map(spelling, bound_names(placed)))
        return self._words[module]

    def _parse(self, module: str, path: Path) -> ast.Module:
        text, values = read_source(path), self._given.get(module, dict)()
        self.linked.append((module, text, values))
        tree = parse_source(path, text)
        for node in walk(tree):
            if annotation := getattr(node, "annotation", None) or getattr(node, "returns", None):
                self.annotated.update(re.findall(r"\w+", ast.unparse(annotation)))
        strip(tree)
        for node in walk(tree):
            match node:
                case ast.Attribute(attr=word, ctx=ast.Store()) | ast.FunctionDef(name=word):
                    self.attributes.add(word)
                case ast.Assign(targets=[ast.Name(id=word)]) if word in values:
                    node.value = copy_at(ast.parse(repr(values[word]), mode="eval").body, node)
        for node in walk(tree):
            if hasattr(node, "lineno"):
                node.lineno += len(self.paths) * _LINES_PER_FILE
        self.paths.append(path)
        qualify(tree, module)
        return tree

    def _value(self, node: ast.AST) -> Any:
        return evaluate(node, lambda part: self._constants.get(name_of(part) or "", UNKNOWN))

    def _place(self, block: list[ast.stmt], writes: dict[str, int]) -> list[ast.stmt]:
        """Takes only the live side of each `if`, so that the other side's modules are never linked."""
        placed: list[ast.stmt] = []
        for old in block:
            if isinstance(old, ast.If) and (value := self._value(old.test)) is not UNKNOWN:
                live, dead = (old.body, old.orelse) if value else (old.orelse, old.body)
                for name, count in count_names(*dead)[1].items():
                    writes[name] -= count
                placed += self._place(live, writes)
                continue
            new = self._shared_import(old) or rewrite(old, self._without_imports)
            for statement in new if isinstance(new, list) else [new]:
                match statement:
                    case ast.Assign(targets=[ast.Name(id=name)], value=value) if writes[name] == 1:
                        self._constants[name] = self._constants.get(name_of(value) or "", self._value(value))
                self._body.append(statement)
                placed.append(statement)
        return placed

    def _shared_import(self, statement: ast.stmt) -> list[ast.stmt]:
        """What several modules take from the firmware is imported once."""
        match statement:
            case ast.ImportFrom(module=str(module)) if not module.startswith(LIBRARY):
                shared = self._firmware_imports.setdefault(module, ast.ImportFrom(module, [], 0))
                ast.copy_location(shared, statement)
                for word in sorted({alias.name for alias in statement.names} - {alias.name for alias in shared.names}):
                    shared.names.append(ast.alias(word, global_name(word, module)))
                return _copies(statement, module)
        return []

    def _without_imports(self, node: ast.AST) -> Replacement:
        match node:
            case ast.Global():  # They are written afresh at the end.
                return []
            case ast.ImportFrom(module=str(module)) if module.startswith(LIBRARY):
                self.words_in(module)
                return _copies(node, module)
        return node


def _copies(statement: ast.ImportFrom, module: str) -> list[ast.stmt]:
    return [
        assignment(str(alias.asname), reading(global_name(alias.name, module), statement), statement)
        for alias in statement.names
    ]
