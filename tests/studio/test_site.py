"""The built site on a plain file server, and a hub behind a stand-in for Web Bluetooth."""

import pytest

from showbot_host.firmware.devices.motors import SpikeMotor
from showbot_host.firmware.devices.sensors import ColorSensor
from showbot_host.hubs import HUBS
from showbot_host.lessons.files import load_lesson
from showbot_host.simulation import simulate
from tests.link.hub import EmulatedHub
from tests.studio.bluetooth import WebRadio

SHADE_EDGE_MM = 1100


def test_a_pupil_teaches_saves_and_comes_back_with_nothing_asked_of_any_other_site(visit, site, tmp_path):
    visitor = visit(site)
    visitor.teach((900, 750), (1700, 700))
    visitor.press("Fast")
    visitor.until(f"state.robot.at_mm[0] > {SHADE_EDGE_MM} && state.coach.hint.includes('stopped by itself')")
    assert "stops when light is under" in visitor.text("#words")
    lesson = load_lesson(visitor.save("Lesson"))
    assert f"{lesson.five_sums(0, 1).products:,}" in visitor.text("#sums")
    (program := tmp_path / "taught.py").write_bytes(visitor.save("Program").read_bytes())
    assert simulate(program, "dark-seeker", "prime").result.success
    assert b"lamps" in visitor.save("Room").read_bytes()
    visitor.page.reload()
    visitor.look_in()
    visitor.until("state.hub?.has_lesson")
    assert load_lesson(visitor.save("Lesson")).sealed == lesson.sealed
    assert all(url.startswith((site, "blob:")) for url in visitor.requested)
