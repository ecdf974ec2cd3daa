import os

import pytest

from tests.link.isolation import own_ports  # noqa: F401
from tests.studio.browser import CHROMIUM, Visitor, chromium, studio


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        reason = "The studio's browser tests need Chromium on the PATH. On Debian: apt-get install chromium"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with chromium() as running:
        yield running


@pytest.fixture(scope="module")
def address():
    with studio() as process:
        yield process.address


@pytest.fixture
def visit(browser, address):
    """Opens pages, which must leave no error in the console."""
    visitors = []

    def open_page(at=address, **options):
        visitors.append(visitor := Visitor(browser, at, **options))
        visitor.settle("idle")
        return visitor

    yield open_page
    for visitor in visitors:
        visitor.page.close()
    assert [error for visitor in visitors for error in visitor.errors] == []
