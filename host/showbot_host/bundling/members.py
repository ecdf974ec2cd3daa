"""What can be known of attributes without knowing types: who defines each one, and who else might have it."""

import ast
from collections import defaultdict

from showbot_host.bundling.names import firmware_attributes
from showbot_host.bundling.prune import is_special, named_attribute
from showbot_host.bundling.scopes import bound_names
from showbot_host.bundling.tree import MEMBER, Program, in_library, name_of, spelling, walk


def is_on_self(node: ast.Attribute) -> bool:
    return isinstance(node.value, ast.Name) and spelling(node.value.id) == "self"


class Members:
    """Attributes are spelt as members here: `speed@.`."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.classes = {
            node.name: node for node in program.tree.body if isinstance(node, ast.ClassDef) and in_library(node)
        }
        self.defined: dict[str, set[str]] = {}
        for name, definition in self.classes.items():
            self.defined[name] = bound_names(definition.body) | {
                node.attr + MEMBER for node in walk(definition) if isinstance(node, ast.Attribute) and is_on_self(node)
            }
        self.users: set[str] = set()  # Mentioned in the user's code, or in a string.
        self.on_others: set[str] = set()  # Used by the library on something other than `self`.
        self.set_on_others: set[str] = set()
        for node in walk(program.tree):
            if isinstance(node, ast.Attribute):
                if not in_library(node):
                    self.users.add(node.attr + MEMBER)
                elif not is_on_self(node):
                    self.on_others.add(node.attr + MEMBER)
                    if isinstance(node.ctx, ast.Store):
                        self.set_on_others.add(node.attr + MEMBER)
            elif isinstance(node, ast.Call):
                if word := named_attribute(node):
                    self.users.add(word + MEMBER)
            elif (bound := name_of(node)) and bound.endswith(MEMBER) and not in_library(node):
                self.users.add(bound)
        self._library = set().union(*self.defined.values())

    def is_private(self, name: str) -> bool:
        """Whether every mention of this attribute is the library's, and means one of the library's own objects."""
        if name not in self._library or name in self.users or is_special(name) or self.program.open_attributes:
            return False
        return name not in self.on_others or spelling(name) not in firmware_attributes()

    def together(self) -> list[set[str]]:
        """Groups of attributes that one object might have. The user may give any object any of theirs."""
        families: defaultdict[str, set[str]] = defaultdict(set)
        for name, members in self.defined.items():
            root = name
            while (bases := self.classes[root].bases) and name_of(bases[0]) in self.classes:
                root = str(name_of(bases[0]))
            families[root] |= members
            if self.classes[root].bases:
                families[root] |= {word + MEMBER for word in firmware_attributes()}
        return [members | self.users | self.set_on_others for members in families.values()]
