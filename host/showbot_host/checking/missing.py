"""Modules, names, attributes, ports and keywords that a program asks for and the hub lacks."""

import ast
import difflib
from collections.abc import Iterable

from showbot_host import hub_python
from showbot_host.bundling.mentions import named_attribute
from showbot_host.bundling.program import Program
from showbot_host.bundling.sources import LIBRARY, Source
from showbot_host.bundling.tree import MAIN, MEMBER, is_global, is_read, spelling
from showbot_host.checking.keywords import keyword_fault
from showbot_host.checking.resolver import Resolver
from showbot_host.checking.rules import WHOLE_NUMBERS, Fault
from showbot_host.hubs import HUBS

_PORT = "pybricks.parameters.Port"
_WITHOUT_IT = "Do without it, or choose another hub"
_CURES = {
    "enumerate": "Loop over range(len(items))",
    "reversed": "Loop over range(len(items) - 1, -1, -1)",
    "bytearray": "Use a list, and bytes(the_list) at the end",
    "set": "Use a list",
    "float": WHOLE_NUMBERS,
    "filter": "Use a list comprehension with `if`",
    "property": "Use a plain method",
    "__file__": "Write the name out",
    "encode": 'Use bytes(text, "utf8")',
    "decode": 'Use str(data, "utf8")',
    "__class__": "Use type()",
    **dict.fromkeys(("display", "screen", "speaker"), "Use its light, or print()"),
}
_MODULE_CURES = {
    "micropython": "Remove the import: const() works without it",
    "__future__": "Remove the import: hubs never evaluate annotations",
    "typing": "Write `TYPE_CHECKING = False` and import it under `if TYPE_CHECKING:`",
    "time": "Use wait and StopWatch from pybricks.tools",
}


