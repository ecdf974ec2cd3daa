import os
import pty
import re
from contextlib import suppress
from types import SimpleNamespace

import pytest

from tests.link.desk import Desk
from tests.link.hub import EmulatedHub


@pytest.fixture
def desk(monkeypatch, capsys, tmp_path, own_ports):
    monkeypatch.chdir(tmp_path)
    desk = Desk(monkeypatch, capsys, own_ports)
    yield desk
    desk.clear()


@pytest.fixture
def hub(firmware):
    """A Move Hub, which is the quickest to emulate."""
    return EmulatedHub()


@pytest.fixture
def terminal(monkeypatch):
    """Call `take_over` in the test itself, as pytest's capture sets stdout when the test starts."""
    keys, device = pty.openpty()
    os.set_blocking(keys, False)
    drawn = bytearray()

    def screen():
        with suppress(BlockingIOError):
            drawn.extend(os.read(keys, 1 << 16))
        return re.sub(r"\x1b\[[\d;?]*\w", "", drawn.decode(errors="replace"))

    def take_over():
        monkeypatch.setattr("sys.stdin", stdin)
        monkeypatch.setattr("sys.stdout", stdout)
        monkeypatch.setenv("TERM", "xterm")

    with os.fdopen(device, closefd=False) as stdin, os.fdopen(device, "w", encoding="utf-8") as stdout:
        yield SimpleNamespace(keys=keys, stdin=stdin, screen=screen, take_over=take_over)
    os.close(keys)
