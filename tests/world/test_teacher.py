from itertools import groupby
from math import dist

import numpy as np
import pytest
from msgspec.structs import replace

from showbot_host.body import STEP_S
from showbot_host.world import story
from showbot_host.world.rover import Rover
from showbot_host.world.scenario import load_scenario, scenario_names
from showbot_host.world.script import Habits, Push
from showbot_host.world.spec import Drive, Scenario, Scene
from showbot_host.world.trial import Trial
from tests.world.drivers import drive_straight
from tests.world.old_files import EVERY_STEP
from tests.world.roughness import pushed_speeds, roughness
from tests.world.test_trial import spells, watch

SAMPLE, DARK = load_scenario(EVERY_STEP), load_scenario("dark-seeker")


def shown(scenario, seed):
    return Trial(scenario, seed, [story.demonstrate(scenario)])


@pytest.mark.parametrize("name", [name for name in scenario_names() if load_scenario(name).show.by == "hand"])
def test_no_teacher_reads_a_sensor(name, monkeypatch):
    for method in ("sense", "measure", "pressed"):
        monkeypatch.setattr(Rover, method, None)
    assert 5 < len(watch(shown(load_scenario(name), 0), lambda: None)) * STEP_S < 90


def test_teachers_differ_in_pace_pause_on_the_way_and_rest_briefly():
    paces_mm_per_s, pauses, lengths_s = [], 0, []
    for seed in range(30):
        speeds = pushed_speeds(DARK, seed).mean(axis=1)
        *on_the_way, (_, rest_s) = spells(speeds == 0)
        assert 1.5 < rest_s <= 5
        pauses += len(on_the_way) // 2
        paces_mm_per_s.append(np.median(speeds[speeds > 0]) * np.pi * 56 / 360)
        lengths_s.append(len(speeds) * STEP_S)
    assert min(paces_mm_per_s) < 80 and max(paces_mm_per_s) > 160
    assert pauses > 5
    assert min(lengths_s) < 11


@pytest.mark.parametrize(("name", "nearest_mm", "farthest_mm"), [("thin-line", 1, 15), ("sloppy-edge", 5, 30)])
def test_a_teacher_keeps_near_a_line_but_not_on_it(name, nearest_mm, farthest_mm):
    scenario = load_scenario(name)
    for seed in range(4):
        rover = (trial := shown(scenario, seed)).rover
        strays_mm = watch(trial, lambda rover=rover: rover.room.floor.edge_distance_mm(*rover.beside(80, 0)))
        assert nearest_mm < np.mean(strays_mm) < farthest_mm


def test_the_sloppy_teacher_is_as_rough_as_the_real_log():
    speed_dps, spread, lasting_s, shared = roughness(pushed_speeds(load_scenario("sloppy-line"), n) for n in range(10))
    assert speed_dps == pytest.approx(129, rel=0.1)
    assert spread == pytest.approx(0.33, abs=0.04)
    assert lasting_s == pytest.approx(0.45, abs=0.15)
    assert shared == pytest.approx(0.04, abs=0.12)


def test_a_gap_is_judged_by_eye_from_beyond_a_sonars_range():
    scenario = Scenario(version=2, room=replace(DARK.room, size_mm=(6000, 1000)), teacher=Habits((150, 150)))
    trial = shown(replace(scenario, show=replace(scenario.show, steps=(Push(gap_mm=(200, 200)),))), 0)
    watch(trial, lambda: None)
    assert 6000 - 80 - trial.rover.x_mm == pytest.approx(200, abs=25)


def test_every_kind_of_step_is_played_and_narrated():
    trial = shown(SAMPLE, 0)
    said = [words for words, _ in groupby(watch(trial, lambda: trial.stage.narration))]
    rover = trial.rover
    assert said == ["Along the line.", "Lift the arm."]
    assert rover.motors["arm"].angle_deg == pytest.approx(45, abs=6)
    assert dist(rover.room.lamps[0].at_mm, (rover.x_mm, rover.y_mm)) == pytest.approx(300, abs=20)
    assert (rover.room.walls, rover.posed_deg, rover.pushed_dps) == ([], {}, None)


def test_a_demonstration_that_is_dropped_takes_its_board_away():
    trial = Trial(SAMPLE, 0, [])
    showing = story.demonstrate(SAMPLE)(trial.stage)
    while not trial.rover.room.walls:
        next(showing)
        trial.rover.step()
    showing.close()
    assert trial.rover.room.walls == []


def test_a_teacher_copes_with_a_room_that_has_lost_its_lamp_and_line():
    trial = shown(replace(SAMPLE, room=replace(DARK.room, lamps=())), 0)
    assert len(watch(trial, lambda: None)) * STEP_S < 30


def test_checks_measure_shares_of_one_another_and_the_angles_of_motors():
    result = drive_straight(SAMPLE, 0, 100)
    assert (result.success, result.rms_error_dps) == (True, None)
    assert result.measured == pytest.approx({"speed": 100, "speed at the end": 100, "arm": 10})
    assert "100% of the speed" in result.reason


def test_the_slowest_creep_is_not_a_stop():
    assert "fastest wheel in the last 20 s: 1 deg/s" in drive_straight(DARK, 0, 1).reason


def test_scenes_press_buttons_and_type_and_then_let_go():
    scenes = (Scene(1, hub_buttons=("CENTER", "LEFT"), remote_buttons=("A",), types="100"), Scene(1))
    scenario = Scenario(version=2, drive=Drive(2, scenes=scenes))
    rover = (trial := Trial(scenario, 0, [story.watch(scenario)])).rover
    seen = watch(
        trial, lambda: (rover.button_down, *rover.other_buttons, *rover.controller.pressed, bytes(rover.typed))
    )
    assert spells(seen) == [((True, "LEFT", "A", b""), 1), ((False, b"100\r"), 1)]
