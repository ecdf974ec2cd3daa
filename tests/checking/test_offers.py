"""hub_offers.toml says what the firmware does."""

import pytest

from showbot_host import hub_python
from showbot_host.firmware.release import BOARDS
from showbot_host.hubs import HUBS
from tests.checking.survey.__main__ import EMULATED
from tests.checking.survey.from_firmware import survey_firmware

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


def listed(hub):
    tables = hub_python.offers(hub, EMULATED).items()
    return {word if owner == "modules" else f"{owner}.{word}" for owner, words in tables for word in words}


@pytest.mark.parametrize("hub", BOARDS)
def test_the_firmware_has_just_what_is_listed(hub, firmware):
    found = survey_firmware(hub, set().union(*map(listed, HUBS)))
    assert found <= listed(hub)
    assert not {path for path in listed(hub) - found if ".hubs." in path or not OF_OBJECTS & set(path.split(".")[3:])}
