import os

import pytest

from showbot_host.errors import UserError
from showbot_host.hubs import HUBS
from tests.link.isolation import own_ports  # noqa: F401


@pytest.fixture(scope="session")
def firmware():
    """`run_source(hub, source)`, once the official firmware is at hand. CI may not skip the tests that need it."""
    from showbot_host.firmware.emulator import run_source
    from showbot_host.firmware.release import firmware_image

    try:
        firmware_image(HUBS["move"])
    except UserError as error:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))
    return run_source
