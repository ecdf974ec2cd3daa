"""What version 2 stored, which every later release must open. The samples in version_2/ never change."""

import json
from pathlib import Path

import pytest

from showbot_host.body import Device
from showbot_host.hubs import HUBS
from showbot_host.lessons.files import load_lesson
from showbot_host.tables.recorded import load_recording
from tests.robot.bench import AWAIT_RUN, HOLD, play, probe

SAMPLES = Path(__file__).with_name("version_2")


@pytest.mark.parametrize("kept", json.loads((SAMPLES / "hubs.json").read_text()), ids=lambda kept: kept["hub"])
def test_a_lesson_on_a_hub_drives_as_it_did(kept):
    storage = bytes.fromhex(kept["storage"]).rjust(HUBS[kept["hub"]].storage_bytes, b"\0")
    script, sensors = [*HOLD, *AWAIT_RUN, *probe(10, 50, 80)], {"C": Device(kept["sensor"])}
    bench = play(script, kept["program"], kept["hub"], storage=storage, sensors=sensors)
    assert list(bench.driven.values()) == [pytest.approx(speeds, abs=3) for speeds in kept["driven"]]


def test_a_lesson_file_and_its_recording_hold_the_same_lesson():
    lesson, recording = load_lesson(SAMPLES / "lesson.json"), load_recording(SAMPLES / "recording.csv")
    assert lesson.speeds([40]) == pytest.approx([-284, 284], abs=2)  # The left motor is mirrored.
    assert recording.lessons[-1].lesson.sealed == lesson.sealed
