"""Chooses every final name. The user's names stay; the library's go onto as few and as cheap words as will do."""

import ast
import itertools
from collections import Counter, defaultdict
from collections.abc import Iterable

from showbot_host.bundling.link import LIBRARY
from showbot_host.bundling.members import Members
from showbot_host.bundling.names import cheap_words, new_words
from showbot_host.bundling.scopes import bound_names, own_nodes, split_scope
from showbot_host.bundling.tree import (
    MAIN,
    MEMBER,
    Comprehension,
    Function,
    Program,
    Scope,
    in_library,
    is_global,
    is_local,
    name_of,
    set_name,
    spelling,
    walk,
)

_LONGEST_INTERNED_STRING = 10


def rename(program: Program) -> None:
    nodes = walk(program.tree)
    _declare_globals(nodes)
    chosen = _Namer(program, nodes).choose()
    for node in walk(program.tree):
        if name := name_of(node):
            set_name(node, chosen[name])
        if isinstance(node, ast.Attribute):
            node.attr = chosen.get(node.attr + MEMBER, node.attr)
        elif isinstance(node, ast.Global | ast.Nonlocal):
            node.names = [chosen.get(name, spelling(name)) for name in node.names]
        elif isinstance(node, ast.alias) and node.asname == node.name:
            node.asname = None


def _declare_globals(nodes: list[ast.AST]) -> None:
    for node in nodes:
        if isinstance(node, Function | ast.ClassDef) and (names := sorted(filter(is_global, bound_names(node.body)))):
            node.body.insert(0, ast.copy_location(ast.Global(names), node))


class _Namer:
    def __init__(self, program: Program, nodes: list[ast.AST]) -> None:
        self.program, self.nodes = program, nodes
        self.members = Members(program)
        self.uses = Counter(name for node in nodes if (name := name_of(node)))
        self.uses.update(node.attr + MEMBER for node in nodes if isinstance(node, ast.Attribute))
        self.chosen: dict[str, str] = {}
        # Each group is a pair of sets: no name in one may be spelt like a name in the other.
        self.rivals: defaultdict[str, list[set[str]]] = defaultdict(list)
        shared = {name for name in self.uses if is_global(name) or "@" not in name}
        self._separate(shared, shared)
        self._separate_scopes(program.tree.body)
        for group in self.members.together():
            self._separate(group, group)

    def _separate(self, these: set[str], those: set[str]) -> None:
        for name in these:
            self.rivals[name].append(those)
        for name in those - these:
            self.rivals[name].append(these)

    def _separate_scopes(self, parts: Iterable[ast.AST]) -> set[str]:
        """Keeps each scope's variables from hiding those that it needs. Returns all the names in these parts."""
        names = set()
        for node in own_nodes(list(parts)):
            if name := name_of(node):
                names.add(name)
            if isinstance(node, Scope):
                inside = split_scope(node)[1]
                used = self._separate_scopes(inside)
                bound = bound_names(inside, is_comprehension=isinstance(node, Comprehension))
                if isinstance(node, ast.ClassDef):
                    own = {name for name in bound if name.endswith(MEMBER)}
                    self._separate(own, {name for part in own_nodes(inside) if (name := name_of(part))})
                else:
                    own = set(filter(is_local, bound))
                    self._separate(own, used)
                    own -= {name for part in own_nodes(inside) if isinstance(part, ast.Nonlocal) for name in part.names}
                names |= used - own
        return names

    def _give(self, name: str, words: Iterable[str]) -> str:
        taken = {self.chosen.get(rival) for group in self.rivals[name] for rival in group}
        self.chosen[name] = next(
            word for word in itertools.chain(words, new_words(spelling(name))) if word not in taken
        )
        return self.chosen[name]

    def choose(self) -> dict[str, str]:
        keywords = {node.arg for node in self.nodes if isinstance(node, ast.keyword)}
        every_parameter = {node.arg: node for node in self.nodes if isinstance(node, ast.arg)}
        free_parameters = {
            name
            for name, node in every_parameter.items()
            if in_library(node) and not (spelling(name) in keywords or None in keywords or self.program.open_attributes)
        }
        imported = {node.asname: node.name for node in self.nodes if isinstance(node, ast.alias)}
        cheapened, kept, locals_ = [], [], []
        for name, _ in self.uses.most_common():
            module = name.partition("@@")[2]
            if name in free_parameters or (is_local(name) and name not in every_parameter):
                locals_.append(name)
            elif self.members.is_private(name) or (module.startswith(LIBRARY) and name not in imported):
                cheapened.append(name)
            elif is_global(name) and module != MAIN:
                kept.append(name)
            else:
                self.chosen[name] = spelling(name)
        for name in kept:
            hidden = self.program.open_globals and name.partition("@@")[2].startswith(LIBRARY)
            self._give(name, new_words("") if hidden else [spelling(name)])

        present = set(self.chosen.values()) | {word for word in keywords if word} | set(imported.values())
        present |= {
            node.value
            for node in self.nodes
            if isinstance(node, ast.Constant) and isinstance(node.value, str)
            if len(node.value) <= _LONGEST_INTERNED_STRING
        }
        words = cheap_words(present)
        for name in cheapened:
            present.add(self._give(name, new_words("") if is_global(name) and self.program.open_globals else words))
        words.sort(key=lambda word: word not in present)
        for name in sorted(locals_, key=lambda name: name not in free_parameters):
            self._give(name, words if name in free_parameters else [spelling(name)])  # Other locals cost nothing.
        return self.chosen
