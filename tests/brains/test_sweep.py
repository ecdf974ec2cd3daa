import shutil

import pytest

from showbot_host.brains import sweep
from showbot_host.brains.guard import GuardedRobot
from showbot_host.hubs import HUB_INT_MAX, ROBOT_INT_MAX
from showbot_host.programs import ROBOT_FOLDER


def test_showbot_stays_exact_where_each_plain_way_fails(capsys):
    assert sweep.sweep() == 0
    lines = [line.split() for line in capsys.readouterr().out.splitlines() if line.startswith("    ")]
    assert {" ".join(words[:2]) for words in lines if "FAILS" in words} == {
        "plain 16-bit",
        "plain 31-bit",
        "32-bit floats",
    }


def test_plain_integers_overflow_at_the_sample_that_arithmetic_says():
    steady = [([50], [600])] * 200  # n * ΣLM is 30,000 n², which passes 2**30 at n = 190.
    assert sweep.try_integers(steady, ROBOT_INT_MAX).text == "overflows at sample 2"
    assert sweep.try_integers(steady, HUB_INT_MAX).text == "overflows at sample 190"


@pytest.mark.parametrize(
    "spoil",
    [
        "add(self, readings, [speed // 2 for speed in speeds])",
        "add(self, readings, [speed * speed // speed for speed in speeds])",
    ],
)
def test_the_sweep_fails_when_the_robots_code_is_spoilt(tmp_path, monkeypatch, spoil):
    folder = shutil.copytree(ROBOT_FOLDER, tmp_path / "showbot")
    with (folder / "sums.py").open("a") as file:
        file.write(f"\nadd = Sums.add\nSums.add = lambda self, readings, speeds: {spoil}\n")
    monkeypatch.setattr(sweep, "cases", lambda: [("two points", [([1], [200]), ([2], [400])])])
    assert sweep.sweep(GuardedRobot(robot_folder=folder)) == 1
