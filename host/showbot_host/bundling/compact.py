"""Last savings, made once the program has been checked."""

import ast

from showbot_host.bundling.tree import Program, Replacement, count_names, in_library, rewrite


def compact(program: Program) -> None:
    _merge_imports(program)
    rewrite(program.tree, _shorter)


def _merge_imports(program: Program) -> None:
    """Later imports from a module join the library's first one."""
    writes = count_names(program.tree)[1]
    first: dict[str, ast.ImportFrom] = {}
    for statement in list(program.tree.body):
        match statement:
            case ast.ImportFrom(module=str(module), names=aliases, level=0):
                if module in first and all(writes[str(alias.asname)] == 1 for alias in aliases):
                    first[module].names += aliases
                    program.tree.body.remove(statement)
                elif in_library(statement):
                    first.setdefault(module, statement)


def _shorter(node: ast.AST) -> Replacement:
    if not in_library(node):
        return node
    match node:
        case ast.If(test=test, body=[ast.Assign(targets=[left]) as one], orelse=[ast.Assign(targets=[right]) as other]):
            if ast.dump(left) == ast.dump(right):
                return ast.copy_location(ast.Assign([left], ast.IfExp(test, one.value, other.value)), node)
        case ast.If(test=test, body=[], orelse=[_, *_]):
            node.test, node.body, node.orelse = ast.UnaryOp(ast.Not(), test), node.orelse, []
    return node
