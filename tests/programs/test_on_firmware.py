"""The robot on the Technic Hub's firmware, whose heap is the tightest but the Move Hub's."""

from functools import partial

import pytest

from showbot_host.body import Device
from showbot_host.brains.firmware import FirmwareBrain
from tests.robot.bare import READINGS, fitting, run_bundled
from tests.robot.bench import AWAIT_RUN, CLICK, HOLD, Do, converted, lessons_in_a_row, play, probe, show, teach
from tests.robot.test_version_1 import LESSONS

pytestmark = pytest.mark.usefixtures("firmware")
on_firmware = partial(play, brain=FirmwareBrain)
as_shown = partial(pytest.approx, abs=30)
LESSON = teach(show((80, (-400, 400)), (10, (-100, 100)), seconds=4))


@pytest.mark.slow
def test_both_brains_learn_alike_and_each_drives_the_others_stored_lesson():
    quick, faithful = play(LESSON), on_firmware(LESSON)
    assert (faithful.outcome.crash, faithful.outcome.missed_ticks) == (None, 0)
    recall = [*HOLD, Do(1), *probe(10, 80)]
    crossed = play(recall, storage=faithful.outcome.storage), on_firmware(recall, storage=quick.outcome.storage)
    assert crossed[0].driven == {light: as_shown(speeds) for light, speeds in crossed[1].driven.items()}
    assert crossed[0].driven[80] == as_shown((-400, 400))


@pytest.mark.slow
def test_autos_heap_lasts_through_lesson_after_lesson_with_two_sensors():
    bench = on_firmware(lessons_in_a_row(seed=1, count=4), "auto", sensors={"C": Device.COLOR, "D": Device.COLOR})
    assert (bench.outcome.crash, bench.outcome.missed_ticks, len(bench.words)) == (None, 0, 4)


@pytest.mark.slow
def test_auto_learns_and_stores_two_manoeuvres_and_then_more():
    bump = [Do(3, (250, 250)), Do(0.4, bump=True), Do(1.2, (-250, -100)), Do(3, (250, 250))]
    script = [*teach(bump), *CLICK, *teach(bump, more=True), Do(1), Do(1, bump=True, mark="bumped")]
    bench = on_firmware(script, "auto", sensors={"C": Device.FORCE, "D": Device.FORCE})
    assert (bench.outcome.crash, bench.outcome.missed_ticks, bench.words) == (None, 0, ["learnt", "learnt"])
    assert bench.driven["bumped"] == pytest.approx((-250, -100), abs=60)


@pytest.mark.parametrize("old", [LESSONS[0], LESSONS[4]], ids=lambda old: old["program"])
@pytest.mark.slow
def test_a_lesson_of_version_1_drives_as_it_did(old):
    sensors, storage = {port: Device(kind) for port, kind in old["sensors"].items()}, bytes.fromhex(old["storage"])
    storage = converted(storage, old["program"], sensors=sensors, brain=FirmwareBrain)
    bench = on_firmware([*HOLD, Do(1), *probe(50)], old["program"], storage=storage, sensors=sensors)
    assert bench.driven[50] == as_shown(old["driven"][3])


@pytest.mark.slow
def test_unplugging_stops_the_other_motor_and_keeps_the_lesson():
    stored = play(LESSON).outcome.storage
    script = [*HOLD, *AWAIT_RUN, Do(0.4, mark="before"), Do(4, unplug="A"), Do(0.2, mark="after"), Do(2)]
    bench = on_firmware(script, storage=stored)
    assert bench.driven["before"][1] > 100
    assert bench.driven["after"][1] is None
    assert "A motor is stuck or unplugged." in bench.lines
    assert bench.outcome.storage == stored


@pytest.mark.parametrize(("hub", "samples"), [("move", 100), ("technic", 100)])
def test_the_same_samples_give_identical_sums_and_coefficients_on_both_brains(hub, samples, tmp_path):
    source = fitting(READINGS["dense, 0 to 100"], samples)
    (program := tmp_path / "bare.py").write_text(source)
    expected = play([], program, hub).lines
    assert len(expected) == 21 + 8 + 1
    assert run_bundled(hub, source).output.splitlines() == expected


@pytest.mark.slow
def test_a_plane_of_wide_readings_is_fitted_on_the_move_hub():
    source = """
from showbot.fit import fit
from showbot.sums import Sums

sums = Sums(3, 2)
for i in range(600):
    a, b, c = 60 + i * 31 % 13, 40 + i * 47 % 9, 1800 - i * 23 % 1500
    sums.add([a, b, c], [8 * a - 12 * b + c // 4, 1300 - 19 * a + 4 * b - c // 8])
print(*fit(sums).predict([65, 44, 1000]))
"""
    assert run_bundled("move", source).output.split() == ["242", "116"]
