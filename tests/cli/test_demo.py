import math

import pytest
from PIL import Image

from showbot_host.cli.demo import teach_twice
from showbot_host.cli.main import main
from showbot_host.world.room import Room


def light_seen(result, step):
    x, y, heading, _ = result.driven_path[step]
    facing = math.cos(heading), math.sin(heading)
    nose_mm = result.scenario.build.radius_mm
    return Room(result.scenario.room).light_percent(x + nose_mm * facing[0], y + nose_mm * facing[1], *facing)


@pytest.mark.parametrize("seed", range(20))
def test_the_robot_ends_in_the_dark_and_after_retraining_in_the_light(seed):
    simulation = teach_twice(seed)
    dark, light = simulation.results
    assert simulation.outcome.crash is None
    assert light_seen(dark, -1) < 25 < 60 < light_seen(dark, 0)
    assert light_seen(light, 0) < 50 < 55 < light_seen(light, -1)


def test_the_demo_prints_its_sums_and_draws_its_picture(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["demo"]) == 0
    output = capsys.readouterr().out
    for taught in teach_twice().recording.lessons:
        assert f"{taught.lesson.five_sums(0, 1).products:,}" in output
    assert "of headroom" in output
    with Image.open("showbot-demo.png") as picture:
        assert picture.height == 1000
