"""Gathers a program, its own modules and Showbot's library into one tree."""

import ast
import itertools
from pathlib import Path

from showbot_host.bundling.scopes import BUILTINS, module_names, qualify
from showbot_host.bundling.strip import strip
from showbot_host.bundling.tree import (
    LINES_PER_FILE,
    MAIN,
    Program,
    Replacement,
    assignment,
    blocks,
    copy_at,
    count_names,
    global_name,
    is_global,
    reading,
    rewrite,
    spelling,
    substitute,
    walk,
)
from showbot_host.errors import UserError
from showbot_host.hub_python import modules
from showbot_host.hubs import Hub
from showbot_host.programs import ROBOT_FOLDER, parse_source
from showbot_host.wiring import wiring_code

LIBRARY = "showbot."
_SEE_GLOBALS = frozenset(("eval", "exec", "globals", "locals", "vars", "dir"))
_SEE_ATTRIBUTES = frozenset(("eval", "exec", "vars", "dir"))
BY_NAME = frozenset(("getattr", "setattr", "hasattr", "delattr"))


def link(path: Path, hub: Hub) -> Program:
    return _Linker(path, hub).link()


class _Linker:
    def __init__(self, path: Path, hub: Hub) -> None:
        self.program = Program(ast.Module([], []), [])
        self.path, self.firmware_modules = path, modules(hub)
        self.parsed: dict[str, ast.Module] = {}
        self.exports: dict[str, set[str]] = {}
        self.started: set[str] = set()
        self.module_variables: dict[str, str] = {}  # From `import helper`: the variable, and the module it holds.
        self.prologue: list[ast.stmt] = []
        self.serials = itertools.count()
        self.wiring = 0

    def link(self) -> Program:
        self._parse(MAIN, self.path)
        body = self._body(MAIN, late=False)
        self.program.tree.body = self.prologue + body
        if self.module_variables:
            self._dissolve_modules()
        self._keep_builtins_reachable()
        return self.program

    def _find(self, name: str) -> Path | None:
        if name in self.firmware_modules or name.partition(".")[0] in ("pybricks", MAIN) or name == "showbot":
            return None
        folder = ROBOT_FOLDER if name.startswith(LIBRARY) else self.path.parent
        stem = folder.joinpath(*name.removeprefix(LIBRARY).split("."))
        return next((path for path in (stem.with_suffix(".py"), stem / "__init__.py") if path.is_file()), None)

    def _parse(self, name: str, path: Path) -> None:
        if name in self.parsed:
            return
        module = self.parsed[name] = parse_source(path)
        if name == MAIN:
            self.wiring = wiring_code(module)
        offset, sign = len(self.program.paths) * LINES_PER_FILE, -1 if name.startswith(LIBRARY) else 1
        self.program.paths.append(path)
        strip(module)
        nodes = walk(module)
        for node in nodes:
            if hasattr(node, "lineno"):
                node.lineno = sign * (offset + node.lineno)
            match node:
                case ast.ImportFrom(module=str(source), names=[ast.alias(name="*")], level=0):
                    self._expand_star(node, source)
                case ast.Assign(targets=[ast.Name(id="WIRING")]) if name == "showbot.wiring":
                    node.value = ast.copy_location(ast.Constant(self.wiring), node)
        self.exports[name] = module_names(module)
        qualify(module, name, self.serials)
        if "__name__" not in self.exports[name]:
            substitute(module, {"__name__": ast.Constant(name)})
        if sign > 0:
            self._note_reflection(name, nodes)

    def _expand_star(self, statement: ast.ImportFrom, source: str) -> None:
        if path := self._find(source):
            self._parse(source, path)
            words = sorted(word for word in self.exports.get(source, ()) if not word.startswith("_"))
            statement.names = [ast.copy_location(ast.alias(word, word), statement) for word in words]
        else:
            self.program.open_globals = True

    def _note_reflection(self, name: str, nodes: list[ast.AST]) -> None:
        spelt_out = set()
        for node in nodes:  # A call comes before its function's name.
            match node:
                case ast.Call(func=function, args=[_, ast.Constant(), *_]):
                    spelt_out.add(function)
                case ast.Name(id=word) if word in BY_NAME and node not in spelt_out:
                    self.program.open_attributes = True
                case ast.Name(id=word) if word in _SEE_GLOBALS:
                    if name != MAIN and word in ("eval", "exec", "globals"):
                        raise self._refusal(
                            node,
                            f"`{word}` cannot see this module's names in a one-file bundle",
                            "Move this code into the main program",
                        )
                    self.program.open_globals = True
                    self.program.open_attributes |= word in _SEE_ATTRIBUTES

    def _body(self, name: str, *, late: bool) -> list[ast.stmt]:
        """A module's statements, with each import of bundled code replaced by what it does."""
        self.started.add(name)
        body: list[ast.stmt] = []
        for statement in self.parsed[name].body:
            for block in blocks(statement):
                block[:] = [new for old in block for new in self._expand(old, late=True)]
            body += self._expand(statement, late=late)
        return body

    def _expand(self, statement: ast.stmt, *, late: bool) -> list[ast.stmt]:
        result: list[ast.stmt] = []
        match statement:
            case ast.Global():  # They are written afresh at the end.
                pass
            case ast.ImportFrom(module=str(source), level=0) if path := self._find(source):
                result += self._run(source, path, statement, late=late)
                for alias in statement.names:
                    value = reading(global_name(alias.name, source), statement)
                    result.append(assignment(str(alias.asname), value, statement))
            case ast.Import(names=aliases):
                for alias in aliases:
                    if "." not in alias.name and (path := self._find(alias.name)):
                        result += self._run(alias.name, path, statement, late=late)
                        if self.module_variables.setdefault(str(alias.asname), alias.name) != alias.name:
                            raise self._module_as_value(statement, str(alias.asname))
                    else:
                        result.append(ast.copy_location(ast.Import([alias]), statement))
            case _:
                result.append(statement)
        return result

    def _run(self, name: str, path: Path, place: ast.stmt, *, late: bool) -> list[ast.stmt]:
        """What runs a module once. If its first import may never be reached, its body becomes a function."""
        loader = global_name(f"_import_{name.replace('.', '_')}", "")
        if name not in self.started:
            self._parse(name, path)
            if name.startswith(LIBRARY):
                body = self._body(name, late=False)
                self.prologue += body
            elif not late:
                return self._body(name, late=False)
            else:
                self.program.loaders.add(loader)
                once = assignment(loader, copy_at(ast.parse("lambda: None", mode="eval").body, place), place)
                function = copy_at(ast.parse("def load(): pass").body[0], place)
                function.name, function.body = loader, [once, *self._body(name, late=True)]
                self.prologue.append(function)
        if loader in self.program.loaders:
            return [copy_at(ast.Expr(ast.Call(reading(loader, place), [], [])), place)]
        return []

    def _dissolve_modules(self) -> None:
        """Turns `helper.x` into the global that it means."""

        def change(node: ast.AST) -> Replacement:
            match node:
                case ast.Attribute(value=ast.Name(id=variable), attr=word) if variable in self.module_variables:
                    module = self.module_variables[variable]
                    new = ast.Constant(module) if word == "__name__" else ast.Name(global_name(word, module), node.ctx)
                    return ast.copy_location(new, node)
            return node

        for node in walk(rewrite(self.program.tree, change)):
            if isinstance(node, ast.Name) and node.id in self.module_variables:
                raise self._module_as_value(node, node.id)

    def _keep_builtins_reachable(self) -> None:
        """Modules now share their globals, so one module's `sum = 0` must not hide the builtin from another."""
        tree = self.program.tree
        reads, writes = count_names(tree)
        for name in sorted(writes):
            word = spelling(name)
            if not (is_global(name) and word in BUILTINS and reads[word]):
                continue
            place = next(node for node in walk(tree) if isinstance(node, ast.Name) and node.id == word)
            if name == global_name(word, MAIN):
                saved = global_name(word, "")
                substitute(tree, {word: reading(saved, place)})
                tree.body.insert(0, assignment(saved, reading(name, place), place))
            elif not name.partition("@@")[2].startswith(LIBRARY):
                builtin = global_name(word, MAIN) if writes[global_name(word, MAIN)] else word
                tree.body.insert(0, assignment(name, reading(builtin, place), place))

    def _module_as_value(self, node: ast.AST, variable: str) -> UserError:
        cause = f"`{spelling(variable)}` is used as a value, and a one-file bundle has no module objects"
        return self._refusal(node, cause, f"Write `from {self.module_variables[variable]} import NAME`")

    def _refusal(self, node: ast.AST, cause: str, cure: str) -> UserError:
        path, line = self.program.origin(getattr(node, "lineno", 0))
        return UserError(f"{path}:{line}: {cause}. {cure}.")
