"""Fetches a package of a known hash with the user's own npm or pip, and keeps it."""

import hashlib
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import platformdirs

from showbot_host.errors import UserError

_TIMEOUT_S = 300
_WHEEL_FOR_PYODIDE = ["--only-binary=:all:", "--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"]


def fetch(name: str, sha256: str) -> Path:
    """`name` is as npm takes it, with "@", or as pip does, with "==". Only the first call needs the network."""
    cached = platformdirs.user_cache_path("showbot") / sha256
    if not _has_hash(cached, sha256):
        cached.parent.mkdir(parents=True, exist_ok=True)
        # Renaming within one folder is atomic, so a process beside this one never sees half a file.
        with tempfile.TemporaryDirectory(dir=cached.parent) as folder:
            _download(name, sha256, Path(folder)).replace(cached)
    return cached


def node_tool(name: str) -> str:
    if path := shutil.which(name):
        return path
    raise UserError(f"This takes {name}, which is not installed. Install Node.js.")


def _download(name: str, sha256: str, folder: Path) -> Path:
    if "==" in name:
        tool, command = "pip", [sys.executable, "-m", "pip", "download", "--no-deps", *_WHEEL_FOR_PYODIDE, name]
    else:
        tool, command = "npm", [node_tool("npm"), "pack", "--ignore-scripts", name]
    try:
        subprocess.run(command, cwd=folder, check=True, capture_output=True, timeout=_TIMEOUT_S)
    except subprocess.SubprocessError:
        raise UserError(f"Fetching {name} with {tool} failed. Check the network and try again.") from None
    for download in folder.iterdir():
        if _has_hash(download, sha256):
            return download
    raise UserError(f"{name} does not have the expected hash. Check which registry {tool} uses.")


def _has_hash(path: Path, sha256: str) -> bool:
    return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == sha256
