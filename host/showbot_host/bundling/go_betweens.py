"""Drops each variable that only carries a value to the next statement, which saves two bytes or more."""

import ast

from showbot_host.bundling.order import Order, blocks, parts_in_order
from showbot_host.bundling.tree import Function, count_names, is_local, name_of, replace, walk


def drop_go_betweens(tree: ast.Module) -> None:
    order, (reads, writes) = Order(tree), count_names(tree)
    for function in (node for node in walk(tree) if isinstance(node, Function)):
        for block in blocks(function):
            for at in reversed(range(len(block) - 1)):
                match block[at]:
                    case ast.Assign([ast.Name(name)], value) if is_local(name) and reads[name] == writes[name] == 1:
                        for node, earlier in parts_in_order(block[at + 1]):
                            if name_of(node) == name and order.can_swap(value, earlier):
                                replace(block[at + 1], node, value)
                                del block[at]
                                break
