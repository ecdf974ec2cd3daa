"""As much of Showbot's library as one program needs on one hub: linked, shrunk and written out.

It is named so that it can stand at the top of the main program, as each further module costs the hub heap.
"""

import ast
from collections import defaultdict

from showbot_host.bundling.edits import Line
from showbot_host.bundling.emit import emit
from showbot_host.bundling.names import held_words
from showbot_host.bundling.program import Program
from showbot_host.bundling.rename import Neighbour, rename
from showbot_host.bundling.shrink import shrink
from showbot_host.bundling.sources import LIBRARY, is_star
from showbot_host.bundling.tree import (
    MAIN,
    assignment,
    count_names,
    global_name,
    is_global,
    is_local,
    name_of,
    reading,
    spelling,
    substitute,
    walk,
)

_QUICKENED = ("abs", "any", "bytes", "enumerate", "isinstance", "len", "list", "map", "max", "min", "zip")
_BUSY_READS = 4


class Library:
    def __init__(self, program: Program) -> None:
        self._program, self._main = program, program.sources[MAIN]
        linker = self._linker = program.linker
        # The user's imports from the library, each with the words that it binds and the globals that they stand for.
        self.imports = {
            node: self._wanted(node)
            for node in program.imports
            if isinstance(node, ast.ImportFrom) and not node.level and str(node.module).startswith(LIBRARY)
        }
        exports = {name: name for wanted in self.imports.values() for name in wanted.values()}
        (tree, members, self._exports), self.cache_key = shrink(linker, program.hub, program.mentions, exports)
        self._keep_builtins_reachable(tree)
        self._shared = self._shared_globals(tree)
        self._bind_busy_builtins(tree)
        self._words = rename(tree, program.hub, program.mentions, members, self._neighbour())
        self.paths = list(linker.paths)
        self.lines: list[Line] = [(text, linker.origin(lineno)) for text, lineno in emit(tree.body)]

    def _wanted(self, statement: ast.ImportFrom) -> dict[str, str]:
        module = str(statement.module)
        offered = self._linker.words_in(module)
        pairs = {spelling(str(alias.asname)): alias.name for alias in statement.names}
        if is_star(statement):
            pairs = {word: word for word in sorted(offered) if not word.startswith("_")}
        return {
            variable: global_name(word, module)
            for variable, word in pairs.items()
            if word in offered and self._program.mentions.may_read(variable)
        }

    def _keep_builtins_reachable(self, tree: ast.Module) -> None:
        """The user's `sum = 0` must not hide the builtin from the library."""
        for word in sorted(count_names(tree)[0].keys() & self._program.words_in(MAIN)):
            saved, place = global_name(word, "builtins"), tree.body[0]
            substitute(tree, {word: reading(saved, place)})
            tree.body.insert(0, assignment(saved, reading(word, place), place))

    def _bind_busy_builtins(self, tree: ast.Module) -> None:
        """A hub finds a global three times as fast as a builtin. The Move Hub has no heap to spare for that."""
        if not (self._program.hub.is_move or self._program.mentions.reads_any_global):
            for word, count in sorted(count_names(tree)[0].items()):
                if word in _QUICKENED and count >= _BUSY_READS:
                    tree.body.insert(0, assignment(word, reading(word, tree.body[0]), tree.body[0]))

    def _shared_globals(self, tree: ast.Module) -> dict[str, str]:
        """Where the main program only ever binds a word to one of the library's globals, they can be one variable."""
        meanings: defaultdict[str, list[str]] = defaultdict(list)
        mentioned: set[str | None] = set()
        for statement in self._main.tree.body:
            if not isinstance(statement, ast.ImportFrom):
                mentioned.update(map(name_of, walk(statement)))
                continue
            for alias in statement.names:
                if alias.asname and alias.asname not in mentioned:
                    name = global_name(alias.name, str(statement.module))
                    meanings[alias.asname].append(self._exports.get(name, name))
        writes = count_names(tree)[1]
        return {
            names[0]: spelling(variable)
            for variable, names in meanings.items()
            if len(set(names)) == 1 == writes[names[0]] and self._main.writes[variable] == len(names)
            if not self._program.may_change_unseen(self._main, spelling(variable)) and spelling(variable) not in writes
        }

    def _neighbour(self) -> Neighbour:
        names = {name for node in self._main.nodes if (name := name_of(node))}
        builtins = {name_of(node) or "" for source in self._program.sources.values() for node in source.nodes}
        taken = {spelling(name) for name in names if is_global(name)} | {name for name in builtins if "@" not in name}
        present = {spelling(name) for name in names if not is_local(name)} | held_words(self._main.nodes)
        present |= {node.attr for node in self._main.nodes if isinstance(node, ast.Attribute)}
        return Neighbour(taken | self._program.words_in(MAIN), self._shared, present)

    def takes(self, statement: ast.ImportFrom, home: str = MAIN) -> dict[str, str]:
        """For an import from the library: each word that it has yet to bind, and its word in the module `home`."""
        names = {variable: self._exports[name] for variable, name in self.imports[statement].items()}
        is_at_top = home == MAIN and statement in self._main.tree.body
        return {
            variable: self._words[name]
            for variable, name in names.items()
            if not (is_at_top and self._shared.get(name) == variable)
        }

    def lacks(self, statement: ast.ImportFrom) -> list[str]:
        offered = self._linker.words_in(str(statement.module))
        return [
            alias.name for alias in statement.names if not (alias.name in offered or (offered and not alias.asname))
        ]

    def import_text(self, statement: ast.ImportFrom, home: str = MAIN) -> str:
        """What stands in the place of an import from the library."""
        names = ", ".join(f"{word} as {variable}" for variable, word in self.takes(statement, home).items())
        steps = [f"from {home} import {names}"] if names else []
        if self.lacks(statement):  # The hub has no such module, so this fails as it should.
            steps.append(f"from {statement.module} import {self.lacks(statement)[0].replace('*', '_')}")
        return "; ".join(steps) or "pass"
