import tracemalloc
from itertools import groupby

import pytest
from msgspec.structs import replace

from showbot_host.body import STEP_MS
from showbot_host.world import story
from showbot_host.world.intent import Meaning
from showbot_host.world.scenario import load_scenario
from showbot_host.world.script import Start
from showbot_host.world.spec import Intent, Scene
from showbot_host.world.trial import Trial
from tests.world.drivers import drive_straight, run_motors
from tests.world.old_files import EVERY_KEY, VERSION_1
from tests.world.roughness import pushed_speeds

SAMPLE = load_scenario(EVERY_KEY)
DARK, LIGHT, PAUSE = map(VERSION_1.get, ("dark-seeker", "light-seeker", "reverse-pause-go"))


def watch(trial, look):
    seen = []
    while not trial.finished:
        seen.append(look())
        trial.step()
    return seen


def spells(values):
    return [(value, len(list(run)) * STEP_MS / 1000) for value, run in groupby(values)]


def test_the_hand_clicks_waits_shows_reaches_and_clicks():
    trial = Trial(SAMPLE, 1, [story.teach(SAMPLE)])
    doings, seconds = zip(*spells(watch(trial, lambda: trial.button_down or trial.stage.phase)), strict=True)
    assert doings == ("waiting", True, "waiting", "showing", "waiting", True, "waiting")
    assert seconds[2:5] == (pytest.approx(1.5, abs=0.25), 8, pytest.approx(0.9, abs=0.31))


def test_a_double_click_and_a_hold():
    trial = Trial(SAMPLE, 1, [story.double_click(), story.hold()])
    assert [seconds for down, seconds in spells(watch(trial, lambda: trial.button_down)) if down] == [0.14, 0.14, 1.1]


def test_a_seed_repeats_exactly_and_another_differs():
    first, again, other = (pushed_speeds(SAMPLE, seed).tolist() for seed in (1, 1, 2))
    assert first == again != other


def test_it_gives_up_on_motors_that_never_start():
    trial = Trial(DARK, 0, [story.drive(DARK)])
    assert len(watch(trial, lambda: None)) * STEP_MS == 15_000
    assert (trial.result().success, trial.result().reason) == (False, "the motors did not start within 15 s")


def test_a_story_cut_short_is_a_failure():
    result = Trial(DARK).result()
    assert (result.success, result.rms_error_dps) == (False, None)


def test_two_scenarios_in_one_story_each_get_their_result_and_paths():
    trial = Trial(DARK, 0, [step for scenario in (DARK, LIGHT) for step in (story.drive(scenario), story.click())])
    run_motors(trial, lambda: trial.stage.meant_dps)
    outcomes = [(result.scenario, result.success, len(result.driven_path) / 50) for result in trial.results]
    assert outcomes == [(DARK, True, DARK.drive.seconds), (LIGHT, True, LIGHT.drive.seconds)]


def test_a_cable_can_be_pulled_part_way():
    trial = Trial(SAMPLE, 0, [story.together(story.teach(SAMPLE), story.sequence(story.wait(4), story.unplug("A")))])
    assert spells(watch(trial, lambda: "A" in trial.devices))[0] == (True, 4)
    assert "A" not in trial.devices and "A" in trial.shafts


def test_the_error_is_the_rms_over_both_wheels():
    scenario = replace(SAMPLE, intent=Intent((130, 140)))
    assert drive_straight(scenario, 0, 100).rms_error_dps == pytest.approx(((30**2 + 40**2) / 2) ** 0.5)


def test_a_manoeuvre_waits_at_its_first_step_until_the_robot_leaves_the_wall():
    rover = Trial(PAUSE).rover
    meaning = Meaning(PAUSE.intent, rover)
    rover.place(3520, 1000, 0)
    assert {meaning.speeds() for _ in range(200)} == {(-240, -240)}
    rover.place(3000, 1000, 0)
    assert spells(meaning.speeds()[0] for _ in range(100)) == [(-240, 0.8), (0, 0.8), (240, 0.4)]


def test_reaction_times_span_100_to_500_ms():
    times_ms = [Trial(DARK, seed).reaction_ms for seed in range(100)]
    assert 100 <= min(times_ms) < 130 and 470 < max(times_ms) <= 500


@pytest.mark.parametrize("reaction_ms", [100, 500])
def test_the_hand_leaves_a_wall_late_and_sometimes_much_later(reaction_ms):
    trial = Trial(PAUSE, 3, [story.demonstrate(PAUSE)], reaction_ms=reaction_ms)
    stays_s = [seconds for touching, seconds in spells(watch(trial, lambda: trial.rover.touching_wall)) if touching]
    assert len(stays_s) >= 6
    assert min(stays_s[:-1]) == pytest.approx(reaction_ms / 1000, abs=0.06)
    assert max(stays_s) > reaction_ms / 1000 + 0.3


def test_a_hand_that_means_to_stand_still_does():
    trial = Trial(DARK, 0, [story.demonstrate(DARK, 12)])
    speeds = watch(trial, lambda: (trial.rover.left.speed_dps, trial.rover.right.speed_dps))
    assert max(speeds)[0] > 200 and set(speeds[-40:]) == {(0, 0)}


def test_carrying_moves_the_robot_but_not_its_wheels():
    scenario = replace(SAMPLE, show=replace(SAMPLE.show, scenes=(Scene(1, carry_to=Start((600, 1000))),)))
    trial = Trial(scenario, 0, [story.demonstrate(scenario, 1)])
    assert set(watch(trial, lambda: trial.rover.left.angle_deg)) == {0}
    assert (trial.rover.x_mm, trial.rover.y_mm) == pytest.approx((600, 1000))


def test_memory_stays_flat_without_paths():
    trial = Trial(PAUSE, 0, [story.demonstrate(PAUSE, 100)], keep_paths=False)
    tracemalloc.start()
    while not trial.finished:
        trial.step()
    _, peak_bytes = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak_bytes < 20_000
