"""Leaves out of the robot's driving code what one lesson cannot reach. It then reads better, and fits the Move Hub."""

import ast
from collections.abc import Mapping
from typing import Any

from showbot.lesson import HELD, Condition, InputRule, MotorRule
from showbot.lesson import Lesson as Rules
from showbot_host.bundling.fold import as_condition, shorten
from showbot_host.bundling.tree import Replacement, rewrite
from showbot_host.bundling.values import UNKNOWN, evaluate

# What a variable, a comparison or (with a point before it) an attribute always comes to.
Facts = Mapping[str, Any]

# A class costs the Move Hub a tenth of its memory, so the lesson's four become dictionaries with these keys.
_KEYS = {
    word
    for record in (Rules([], [], []), MotorRule(), InputRule([]), Condition(0, 0, 0, 0, 0))
    for word in dir(record)
    if not word.startswith("_")
}
_NEVER_TAUGHT = {
    **dict.fromkeys(("is_teaching", "is_still", "name", ".may_be_held", ".may_follow", ".is_clipped", ".label"), False),
    ".sees_marks": False,
    **dict.fromkeys((".pieces", ".needed_corners", ".shape", "MAKES_INPUTS", "0 < pieces <= MOST_PIECES"), True),
}
_NO_POSE = dict.fromkeys((".is_posed", ".is_posing", ".may_be_posed"), False)
_NO_EVENT = {"event": None, ".span_ms": 0, ".event_ms": 0, "rule.role != MANOEUVRE": True}
_NO_STOP = {".stops": (), "stop": None, ".stopped_at": None, ".unsure_ticks": 0, "self.unsure_ticks >= SURE_TICKS": 0}


def facts_of(rules: Rules, has_dial: bool, sets_angles: bool) -> Facts:
    is_posed = any(motor.is_posed for motor in rules.motors)
    cases: list[tuple[Facts, object]] = [
        (_NO_POSE, is_posed),
        ({".home": None}, is_posed or has_dial),
        ({".forward": 1}, any(motor.forward < 0 for motor in rules.motors)),
        (_NO_EVENT, any(rule.event_ms for rule in rules.inputs)),
        ({".seen": None}, any(rule.seen for rule in rules.inputs)),
        ({".is_relative": False}, any(rule.is_relative for rule in rules.inputs)),
        ({"self.rule.role == HELD": False}, any(rule.role == HELD for rule in rules.inputs)),
        ({".pair": ()}, rules.pair),
        (_NO_STOP, rules.stops),
    ]
    lacking = {key: value for facts, has_it in cases if not has_it for key, value in facts.items()}
    return _NEVER_TAUGHT | lacking | {"SETS_ANGLES": sets_angles, "MAY_HAVE_PAIR": len(rules.inputs) > 1}


def trim(tree: ast.Module, facts: Facts) -> None:
    """A parameter whose value is known goes, and so does an argument of the same name."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Call):
            node.args = [each for each in node.args if not (isinstance(each, ast.Name) and each.id in facts)]
        elif isinstance(node, ast.ClassDef):
            node.body = [each for each in node.body if f".{_assigned(each)}" not in facts]
    keys = {node: _key(node) for node in ast.walk(tree) if not isinstance(getattr(node, "ctx", None), ast.Store)}

    def change(node: ast.AST) -> Replacement:
        if keys.get(node) in facts:
            return ast.Constant(facts[keys[node]])
        return _statement(node, facts) if isinstance(node, ast.stmt) else _expression(node)

    rewrite(rewrite(tree, change), _with_keys)


def _with_keys(node: ast.AST) -> Replacement:
    match node:
        case ast.Attribute(owner, word, context) if word in _KEYS:
            return ast.Subscript(owner, ast.Constant(word), context)
        case ast.Expr(ast.Call(args=[ast.Call(ast.Name("InputRule"))])):  # A blank one, until the run begins.
            return []
    return node


def _assigned(statement: ast.stmt) -> str:
    match statement:
        case ast.Assign([target]) | ast.AnnAssign(target) | ast.AugAssign(target):
            return _key(target)
    return ""


def _key(node: ast.AST) -> str:
    if isinstance(node, ast.Attribute):
        return f".{node.attr}"
    return ast.unparse(node) if isinstance(node, ast.Name | ast.Compare) else ""


def _statement(node: ast.stmt, facts: Facts) -> Replacement:
    match node:
        case _ if _assigned(node) in facts:
            return []
        case ast.If(test) if (value := evaluate(test)) is not UNKNOWN:
            return node.body if value else node.orelse
        case ast.If(body=[], orelse=[]) | ast.For(body=[]):
            return []
        case ast.Try(
            handlers=[ast.ExceptHandler(body=[ast.Raise()])]
        ):  # It only explains a reading that could not have been taught.
            return node.body
        case ast.AnnAssign(target, _, ast.expr() as value):
            return ast.copy_location(ast.Assign([target], value), node)
        case ast.FunctionDef(args=given):
            defaults = [None] * (len(given.args) - len(given.defaults)) + given.defaults
            kept = [(each.arg, default) for each, default in zip(given.args, defaults, strict=True)]
            given.args = [ast.arg(name) for name, _ in kept if name not in facts]
            given.defaults = [default for name, default in kept if default and name not in facts]
            node.returns, node.decorator_list = None, []
    return node


def _expression(node: ast.AST) -> ast.AST:
    match node:
        case ast.BoolOp():
            return as_condition(shorten(node))
        case ast.IfExp(test) if (value := evaluate(test)) is not UNKNOWN:
            return node.body if value else node.orelse
        case ast.BinOp(left, ast.Mult(), ast.Constant(0 | 1 as factor)):
            return left if factor else ast.Constant(0)
        case ast.ListComp(
            ast.Constant() as item, [ast.comprehension(iter=ast.Call(ast.Name("zip"), [row, *_]) | row, ifs=[])]
        ):
            return ast.BinOp(ast.List([item]), ast.Mult(), ast.Call(ast.Name("len"), [row], []))
    return node
