"""Turns a library class into a list of fields and plain functions, which spares the Move Hub 200 bytes of heap."""

import ast
from collections import Counter

from showbot_host.bundling.members import Members
from showbot_host.bundling.specialise import direct_calls, is_plain
from showbot_host.bundling.tree import (
    MEMBER,
    Program,
    copy_at,
    count_names,
    is_read,
    name_of,
    reading,
    rewrite,
    spelling,
    walk,
)


def make_records(program: Program) -> bool:
    """Returns whether anything changed."""
    members, calls = Members(program), direct_calls(program)
    owners = Counter(member for defined in members.defined.values() for member in defined)
    for name, definition in members.classes.items():
        own = members.defined[name] - {"__init__" + MEMBER}
        # With no types to go by, an attribute's name alone has to show that it is this class's.
        is_closed = name in calls and all(members.is_private(member) and owners[member] == 1 for member in own)
        if is_closed and not (definition.bases or definition.decorator_list) and _convert(program, definition, own):
            return True
    return False


def _convert(program: Program, definition: ast.ClassDef, own: set[str]) -> bool:
    methods = {spelling(node.name): node for node in definition.body if isinstance(node, ast.FunctionDef)}
    if len(methods) < len(definition.body) or not all(map(is_plain, methods.values())):
        return False
    setup = methods.pop("__init__", None)
    fields = _fields(setup) if setup else None
    nodes = walk(program.tree)
    called = {node.func for node in nodes if isinstance(node, ast.Call)}
    is_bound = any(isinstance(node, ast.Attribute) and node.attr in methods and node not in called for node in nodes)
    if not setup or not fields or is_bound or {word + MEMBER for word in (*fields, *methods)} != own:
        return False

    for word, method in methods.items():
        method.name = f"{word}_of_{definition.name}"
    setup.name = definition.name
    setup.args.args.pop(0)
    # An object with one field that is never set again can be that field.
    stores = sum(isinstance(node, ast.Attribute) and node.attr in fields and not is_read(node) for node in nodes)
    is_bare = len(fields) == stores == 1
    values = list(fields.values())
    setup.body = [copy_at(ast.Return(values[0] if is_bare else ast.List(values, ast.Load())), setup)]
    index = program.tree.body.index(definition)
    program.tree.body[index : index + 1] = [setup, *methods.values()]

    def change(node: ast.AST) -> ast.AST:
        match node:
            case ast.Attribute(value=owner, attr=word, ctx=context) if word in fields:
                if is_bare:
                    return owner
                position = copy_at(ast.Constant(list(fields).index(word)), node)
                return ast.copy_location(ast.Subscript(owner, position, context), node)
            case ast.Call(func=ast.Attribute(value=owner, attr=word)) if word in methods:
                node.func, node.args = reading(methods[word].name, node), [owner, *node.args]
        return node

    rewrite(program.tree, change)
    return True


def _fields(setup: ast.FunctionDef) -> dict[str, ast.expr] | None:
    """Each field's first value, if `__init__` does nothing but set each one once."""
    self_name, fields = setup.args.args[0].arg, {}
    for statement in setup.body:
        if not isinstance(statement, ast.Assign) or count_names(statement.value)[0][self_name]:
            return None
        if len(statement.targets) > 1 and not isinstance(statement.value, ast.Name | ast.Constant):
            return None
        for target in statement.targets:
            if not isinstance(target, ast.Attribute) or name_of(target.value) != self_name or target.attr in fields:
                return None
            fields[target.attr] = statement.value
    return fields
