import pytest

from showbot_host.world.ports import fold, repack
from showbot_host.world.scenario import load_scenario, scenario_names
from tests.world.drivers import drive_by_intent, drive_straight, learn_and_drive


@pytest.fixture(params=scenario_names())
def scenario(request):
    return load_scenario(request.param)


def failures(results):
    return [result.reason for result in results if not result.success]


def test_eight_scenarios_are_shipped():
    assert len(scenario_names()) == 8


def test_doing_what_the_hand_meant_succeeds_with_no_error(scenario):
    results = [drive_by_intent(scenario, seed) for seed in range(15)]
    assert failures(results) == []
    assert {result.rms_error_dps for result in results} == {0}


def test_least_squares_learns_it_from_the_demonstration(scenario):
    assert failures(learn_and_drive(scenario, seed) for seed in range(12)) == []


@pytest.mark.parametrize("speed_dps", [0, 30, 60, 130, 250, 500, -150])
def test_standing_still_or_driving_straight_fails(scenario, speed_dps):
    assert len(failures(drive_straight(scenario, seed, speed_dps) for seed in range(3))) == 3


def test_a_folded_robot_still_learns_to_seek_the_dark():
    assert failures(learn_and_drive(fold(load_scenario("dark-seeker")), seed) for seed in range(3)) == []


def test_bump_and_turn_is_learnt_without_its_light_sensor():
    scenario = repack(load_scenario("bump-and-turn"), "ABCD", "ABCD")
    assert failures(learn_and_drive(scenario, seed) for seed in range(3)) == []
