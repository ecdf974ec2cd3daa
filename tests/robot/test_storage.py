"""A lesson outlives the program, and only a whole lesson for this very robot is ever driven."""

import random
from functools import partial

import pytest

from showbot_host.body import Device
from showbot_host.hubs import HUBS
from tests.robot.bench import AWAIT_RUN, CLICK, HOLD, Do, play, probe, show, teach

LESSON = teach(show((80, (400, -300)), (10, (50, -20))))
RECALL = [*HOLD, *AWAIT_RUN, *probe(80)]
near = partial(pytest.approx, abs=15)
COLOR = {"C": Device.COLOR}
# What light_seeker.py stored after LESSON in format 1. It must stay readable.
FORMAT_1 = bytes.fromhex("b15e7f1c27ca10c1c050c314bec00cc128dc502cd0024bc130310fc1344049c3425dbf405b8514371bc2")


@pytest.fixture(scope="module")
def stored():
    return play(LESSON).outcome.storage


def drives(storage, *arguments, **options):
    bench = play([*HOLD, Do(2.6), Do(0.2, mark="now")], *arguments, storage=storage, **options)
    assert bench.outcome.crash is None
    return bench.driven["now"] != (None, None)


@pytest.mark.parametrize("hub", ["move", "technic", "prime"])
def test_a_format_1_lesson_runs_after_a_restart_and_can_be_added_to(hub):
    more = [*CLICK, *teach(show((80, (200, -300))), more=True), Do(2, mark="more")]
    bench = play([*RECALL, *more], hub=hub, storage=FORMAT_1)
    assert bench.driven == {80: near((400, -300)), "more": near((300, -300))}


def test_no_single_wrong_bit_is_driven(stored):
    assert drives(stored, hub="move")
    for bit in range(8 * len(stored)):
        damaged = bytearray(stored)
        damaged[bit // 8] ^= 1 << bit % 8
        assert not drives(bytes(damaged), hub="move"), bit


def test_empty_and_foreign_storage_is_not_driven():
    for foreign in (b"", b"\xff" * 128, b"\xb1", b"high score: 1200", random.Random(0).randbytes(128)):
        assert not drives(foreign)


def test_a_lesson_for_another_sensor_or_another_reading_is_not_driven(stored):
    assert drives(stored)
    assert not drives(stored, sensors=COLOR)
    assert not drives(stored, "line_follower")


def test_curves_keep_their_sums_where_they_fit_and_their_lines_everywhere():
    hump = teach(show((10, (80, 80)), (50, (400, 400)), (90, (80, 80))))
    for hub, keeps_sums in (("technic", False), ("prime", True)):
        taught = play([*hump, *probe(10, 50, 90)], "half_light", hub, sensors=COLOR)
        more = [*CLICK, *teach(show((30, (100, 100))), more=True)]
        again = play(
            [*HOLD, *AWAIT_RUN, *probe(10, 50, 90), *more],
            "half_light",
            hub,
            storage=taught.outcome.storage,
            sensors=COLOR,
        )
        assert again.driven == taught.driven
        assert taught.driven[50] == near((400, 400), abs=40)
        assert (again.outcome.storage != taught.outcome.storage) == keeps_sums
        assert any("no room" in line for line in again.lines) != keeps_sums


def test_a_lesson_on_the_computer_goes_back_to_any_hub_byte_for_byte(stored):
    lesson = play(LESSON, hub="prime").recording.lessons[0].lesson
    assert lesson.stored_on(HUBS["move"]) == stored
