"""The shipped scenarios are fair: a good program passes each, and a witless one does not."""

import pytest

from showbot_host.world.scenario import load_scenario, scenario_names
from tests.world.drivers import drive_by_hand_written_program, drive_straight
from tests.world.old_files import VERSION_1


@pytest.fixture(params=scenario_names())
def scenario(request):
    return load_scenario(request.param)


def test_every_name_that_was_ever_shipped_still_is():
    assert set(VERSION_1) <= set(scenario_names())


def test_each_is_taught_by_eye_with_narration_and_judged_for_a_minute(scenario):
    assert not scenario.has_intent
    assert scenario.show.steps[0].say
    assert scenario.drive.seconds >= 60


def test_a_program_written_for_it_passes(scenario):
    results = [drive_by_hand_written_program(scenario, seed) for seed in range(2)]
    assert [result.reason for result in results if not result.success] == []


def test_standing_still_or_driving_straight_fails(scenario):
    speeds_dps = (0, 30) if scenario.name == "go-straight" else (0, 60, 250)
    assert not any(drive_straight(scenario, 0, speed_dps).success for speed_dps in speeds_dps)
