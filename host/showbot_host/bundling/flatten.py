"""Turns `Robot(inputs, motors).main()` into one call. A class and its object cost a hub far more than a function."""

import ast

from showbot_host.bundling.scopes import bound_names
from showbot_host.bundling.specialise import direct_calls, is_plain
from showbot_host.bundling.tree import Program, count_names, in_library, name_of, replace, rewrite, spelling, walk


def flatten(program: Program) -> bool:
    """Returns whether anything changed."""
    if program.open_attributes:
        return False
    calls = direct_calls(program)
    _chain_calls(program)
    for index, node in enumerate(program.tree.body):
        match node:
            case ast.ClassDef(body=[ast.FunctionDef() as setup, ast.FunctionDef() as method], bases=[]) if (
                in_library(node) and len(calls.get(node.name, ())) == 1 and not node.decorator_list
            ):
                use = _only_use(program, calls[node.name][0], method)
                if use and _never_lets_go_of_self(setup, method):
                    replace(program.tree, use, calls[node.name][0])
                    program.tree.body[index] = _merged(node.name, setup, method)
                    return True
    return False


def _chain_calls(program: Program) -> None:
    """Reads `robot = Robot(...)` and then `robot.main()` as one statement, if nothing else needs the name."""
    body = program.tree.body
    match body[-2:]:
        case [
            ast.Assign(targets=[ast.Name(id=name)], value=ast.Call() as making) as first,
            ast.Expr(
                value=ast.Call(func=ast.Attribute(value=ast.Name(id=used)) as method, args=[], keywords=[]) as use
            ),
        ] if name == used and not program.open_globals:
            reads, writes = count_names(program.tree)
            if reads[name] == writes[name] == 1:
                method.value = making
                for node in use, method:
                    ast.copy_location(node, first)
                body[-2:] = [ast.copy_location(ast.Expr(use), first)]


def _only_use(program: Program, making: ast.Call, method: ast.FunctionDef) -> ast.Call | None:
    for node in walk(program.tree):
        match node:
            case ast.Call(func=ast.Attribute(value=owner, attr=word), args=[], keywords=[]) if owner is making:
                return node if word == spelling(method.name) else None
    return None


def _never_lets_go_of_self(setup: ast.FunctionDef, method: ast.FunctionDef) -> bool:
    if spelling(setup.name) != "__init__" or not (is_plain(setup) and is_plain(method)) or len(method.args.args) != 1:
        return False
    selves = {setup.args.args[0].arg, method.args.args[0].arg}
    nodes = walk(*setup.body, *method.body)
    fields = [node for node in nodes if isinstance(node, ast.Attribute) and name_of(node.value) in selves]
    reads = count_names(setup, method)[0]
    is_straight = all(isinstance(statement, ast.Assign) for statement in setup.body)
    is_nested = any(isinstance(node, ast.FunctionDef | ast.Yield | ast.YieldFrom) for node in nodes)
    return (
        is_straight
        and not is_nested
        and len(fields) == sum(reads[name] for name in selves)
        and not selves & bound_names(setup.body + method.body)
        and all(field.attr != spelling(method.name) for field in fields)
    )


def _merged(name: str, setup: ast.FunctionDef, method: ast.FunctionDef) -> ast.FunctionDef:
    first = setup.args.args.pop(0).arg
    selves = {first, method.args.args[0].arg}

    def change(node: ast.AST) -> ast.AST:
        if isinstance(node, ast.Attribute) and name_of(node.value) in selves:
            # The number that made `self` unique makes these unique too.
            return ast.copy_location(ast.Name(first.replace(spelling(first), node.attr, 1), node.ctx), node)
        return node

    setup.name, setup.body = name, setup.body + method.body
    rewrite(setup, change)
    return setup
