"""What a hub refuses or gets wrong, found in the code that it would be sent."""

import ast
from collections.abc import Iterator

from showbot_host import hub_python
from showbot_host.bundling.fold import UNKNOWN, constant_integer
from showbot_host.bundling.link import LIBRARY
from showbot_host.bundling.tree import (
    MAIN,
    MEMBER,
    Function,
    Program,
    children,
    count_names,
    is_global,
    name_of,
    spelling,
    walk,
)
from showbot_host.hubs import HUB_INT_MAX, HUB_INT_MIN, Hub

Fault = tuple[str, str]  # The cause and the cure.

_ANY_ERROR = frozenset(("Exception", "BaseException"))
_BUILTIN_CURES = {
    "enumerate": "Loop over range(len(items))",
    "reversed": "Loop over range(len(items) - 1, -1, -1)",
    "bytearray": "Use a list, and bytes(the_list) at the end",
    "set": "Use a list",
    "float": "Use whole numbers in a smaller unit",
    "filter": "Use a list comprehension with `if`",
    "property": "Use a plain method",
}
_WITHOUT_IT = "Do without it, or choose another hub"
_PLAIN_IMPORT = "Write `from package.module import name`"


def faults(program: Program, hub: Hub) -> Iterator[tuple[int, Fault]]:
    """Each with the `lineno` of its node."""
    return _Rules(program, hub).visit(program.tree, frozenset())


def _caught(statement: ast.Try) -> set[str]:
    kinds = [handler.type or ast.Name("BaseException") for handler in statement.handlers]
    return {name for node in walk(*kinds) if (name := name_of(node))}


