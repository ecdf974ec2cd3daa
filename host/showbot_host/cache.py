"""Keeps the results of slow work from one command to the next. Where that cannot be done, the work is done again."""

import functools
import hashlib
import pickle
import sys
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

import showbot

_SLOT_DIGITS = 2  # So each kind never has more than 256 small files.


def recall(kind: str, key: object) -> Any:
    """None unless this very Showbot remembered something for that key."""
    with suppress(ImportError, OSError, zlib.error):  # A browser has no such folder, and a file may be half written.
        slot, digest = _slot(kind, key)
        if (kept := zlib.decompress(slot.read_bytes())).startswith(digest):
            return pickle.loads(kept.removeprefix(digest))
    return None


def remember(kind: str, key: object, result: object) -> None:
    with suppress(ImportError, OSError):
        slot, digest = _slot(kind, key)
        slot.parent.mkdir(parents=True, exist_ok=True)
        slot.write_bytes(zlib.compress(digest + pickle.dumps(result), 1))


def _slot(kind: str, key: object) -> tuple[Path, bytes]:
    import platformdirs

    digest = hashlib.sha256(ascii((_own_digest(), key)).encode())
    return platformdirs.user_cache_path("showbot") / kind / digest.hexdigest()[:_SLOT_DIGITS], digest.digest()


@functools.cache
def _own_digest() -> str:
    from importlib import metadata  # Slow to import in a browser, which never gets here.

    digest = hashlib.sha256(f"{sys.version} {metadata.version('mpy-cross-v6')}".encode())
    host, robot = Path(__file__).parent, Path(showbot.__file__).parent
    for path in sorted([*robot.rglob("*.py"), *host.rglob("*.py"), *host.glob("*.toml")]):
        digest.update(path.read_bytes())
    return digest.hexdigest()
