"""The programs that Connect a hub sends, played on the firmware with no page."""

from base64 import b64decode, b64encode

import pytest

from showbot_host.hubs import HUBS
from showbot_host.lessons.files import lesson_text
from showbot_host.lessons.storing import stored_with
from tests.link.build import light_lesson
from tests.studio.bluetooth import Bench
from tests.studio.page import Page


def connect(bench, lesson=None):
    """Gives all that the page was told."""
    page, hub = Page("hub"), bench.build.hub
    computer = hub.emulator.computer
    about = {"kind": HUBS[hub.kind].kind_id, "firmware": "4.0.0b5", "most_bytes": computer.max_program_bytes}
    reply = page.send("upload", **about, lesson=lesson_text(lesson) if lesson else "")
    while "upload" in reply:
        computer.stop()
        computer.take_output()
        hub.emulator.load(b64decode(reply["upload"]["blob"]))
        computer.start()
        computer.wait(2)
        output = b64encode(computer.take_output()).decode()
        if reply["upload"].get("is_robot"):
            page.send("link", phase="running")
            page.send("hear", at_ms=0, output=output)
        reply = page.send("uploaded", output=output)
    return page


@pytest.mark.parametrize("kind", ["move", "technic"])
def test_each_hub_gets_a_program_that_starts_on_it(kind):
    page = connect(Bench(kind))
    assert "light" in page.state["panels"]["inputs"][0]["name"]
    page.enter("hub")  # As Reset does.
    assert page.state["panels"]


@pytest.mark.parametrize(("version", "is_sent"), [("3.5.0", False), ("2.10.0", False), ("3.6.0b5", True)])
def test_firmware_older_than_3_6_is_refused_before_anything_is_sent(version, is_sent):
    page, hub = Page("hub"), HUBS["city"]
    reply = page.send("upload", kind=hub.kind_id, firmware=version, most_bytes=hub.max_program_bytes, lesson="")
    assert ("upload" in reply) == is_sent
    assert ("needs 3.6 or later" in str(reply)) != is_sent


@pytest.mark.slow
def test_a_lesson_for_another_sensor_leaves_the_hub_its_own_and_that_is_saved_first():
    bench, own = Bench("prime"), light_lesson()
    storage = bench.build.storage(stored_with(b"", own, HUBS["prime"])[0])
    page = connect(bench, light_lesson(2, parts="wheel A|wheel B|level, C ambient, brightness"))
    assert "keeps its own" in page.state["notice"]
    assert b"storage" in b64decode(*page.state["downloads"].values())
    bench.build.hub.emulator.computer.stop()
    assert bench.build.storage() == storage
