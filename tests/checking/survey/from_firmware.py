"""What an emulated hub offers, by asking its firmware."""

import sys
import tempfile
from pathlib import Path

from showbot_host.firmware.emulator import Emulator
from showbot_host.firmware.release import RELEASE, Release, packaged_zip
from showbot_host.hubs import HUBS

_OLDEST = Release(
    "v3.6.0b5", "@pybricks/firmware@7.22.0", "7291caad7806de517fa439e1ff214d17e299eb03370f31a0660f47946c65fc3c"
)
EMULATED = {release.version.removeprefix("v"): release for release in (_OLDEST, RELEASE)}
_STANDARD = {*sys.stdlib_module_names, "micropython"}
_CONSTANTS = ("Button", "Color", "Icon")  # `dir` cannot list these.
_TYPES = ("bytearray", "bytes", "dict", "float", "int", "list", "set", "str", "tuple")
_MODULES_A_RUN = 60  # What the Move Hub has heap for.
_START = "from pybricks.tools import wait\nwait(50)\n"
_TRY_IMPORTS = """
for name in {names!r}.split():
    try:
        __import__(name)
        print(name)
    except ImportError:
        pass
"""
_LIST_MODULE = """
def show(path, thing, depth):
    print(" " * depth + path.split(".")[-1])
    if depth < 3 and (depth == 0 or path.startswith("pybricks.hubs.ThisHub") or is_listed(path, thing)):
        for name in dir(thing):
            if not name.startswith("__") or path == "builtins" and name != "__name__":
                inner = getattr(thing, name)
                show(path + "." + name, inner() if name == "ThisHub" else inner, depth + 1)
def is_listed(path, thing):
    word = path.split(".")[-1]
    if path.startswith("builtins"):
        return word in {types!r}
    return isinstance(thing, type) and path.startswith("pybricks") and "hubs" not in path and word not in {constants!r}
show({module!r}, __import__({module!r}), 0)
"""
_TRY_CONSTANTS = """
from pybricks.parameters import {kind} as kind
for name in {names!r}.split():
    try:
        getattr(kind, name)
        print(name)
    except (AttributeError, KeyError):
        pass
"""


def survey_firmware(hub_name, release, candidates):
    """Dotted paths. What no hub can list is tried one by one, from the paths in `candidates`."""
    with tempfile.TemporaryDirectory() as folder:
        firmware_zip = Path(folder, "firmware.zip")
        firmware_zip.write_bytes(packaged_zip(HUBS[hub_name], EMULATED[release]))
        emulator = Emulator(hub_name, firmware_zip=firmware_zip)

    def ask(program):
        output = emulator.run(_START + program).output
        assert "Traceback" not in output, output
        return output.splitlines()

    names = _STANDARD | {"u" + name for name in _STANDARD} | {path for path in candidates if path.count(".") < 2}
    names = sorted(name for name in names if name[0] != "_" and ("." not in name or name.startswith("pybricks.")))
    batches = (" ".join(names[start : start + _MODULES_A_RUN]) for start in range(0, len(names), _MODULES_A_RUN))
    paths = set()
    for module in [module for batch in batches for module in ask(_TRY_IMPORTS.format(names=batch))]:
        trail = [module]
        for line in ask(_LIST_MODULE.format(module=module, types=_TYPES, constants=_CONSTANTS)):
            depth = line.count(" ")
            trail[max(depth, 1) :] = [line.strip()] * bool(depth)
            paths.add(".".join(trail))
    for kind in _CONSTANTS:
        if (path := f"pybricks.parameters.{kind}") in paths:
            words = " ".join(other.removeprefix(f"{path}.") for other in candidates if other.startswith(f"{path}."))
            paths.update(f"{path}.{word}" for word in ask(_TRY_CONSTANTS.format(kind=kind, names=words)))
    return paths
