import gc
import os

import pytest

from showbot_host.bundling.bundle import Bundle
from showbot_host.errors import UserError
from showbot_host.hubs import HUBS
from showbot_host.programs import PROGRAMS_FOLDER
from tests.link.isolation import own_ports  # noqa: F401

# Bundling makes millions of syntax nodes. At the usual threshold, collecting takes a fifth of the tests' time.
ALLOCATIONS_BETWEEN_COLLECTIONS = 50_000


def pytest_collection_finish():
    gc.freeze()
    gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)


@pytest.fixture(scope="session", autouse=True)
def ready_made_programs_are_bundled_once():
    """Each takes a second or more, and no test changes them."""
    make, made = Bundle.__init__, {}

    def make_once(bundle, *arguments, **keywords):
        if (key := (*arguments, *keywords.items())) in made:
            bundle.__dict__ = made[key]
            return
        make(bundle, *arguments, **keywords)
        if arguments[0].parent == PROGRAMS_FOLDER:
            made[key] = bundle.__dict__

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Bundle, "__init__", make_once)
        yield


@pytest.fixture(scope="session")
def firmware():
    """Runs one file on a fresh hub, once the official firmware is at hand. CI may not skip the tests that need it."""
    from showbot_host.firmware.emulator import Emulator
    from showbot_host.firmware.release import firmware_image

    try:
        firmware_image(HUBS["move"])
    except UserError as error:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))
    return lambda hub, source, devices=None, timeout_s=60: Emulator(hub, devices).run(source, timeout_s)
