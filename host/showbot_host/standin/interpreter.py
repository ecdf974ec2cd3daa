"""One hub's Python: its own builtins, its own modules and its flat way of importing. Nothing is shared between runs."""

import builtins
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

from showbot_host import hub_python
from showbot_host.hubs import Hub
from showbot_host.programs import ROBOT_FOLDER, read_source
from showbot_host.standin import syntax
from showbot_host.standin.errors import Unsimulated
from showbot_host.standin.limits import Limits
from showbot_host.standin.rewrite import Width, compile_for_hub

FIRMWARE_VERSION = "4.0.0"


def make_module(name: str, **members: object) -> ModuleType:
    module = ModuleType(name)
    vars(module).update(members)
    return module


class Interpreter:
    def __init__(self, hub: Hub, guard: bool = True, robot_folder: Path = ROBOT_FOLDER) -> None:
        self.modules: dict[str, ModuleType] = {}
        self.makers: dict[str, Callable[[], ModuleType]] = {}  # Of modules that are only made if they are imported.
        self.sources: dict[Path, str | None] = {}  # Every file that was looked for, and what it held.
        self.builtins: dict[str, Any] = {name: vars(builtins).get(name) for name in hub_python.builtin_names(hub)} | {
            "__import__": self._import,
            "const": lambda value: value,
            syntax.LOOP_TURN: lambda: None,
            syntax.PRINTS: True,
            syntax.ASYNC_BLOCK: Unsimulated("`async with` or `async for`"),
        }
        self.limits = Limits(hub, self.builtins)
        self._guard = guard
        self._robot_folder = robot_folder
        self._program_folder: Path | None = None
        self.add(make_module("pybricks", version=(hub.firmware_name, FIRMWARE_VERSION, "simulated")))

    def add(self, module: ModuleType) -> None:
        self.modules[module.__name__] = module

    def provide(self, hub_builtins: Mapping[str, object]) -> None:
        """Replaces those of the builtins that this hub has."""
        self.builtins.update({name: value for name, value in hub_builtins.items() if name in self.builtins})

    def module(self, name: str) -> ModuleType:
        if name not in self.modules:
            self.modules[name] = self.makers[name]() if name in self.makers else self.load(name)
        return self.modules[name]

    def load(self, name: str) -> ModuleType:
        """From its file."""
        package, _, rest = name.partition(".")
        is_robot = package == "showbot"
        if folder := self._robot_folder if is_robot else self._program_folder:
            stem = folder.joinpath(*(rest if is_robot else name).split("."))
            for path in stem.with_name(stem.name + ".py"), stem / "__init__.py":
                self.sources[path] = None
                if path.is_file():
                    return self._execute(name, path, Width.ROBOT if is_robot else Width.HUB)
        raise ImportError(f"no module named '{name}'")

    def run_main(self, program: Path) -> None:
        self._program_folder = program.parent
        self._execute("__main__", program, Width.HUB)

    def _execute(self, name: str, path: Path, width: Width) -> ModuleType:
        source = self.sources[path] = read_source(path)
        code = compile_for_hub(source, str(path), width if self._guard else Width.UNCHECKED)
        self.add(module := make_module(name, __builtins__=self.builtins))
        exec(code, vars(module))
        return module

    def _import(
        self,
        name: str,
        globals: Mapping[str, object] | None = None,
        locals: Mapping[str, object] | None = None,
        fromlist: Sequence[str] | None = None,
        level: int = 0,
    ) -> ModuleType:
        """Like a hub, gives the named module itself even for `import a.b`, and knows no packages."""
        if level:
            raise NotImplementedError("relative import")
        module = self.module(name)
        for member in fromlist or ():
            # Left to itself, CPython would go on to look for a submodule among the computer's own.
            if member != "*" and not hasattr(module, member):
                raise ImportError(f"can't import name {member}")
        return module
