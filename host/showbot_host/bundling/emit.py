"""Writes the library's tree as text. The compiler spends a byte on each line, so statements share lines."""

import ast
import copy

from showbot_host.bundling.tree import rewrite

Line = tuple[str, int]  # The text, and the `lineno` of the first statement on it.


def emit(block: list[ast.stmt], depth: int = 0) -> list[Line]:
    lines: list[Line] = []
    can_join = False
    for statement in block:
        if hasattr(statement, "body"):
            lines += _compound(statement, depth)
        elif can_join:
            lines[-1] = (f"{lines[-1][0]}; {_text(statement)}", lines[-1][1])
        else:
            lines.append((" " * depth + _text(statement), statement.lineno))
        can_join = not hasattr(statement, "body")
    return lines


def _compound(statement: ast.stmt, depth: int, prefix: str = "") -> list[Line]:
    if isinstance(statement, ast.Try):
        lines = _clause("try:", statement.lineno, statement.body, depth)
        for handler in statement.handlers:
            lines += _clause(_header(handler), handler.lineno, handler.body, depth)
    else:
        lines = [(" " * depth + f"@{_text(each)}", each.lineno) for each in getattr(statement, "decorator_list", [])]
        lines += _clause(prefix + _header(statement), statement.lineno, getattr(statement, "body", []), depth)
    match statement:
        case ast.If(orelse=[ast.If() as chained]):
            return lines + _compound(chained, depth, "el")
    if otherwise := getattr(statement, "orelse", None):
        lines += _clause("else:", otherwise[0].lineno, otherwise, depth)
    if isinstance(statement, ast.Try) and (statement.finalbody or not statement.handlers):
        lines += _clause("finally:", (statement.finalbody or [statement])[0].lineno, statement.finalbody, depth)
    return lines


def _header(statement: ast.stmt | ast.ExceptHandler) -> str:
    bare = copy.copy(statement)
    for name in ("body", "orelse", "decorator_list"):
        if hasattr(bare, name):
            setattr(bare, name, [])
    return _text(bare)


def _clause(header: str, lineno: int, block: list[ast.stmt], depth: int) -> list[Line]:
    body = emit(block, depth + 1) or [("pass", lineno)]
    if not any(hasattr(statement, "body") for statement in block):
        return [(f"{' ' * depth}{header} {body[0][0].lstrip()}", lineno)]
    return [(" " * depth + header, lineno), *body]


def _text(root: ast.AST) -> str:
    def change(node: ast.AST) -> ast.AST:
        if isinstance(node, ast.Constant) and type(node.value) is int and node.value < 0:
            return ast.UnaryOp(ast.USub(), ast.Constant(-node.value))  # So that it gets brackets where it needs them.
        return node

    return ast.unparse(rewrite(root, change)).strip()
