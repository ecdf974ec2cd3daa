"""Copies the robot's own driving code for an export, with its comments, but only what that export reaches."""

import ast
import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from showbot_host.bundling.tree import Replacement, rewrite
from showbot_host.lessons.export_trim import Facts, trim
from showbot_host.programs import ROBOT_FOLDER

# In an order in which each needs only those before it.
_MODULES = (
    "limits wide division packing lesson drive follower recoil overshoot home level light dial follow change curve "
    "event choice wheel angle parts"
)
_NOTE = re.compile(r"  # (?!type: ignore|noqa).*")
_BRACKETED_ROW = re.compile(r"(, [\w.\[\]]+ = )\((.*, .*)\)$", re.MULTILINE)


class _Piece(NamedTuple):
    """A constant or a function, or a class's first lines, or one of its members."""

    name: str
    owner: str  # The class of a member.
    statement: ast.stmt
    mentions: frozenset[str]  # With a point before each attribute.


def driving_code(caller: str, facts: Facts) -> str:
    """All that the code in `caller` needs."""
    pieces, own = _pieces(facts), _mentions(ast.parse(caller))
    wanted, kept = own | {".__init__"}, set[_Piece]()
    while new := {piece for piece in pieces if _is_wanted(piece, wanted)} - kept:
        kept |= new
        wanted = wanted.union(*(piece.mentions for piece in new))
    # The compiler fills in a `_NAME = const(...)`, which then costs no memory. It does so only further down the file.
    constants = {piece.name for piece in kept if _is_constant(piece)} - own
    text = ""
    for piece in sorted(filter(kept.__contains__, pieces), key=lambda piece: not _is_constant(piece)):
        lines = _text(piece.statement, constants).splitlines()
        is_block = isinstance(piece.statement, ast.FunctionDef | ast.ClassDef)
        gap = 0 if not is_block else 2 if not piece.owner else int(not text.endswith(":\n"))
        text += "\n" * gap + "".join(f"{'    ' * bool(piece.owner)}{line}".rstrip() + "\n" for line in lines)
    return text


def global_names() -> list[str]:
    return [piece.name for piece in _pieces({}) if not piece.owner]


def _is_wanted(piece: _Piece, wanted: frozenset[str]) -> bool:
    return {piece.owner, f".{piece.name}"} <= wanted if piece.owner else piece.name in wanted


def _is_constant(piece: _Piece) -> bool:
    return piece.name.isupper() and not piece.owner and not isinstance(getattr(piece.statement, "value", 0), ast.Tuple)


@cache
def _source() -> str:
    return "\n".join((ROBOT_FOLDER / f"{module}.py").read_text(encoding="utf-8") for module in _MODULES.split())


def _pieces(facts: Facts) -> list[_Piece]:
    trim(tree := ast.parse(_source()), facts)
    return list(_pieces_of(tree.body, ""))


def _pieces_of(body: list[ast.stmt], owner: str) -> Iterator[_Piece]:
    for node in body:
        match node:
            case ast.ClassDef(name=name, body=members):
                node.body = members[: bool(ast.get_docstring(node))]
                yield _Piece(name, "", node, _mentions(node))
                yield from _pieces_of(members, name)
            case ast.FunctionDef(name=name) | ast.Assign([ast.Name(name)]):
                yield _Piece(name, owner, node, _mentions(node))


def _mentions(tree: ast.AST) -> frozenset[str]:
    nodes = list(ast.walk(tree))
    names = {node.id for node in nodes if isinstance(node, ast.Name)}
    return frozenset(names | {f".{node.attr}" for node in nodes if isinstance(node, ast.Attribute)})


def _text(statement: ast.stmt, constants: set[str]) -> str:
    """A tree has no comments, so each goes in as a name, which is written out as it stands."""
    lines = _source().splitlines()

    def change(node: ast.AST) -> Replacement:
        if isinstance(node, ast.Name) and node.id in constants:
            return ast.Name(f"_{node.id}", node.ctx)
        if not isinstance(node, ast.stmt):
            return node
        match node:
            case ast.Assign([ast.Name(name)], value) if name.removeprefix("_") in constants:
                node.value = ast.Call(ast.Name("const"), [value], [])
        first = node.lineno - 1
        while lines[first - 1].lstrip().startswith("#"):
            first -= 1
        above: list[ast.stmt] = [ast.Expr(ast.Name(line.strip())) for line in lines[first : node.lineno - 1]]
        if not (note := _NOTE.search(lines[node.lineno - 1])):
            return [*above, node]
        if hasattr(node, "body"):
            node.body.insert(0, ast.Expr(ast.Name(note[0].strip())))
            return [*above, node]
        return [*above, ast.Expr(ast.Name(ast.unparse(node) + note[0]))]

    text = ast.unparse(rewrite(ast.Module([statement], []), change)).strip("\n")
    return re.sub(r"\['(\w+)'\]", r'["\1"]', _BRACKETED_ROW.sub(r"\1\2", text))
