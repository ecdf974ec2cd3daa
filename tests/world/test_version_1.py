import pytest

from showbot_host.world.trial import Trial
from tests.world.drivers import drive_by_intent, drive_straight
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


@pytest.mark.parametrize("speed_dps", [0, 130])
def test_standing_still_or_driving_straight_fails(scenario, speed_dps):
    assert not drive_straight(scenario, 0, speed_dps).success


# Where the hand, and then a robot that does what it meant, ended up under the release that shipped these files.
ENDS_MM = {
    "bump-and-turn": (347.18, 154.49, 303.01, 183.59),
    "dark-seeker": (3929.15, 927.03, 689.98, 1055.42),
    "follow-line": (299.47, 778.11, 766.69, 1161.44),
    "half-light": (4956.57, 1975.23, 1697.27, 908.46),
    "keep-distance": (2617.01, 1019.93, 1294.31, 693.33),
    "light-seeker": (3215.17, 1655.37, 1961.77, 2391.57),
    "reverse-pause-go": (2479.89, 859.41, 2309.1, 172.11),
    "steer-to-lamp": (3008.88, 2072.61, 2091.45, 2677.11),
}


def test_it_plays_exactly_as_it_did(scenario):
    trial = Trial(scenario, 1)
    while not trial.finished:
        if trial.stage.taught_path and trial.stage.phase != "showing":
            trial.rover.left.driven_dps, trial.rover.right.driven_dps = trial.stage.meant_dps
        trial.step()
    result = trial.result()
    assert result.taught_path[-1][:2] + result.driven_path[-1][:2] == pytest.approx(ENDS_MM[scenario.name], abs=0.01)
