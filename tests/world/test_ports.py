import pytest

from showbot_host.errors import UserError
from showbot_host.hubs import HUBS
from showbot_host.world.ports import fold, rename_ports, repack
from showbot_host.world.scenario import load_scenario
from showbot_host.world.trial import Trial


@pytest.mark.parametrize(
    ("name", "hub", "devices"),
    [
        ("bump-and-turn", "prime", {"A": "motor", "B": "motor", "C": "color", "D": "force", "E": "force"}),
        ("bump-and-turn", "technic", {"A": "motor", "B": "motor", "C": "force", "D": "force"}),
        ("bump-and-turn", "ev3", {"A": "motor", "B": "motor", "S1": "color", "S2": "force", "S3": "force"}),
        ("dark-seeker", "city", {"A": "motor", "B": "color-distance"}),
    ],
)
def test_a_build_is_repacked_to_suit_the_hub(name, hub, devices):
    assert Trial(repack(load_scenario(name), HUBS[hub].motor_ports, HUBS[hub].sensor_ports)).devices == devices


def test_ports_can_be_renamed():
    assert set(Trial(rename_ports(load_scenario("half-light"), {"C": "S4", "B": "D"})).devices) == {"A", "D", "S4"}


def test_a_robot_that_must_steer_is_not_folded():
    with pytest.raises(UserError, match=r"follow-line needs 3 ports.*more ports"):
        fold(load_scenario("follow-line"))