class _Rules:
    def __init__(self, program: Program, hub: Hub) -> None:
        self.program, self.hub, self.title = program, hub, f"The {hub.title}"
        self.bound = count_names(program.tree)[1]
        self.imports: dict[str | None, tuple[str | None, str]] = {}
        self.own_attributes = {spelling(name) for name in self.bound if name.endswith(MEMBER)}
        self.packages: set[str] = set()  # From `import package.module`.
        self.hub_variables: set[str] = set()
        nodes = walk(program.tree)
        for node in nodes:
            match node:
                case ast.ImportFrom(module=module, names=aliases):
                    self.imports |= {alias.asname: (module, alias.name) for alias in aliases}
                case ast.Import(names=[ast.alias(name=name, asname=None)]):
                    self.packages.add(name.partition(".")[0])
                case ast.Attribute(attr=word, ctx=ast.Store()):
                    self.own_attributes.add(word)
        for node in nodes:
            match node:
                case ast.Assign(targets=[ast.Name(id=name)], value=ast.Call(func=maker)) if self.bound[name] == 1:
                    if self._imported(maker)[0] == "pybricks.hubs":
                        self.hub_variables.add(name)

    def _imported(self, node: ast.AST) -> tuple[str | None, str]:
        name = name_of(node) or ""
        return self.imports.get(name, (None, spelling(name) if self.program.open_globals else ""))

    def visit(self, node: ast.AST, caught: frozenset[str]) -> Iterator[tuple[int, Fault]]:
        """Code that catches the error from something missing has allowed for its absence."""
        lineno = getattr(node, "lineno", 0)
        if (number := constant_integer(node)) is not UNKNOWN:
            if not HUB_INT_MIN <= number <= HUB_INT_MAX:
                cause = f"This number is outside a hub's {HUB_INT_MIN:,} to {HUB_INT_MAX:,}, so the program cannot load"
                yield lineno, (cause, "Use a larger unit")
            return
        if fault := self._language(node):
            yield lineno, fault
        for error, rule in (
            ("ImportError", self._import),
            ("NameError", self._name),
            ("AttributeError", self._attribute),
        ):
            if error not in caught and not caught & _ANY_ERROR and (fault := rule(node)):
                yield lineno, fault
        if isinstance(node, Function | ast.Lambda):
            caught = frozenset()
        for child in children(node):
            is_guarded = isinstance(node, ast.Try) and child in node.body
            yield from self.visit(child, caught | _caught(node) if isinstance(node, ast.Try) and is_guarded else caught)

    def _language(self, node: ast.AST) -> Fault | None:
        no_floats, no_slices = not self.hub.has_floats, not hub_python.has_slices_and_sets(self.hub)
        match node:
            case ast.Constant(value=float() | complex()) if no_floats:
                return f"{self.title} has no floats, and one anywhere stops the program loading", _BUILTIN_CURES[
                    "float"
                ]
            case ast.BinOp(op=ast.Div()) | ast.AugAssign(op=ast.Div()) if no_floats:
                return f"{self.title} has no floats, so `/` raises TypeError", "Divide with `//`"
            case ast.BinOp(op=ast.Pow(), right=ast.Constant(value=int(power))) if no_floats and power < 0:
                return f"{self.title} has no floats, so a negative power raises ValueError", "Divide with `//`"
            case ast.Slice() if no_slices:
                return f"{self.title} has no slices", "Copy the items in a loop"
            case ast.Set() | ast.SetComp() if no_slices:
                return f"{self.title} has no sets, and silently gives a wrong value or crashes", "Use a list"
            case ast.Call(func=ast.Name(id="pow"), args=[_, _, _]):
                return "No hub has pow() with three arguments", "Multiply and take the remainder in a loop"
            case ast.ClassDef(bases=[_, _, *_]):
                return "No hub has multiple inheritance", "Give the class one base"
            case ast.ImportFrom(level=level) if level:
                return "No hub has relative imports", "Write `from module import name`"
            case ast.Attribute(value=ast.Name(id="micropython"), attr="native" | "viper"):
                return "Native code is not bundled", "Remove the decorator"
        return None

    def _import(self, node: ast.AST) -> Fault | None:
        match node:
            case ast.Import(names=[ast.alias(name=module)]) if "." in module:
                return (
                    f"Hubs have no packages, so `import {module}` does not work",
                    f"Write `from {module} import NAME`",
                )
            case ast.Import(names=[ast.alias(name=module)]):
                return self._module(module)
            case ast.ImportFrom(module=str(module), names=aliases, level=0):
                for word in (alias.name for alias in aliases):
                    if module == "showbot" or (module == "pybricks" and word not in ("version", "*")):
                        return f"Hubs have no packages, so `from {module} import {word}` fails", _PLAIN_IMPORT
                    if word in hub_python.missing_imports(self.hub).get(module, ()):
                        cure = "Use ThisHub, which every hub has" if module == "pybricks.hubs" else _WITHOUT_IT
                        return f"{self.title} has no `{word}`", cure
                return self._module(module)
        return None

    def _module(self, module: str) -> Fault | None:
        if module in hub_python.modules(self.hub):
            return None
        cure = {
            "micropython": "Remove the import: const() works without it",
            "__future__": "Remove the import: hubs never evaluate annotations",
            "typing": "Write `TYPE_CHECKING = False` and import it under `if TYPE_CHECKING:`",
            "time": "Use wait and StopWatch from pybricks.tools",
        }.get(module, "Check its spelling, put the file beside the program, or do without it")
        return f"{self.title} has no module `{module}`", cure

    def _name(self, node: ast.AST) -> Fault | None:
        if not (isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)) or node.id in self.bound:
            return None
        word, _, module = node.id.partition("@@")
        if word in hub_python.missing_builtins(self.hub) and word not in self.packages:
            return f"{self.title} has no `{word}`", _BUILTIN_CURES.get(word, _WITHOUT_IT)
        if word == "__file__":
            return "No hub has `__file__`", "Write the name out"
        if is_global(node.id) and (module.startswith(LIBRARY) or not self.program.open_globals):
            where = "" if module == MAIN else f" in {module}"
            return f"`{word}` is not defined{where} for this hub", "Check its spelling, or import it"
        return None

    def _attribute(self, node: ast.AST) -> Fault | None:
        if not isinstance(node, ast.Attribute):
            return None
        word, owner = node.attr, self._imported(node.value)[1]
        if owner == "Port" and word not in (ports := hub_python.ports(self.hub)):
            return f"{self.title} has no port {word}", f"Use one of {', '.join(sorted(ports))}"
        if owner == "Button" and word in hub_python.missing_buttons(self.hub):
            return f"{self.title} has no Button.{word}", "Use Button.CENTER"
        if name_of(node.value) in self.hub_variables and word in hub_python.missing_hub_parts(self.hub):
            return f"{self.title} has no {word}", "Use its light, or print()"
        if word in hub_python.MISSING_ATTRIBUTES - self.own_attributes:
            cures = {"encode": 'Use bytes(text, "utf8")', "decode": 'Use str(data, "utf8")', "__class__": "Use type()"}
            return f"No hub has `.{word}`", cures.get(word, "Do without it")
        return None
