"""Small changes to a user's text that leave all the rest as it was written."""

import ast

from showbot_host.bundling.sources import Source, position
from showbot_host.bundling.tree import Origin
from showbot_host.programs import indented

Line = tuple[str, Origin | None]
Place = tuple[int, int]  # A line, and a column in bytes, as syntax trees count them.


def end_of(node: ast.AST) -> Place:
    return getattr(node, "end_lineno", 1), getattr(node, "end_col_offset", 0)


class Edits:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._lines = dict(enumerate(source.text.removesuffix("\n").encode().split(b"\n"), 1))
        self._changes: list[tuple[Place, Place, str]] = []
        self._added: dict[int, list[str]] = {}

    def before(self, place: Place) -> bytes:
        return self._lines[place[0]][: place[1]]

    def after(self, place: Place) -> bytes:
        return self._lines[place[0]][place[1] :]

    def change(self, start: Place, end: Place, text: str) -> None:
        self._changes.append((start, end, text))

    def replace(self, node: ast.AST, text: str) -> None:
        self.change(position(node), end_of(node), text)

    def follow(self, definition: ast.AST, statement: str) -> None:
        """Adds a statement after a `def` or `class`. Outer ones must come first."""
        indent = self.before(position(definition)).decode()
        self._added.setdefault(end_of(definition)[0], []).insert(0, indent + statement)

    def result(self, indent: int = 0) -> list[Line]:
        lines = dict(self._lines)
        for (first, start), (last, end), text in sorted(self._changes, reverse=True):
            lines[first] = lines[first][:start] + text.encode() + lines[last][end:]
            for number in range(first + 1, last + 1):
                lines.pop(number, None)
        result: list[Line] = []
        for number in self._lines:
            texts = [lines[number].decode()] if number in lines else []
            if indent and number not in self._source.string_lines:
                texts = [text and indented(text, indent) for text in texts]
            texts += [indented(text, indent) for text in self._added.get(number, [])]
            result += [(text, (self._source.path, number)) for text in texts]
        return result
