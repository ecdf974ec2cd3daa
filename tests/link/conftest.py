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
