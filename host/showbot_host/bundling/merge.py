"""A program and its modules as one file, with each module's names kept apart.

The main program keeps the file's globals. Any other module becomes an object, and a function that its first import
runs; its global `speed` becomes the attribute `_helper.speed`.
"""

import ast
import re

from showbot_host import hub_python
from showbot_host.bundling.edits import Edits, Line, end_of
from showbot_host.bundling.library import Library
from showbot_host.bundling.mentions import sees_globals
from showbot_host.bundling.program import Program
from showbot_host.bundling.scopes import bound_names
from showbot_host.bundling.sources import Import, Source, imported_modules, is_star, position
from showbot_host.bundling.tree import MAIN, Function, global_name, is_global, is_read, name_of, spelling, walk

# `$` stands for as many underscores as keep these names apart from the user's. A file gets only the parts that it uses.
_SUPPORT = {
    "Module": """
class $Module:
    def __init__(self, name, run):
        self.__name__, self.__run__ = name, run
    def __repr__(self):
        return "<module '%s'>" % self.__name__
def $import(module):
    run, module.__run__ = module.__run__, None
    if run:
        run()
    return module""",
    "take": """
def $take(module, name):
    if not $builtins.hasattr(module, name):
        raise $builtins.ImportError("can't import name " + name)
    return $builtins.getattr(module, name)""",
    "star": """
def $star(module, into):
    for name in $builtins.dir(module):
        if name[0] != "_":
            $builtins.setattr(into, name, $builtins.getattr(module, name))""",
    "keep": """
def $keep(module, name, value):
    $builtins.setattr(module, name, value)
    return value""",
    "having": """
def $having(module, name):
    if not $builtins.hasattr(module, name):
        raise $builtins.KeyError(name)
    return module""",
    "Globals": """
class $Globals:
    def __init__(self, module):
        self.__places__ = module, $builtins
    def __getattr__(self, name):
        for place in self.__places__:
            if $builtins.hasattr(place, name):
                return $builtins.getattr(place, name)
        raise $builtins.NameError("name '%s' isn't defined" % name)""",
}
_LOOK_AHEAD = 200  # Statements. Names that are defined further on are only slower to reach.
_CURE = "Move this code into the main program, or send the program with `showbot upload`"


def merge(program: Program, library: Library, library_home: str) -> list[Line]:
    """The user's part of the file. `library_home` is the module that holds the library."""
    words = {spelling(name_of(node) or "") for source in program.sources.values() for node in source.nodes}
    # Each module's own names end in its number, so none can be mistaken for a support's or another module's.
    stems = {name: f"{name.replace('.', '_')}_{number}" for number, name in enumerate(program.sources)}
    ours = re.compile(f"({'|'.join([*_SUPPORT, 'import', 'builtins'])})$|{'|'.join(stems.values())}")
    mark = "_"
    while any(word.startswith(mark) and ours.match(word, len(mark)) for word in words):
        mark += "_"
    objects = {name: mark + stem for name, stem in stems.items() if name != MAIN}
    modules = [_Module(program, (library, library_home), source, objects, mark) for source in program.sources.values()]
    lines = [line for module in reversed(modules) for line in module.lines()]
    used = set().union(*(module.support for module in modules))
    support = "import builtins as $builtins" + "".join(text for name, text in _SUPPORT.items() if name in used)
    return [*((line, None) for line in support.replace("$", mark).split("\n")), *lines]