class Missing:
    def __init__(self, program: Program, resolver: Resolver) -> None:
        self._program, self._resolver, self._hub = program, resolver, program.hub
        self._title = f"The {program.hub.title}"
        parts = {word for hub in HUBS.values() for word in hub_python.names_in(hub, hub_python.THIS_HUB)}
        self._other_hubs_parts = parts - hub_python.every_word(program.hub)
        self._other_definitions = program.linker.attributes.union(*map(program.words_in, program.sources))
        nodes = (node for source in program.sources.values() for node in source.nodes)
        self._asked_about = set(map(named_attribute, nodes))  # As in `if not hasattr(hub, "speaker"): return`.

    def fault(self, node: ast.AST, source: Source) -> Fault | None:
        match node:
            case ast.Import(names=aliases):
                return _first(self._plain_import(alias.name) for alias in aliases)
            case ast.ImportFrom(module=str(module), names=aliases, level=0):
                return _first(self._import_from(module, alias.name) for alias in aliases)
            case ast.Name() if is_read(node):
                return self._name(node, source)
            case ast.Attribute() if is_read(node) and node.attr not in self._asked_about:
                return self._attribute(node)
            case ast.Call():
                return self._wrong_port(node) or self._wrong_keyword(node)
        return None

    def _plain_import(self, module: str) -> Fault | None:
        if "." in module:
            cause = f"Hubs have no packages, so `import {module}` does not work"
            return Fault(cause, f"Write `from {module} import NAME`", "ImportError")
        return self._module(module)

    def _module(self, module: str) -> Fault | None:
        if module in self._program.found or module in hub_python.modules(self._hub) or self._program.words_in(module):
            return None
        cure = _MODULE_CURES.get(module, "Check its spelling, put the file beside the program, or do without it")
        return Fault(
            f"{self._title} has no module `{module}`{self._in_its_version('modules', module)}", cure, "ImportError"
        )

    def _import_from(self, module: str, word: str) -> Fault | None:
        folder = self._program.path.parent.joinpath(*module.split("."))
        offered = self._program.words_in(module)
        if word not in offered and (module in ("showbot", "pybricks") or (folder / f"{word}.py").is_file()):
            cause = f"Hubs have no packages, so `from {module} import {word}` fails"
            return None if word == "*" else Fault(cause, f"Write `from {module}.{word} import NAME`", "ImportError")
        if fault := self._module(module):
            return fault
        return None if word == "*" else self._lacks(module, word, "ImportError")

    def _lacks(self, owner: str, word: str, error: str) -> Fault | None:
        offered, mentions = self._program.words_in(owner), self._program.mentions
        is_users = owner in self._program.found
        if word in offered or word in mentions.stored or word.startswith("__") or not (offered or is_users):
            return None
        if is_users or owner.startswith(LIBRARY):
            where = "the main program" if owner == MAIN else owner + ("" if is_users else f" on the {self._hub.title}")
            fault = Fault(f"`{word}` is not defined in {where}", _suggestion(word, offered) or _WITHOUT_IT, error)
            return None if is_users and mentions.sets_any_global else fault
        kind = owner.removeprefix("builtins.").removeprefix(hub_python.THIS_HUB).rpartition(".")[2]
        if owner == _PORT:
            return Fault(f"{self._title} has no port {word}", f"Use one of {', '.join(sorted(offered))}", error)
        what = f"`{word}` in {owner}" if owner in hub_python.modules(self._hub) else f"`{kind or 'hub'}.{word}`"
        cure = "Use ThisHub, which every hub has" if owner == "pybricks.hubs" else _CURES.get(word)
        if version := self._in_its_version(owner, word):
            cure = "Install another version at https://code.pybricks.com, or do without it"
        is_known = word in hub_python.every_attribute()
        cure = cure or (None if is_known else _suggestion(word, offered)) or _WITHOUT_IT
        return Fault(f"{self._title} has no {what}{version}", cure, error)

    def _in_its_version(self, owner: str, word: str) -> str:
        others = (hub_python.offers(self._hub.name, release) for release in hub_python.RELEASES.values())
        has_it_in_another = any(word in offers.get(owner, ()) for offers in others)
        return " with Pybricks {}.{}".format(*self._hub.firmware_version) if has_it_in_another else ""

    def _name(self, node: ast.Name, source: Source) -> Fault | None:
        word, known = spelling(node.id), self._program.words_in(source.name)
        if ("@" in node.id and not is_global(node.id)) or word in known or source.is_const(node) or word == "__name__":
            return None
        if word in hub_python.builtin_names(self._hub) or word == "__debug__" or (word == "const" and source.consts):
            return None
        if not is_global(node.id):
            cause = f"{self._title} has no `{word}`{self._in_its_version('builtins', word)}"
            return Fault(cause, _CURES.get(word, _WITHOUT_IT), "NameError")
        cure = _suggestion(word, known) or "Check its spelling, or import it"
        return None if self._program.mentions.sets_any_global else Fault(f"`{word}` is not defined", cure, "NameError")

    def _attribute(self, node: ast.Attribute) -> Fault | None:
        word = node.attr
        owner = self._resolver.path_of(node.value)
        is_users = self._resolver.bindings[word + MEMBER] or word in self._other_definitions
        if word in hub_python.missing_attributes() and not is_users:
            return Fault(f"No hub has `.{word}`", _CURES.get(word, "Do without it"), "AttributeError")
        if not owner and not is_users and word in self._other_hubs_parts:
            owner = hub_python.THIS_HUB
        return self._lacks(owner, word, "AttributeError") if owner else None

    def _wrong_keyword(self, call: ast.Call) -> Fault | None:
        path = self._resolver.path_of(call.func) or ""
        keywords = [spelling(keyword.arg) for keyword in call.keywords if keyword.arg]
        return keyword_fault(self._hub, path, keywords, bool(call.args)) if path.startswith(LIBRARY) else None

    def _wrong_port(self, call: ast.Call) -> Fault | None:
        module, _, kind = (self._resolver.path_of(call.func) or "").rpartition(".")
        arguments = [*call.args[:1], *(keyword.value for keyword in call.keywords if keyword.arg == "port")]
        owner, _, port = ((arguments and self._resolver.path_of(arguments[0])) or "").rpartition(".")
        if not (module.endswith("devices") and module.startswith("pybricks.") and owner == _PORT):
            return None
        hub = self._hub
        if kind.endswith("Motor") and port not in hub.motor_ports:
            cause, ports = f"{self._title}'s port {port} is for sensors only", hub.motor_ports
        elif kind.endswith("Sensor") and port in hub.motor_ports and port not in hub.sensor_ports:
            cause, ports = f"{self._title}'s port {port} is for motors only", hub.sensor_ports
        else:
            return None
        return Fault(cause, f"Put the {kind} on one of {', '.join(ports)}", "OSError")


def _first(faults: Iterable[Fault | None]) -> Fault | None:
    return next(filter(None, faults), None)


def _suggestion(word: str, offered: Iterable[str]) -> str | None:
    close = difflib.get_close_matches(word, sorted(offered), 1, 0.75)
    return f"Check its spelling: there is `{close[0]}`" if close else None
