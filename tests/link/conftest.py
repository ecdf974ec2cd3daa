import pytest

from tests.link.desk import Desk
from tests.link.hub import EmulatedHub
from tests.link.isolation import own_ports  # noqa: F401


@pytest.fixture
def desk(monkeypatch, capsys, tmp_path, own_ports):  # noqa: F811
    monkeypatch.chdir(tmp_path)
    desk = Desk(monkeypatch, capsys, own_ports)
    yield desk
    desk.clear()


@pytest.fixture
def hub(firmware):
    """A Move Hub, which is the quickest to emulate."""
    return EmulatedHub()
