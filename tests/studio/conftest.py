import os

import pytest

from showbot_host.cli.main import main
from tests.link.isolation import own_ports  # noqa: F401
from tests.studio.browser import CHROMIUM, Visitor, chromium, hosted, studio


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        reason = "The studio's browser tests need Chromium on the PATH. On Debian: apt-get install chromium"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def address():
    with studio() as process:
        yield process.address


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host") / "showbot"
    assert main(["studio", "--build", str(folder)]) == 0
    with hosted(folder) as site_address:
        yield site_address


@pytest.fixture
def visit(browser, request):
    """Opens pages, each in a browser profile of its own. They must leave no error in the console."""
    visitors = []

    def open_page(at=None, **options):
        visitors.append(visitor := Visitor(browser, at or request.getfixturevalue("address"), **options))
        visitor.settle("idle")
        return visitor

    yield open_page
    for visitor in visitors:
        visitor.page.context.close()
    assert [error for visitor in visitors for error in visitor.errors] == []
