"""Writes the tree as text, and notes where each line came from.

The compiler spends a byte on each line, so the library's statements share lines. Each line of the user's keeps its own.
"""

import ast
import copy
import re

from showbot_host.bundling.tree import children, in_library, is_read, rewrite

Line = tuple[str, int]  # The text, and the `lineno` that it stands for.

# `ast.unparse` escapes this character in strings, so it can only be one of ours.
_BREAK = re.compile(r"\0(\d+)\(")
_NO_BRACKETS = ast.Name | ast.Constant | ast.Starred | ast.Slice | ast.Tuple


def emit(block: list[ast.stmt], depth: int = 0) -> list[Line]:
    lines: list[Line] = []
    can_join = False
    for statement in block:
        if hasattr(statement, "body") and not isinstance(statement, ast.Match):
            lines += _compound(statement, depth)
            can_join = False
        elif can_join and in_library(statement):
            lines[-1] = (f"{lines[-1][0]}; {_text(statement)}", lines[-1][1])
        else:
            lines += _lines(_text(statement), statement.lineno, depth)
            can_join = in_library(statement)
    return lines


def _compound(statement: ast.stmt, depth: int, prefix: str = "") -> list[Line]:
    if isinstance(statement, ast.Try | ast.TryStar):
        lines = _clause("try:", statement.lineno, statement.body, depth)
        for handler in statement.handlers:
            header = _header(handler).replace("except", "except*", isinstance(statement, ast.TryStar))
            lines += _clause(header, handler.lineno, handler.body, depth)
    else:
        decorators = getattr(statement, "decorator_list", [])
        lines = [line for each in decorators for line in _lines(f"@{_text(each)}", each.lineno, depth)]
        lines += _clause(prefix + _header(statement), statement.lineno, getattr(statement, "body", []), depth)
    match statement:
        case ast.If(orelse=[ast.If() as chained]):
            return lines + _compound(chained, depth, "el")
    if otherwise := getattr(statement, "orelse", None):
        lines += _clause("else:", otherwise[0].lineno, otherwise, depth)
    if isinstance(statement, ast.Try | ast.TryStar) and (statement.finalbody or not statement.handlers):
        lines += _clause("finally:", (statement.finalbody or [statement])[0].lineno, statement.finalbody, depth)
    return lines


def _header(statement: ast.stmt | ast.ExceptHandler) -> str:
    bare = copy.copy(statement)
    for name in ("body", "orelse", "decorator_list"):
        if hasattr(bare, name):
            setattr(bare, name, [])
    return _text(bare)


def _clause(header: str, lineno: int, block: list[ast.stmt], depth: int) -> list[Line]:
    if not block:
        return _lines(f"{header} pass", lineno, depth)
    body = emit(block, depth + 1)
    if lineno < 0 and len(body) == 1 and not hasattr(block[0], "body"):
        return _lines(f"{header} {body[0][0].lstrip()}", lineno, depth)
    return _lines(header, lineno, depth) + body


def _text(root: ast.stmt | ast.ExceptHandler | ast.expr) -> str:
    breaks = set() if in_library(root) else _line_starts(root, root.lineno)

    def change(node: ast.AST) -> ast.AST:
        if isinstance(node, ast.Constant) and type(node.value) is int and node.value < 0:
            return ast.UnaryOp(ast.USub(), ast.Constant(-node.value))  # So that it gets brackets where it needs them.
        if node in breaks and isinstance(node, ast.expr):
            return ast.Call(ast.Name(f"\0{node.lineno}"), [node], [])
        return node

    return ast.unparse(rewrite(root, change)).strip()


def _line_starts(node: ast.AST, lineno: int) -> set[ast.AST]:
    """The expressions that begin a further line of a statement, where the hub may report an error."""
    starts: set[ast.AST] = set()
    for child in () if isinstance(node, ast.JoinedStr | ast.Match) else children(node):
        is_value = isinstance(child, ast.expr) and (is_read(child) or not hasattr(child, "ctx"))
        is_start = is_value and not isinstance(child, _NO_BRACKETS) and getattr(child, "lineno", 0) > lineno
        if is_start:
            starts.add(child)
        starts |= _line_starts(child, getattr(child, "lineno", 0) if is_start else lineno)
    return starts


def _lines(text: str, lineno: int, depth: int) -> list[Line]:
    pieces = _BREAK.split(text)
    numbers = [lineno, *map(int, pieces[1::2])]
    texts = [piece + "(" for piece in pieces[:-1:2]] + [pieces[-1]]
    return [
        (" " * depth + line, number) for text, number in zip(texts, numbers, strict=True) for line in text.split("\n")
    ]
