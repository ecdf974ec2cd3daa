"""Writes the studio as a static site: the same page and the same Python, with Pyodide in the server's place."""

import shutil
import subprocess
import tarfile
import tempfile
import zipfile
from pathlib import Path

import pybricks

from showbot_host.errors import UserError
from showbot_host.pinned_packages import fetch, node_tool
from showbot_host.programs import PROGRAMS_FOLDER, ROBOT_FOLDER

# What a built site runs on: the makers' own packages, each with its hash.
_PYODIDE = "pyodide@314.0.8", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
_MPY_CROSS = "@pybricks/mpy-cross-v6@2.0.0", "a861d4fe8dff977536575c39c9ec7072e7e9bdd39846e113148920a10117181d"
_MSGSPEC = "msgspec==0.23.0", "1836f50ad87e7c56600b648a1b75c3bbcce62835cb1f489435fc5fee8d068831"
_TOMLI_W = "tomli-w==1.2.0", "188306098d013b691fcadc011abd66727d3c414c571bb01b1a174ba8c983cf90"
_STUDIO = Path(__file__).parent
_SOURCES = {"showbot": ROBOT_FOLDER, "showbot_programs": PROGRAMS_FOLDER, "showbot_host": _STUDIO.parent}
_NOT_FOR_BROWSERS = shutil.ignore_patterns("__pycache__", "static", "browser", "cli", "link", "tables", "firmware")
_MARK = Path("runtime", "packages.zip")  # Shows that a folder holds an earlier build.
# Some hosts give ".mjs" a type that browsers will not run.
_FROM_PYODIDE = {"pyodide.mjs": "pyodide.js", "pyodide.asm.mjs": "pyodide.asm.js"} | {
    name: name for name in ("pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip")
}


def build_site(folder: Path) -> int:
    """Gives its size in bytes. Replaces an earlier build's files, and no others."""
    if folder.exists() and not (folder / _MARK).exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise UserError(f"{folder} already holds something else. Name a new or empty folder for the site.")
    with tempfile.TemporaryDirectory() as scratch:
        site = Path(scratch, "site")
        shutil.copytree(_STUDIO / "static", site)
        shutil.copytree(_STUDIO / "browser" / "site", site, dirs_exist_ok=True)
        _add_runtime(site / "runtime", Path(scratch))
        shutil.copytree(site, folder, dirs_exist_ok=True)
        return sum(path.stat().st_size for path in site.rglob("*") if path.is_file())


def _add_runtime(folder: Path, scratch: Path) -> None:
    pyodide, compiler, packages = scratch / "pyodide", scratch / "compiler", scratch / "packages"
    _unpack(fetch(*_PYODIDE), pyodide)
    _unpack(fetch(*_MPY_CROSS), compiler)
    for wheel in _MSGSPEC, _TOMLI_W:
        with zipfile.ZipFile(fetch(*wheel)) as contents:
            contents.extractall(packages)
    for name, source in _SOURCES.items():
        shutil.copytree(source, packages / name, ignore=_NOT_FOR_BROWSERS)
    # Lessons are read with the robot's own classes, which ask Pybricks for nothing but the kind of hub.
    (packages / "pybricks.py").write_text(f"version = {pybricks.version!r}\n")
    _precompile(pyodide, packages)
    shutil.make_archive(str(folder / "packages"), "zip", packages)
    for name, new_name in _FROM_PYODIDE.items():
        shutil.copy(pyodide / name, folder / new_name)
    shutil.copy(compiler / "mpy-cross-v6.wasm", folder / "mpy-cross.wasm")
    shutil.copy(compiler / "LICENSE", folder / "mpy-cross-license.txt")
    (folder / "mpy-cross.js").write_bytes((compiler / "mpy-cross-v6.js").read_bytes() + b"\nexport default MpyCross;\n")


def _unpack(package: Path, folder: Path) -> None:
    """Its files, without their folders."""
    folder.mkdir()
    with tarfile.open(package) as archive:
        for member in archive:
            if content := archive.extractfile(member):
                (folder / Path(member.name).name).write_bytes(content.read())


def _precompile(pyodide: Path, packages: Path) -> None:
    """By Pyodide itself, under Node, because bytecode belongs to one version of Python."""
    scripts = [_STUDIO / "browser" / "run-python.js", _STUDIO / "precompile.py"]
    done = subprocess.run([node_tool("node"), *scripts, pyodide, packages], capture_output=True, text=True)
    if done.returncode:
        raise UserError(f"Pyodide did not run under Node ({done.stderr.strip()[-600:]}). Update Node.js and try again.")
