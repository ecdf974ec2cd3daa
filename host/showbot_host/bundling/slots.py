"""Lets locals that are never needed at the same time share one name.

Inlining leaves a function with dozens. Each costs four bytes of heap, and past the sixteenth an extra byte a use.
"""

import ast
from collections import Counter, defaultdict

from showbot_host.bundling.fold import value_of
from showbot_host.bundling.tree import (
    Program,
    Scope,
    blocks,
    copy_at,
    count_names,
    in_library,
    is_local,
    is_read,
    name_of,
    parameters,
    set_name,
    walk,
)

_LEFT_ALONE = Scope | ast.NamedExpr | ast.Delete


def share_slots(program: Program) -> None:
    for function in program.tree.body:
        if isinstance(function, ast.FunctionDef) and in_library(function):
            nodes = walk(*function.body)
            if not any(isinstance(node, _LEFT_ALONE) for node in nodes):
                _share(function, nodes)


def _share(function: ast.FunctionDef, nodes: list[ast.AST]) -> None:
    mentions: defaultdict[str, set[ast.AST]] = defaultdict(set)
    for node in nodes:
        if is_local(name := name_of(node) or ""):
            mentions[name].add(node)
    for parameter in parameters(function):
        mentions.pop(parameter.arg, None)
    under = {statement: set(walk(statement)) for statement in nodes if isinstance(statement, ast.stmt)}
    releases = [statement for statement in under if _is_release(statement)]
    every_block = list(blocks(function))
    busy: defaultdict[str, set[ast.AST]] = defaultdict(set)  # By slot: where it is needed,
    wiped: defaultdict[str, set[ast.AST]] = defaultdict(set)  # and where it is set to None.
    for name in sorted(mentions, key=lambda name: -len(mentions[name])):
        cleared = {release for release in releases if under[release] & mentions[name]}
        if needed := _needed_in(name, mentions[name], every_block, under, cleared):
            free = (slot for slot in busy if not (busy[slot] & (needed | cleared) or wiped[slot] & needed))
            slot = next(free, name)
            busy[slot] |= needed
            wiped[slot] |= cleared
            for node in mentions[name]:
                set_name(node, slot)
    for release in releases:
        assert isinstance(release, ast.Assign)
        release.targets = list({name_of(target): target for target in release.targets}.values())
    for loop in under:
        if isinstance(loop, ast.While) and value_of(loop.test) is True:
            _start_clean(loop, [slot for slot in busy if loop not in busy[slot]])


def _start_clean(loop: ast.While, spare_slots: list[str]) -> None:
    """Widens the release that ends the robot's main loop to every spare slot, and moves it to the start.

    One forgotten scrap could split the only piece of a small heap that is large enough for the next lesson's sums.
    """
    block = loop.body
    while isinstance(block[-1], ast.If) and block[-1].body:
        block = block[-1].body
    if isinstance(release := block[-1], ast.Assign) and _is_release(release) and len(release.targets) > 1:
        uses = sum(count_names(loop), Counter[str]())
        names = {*(str(name_of(target)) for target in release.targets), *spare_slots}
        # Locals are numbered as they first appear, so this also gives the busiest ones the one-byte numbers.
        in_order = sorted(names, key=lambda name: (-uses[name], name))
        release.targets = [copy_at(ast.Name(name, ast.Store()), release) for name in in_order]
        loop.body.insert(0, block.pop())


def _is_release(statement: ast.stmt) -> bool:
    match statement:
        case ast.Assign(targets=targets, value=ast.Constant(value=None)):
            return all(isinstance(target, ast.Name) for target in targets)
    return False


def _needed_in(
    name: str,
    mentions: set[ast.AST],
    every_block: list[list[ast.stmt]],
    under: dict[ast.stmt, set[ast.AST]],
    cleared: set[ast.stmt],
) -> set[ast.AST] | None:
    """The code that needs this local's slot. None unless one statement sets it before every path that reads it."""
    reads = set(filter(is_read, mentions))
    uses = mentions.difference(*(under[release] for release in cleared))
    for block in every_block:
        touching = [index for index, statement in enumerate(block) if under[statement] & uses]
        if not touching:
            continue
        start = next((index for index in range(touching[0], -1, -1) if _sets(block[index], name)), None)
        if start is None or (start < touching[0] and block[start] not in cleared):
            continue
        span = set[ast.AST]().union(*(under[statement] for statement in block[start : touching[-1] + 1]))
        # A loop may turn no times, and then leaves its variable as it was.
        is_loop = isinstance(loop := block[start], ast.For)
        if uses <= span and not (is_loop and not reads <= set(walk(*getattr(loop, "body", ())))):
            return span
    return None


def _sets(statement: ast.stmt, name: str) -> bool:
    match statement:
        case ast.Assign(targets=targets, value=value):
            pass
        case ast.For(target=target, iter=value):
            targets = [target]
        case _:
            return False
    reads, writes = count_names(*targets, value)
    return bool(writes[name]) and not reads[name]
