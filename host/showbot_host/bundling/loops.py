"""Spells the library's list comprehensions as loops.

Each would be a function of its own, and every variable that it uses would cost double in the function around it.
"""

import ast

from showbot_host.bundling.order import Order, blocks
from showbot_host.bundling.tree import Function, assignment, copy_at, new_local, reading, replace, walk


def write_loops(tree: ast.Module) -> None:
    order = Order(tree)
    for function in (node for node in walk(tree) if isinstance(node, Function)):
        for block in blocks(function):
            block[:] = [new for statement in block for new in _with_loops(statement, order)]


def _with_loops(statement: ast.stmt, order: Order) -> list[ast.stmt]:
    for node in order.movable(statement):
        # A lambda could outlive its turn of the loop, and see the variables of the next time round.
        if isinstance(node, ast.ListComp) and not any(isinstance(p, ast.Lambda | ast.GeneratorExp) for p in walk(node)):
            items = new_local()
            replace(statement, node, reading(items, statement))
            start = assignment(items, copy_at(ast.List([], ast.Load()), statement), statement)
            return [start, *_with_loops(_loop(node, items, statement), order), *_with_loops(statement, order)]
    return [statement]


def _loop(comprehension: ast.ListComp, items: str, place: ast.stmt) -> ast.stmt:
    append = ast.Attribute(reading(items, place), "append", ast.Load())
    loop: ast.stmt = ast.copy_location(ast.Expr(ast.Call(append, [comprehension.elt], [])), place)
    for each in reversed(comprehension.generators):
        for test in reversed(each.ifs):
            loop = ast.copy_location(ast.If(test, [loop], []), place)
        loop = ast.copy_location(ast.For(each.target, each.iter, [loop], []), place)
    return loop
