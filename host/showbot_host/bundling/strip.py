"""Removes what only people and type checkers read."""

import ast

from showbot_host.bundling.tree import Function, Replacement, rewrite


def strip(module: ast.Module) -> None:
    rewrite(module, _strip)


def _strip(node: ast.AST) -> Replacement:
    match node:
        case ast.Expr(value=ast.Constant(value=text)) if isinstance(text, str) or text is ...:
            return []
        case ast.Pass() | ast.AnnAssign(value=None):
            return []
        case ast.AnnAssign(target=target, value=ast.expr() as value):
            return ast.copy_location(ast.Assign([target], value), node)
        case ast.If(test=ast.Name(id="TYPE_CHECKING")):
            return node.orelse
        case ast.arg():
            node.annotation = None
        case ast.alias(name=name, asname=None) if name.isidentifier():
            node.asname = name  # Passes rename the variable, never the thing that is imported.
        case ast.JoinedStr(values=parts):
            _respell_self_documenting(parts)
    if isinstance(node, Function):
        node.returns = None
    return node


def _respell_self_documenting(parts: list[ast.expr]) -> None:
    """CPython reads `{x=}` as `x={x!r}`. Hubs have no `!r`, and print the plain value."""
    for index, part in enumerate(parts[1:]):
        match parts[index], part:
            case ast.Constant(value=str(label)), ast.FormattedValue(value=value) as field:
                if label.replace(" ", "").endswith(ast.unparse(value).replace(" ", "") + "="):
                    field.conversion = -1
