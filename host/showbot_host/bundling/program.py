"""A user's program on one hub: its modules, and which of its statements can run there."""

import ast
import functools
from collections.abc import Callable, Iterator
from typing import Any

from showbot_host import hub_python
from showbot_host.bundling.link import Linker
from showbot_host.bundling.mentions import Mentions
from showbot_host.bundling.scopes import BUILTINS
from showbot_host.bundling.sources import LIBRARY, Import, Source, gather, imported_modules
from showbot_host.bundling.tree import children, global_name, module_of, spelling
from showbot_host.bundling.values import UNKNOWN, evaluate, version_of
from showbot_host.bundling.version_1 import version_1_codes
from showbot_host.hubs import Hub
from showbot_host.programs import parse_source
from showbot_host.standin.program_facts import program_facts


class Program:
    def __init__(self, main: Source, hub: Hub, old_lesson: bytes | None = None, takes_keys: bool = True) -> None:
        """With an `old_lesson`, even an empty one, its Robot is the converter."""
        self.path, self.hub, self.is_converter = main.path, hub, old_lesson is not None
        self.found = gather(main, hub)
        self.mentions = Mentions([node for source in self.found.values() for node in source.nodes])
        given: dict[str, Callable[[], dict[str, Any]]] = {
            LIBRARY + "program": lambda: program_facts(main.path, hub) | {"TAKES_KEYS": takes_keys},
            LIBRARY + "old.given": lambda: {"CODES": version_1_codes(parse_source(main.path)), "LESSON": old_lesson},
        }
        self.linker = Linker(hub, given, {LIBRARY + "robot": LIBRARY + "old.robot"} if self.is_converter else {})
        self._values: dict[str, Any] = {}
        self.starred, self.words_in = functools.cache(self._starred), functools.cache(self._words_in)
        self.sources: dict[str, Source] = {}  # Those that the hub gets.
        self.imports: dict[Import, Source] = {}  # Those that can run.
        self._live_nodes: list[ast.AST] = []
        self._follow(main)
        for source in self.found.values() if self.mentions.any_module else ():
            if source.name not in self.sources:
                self._follow(source)
        self.mentions = Mentions(self._live_nodes)  # Code that cannot run needs nothing.

    def _follow(self, source: Source) -> None:
        self.sources[source.name] = source
        nodes: list[ast.AST] = [source.tree]
        for node in nodes:
            nodes += self.live_children(node, source)
            if isinstance(node, Import):
                self.imports[node] = source
            for name in imported_modules(node):
                if name in self.found and name not in self.sources:
                    self._follow(self.found[name])
        self._live_nodes += nodes

    def live_children(self, node: ast.AST, source: Source) -> Iterator[ast.AST]:
        """Leaves out branches for other hubs, and those that a constant switch rules out."""
        match node:
            case ast.If(test=test) | ast.While(test=test) if (value := self.value(test, source)) is not UNKNOWN:
                yield test
                yield from self._until_it_leaves(node.body if value else node.orelse, source)
            case ast.IfExp(test=test) if (value := self.value(test, source)) is not UNKNOWN:
                yield from (test, node.body if value else node.orelse)
            case ast.BoolOp(op=op, values=operands):
                for operand in operands:
                    yield operand
                    if (value := self.value(operand, source)) is not UNKNOWN and bool(value) == isinstance(op, ast.Or):
                        break
            case _ if isinstance(body := getattr(node, "body", None), list):
                in_body = set(body)
                yield from (child for child in children(node) if child not in in_body and not _follows_body(child))
                yield from self._until_it_leaves(body, source)
                yield from (child for child in children(node) if child not in in_body and _follows_body(child))
            case _:
                yield from children(node)

    def _until_it_leaves(self, block: list[ast.stmt], source: Source) -> Iterator[ast.stmt]:
        for statement in block:
            yield statement
            if self._leaves(statement, source):
                break

    def _leaves(self, statement: ast.stmt, source: Source) -> bool:
        if isinstance(statement, ast.If) and (value := self.value(statement.test, source)) is not UNKNOWN:
            return any(self._leaves(inner, source) for inner in (statement.body if value else statement.orelse))
        return isinstance(statement, ast.Return | ast.Raise | ast.Break | ast.Continue)

    def value(self, node: ast.AST, source: Source) -> Any:
        return evaluate(node, lambda part: self._look_up(part, source))

    def _look_up(self, node: ast.AST, source: Source) -> Any:
        match node:
            case ast.Name() if source.is_const(node):
                return source.const_value(node)
            case ast.Name(id="__name__"):
                return source.name
            case ast.Name(id=name):
                return self._constant(name)
            case ast.Attribute(value=ast.Name(id=name), attr=word):
                match self.only_binding(name):
                    case ast.Import(names=aliases):
                        return self._constant_in(next(alias.name for alias in aliases if alias.asname == name), word)
        return UNKNOWN

    def _constant(self, name: str) -> Any:
        if name not in self._values:
            self._values[name] = UNKNOWN  # In case it leads back to itself.
            match self.only_binding(name):
                case ast.Assign(targets=[ast.Name()], value=value):
                    self._values[name] = self.value(value, self.found[module_of(name)])
                case ast.ImportFrom(module=str(module), names=aliases, level=0):
                    word = next(alias.name for alias in aliases if alias.asname == name)
                    self._values[name] = self._constant_in(module, word)
        return self._values[name]

    def _constant_in(self, module: str, word: str) -> Any:
        if (module, word) == ("pybricks", "version"):
            return version_of(self.hub)
        if module.startswith(LIBRARY):
            return self.linker.constant(module, word)
        return self._constant(global_name(word, module))

    def only_binding(self, name: str) -> ast.stmt | None:
        """The statement at the top of a module that gives a global the only value that it ever has."""
        source, word = self.found.get(module_of(name)), spelling(name)
        if not source or source.writes[name] != 1 or word in BUILTINS or self.may_change_unseen(source, word):
            return None
        return source.bound_at_top.get(name)

    def may_change_unseen(self, source: Source, word: str) -> bool:
        """Whether a global may be bound by something other than a statement that names it."""
        return self.mentions.sets_any_global or word in self.mentions.stored or word in self.starred(source.name)

    def _starred(self, module: str) -> frozenset[str]:
        """The words that a module's `import *` may bind."""
        others = list(self.found[module].star_modules)
        for other in others:
            others += set(self.found[other].star_modules if other in self.found else ()).difference(others)
        return frozenset(word for other in others for word in self._own_words(other) if not word.startswith("_"))

    def _words_in(self, module: str) -> frozenset[str]:
        """The globals that any kind of module may have."""
        return self._own_words(module) | (self.starred(module) if module in self.found else frozenset())

    def _own_words(self, module: str) -> frozenset[str]:
        if module in self.found:
            return frozenset(self.found[module].global_words | self.mentions.stored)
        return self.linker.words_in(module) if module.startswith(LIBRARY) else hub_python.names_in(self.hub, module)


def _follows_body(node: ast.AST) -> bool:
    return isinstance(node, ast.stmt | ast.ExceptHandler)
