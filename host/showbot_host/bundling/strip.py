"""Takes out of a tree what no hub evaluates: annotations, docstrings and the marks for the overflow guard."""

import ast

from showbot_host.bundling.tree import Function, Replacement, rewrite
from showbot_host.standin.rewrite import IN_FLOATS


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
        case ast.For(body=[]):  # It is there to advance a generator, unlike a loop that a later pass empties.
            node.body = [ast.copy_location(ast.Pass(), node)]
        case ast.arg():
            node.annotation = None
        case ast.alias(name=name, asname=None) if name != "*":
            node.asname = name.partition(".")[0]  # Passes rename the variable, never the thing that is imported.
    if isinstance(node, Function):
        node.returns = None
        node.decorator_list = [each for each in node.decorator_list if ast.unparse(each) != IN_FLOATS]
    return node
