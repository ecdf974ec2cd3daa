"""What can be known of the library's attributes without knowing types: who defines each, and who may read it."""

import ast
from collections import defaultdict

from showbot_host import hub_python
from showbot_host.bundling.mentions import Mentions, named_attribute
from showbot_host.bundling.scopes import own_nodes
from showbot_host.bundling.tree import MEMBER, is_on_self, is_read, name_of, spelling, walk
from showbot_host.bundling.values import UNKNOWN, evaluate

Member = tuple[str, str]  # A family, which is a class with all those that derive from it, and an attribute's word.


def is_special(word: str) -> bool:
    """Whether the interpreter itself may look it up."""
    return word.startswith("__") or word in ("send", "throw", "close")


class Members:
    def __init__(self, tree: ast.Module, mentions: Mentions, annotated: set[str]) -> None:
        nodes = walk(tree)
        self.classes = {node.name: node for node in nodes if isinstance(node, ast.ClassDef)}
        # Until they are folded, each module has a copy of every name that it imports.
        assignments = [each for each in tree.body if isinstance(each, ast.Assign)]
        self._copies = {name_of(each.targets[0]): name_of(each.value) for each in assignments}
        self._any_attribute = mentions.any_attribute
        self.spelt_out = set(mentions.attributes)  # By the user, or in a string.
        self._family_of: dict[ast.AST, str] = {}  # Of each `self.word`, and of each name that a class binds.
        self._defined: defaultdict[str, set[str]] = defaultdict(set)
        # Families whose objects the library holds other than as `self`. Others are only ever in the user's hands.
        self._handled: set[str] = set()
        self._on_others: set[str] = set()
        self._set_on_others: set[str] = set()
        self._values: defaultdict[str, list[ast.expr | None]] = defaultdict(list)
        for name, definition in self.classes.items():
            self._note_class(self._root(name), definition, spelling(name) in annotated)
        self._note_uses(nodes)

    def _root(self, name: str) -> str:
        bases = self.classes[name].bases
        base = name_of(bases[0]) if bases else None
        while base and base in self._copies:
            base = self._copies[base]
        return self._root(base) if base and base in self.classes else name

    def _note_class(self, family: str, definition: ast.ClassDef, is_annotated: bool) -> None:
        for node in own_nodes(definition.body):
            if (name := name_of(node)) and name.endswith(MEMBER):
                self._family_of[node] = family
                self._defined[family].add(spelling(name))
        nodes = walk(*definition.body)
        owners = set()
        for node in nodes:
            if isinstance(node, ast.Attribute) and is_on_self(node):
                self._family_of[node] = family
                self._defined[family].add(node.attr)
                owners.add(node.value)
        selves = (node for node in nodes if isinstance(node, ast.Name) and spelling(node.id) == "self")
        if is_annotated or not owners.issuperset(selves):
            self._handled.add(family)

    def _note_uses(self, nodes: list[ast.AST]) -> None:
        bases = {base for definition in self.classes.values() for base in definition.bases}
        assigned = {target: node.value for node in nodes if isinstance(node, ast.Assign) for target in node.targets}
        for node in nodes:
            if isinstance(node, ast.Name) and node.id in self.classes and node not in bases:
                self._handled.add(self._root(node.id))
            elif isinstance(node, ast.Attribute) and node not in self._family_of:
                self._on_others.add(node.attr)
                if not is_read(node):
                    self._set_on_others.add(node.attr)
            elif isinstance(node, ast.Call) and (word := named_attribute(node)):
                self.spelt_out.add(word)
            if (isinstance(node, ast.Attribute) or node in self._family_of) and not is_read(node):
                value = assigned.get(node)  # type: ignore[call-overload]
                if not (isinstance(value, ast.Attribute) and value.attr == _word(node)):  # A copy adds no new value.
                    self._values[_word(node)].append(value)

    def member(self, node: ast.AST) -> Member | None:
        """What `self.word`, or a name in the body of a class, stands for."""
        return (self._family_of[node], _word(node)) if node in self._family_of else None

    def reached_by(self, node: ast.Attribute) -> list[Member]:
        """So `motor.run()` in the library does not keep `Robot.run`."""
        if member := self.member(node):
            return [member]
        families = self._handled if node.attr in hub_python.every_attribute() else self._defined
        return [(family, node.attr) for family in families]

    def words_of(self, family: str) -> set[str]:
        return self._defined[family]

    def owners(self, node: ast.Attribute) -> set[str | None]:
        """The families whose attribute this may be, with None for an object that is not the library's."""
        if member := self.member(node):
            return {member[0]}
        if (name := name_of(node.value)) and name in self.classes:
            return {self._root(name)}
        families: set[str | None] = {family for family in self._handled if node.attr in self._defined[family]}
        return families | {None} if node.attr in hub_python.every_attribute() else families

    def is_public(self, word: str) -> bool:
        """Whether code that the bundler cannot follow may use it."""
        return self._any_attribute or word in self.spelt_out or is_special(word)

    def is_private(self, word: str) -> bool:
        """Whether every mention of this attribute is the library's, and means one of the library's own objects."""
        if self.is_public(word) or not any(word in words for words in self._defined.values()):
            return False
        is_inherited = any(word in words and self.classes[family].bases for family, words in self._defined.items())
        return not (word in self._on_others or is_inherited) or word not in hub_python.every_attribute()

    def constants(self, node: ast.Attribute) -> list[ast.expr]:
        """The different values that an attribute is ever given, if all are constants."""
        values = self._values.get(node.attr, [])
        if not (values and all(value and evaluate(value) is not UNKNOWN for value in values)):
            return []
        return list({ast.dump(value): value for value in values if value}.values()) * self.is_private(node.attr)

    def together(self) -> list[set[str]]:
        """Groups of words that one object might have as attributes. The user may give any object any of theirs."""
        anywhere = self.spelt_out | self._set_on_others
        return [
            words | anywhere | (hub_python.every_attribute() if self.classes[family].bases else set())
            for family, words in self._defined.items()
        ]


def _word(node: ast.AST) -> str:
    return node.attr if isinstance(node, ast.Attribute) else spelling(name_of(node) or "")
