"""What a built site runs on: the makers' own packages, at pinned versions, fetched by npm and pip."""

import hashlib
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from showbot_host.errors import UserError

_TIMEOUT_S = 300
_WHEEL_FOR_PYODIDE = ["--only-binary=:all:", "--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"]


@dataclass(frozen=True)
class Package:
    name: str  # As npm takes it, with "@", or as pip does, with "==".
    sha256: str

    def fetch(self) -> Path:
        """Only the first call on a computer needs the network."""
        cached = platformdirs.user_cache_path("showbot", ensure_exists=True) / self.sha256
        if not self._is_genuine(cached):
            # Renaming within one folder is atomic, so a process beside this one never sees half a file.
            with tempfile.TemporaryDirectory(dir=cached.parent) as folder:
                self._download(Path(folder)).replace(cached)
        return cached

    def _download(self, folder: Path) -> Path:
        if "==" in self.name:
            command = [sys.executable, "-m", "pip", "download", "--no-deps", *_WHEEL_FOR_PYODIDE, self.name]
        else:
            command = [node_tool("npm"), "pack", "--ignore-scripts", self.name]
        try:
            subprocess.run(command, cwd=folder, check=True, capture_output=True, timeout=_TIMEOUT_S)
        except subprocess.SubprocessError:
            raise UserError(f"{self.name} could not be fetched. Check the network and try again.") from None
        for download in filter(self._is_genuine, folder.iterdir()):
            return download
        raise UserError(f"{self.name} does not have the expected hash. Check which registry npm and pip use.")

    def _is_genuine(self, path: Path) -> bool:
        return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == self.sha256


PYODIDE = Package("pyodide@314.0.8", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb")
MPY_CROSS = Package("@pybricks/mpy-cross-v6@2.0.0", "a861d4fe8dff977536575c39c9ec7072e7e9bdd39846e113148920a10117181d")
MSGSPEC = Package("msgspec==0.23.0", "1836f50ad87e7c56600b648a1b75c3bbcce62835cb1f489435fc5fee8d068831")
TOMLI_W = Package("tomli-w==1.2.0", "188306098d013b691fcadc011abd66727d3c414c571bb01b1a174ba8c983cf90")


def node_tool(name: str) -> str:
    if path := shutil.which(name):
        return path
    raise UserError(f"Building the site takes {name}, which is not installed. Install Node.js and try again.")
