"""The programs in docs/missions.md."""

import re
from pathlib import Path

import pytest

from showbot_host.brains.cpython import CPythonBrain
from showbot_host.brains.firmware import FirmwareBrain
from showbot_host.hubs import HUBS
from showbot_host.lessons.export import export
from showbot_host.programs import find_program
from showbot_host.simulation import simulate

PAGE = (Path(__file__).parents[2] / "docs/missions.md").read_text().split("\n## Routes")[0]
MISSION, TASKS, CALLER = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
SET_UP = MISSION[: MISSION.index("def is_at_mark")] + "from pybricks.tools import multitask, run_task\n"
MARK_X_MM = 1000


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("missions")
    (folder / "mark.toml").write_text(re.search(r"```toml\n(.*?)```", PAGE, re.DOTALL)[1])
    return folder


@pytest.fixture(scope="module")
def first_run(folder):
    return simulate("mission", folder / "mark.toml", "prime")


def assert_it_turned_at_the_mark(run):
    assert (run.outcome.crash, run.ended_by_itself) == (None, True)
    path = run.result.driven_path
    farthest = max(path, key=lambda pose: pose.heading_rad)  # The line bends left, and the turn is to the right.
    assert MARK_X_MM - 110 < farthest.x_mm < MARK_X_MM - 30
    assert farthest.heading_rad - path[-1].heading_rad == pytest.approx(1.57, abs=0.35)


def test_the_mission_is_taught_once_and_then_run(first_run):
    assert MISSION in find_program("mission").read_text()
    assert first_run.recording.word == "learnt"
    assert_it_turned_at_the_mark(first_run)


@pytest.mark.parametrize(
    ("source", "brain"), [(MISSION, FirmwareBrain), (SET_UP + TASKS, CPythonBrain)], ids=["firmware", "tasks"]
)
def test_a_stored_lesson_sets_off_at_once(firmware, folder, first_run, source, brain):
    (folder / "mine.py").write_text(source)
    run = simulate(
        folder / "mine.py", folder / "mark.toml", "prime", brain=brain, lesson=first_run.report.taught.lesson
    )
    assert run.simulated_ms < 10_000
    assert_it_turned_at_the_mark(run)


@pytest.mark.parametrize("hub", ["move", "technic"])
def test_its_export_is_a_step_too(folder, first_run, hub):
    (folder / "follow.py").write_text(export(first_run.report.taught.lesson, first_run.program, HUBS[hub]))
    imports = "from pybricks.parameters import Color\nfrom pybricks.robotics import DriveBase\n"
    (folder / "caller.py").write_text(imports + CALLER)
    assert_it_turned_at_the_mark(simulate(folder / "caller.py", folder / "mark.toml", hub))
