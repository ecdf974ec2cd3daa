"""Puts the library's names onto as few and as cheap words as will do."""

import ast
import itertools
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from showbot_host.bundling.members import Members
from showbot_host.bundling.mentions import Mentions
from showbot_host.bundling.names import cheap_words, held_words, hidden_words
from showbot_host.bundling.scopes import bound_names, own_nodes, split_scope
from showbot_host.bundling.tree import (
    MEMBER,
    Comprehension,
    Function,
    Scope,
    is_global,
    is_local,
    name_of,
    set_name,
    spelling,
    walk,
)
from showbot_host.hubs import Hub


@dataclass(frozen=True)
class Neighbour:
    """The user's main program, whose file and globals the library shares."""

    taken: set[str]  # Words that no global of the library's may have,
    shared: dict[str, str]  # but for these globals, which mean the same to both.
    present: set[str]  # Words that the compiled file holds in any case.


def rename(tree: ast.Module, hub: Hub, mentions: Mentions, members: Members, neighbour: Neighbour) -> dict[str, str]:
    """Returns the word that each name got."""
    for node in walk(tree):
        if isinstance(node, Function | ast.ClassDef) and (names := sorted(filter(is_global, bound_names(node.body)))):
            node.body.insert(0, ast.copy_location(ast.Global(names), node))
    chosen = _Namer(tree, mentions, members, neighbour).choose(hub)
    for node in walk(tree):
        if name := name_of(node):
            set_name(node, chosen[name])
        if isinstance(node, ast.Attribute):
            node.attr = chosen[node.attr + MEMBER]
        elif isinstance(node, ast.Global | ast.Nonlocal):
            node.names = [chosen[name] for name in node.names]
        elif isinstance(node, ast.alias) and node.asname == node.name:
            node.asname = None
    return chosen


class _Namer:
    def __init__(self, tree: ast.Module, mentions: Mentions, members: Members, neighbour: Neighbour) -> None:
        self.mentions, self.members, self.neighbour = mentions, members, neighbour
        self.nodes = walk(tree)
        self.uses = Counter(name for node in self.nodes if (name := name_of(node)))
        self.uses.update(node.attr + MEMBER for node in self.nodes if isinstance(node, ast.Attribute))
        self.chosen: dict[str, str] = {}
        self.rivals: defaultdict[str, list[set[str]]] = defaultdict(list)  # No name may be spelt like its rivals.
        at_top = {name for name in self.uses if is_global(name) or "@" not in name}
        self._separate(at_top, at_top)
        self._separate_scopes(tree.body)
        for words in members.together():
            group = {word + MEMBER for word in words}
            self._separate(group, group)
            self.chosen |= {name: spelling(name) for name in group - self.uses.keys()}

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
        if is_global(name):
            taken |= self.neighbour.taken
            words = () if self.mentions.reads_any_global else words
        self.chosen[name] = next(word for word in itertools.chain(words, hidden_words()) if word not in taken)
        return self.chosen[name]

    def choose(self, hub: Hub) -> dict[str, str]:
        keywords = self.mentions.keywords | {node.arg for node in self.nodes if isinstance(node, ast.keyword)}
        parameters = {node.arg for node in self.nodes if isinstance(node, ast.arg)}
        # Their own words cost nothing more, or show in a traceback.
        telling = {node.asname for node in self.nodes if isinstance(node, ast.alias)}
        telling |= {name for name in self.members.classes if spelling(name).endswith("Error")}
        cheapened, locals_ = [], []
        for name, _ in self.uses.most_common():
            word = spelling(name)
            if is_local(name) and name not in parameters:
                locals_.append(name)
            elif name in parameters and word not in keywords and None not in keywords:
                cheapened.append(name)
            elif name in self.neighbour.shared:
                self.chosen[name] = self.neighbour.shared[name]
            elif is_global(name) or (name.endswith(MEMBER) and self.members.is_private(word)):
                cheapened.append(name)
            else:
                self.chosen[name] = word
        used = {self.chosen[name] for name in self.uses if name in self.chosen}
        present = self.neighbour.present | held_words(self.nodes) | used
        words = cheap_words(present, hub)
        # Globals all differ, so they need the most words. Attributes and parameters then use the same ones again.
        for name in sorted(cheapened, key=lambda name: (not is_global(name), name not in telling, is_local(name))):
            word = self._give(name, [spelling(name), *words] if name in telling else words)
            if word not in present:
                present.add(word)
                words.sort(key=lambda word: word not in present)
        for name in locals_:
            self._give(name, [spelling(name)])  # They cost nothing.
        return self.chosen
