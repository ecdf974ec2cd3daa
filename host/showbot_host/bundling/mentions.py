"""The words in the user's code, which tell what it may reach, in the library and in its other modules."""

import ast
from collections.abc import Sequence

from showbot_host.bundling.sources import imported_modules, is_star
from showbot_host.bundling.tree import MAIN, MEMBER, is_on_self, is_read, name_of, spelling

_BY_NAME = frozenset(("getattr", "setattr", "hasattr", "delattr"))
_RUN_TEXT = frozenset(("eval", "exec"))


def named_attribute(node: ast.AST) -> str | None:
    """The attribute in a call such as `getattr(thing, "speed")`."""
    match node:
        case ast.Call(func=ast.Name(id=function), args=[_, ast.Constant(value=str(word)), *_]) if function in _BY_NAME:
            return word
    return None


def sees_globals(node: ast.AST) -> bool:
    """Whether this reaches its module's variables by names that only a run would show."""
    match node:
        case ast.Name(id="eval" | "exec" | "globals") | ast.Call(func=ast.Name(id="dir" | "locals"), args=[]):
            return True
    return False


class Mentions:
    def __init__(self, nodes: Sequence[ast.AST]) -> None:
        self.reads: set[str] = set()  # Variables that are read, and names that one module takes from another.
        self.attributes: set[str] = set()
        self.stored: set[str] = set()  # Attributes that are set on something that may be a module.
        self.keywords: set[str | None] = set()  # None stands for `**`.
        # What it may do by names that only a run would show.
        self.reads_any_global = self.sets_any_global = self.any_attribute = self.any_module = False
        spelt_out = {node.func for node in nodes if isinstance(node, ast.Call) and named_attribute(node)}
        for node in nodes:
            self._note(node)
            if node not in spelt_out:
                self._note_reflection(node)

    def _note(self, node: ast.AST) -> None:
        if (name := name_of(node)) and name.endswith(MEMBER):
            self.attributes.add(spelling(name))
        match node:
            case ast.Name(id=name) if not isinstance(node.ctx, ast.Store):
                self.reads.add(spelling(name))
            case ast.AugAssign(target=ast.Name(id=name)):
                self.reads.add(spelling(name))
            case ast.ImportFrom(module=str(module), names=aliases) if not module.startswith("showbot."):
                self.reads.update(alias.name for alias in aliases)
            case ast.Attribute(attr=word):
                self.attributes.add(word)
                if not is_read(node) and not is_on_self(node):
                    self.stored.add(word)
            case ast.keyword(arg=keyword):
                self.keywords.add(keyword)
            case ast.Call(func=ast.Name(id=function)) if attribute := named_attribute(node):
                self.attributes.add(attribute)
                if function in ("setattr", "delattr"):
                    self.stored.add(attribute)

    def _note_reflection(self, node: ast.AST) -> None:
        word = node.id if isinstance(node, ast.Name) else ""
        takes_main = MAIN in imported_modules(node) and (isinstance(node, ast.Import) or is_star(node))
        self.sets_any_global |= word in ("exec", "globals", "locals", "setattr")
        self.reads_any_global |= sees_globals(node) or takes_main or word == "__import__"
        self.any_attribute |= word in _BY_NAME or word in _RUN_TEXT or word == "dir"
        self.any_module |= word in _RUN_TEXT or word == "__import__"
        if word in _RUN_TEXT:
            self.keywords.add(None)

    def may_read(self, word: str) -> bool:
        return self.reads_any_global or self.any_attribute or word in self.reads or word in self.attributes
