"""Of two ways to say the same thing, gives the library the one that compiles to fewer bytes."""

import ast

from showbot_host.bundling.tree import Replacement, copy_at, rewrite


def respell(tree: ast.Module) -> None:
    rewrite(tree, _shorter)


def _shorter(node: ast.AST) -> Replacement:
    match node:
        case ast.Compare(left, [first, second], [ast.Name() | ast.Constant() as middle, right]):
            halves = ast.Compare(left, [first], [middle]), ast.Compare(copy_at(middle, node), [second], [right])
            return ast.copy_location(ast.BoolOp(ast.And(), list(halves)), node)
        # The compiler would write out a counter, which takes ten bytes more. It does so only for this very spelling.
        case ast.For(iter=ast.Call(func=ast.Name(id="range")) as turns):
            node.iter = ast.copy_location(ast.BoolOp(ast.Or(), [turns, copy_at(ast.Tuple([], ast.Load()), node)]), node)
        # As expressions, these can share a line with their neighbours.
        case ast.If(test, [ast.Expr(one)], [ast.Expr(other)]):
            return ast.copy_location(ast.Expr(ast.IfExp(test, one, other)), node)
        case ast.If(ast.UnaryOp(ast.Not(), test), [ast.Expr(action)], []):
            return ast.copy_location(ast.Expr(ast.BoolOp(ast.Or(), [test, action])), node)
        case ast.If(test, [ast.Expr(action)], []):
            return ast.copy_location(ast.Expr(ast.BoolOp(ast.And(), [test, action])), node)
    return node
