"""Fits the library to the way that this program uses it: what never varies becomes a constant."""

import ast
from collections import defaultdict

from showbot_host.bundling.fold import UNKNOWN, is_pure, value_of
from showbot_host.bundling.members import Members
from showbot_host.bundling.tree import (
    MEMBER,
    Program,
    assignment,
    copy_at,
    count_names,
    in_library,
    is_read,
    name_of,
    rewrite,
    spelling,
    walk,
)


def direct_calls(program: Program) -> dict[str, list[ast.Call]]:
    """For each name that is bound once and only ever called, with no * or **, all of its calls."""
    reads, writes = count_names(program.tree)
    calls = defaultdict(list)
    for node in walk(program.tree):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            is_starred = any(isinstance(argument, ast.Starred) for argument in node.args)
            if not is_starred and all(keyword.arg for keyword in node.keywords):
                calls[node.func.id].append(node)
    return {name: found for name, found in calls.items() if writes[name] == 1 and reads[name] == len(found)}


def is_plain(function: ast.FunctionDef) -> bool:
    arguments = function.args
    unusual = arguments.vararg or arguments.kwarg or arguments.kwonlyargs or arguments.posonlyargs
    return not (unusual or function.decorator_list) and all(
        value_of(each) is not UNKNOWN for each in arguments.defaults
    )


def specialise(program: Program) -> bool:
    """Returns whether anything changed."""
    if program.open_attributes:
        return False
    calls, members, changed = direct_calls(program), Members(program), False
    for node in program.tree.body:
        if isinstance(node, ast.FunctionDef) and in_library(node) and node.name in calls:
            changed |= _fix_parameters(node, calls[node.name], skipped=0)
        elif isinstance(node, ast.ClassDef) and in_library(node) and node.name in calls:
            for method in node.body:
                if isinstance(method, ast.FunctionDef) and spelling(method.name) == "__init__":
                    changed |= _fix_parameters(method, calls[node.name], skipped=1)
    return _fix_attributes(program, members) or changed or _fix_lengths(program, calls)


def _fix_parameters(function: ast.FunctionDef, calls: list[ast.Call], skipped: int) -> bool:
    if not is_plain(function):
        return False
    named, defaults = function.args.args[skipped:], function.args.defaults
    required = len(named) - len(defaults)
    for call in calls:  # A keyword costs its spelling, and stops the parameter from being renamed.
        for parameter in named[len(call.args) :]:
            if not call.keywords or call.keywords[0].arg != spelling(parameter.arg):
                break
            call.args.append(call.keywords.pop(0).value)
    if any(call.keywords or not required <= len(call.args) <= len(named) for call in calls):
        return False
    reads, changed = count_names(function)[0], False
    for index in reversed(range(len(named))):
        passed = [call.args[index] if index < len(call.args) else defaults[index - required] for call in calls]
        values = [value_of(value) for value in passed]
        if UNKNOWN not in values and len(set(map(repr, values))) == 1:
            function.body.insert(0, assignment(named[index].arg, copy_at(passed[0], function), function))
        elif reads[named[index].arg] or not all(in_library(value) and is_pure(value) for value in passed):
            continue
        del function.args.args[skipped + index]
        if index >= required:
            del defaults[index - required]
        for call in calls:
            del call.args[index : index + 1]
        changed = True
    return changed


def _fix_attributes(program: Program, members: Members) -> bool:
    """Replaces a private attribute that is set in one place only, to a constant."""
    stores: defaultdict[str, int] = defaultdict(int)
    constants: dict[str, ast.expr] = {}
    for node in walk(program.tree):
        if (name := _member(node)) and not is_read(node):
            stores[name] += 1
        if isinstance(node, ast.Assign) and isinstance(node.value, ast.Constant):
            constants |= {name: node.value for target in node.targets if (name := _member(target))}
    constants = {name: value for name, value in constants.items() if stores[name] == 1 and members.is_private(name)}
    replaced = []

    def change(node: ast.AST) -> ast.AST:
        match node:
            case ast.Attribute(value=ast.Name(), attr=word, ctx=ast.Load()) if word + MEMBER in constants:
                replaced.append(node)
                return ast.copy_location(ast.Constant(getattr(constants[word + MEMBER], "value", None)), node)
        return node

    rewrite(program.tree, change)
    return bool(replaced)


def _member(node: ast.AST) -> str | None:
    name = node.attr + MEMBER if isinstance(node, ast.Attribute) else name_of(node)
    return name if name and name.endswith(MEMBER) else None


def _fix_lengths(program: Program, calls: dict[str, list[ast.Call]]) -> bool:
    """Replaces `len(motors)` where the only call passes a list that is written out and nothing can change it."""
    functions = {
        node.name: node
        for node in program.tree.body
        if isinstance(node, ast.FunctionDef) and in_library(node) and node.name in calls and is_plain(node)
    }

    def is_only_read(function: ast.FunctionDef, index: int, depth: int = 0) -> bool:
        name, harmless = function.args.args[index].arg, 0
        for node in walk(*function.body):
            match node:
                case ast.For(iter=value) | ast.Subscript(value=value, ctx=ast.Load()):
                    harmless += name_of(value) == name
                case ast.Call(func=ast.Name(id=callee), args=arguments):
                    inner = functions.get(callee) if not depth else None
                    harmless += sum(
                        callee in ("len", "zip") or bool(inner and is_only_read(inner, place, depth + 1))
                        for place, argument in enumerate(arguments)
                        if name_of(argument) == name and (not inner or place < len(inner.args.args))
                    )
        reads, writes = count_names(*function.body)
        return harmless == reads[name] and not writes[name]

    all_reads, all_writes = count_names(program.tree)
    named_once = {
        name: node.value
        for node in program.tree.body
        if isinstance(node, ast.Assign) and len(node.targets) == 1 and not program.open_globals
        if (name := name_of(node.targets[0])) and all_reads[name] == all_writes[name] == 1
    }
    lengths = {
        function.args.args[index].arg: len(argument.elts)
        for name, function in functions.items()
        if len(calls[name]) == 1
        for index, passed in enumerate(calls[name][0].args[: len(function.args.args)])
        if isinstance(argument := named_once.get(name_of(passed) or "", passed), ast.List)
        and not any(isinstance(item, ast.Starred) for item in argument.elts)
        if is_only_read(function, index)
    }
    replaced = []

    def change(node: ast.AST) -> ast.AST:
        match node:
            case ast.Call(func=ast.Name(id="len"), args=[ast.Name(id=name)]) if name in lengths:
                replaced.append(node)
                return ast.copy_location(ast.Constant(lengths[name]), node)
        return node

    rewrite(program.tree, change)
    return bool(replaced)