class _Module:
    def __init__(
        self, program: Program, library: tuple[Library, str], source: Source, objects: dict[str, str], mark: str
    ) -> None:
        self.program, self.source, self.objects, self.mark = program, source, objects, mark
        self.library, self.library_home = library
        self.me = objects.get(source.name, "")
        self.edits = Edits(source)
        self.support = {"Module"}
        self.left_alone: set[ast.AST] = set()
        self.may_be_bound = program.words_in(source.name)
        self.hidden_by_main = program.words_in(MAIN)

    def lines(self) -> list[Line]:
        for node in self.source.nodes:
            if (self.me and sees_globals(node)) or name_of(node) == "__import__":
                word = name_of(getattr(node, "func", node))
                raise self.source.refusal(node, f"`{word}` cannot see a module's names in a one-file bundle", _CURE)
            if isinstance(node, Import) and node in self.program.imports:
                self._import(node)
            elif self.me and is_star(node):  # It never runs, but a function may not hold one.
                self.edits.replace(node, "pass")
        if not self.me:
            return [(f"# {self.source.path.name!a}", None), *self.edits.result()]
        self._move_globals()
        head = [f"def {self.me}_run():  # {self.source.path.name!a}", *([] if self.source.tree.body else ["    pass"])]
        tail = [f'{self.me} = {self.mark}Module("{self.source.name}", {self.me}_run)']
        tail += [f"{self.me}_any = {self.mark}Globals({self.me})"] * ("Globals" in self.support)
        return [*((text, None) for text in head), *self.edits.result(indent=4), *((text, None) for text in tail)]

    def _call(self, support: str, *arguments: str) -> str:
        self.support.add(support)
        return f"{self.mark}{support}({', '.join(arguments)})"

    def _target(self, name: str) -> str:
        return f"{self.me}.{spelling(name)}" if self.me and is_global(name) else spelling(name)

    def _kept(self, names: list[str]) -> list[str]:
        """What follows a statement that can only bind plain names."""
        return [f"{self._target(name)} = {spelling(name)}" for name in names if self.me and is_global(name)]

    def _import(self, node: Import) -> None:
        module = getattr(node, "module", None) or ""
        steps: list[str] = []
        if isinstance(node, ast.ImportFrom) and node in self.library.imports:
            names = {spelling(alias.asname): alias.asname for alias in node.names if alias.asname}
            steps.append(self.library.import_text(node, self.library_home))
            steps += self._kept([names.get(word, word + "@@") for word in self.library.takes(node, self.library_home)])
        elif not (modules := imported_modules(node)) or not (self.me or self.objects.keys() & modules):
            return
        elif is_star(node):
            steps.append(self._call("star", self._module(module), self.me or self._module(MAIN)))
        else:
            steps += [step for alias in node.names for step in self._alias(module, alias)]
        self.edits.replace(node, "; ".join(steps))

    def _module(self, name: str) -> str:
        return self._call("import", self.objects[name]) if name in self.objects else f'__import__("{name}")'

    def _alias(self, module: str, alias: ast.alias) -> list[str]:
        name = str(alias.asname)
        if module in self.objects:
            return [f"{self._target(name)} = {self._call('take', self._module(module), repr(alias.name))}"]
        if not module and alias.name in self.objects:
            return [f"{self._target(name)} = {self._module(alias.name)}"]
        renaming = "" if spelling(name) == alias.name.partition(".")[0] else f" as {spelling(name)}"
        return [f"{f'from {module} ' if module else ''}import {alias.name}{renaming}", *self._kept([name])]

    def _move_globals(self) -> None:
        deleted = {name_of(node) for node in self.source.nodes if isinstance(getattr(node, "ctx", None), ast.Del)}
        deleted |= {node.name for node in self.source.nodes if isinstance(node, ast.ExceptHandler)}
        body, bound = self.source.tree.body, {"__name__"}
        for index, statement in enumerate(body):
            for ahead in body[
                index : index + _LOOK_AHEAD
            ]:  # A function cannot run before the definitions that follow it directly.
                if not isinstance(ahead, Function) or ahead.decorator_list or ahead.name in bound:
                    break
                bound |= {ahead.name} - deleted
            for node in walk(statement):
                self._move(node, bound)
            if isinstance(statement, ast.Assign | ast.ClassDef | Function | Import):
                bound |= (bound_names([statement]) | self._surely_starred(statement)) - deleted

    def _surely_starred(self, statement: ast.stmt) -> set[str]:
        modules = imported_modules(statement) if is_star(statement) else []
        words = {word for module in modules for word in hub_python.names_in(self.program.hub, module)}
        return {global_name(word, self.source.name) for word in words if not word.startswith("_")}

    def _move(self, node: ast.AST, bound: set[str]) -> None:
        match node:
            case ast.Global():
                self.edits.replace(node, "pass")
            case ast.ExceptHandler(name=str(name)) if is_global(name):  # It lasts only as long as the handler.
                self.left_alone.update(part for part in walk(*node.body) if name_of(part) == name)
            case ast.Assign([ast.Name(name) as target], ast.Call(maker)) if node in self.source.consts.values():
                self.left_alone |= {target, maker}
                self.edits.replace(target, self._const(name))
                if not name.startswith("_"):
                    self.edits.change(end_of(node), end_of(node), f"; {self._target(name)} = {self._const(name)}")
            case ast.NamedExpr(target=target) if is_global(target.id):
                self.left_alone.add(target)
                line, column = end_of(target)
                sign_end = line, column + self.edits.after((line, column)).index(b":=") + 2
                self.edits.change(
                    position(node), sign_end, self._call("keep", self.me, repr(spelling(target.id)))[:-1] + ","
                )
                self.edits.change(end_of(node), end_of(node), ")")
            case ast.AugAssign(target=ast.Name(id=name) as target) if is_global(name) and name not in bound:
                self.left_alone.add(target)
                self.support.add("Globals")
                self.edits.replace(target, f"{self.me}_new = {self.me}_any.{spelling(name)}; {self.me}_new")
                self.edits.change(end_of(node), end_of(node), f"; {self._target(name)} = {self.me}_new")
            case ast.FormattedValue(value=value):
                self._spell_out_label(value)
            case ast.Name() if node not in self.left_alone and (text := self._name(node, bound)):
                if not self.edits.after(position(node)).startswith(spelling(node.id).encode()):
                    raise self.source.refusal(node, "This name cannot be moved into a one-file bundle", _CURE)
                self.edits.replace(node, text)
            case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name) | ast.ClassDef(name=name):
                for statement in self._kept([name]):
                    self.edits.follow(node, statement)

    def _const(self, name: str) -> str:
        """The compiler fills in a const() all the way down the file, so each needs a word of its own."""
        return f"{self.me}_const_{spelling(name)}"

    def _name(self, node: ast.Name, bound: set[str]) -> str | None:
        word = spelling(node.id)
        if self.source.is_const(node):
            return self._const(word)
        if is_global(node.id) and isinstance(node.ctx, ast.Del):
            return f"{self._call('having', self.me, repr(word))}.{word}"
        if node.id in bound or (is_global(node.id) and not is_read(node)):
            return f"{self.me}.{word}"
        if is_global(node.id) or node.id in self.may_be_bound:  # It may be a builtin, or not defined yet.
            self.support.add("Globals")
            return f"{self.me}_any.{word}"
        return f"{self.mark}builtins.{word}" if node.id in self.hidden_by_main else None

    def _spell_out_label(self, value: ast.expr) -> None:
        """`{speed=}` prints its own text, which is about to change."""
        if sign := re.match(rb"[\s)]*=(?!=)", self.edits.after(end_of(value))):
            line, end = value.lineno, end_of(value)[1] + sign.end()
            start = self.edits.before(position(value)).rindex(b"{")
            self.edits.change((line, start), (line, start), self.edits.before((line, end))[start + 1 :].decode())
            self.edits.change((line, end - 1), (line, end), "")
