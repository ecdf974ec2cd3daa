"""Moves a library function that has one caller into it, and a value that has one reader to where it is read."""

import ast
import copy
from collections.abc import Iterator

from showbot_host.bundling.fold import UNKNOWN, value_of
from showbot_host.bundling.scopes import bound_names, own_nodes
from showbot_host.bundling.specialise import direct_calls, is_plain
from showbot_host.bundling.tree import (
    Program,
    Scope,
    assignment,
    blocks,
    children,
    copy_at,
    count_names,
    in_library,
    is_global,
    is_local,
    is_read,
    name_of,
    parameters,
    replace,
    set_name,
    substitute,
    walk,
)

_LOCALS_WORTH_FREEING = 8  # Fewer seldom hold as much as the code to free them takes.
OPAQUE = Scope | ast.NamedExpr | ast.Nonlocal | ast.Yield | ast.YieldFrom


def inline(program: Program) -> bool:
    """Returns whether anything changed."""
    if program.open_attributes:
        return False
    return _Inliner(program).run()


def evaluation_order(node: ast.AST) -> Iterator[ast.AST]:
    """The steps that are sure to be taken, in order. The last is `node`, which stands for any others."""
    match node:
        case ast.BoolOp(values=[first, *_]) | ast.IfExp(test=first) | ast.If(test=first) | ast.For(iter=first):
            parts: list[ast.AST] = [first]
        case ast.Assign(value=value) | ast.AugAssign(target=ast.Name(), value=value):
            parts = [value] if isinstance(node, ast.Assign) or is_local(name_of(node.target) or "") else []
        case ast.Compare(left=left, comparators=[right, *_]):
            parts = [left, right]
        case ast.Expr() | ast.Return() | ast.Call() | ast.BinOp() | ast.UnaryOp() | ast.Attribute() | ast.Subscript():
            parts = children(node)
        case ast.List() | ast.Tuple():
            parts = children(node)
        case _:
            parts = []
    for part in parts:
        yield from evaluation_order(part)
    yield node


def _may_hold_memory(name: str, block: list[ast.stmt]) -> bool:
    """False for a local that the block frees itself, or treats as a number: in the library it then always is one."""
    for node in walk(*block):
        match node:
            case ast.Assign(
                targets=targets,
                value=ast.Constant(value=int() | None) | ast.Compare() | ast.Call(func=ast.Name(id="len")),
            ) if name in map(name_of, targets) and (len(targets) > 1 or value_of(node.value) is not None):
                return False
            case ast.For(target=ast.Name(id=target), iter=ast.Call(func=ast.Name(id="range"))) if target == name:
                return False
            case ast.BinOp(op=ast.Sub() | ast.FloorDiv() | ast.RShift()) if name in map(name_of, children(node)):
                return False
    return True


def _is_long_list(name: str, block: list[ast.stmt]) -> bool:
    for node in walk(*block):
        match node:
            case ast.Assign(targets=[target], value=ast.BinOp(left=ast.List(), op=ast.Mult())):
                if name_of(target) == name:
                    return True
    return False


def _merge_result(
    steps: list[ast.stmt], result: ast.expr, call: ast.Call, statement: ast.stmt, caller: ast.FunctionDef
) -> bool:
    """For `x = call()`, has the steps build their result in x itself, if nothing else could see x meanwhile."""
    match statement, result:
        case ast.Assign(targets=[ast.Name(id=target)], value=value), ast.Name(id=built) if value is call:
            is_guarded = any(isinstance(node, ast.Try) and statement in walk(node) for node in walk(caller))
            if is_guarded or not (is_local(target) and is_local(built) and built in bound_names(steps)):
                return False
            copies = [
                step
                for step in steps[: len(call.args)]
                if isinstance(step, ast.Assign) and list(map(name_of, children(step))) == [built, target]
                if built not in count_names(*steps[: steps.index(step)])[1]
            ]
            if count_names(*steps)[0][target] != len(copies):
                return False
            steps[:] = [step for step in steps if step not in copies]
            for node in walk(*steps):
                if name_of(node) == built:
                    set_name(node, target)
            return True
    return False


