"""The Technic Hub's heap and ticks, through seeded orders of teach, teach more, correct, undo and run."""

import pytest

from showbot_host.checking.check import check
from showbot_host.hubs import HUBS
from showbot_host.programs import find_program, ready_made
from tests.robot.sequences import BUILDS, play_sequence

SPARE_BYTES = 3000
GESTURES = 6
FINDERS = ["auto", "auto_remote"]
NOT_BY_THE_BUTTON_HERE = ["rilybot", "rilybot_ev3", "calibrate", "mission", "auto_run", "route"]
NAMED = [name for name in ready_made() if name not in FINDERS + NOT_BY_THE_BUTTON_HERE]


def spare_bytes(program, seed, build=None, is_pasted=False):
    bench = play_sequence(program, seed, GESTURES, build and BUILDS[build], is_pasted=is_pasted)
    assert (bench.outcome.crash, bench.outcome.missed_ticks) == (None, 0)
    assert len(bench.words) >= GESTURES - 1
    return bench.outcome.least_free_heap_bytes


@pytest.mark.slow
@pytest.mark.usefixtures("firmware")
class TestOnTheFirmware:
    @pytest.mark.parametrize(("seed", "program"), list(enumerate(NAMED)))
    def test_a_ready_made_program_has_heap_to_spare(self, seed, program):
        assert spare_bytes(program, seed) >= SPARE_BYTES

    @pytest.mark.parametrize(("seed", "build"), list(enumerate(BUILDS)))
    def test_auto_has_heap_to_spare_in_each_build(self, seed, build):
        assert spare_bytes("auto", seed, build) >= SPARE_BYTES

    def test_auto_with_a_remote_has_heap_to_spare(self):
        assert spare_bytes("auto_remote", 0, "a floor sensor") >= SPARE_BYTES

    def test_pasted_auto_has_heap_to_spare_in_the_hungriest_build(self):
        assert spare_bytes("auto", 1, "a floor sensor and a bumper", is_pasted=True) >= SPARE_BYTES

    def test_auto_with_a_remote_lasts_in_the_hungriest_build(self):
        """It falls short of SPARE_BYTES."""
        assert spare_bytes("auto_remote", 1, "a floor sensor and a bumper") >= 2000


def test_a_program_that_only_runs_is_small_and_fits_the_city_hub(tmp_path):
    (program := tmp_path / "runs.py").write_text(find_program("light_seeker").read_text().replace(".main()", ".run()"))
    assert check(program, HUBS["technic"]).bundle.size_bytes <= 6500
    assert check(find_program("auto_run"), HUBS["city"]).problems == []
