import pytest

from tests.world.drivers import drive_by_intent, drive_straight, learn_and_drive
from tests.world.old_files import VERSION_1


@pytest.fixture(params=VERSION_1)
def scenario(request):
    return VERSION_1[request.param]


def failures(results):
    return [result.reason for result in results if not result.success]


def test_doing_what_the_hand_meant_succeeds_with_no_error(scenario):
    results = [drive_by_intent(scenario, seed) for seed in range(3)]
    assert failures(results) == []
    assert {result.rms_error_dps for result in results} == {0}


def test_least_squares_learns_it_from_the_demonstration(scenario):
    assert failures(learn_and_drive(scenario, seed) for seed in range(2)) == []


@pytest.mark.parametrize("speed_dps", [0, 130])
def test_standing_still_or_driving_straight_fails(scenario, speed_dps):
    assert not drive_straight(scenario, 0, speed_dps).success
