from math import dist

import pytest
from PIL import Image

from showbot_host.cli.demo import teach_twice
from showbot_host.cli.main import main


@pytest.mark.parametrize("seed", range(3))
def test_the_robot_crosses_into_the_shade_and_after_retraining_to_the_lamp_and_stays(seed):
    dark, light = teach_twice(seed).results
    (shade,), (lamp,) = dark.scenario.room.shades, light.scenario.room.lamps
    for result, goal_mm, near_mm in ((dark, shade.at_mm, shade.radius_mm + 80), (light, lamp.at_mm, 750)):
        assert dist(result.driven_path[-1][:2], goal_mm) < near_mm < dist(result.driven_path[0][:2], goal_mm) - 500
        assert len(set(result.driven_path[-1000:])) == 1


def test_the_demo_prints_its_sums_and_draws_its_picture(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["demo"]) == 0
    output = capsys.readouterr().out
    for taught in teach_twice().recording.lessons:
        assert f"{taught.lesson.five_sums(0, 1).products:,}" in output
    assert "of headroom" in output
    with Image.open("showbot-demo.png") as picture:
        assert picture.height == 1000
