"""Run in Pyodide when a site is built. Compiling in the pupil's browser would take most of its start-up time."""

import compileall
import py_compile
import sys
import zipfile
from pathlib import Path

_UNCHECKED = py_compile.PycInvalidationMode.UNCHECKED_HASH


def _precompile() -> None:
    """Ours, and as much of the standard library as the studio imports."""
    sys.path.insert(0, "/packages")
    compileall.compile_dir("/packages", quiet=1, invalidation_mode=_UNCHECKED)
    __import__("showbot_host.studio.in_browser")
    imported = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    library = next(entry for entry in sys.path if entry.endswith(".zip"))
    source, code = Path("/tmp/module.py"), Path("/tmp/module.pyc")
    with (
        zipfile.ZipFile(library) as old,
        zipfile.ZipFile("/pyodide/python_stdlib.zip", "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            if f"{library}/{name}" in imported:
                source.write_bytes(old.read(name))
                py_compile.compile(str(source), str(code), name, doraise=True, invalidation_mode=_UNCHECKED)
                new.write(code, f"{name}c")
            else:
                new.writestr(name, old.read(name))


if __name__ == "__main__":
    _precompile()
