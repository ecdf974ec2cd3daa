"""The slow part of bundling. It sees so little of a program that most edits leave its last result good."""

import ast
from typing import NamedTuple

from showbot_host.bundling.calls import trim_calls
from showbot_host.bundling.flatten import flatten
from showbot_host.bundling.fold import fold
from showbot_host.bundling.go_betweens import drop_go_betweens
from showbot_host.bundling.inline import inline
from showbot_host.bundling.lifetimes import share_locals
from showbot_host.bundling.link import Linker
from showbot_host.bundling.loops import write_loops
from showbot_host.bundling.members import Members
from showbot_host.bundling.mentions import Mentions
from showbot_host.bundling.prune import prune
from showbot_host.bundling.respell import respell
from showbot_host.bundling.scopes import is_generator
from showbot_host.bundling.tree import Function, copy_at, is_on_self, is_read, spelling, walk
from showbot_host.cache import recall, remember
from showbot_host.hubs import Hub


class Shrunk(NamedTuple):
    tree: ast.Module
    members: Members
    exports: dict[str, str]  # The global that now stands for each.


def shrink(linker: Linker, hub: Hub, users: Mentions, exports: dict[str, str]) -> tuple[Shrunk, object]:
    """Also gives all that the result depends on."""
    tree = ast.Module(linker.statements(), [])
    seen = _seen_by(tree, users)
    words = sorted(seen.attributes), sorted(seen.keywords, key=repr), seen.any_attribute
    key = tuple(linker.linked), hub, exports, words
    if not (shrunk := recall("libraries", key)):
        remember("libraries", key, shrunk := _shrink(tree, linker, hub, seen, dict(exports)))
    shrunk.members.spelt_out |= users.attributes
    return shrunk, key


def _seen_by(tree: ast.Module, users: Mentions) -> Mentions:
    """Those of the user's words that are attributes of the library's own, or its keyword-only parameters."""
    nodes, seen = walk(tree), Mentions([])
    own = [node for node in nodes if not (isinstance(node, ast.Attribute) and is_read(node) and not is_on_self(node))]
    keyword_only = {spelling(each.arg) for node in nodes if isinstance(node, Function) for each in node.args.kwonlyargs}
    seen.attributes, seen.any_attribute = users.attributes & Mentions(own).attributes, users.any_attribute
    seen.keywords = users.keywords & {None, *keyword_only}
    return seen


def _shrink(tree: ast.Module, linker: Linker, hub: Hub, users: Mentions, exports: dict[str, str]) -> Shrunk:
    def simplify(earlier: Members | None = None) -> Members:
        generators = [node for node in walk(tree) if isinstance(node, Function) and is_generator(node)]
        changed = True
        while changed:
            members = earlier or Members(tree, users, linker.annotated)
            changed = prune(tree, members, exports.values())
            changed |= fold(tree, hub, users, members, exports)
            for function in generators:
                if not is_generator(function):
                    function.body.insert(0, copy_at(ast.Expr(ast.YieldFrom(ast.Tuple([], ast.Load()))), function))
            changed |= trim_calls(tree, members, exports.values())
        return members

    flatten(tree, simplify(), exports.values(), users)
    members = simplify()
    write_loops(tree)
    inline(tree, members, exports.values())
    simplify(members)  # Now that methods have moved into others, `self` no longer tells whose an attribute is.
    drop_go_betweens(tree)
    respell(tree)
    share_locals(tree)
    return Shrunk(tree, members, exports)
