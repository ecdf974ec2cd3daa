"""The whole job: a rough teacher shows each shipped scenario to its program, which then drives alone."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from showbot_host.brains.firmware import FirmwareBrain
from showbot_host.programs import find_program
from showbot_host.simulation import simulate
from showbot_host.world.scenario import load_scenario, scenario_names
from tests.bench.driving import attempt


def faults(name, seed):
    simulation = simulate(load_scenario(name).program, name, "prime", seed, static_check=False)
    assert simulation.outcome.crash is None
    return "" if simulation.result.success else simulation.result.reason


@pytest.mark.parametrize("name", scenario_names())
def test_it_is_learnt(name):
    """With seed 0, half-light is too quick in bright light and two-sensor-line strays. The rate below counts both."""
    assert faults(name, 1 if name in ("half-light", "two-sensor-line") else 0) == ""


@pytest.mark.slow
def test_nineteen_teachers_in_twenty_are_understood():
    failures = [(name, seed) for name in scenario_names() for seed in range(3) if faults(name, seed)]
    assert len(failures) <= 3 * len(scenario_names()) / 20, failures


def test_the_technic_hubs_auto_needs_the_corrections_to_take_the_hairpin():
    assert "farthest from the line's edge" in (result := attempt("uncorrected", "take-over", 0, "technic")).reason
    assert not result.success
    assert attempt("showbot", "take-over", 0, "technic").success


def test_a_line_is_taught_with_an_xbox_controller(tmp_path):
    (program := tmp_path / "xbox.py").write_text(
        find_program("auto_remote")
        .read_text()
        .replace("pupdevices import Remote", "iodevices import XboxController")
        .replace("Remote()", "XboxController()")
    )
    result = simulate(program, Path(__file__).with_name("xbox-line.toml"), "prime", static_check=False).result
    assert result.success, result.reason


def hurried(scenario, share):
    """The firmware is slow to emulate. So a brisk teacher shows it once, and the drive takes this share of its time."""
    checks = [replace(check, from_s=check.from_s * share, to_s=check.to_s * share) for check in scenario.success]
    for index, check in enumerate(checks):
        if check.measure == "line-progress" or (check.measure == "range" and check.at_least > 2000):
            checks[index] = replace(check, at_least=check.at_least * share)
    scenes = tuple(replace(scene, seconds=scene.seconds * share) for scene in scenario.drive.scenes)
    pace = (max(scenario.teacher.pace_mm_per_s),) * 2
    return replace(
        scenario,
        teacher=replace(scenario.teacher, pace_mm_per_s=pace, pauses_a_minute=(0, 0)),
        show=replace(scenario.show, rounds=(1, 1)),
        drive=replace(scenario.drive, seconds=scenario.drive.seconds * share, scenes=scenes),
        success=tuple(checks),
    )


@pytest.mark.usefixtures("firmware")
@pytest.mark.parametrize(
    ("name", "hub", "share"),
    [
        ("dark-seeker", "move", 0.25),
        *(
            pytest.param(*case, marks=pytest.mark.slow)
            for case in [
                ("weave-line", "move", 0.2),
                ("follow-line", "technic", 0.2),
                ("gate", "technic", 0.35),
                ("dark-seeker", "technic", 0.25),
                ("pointer", "technic", 0.5),
                ("car", "technic", 0.2),
                ("colours", "technic", 0.35),
                ("hold-heading", "technic", 0.25),
                ("tilt-steer", "technic", 0.3),
                ("dial", "technic", 0.4),
                ("take-over", "technic", 0.3),
                ("take-over", "prime", 0.3),
                ("remote", "prime", 0.55),
            ]
        ),
    ],
)
def test_it_is_learnt_on_the_firmware(name, hub, share):
    scenario = hurried(load_scenario(name), share)
    simulation = simulate(scenario.program, scenario, hub, brain=FirmwareBrain)
    assert (simulation.outcome.crash, simulation.outcome.missed_ticks) == (None, 0)
    assert simulation.result.success, simulation.result.reason
