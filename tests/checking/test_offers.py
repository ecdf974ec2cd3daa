"""hub_offers.toml says what the firmware does."""

import pytest

from showbot_host import hub_python
from showbot_host.firmware.release import BOARDS
from showbot_host.hubs import HUBS
from tests.checking.survey.from_firmware import EMULATED, survey_firmware

# Only an object has these, and the survey makes no objects but the hub.
OF_OBJECTS = {
    "buttons",
    "control",
    "distance_control",
    "heading_control",
    "left",
    "light",
    "lights",
    "log",
    "model",
    "right",
}


def listed(hub, release):
    tables = hub_python.offers(hub, release).items()
    return {word if owner == "modules" else f"{owner}.{word}" for owner, words in tables for word in words}


@pytest.mark.slow
@pytest.mark.parametrize(("hub", "release"), [("move", min(EMULATED)), *((hub, max(EMULATED)) for hub in BOARDS)])
def test_the_firmware_has_just_what_is_listed(hub, release, firmware):
    found = survey_firmware(hub, release, set().union(*(listed(other, release) for other in HUBS)))
    assert found <= listed(hub, release)
    assert not {
        path for path in listed(hub, release) - found if ".hubs." in path or not OF_OBJECTS & set(path.split(".")[3:])
    }