class _Inliner:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.writes = count_names(program.tree)[1]
        calls = direct_calls(program)
        self.callees = {
            calls[node.name][0]: node
            for node in program.tree.body
            if isinstance(node, ast.FunctionDef) and in_library(node) and len(calls.get(node.name, ())) == 1
        }

    def run(self) -> bool:
        changed = False
        for function in walk(self.program.tree):
            if isinstance(function, ast.FunctionDef) and in_library(function) and function in self._functions():
                if any(isinstance(node, ast.Nonlocal | ast.NamedExpr) for node in walk(function)):
                    continue
                while self._inline_one(function) or self._forward(function.body, function):
                    changed = True
        return changed

    def _functions(self) -> list[ast.stmt]:
        """Those that are still there, and that no closure surrounds."""
        top = self.program.tree.body
        return top + [method for node in top if isinstance(node, ast.ClassDef) for method in node.body]

    def _comes_first(self, target: ast.AST, statement: ast.stmt) -> bool:
        """Whether `target` can be worked out just before its statement with no difference."""
        inside = set(walk(target))
        for step in evaluation_order(statement):
            if step is target:
                return True
            is_steady = isinstance(step, ast.Name) and not (is_global(step.id) and self.writes[step.id] > 1)
            is_steady |= isinstance(step, ast.Attribute) and step.attr == "append"
            if not (is_steady or isinstance(step, ast.Constant) or step in inside):
                break
        return False

    def _forward(self, body: list[ast.stmt], whole: ast.AST) -> bool:
        """Removes one local of `whole` that is set once: to a constant, as a copy, or for the next statement alone."""
        reads, writes = count_names(whole)
        for block in blocks(ast.Module(body, [])):
            for index, statement in enumerate(block[:-1]):
                match statement:
                    case ast.Assign(targets=[ast.Name(id=name)], value=value) if is_local(name) and writes[name] == 1:
                        readers = [node for node in walk(block[index + 1]) if name_of(node) == name]
                        source = name_of(value) or ""
                        is_copy = block is body and is_local(source) and writes[source] == 1
                        if is_copy or value_of(value) is not UNKNOWN:
                            substitute(whole, {name: value})
                        elif reads[name] == len(readers) == 1 and self._comes_first(readers[0], block[index + 1]):
                            replace(block[index + 1], readers[0], value)
                        else:
                            continue
                        del block[index]
                        return True
        return False

    def _inline_one(self, caller: ast.FunctionDef) -> bool:
        for call in own_nodes(caller.body):
            if isinstance(call, ast.Call) and (callee := self.callees.get(call)) and callee is not caller:
                block, statement = next(
                    (block, statement) for block in blocks(caller) for statement in block if call in walk(statement)
                )
                if (parts := self._unfold(callee, call)) and self._place(*parts, call, statement, block, caller):
                    self.program.tree.body.remove(callee)
                    del self.callees[call]
                    return True
        return False

    def _unfold(self, callee: ast.FunctionDef, call: ast.Call) -> tuple[list[ast.stmt], ast.expr] | None:
        """A copy of what the call does, as statements and then a result."""
        nodes = walk(*callee.body)
        early_returns = [node for node in nodes if isinstance(node, ast.Return) and node is not callee.body[-1]]
        if early_returns or any(isinstance(node, OPAQUE) for node in nodes):
            return None
        if not is_plain(callee) or call.keywords or len(call.args) != len(callee.args.args):
            return None
        body = ast.Module(copy.deepcopy(callee.body), [])
        if not body.body or not isinstance(body.body[-1], ast.Return):
            body.body.append(ast.copy_location(ast.Return(None), call))
        written, passing = bound_names(callee.body), []
        for parameter, argument in zip(callee.args.args, call.args, strict=True):
            if is_local(name_of(argument) or "") and is_read(argument) and parameter.arg not in written:
                substitute(body, {parameter.arg: argument})
            else:
                passing.append(assignment(parameter.arg, copy.deepcopy(argument), call))
        body.body[:0] = passing
        while self._forward(body.body, body):
            pass
        return body.body[:-1], getattr(body.body[-1], "value", None) or copy_at(ast.Constant(None), call)

    def _place(
        self,
        steps: list[ast.stmt],
        result: ast.expr,
        call: ast.Call,
        statement: ast.stmt,
        block: list[ast.stmt],
        caller: ast.FunctionDef,
    ) -> bool:
        if steps and not self._comes_first(call, statement):
            return False
        is_merged = _merge_result(steps, result, call, statement, caller)
        present = bound_names([*parameters(caller), *caller.body])
        arrivals = set(filter(is_local, bound_names(steps))) - present
        # Returning used to free what the callee's locals held, and the Move Hub needs that memory back.
        held = sorted(name for name in arrivals if _may_hold_memory(name, steps))
        is_last = isinstance(statement, ast.Return) or statement is caller.body[-1]
        is_repeated = any(isinstance(node, ast.For) and statement in walk(node) for node in walk(caller))
        if is_repeated or len(held) < _LOCALS_WORTH_FREEING:
            held = [name for name in held if _is_long_list(name, steps)]
        if is_last:
            held = []
        if held and not isinstance(statement, ast.Assign | ast.AugAssign | ast.Expr):
            return False
        release = ast.Assign([ast.Name(name, ast.Store()) for name in held], ast.Constant(None))
        replace(statement, call, result)
        index = block.index(statement)
        block[index : index + 1] = steps + [statement] * (not is_merged) + [copy_at(release, call)] * bool(held)
        return True
