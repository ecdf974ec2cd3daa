"""Each ready-made program learns its scenario from a rough, late hand, in closed loop."""

import pytest

from showbot_host.body import Device
from showbot_host.brains.cpython import CPythonBrain
from showbot_host.checking.check import check
from showbot_host.hubs import HUBS
from showbot_host.programs import find_program, ready_made
from showbot_host.simulation import simulate
from showbot_host.world.scenario import load_scenario, scenario_names
from showbot_host.world.trial import Trial
from tests.bench.driving import Silence
from tests.robot.bench import Do, play, show, teach


@pytest.mark.parametrize("reaction_ms", [100, 300, 500])
@pytest.mark.parametrize("name", scenario_names())
def test_every_scenario_is_learnt_whatever_the_reaction_time(name, reaction_ms):
    scenario = load_scenario(name)
    trial = Trial(scenario, seed=reaction_ms, reaction_ms=reaction_ms, keep_paths=False)
    assert CPythonBrain(HUBS["prime"]).run(find_program(scenario.program), trial, Silence()).crash is None
    assert trial.result().success, trial.result().reason


@pytest.mark.parametrize("name", scenario_names())
def test_auto_learns_every_scenario_on_four_ports_and_bends_only_where_it_should(name):
    simulation = simulate("auto", name, "technic", seed=7, static_check=False)
    assert simulation.result.success, simulation.result.reason
    bends = any(bend for line in simulation.report.taught.lesson.lines for bend in line.bends)
    assert bends == (name in ("half-light", "bump-and-turn", "reverse-pause-go"))


@pytest.mark.parametrize(
    ("program", "hub"),
    [("rilybot_ev3", "ev3"), ("auto", "ev3"), ("auto", "prime")],
)
def test_the_full_rilybot_works_on_the_hubs_with_five_ports(program, hub):
    result = simulate(program, "bump-and-turn", hub).result
    assert result.success, result.reason


@pytest.mark.parametrize("hub", ["city", "essential"])
def test_auto_works_on_two_ports(hub):
    result = simulate("auto", "keep-distance", hub).result
    assert result.success, result.reason


@pytest.mark.parametrize("program", ready_made())
def test_every_program_passes_the_check_for_some_hub(program):
    hub = "ev3" if program.endswith("ev3") else "prime"
    assert check(find_program(program), HUBS[hub]).problems == []


@pytest.mark.parametrize(
    ("sensors", "message"),
    [({}, "There is no sensor"), ({"A": Device.COLOR, "B": Device.FORCE}, "There is no motor")],
)
def test_auto_says_what_is_missing_before_teaching(sensors, message):
    bench = play([Do(3)], "auto", sensors=sensors)
    assert message in bench.outcome.crash.message
    assert not bench.recording.spells


@pytest.mark.parametrize(("program", "cure"), [("lamp_finder", "Leave the others out"), ("half_light", "Use a Level")])
def test_what_the_move_hub_has_no_room_for_is_refused_by_the_check_and_by_the_robot(program, cure):
    assert [problem.cure for problem in check(find_program(program), HUBS["move"]).problems] == [cure]
    bench = play([Do(3)], program, "move", sensors={"C": Device.COLOR, "D": Device.COLOR})
    assert cure in bench.outcome.crash.message
    assert not bench.recording.spells


def test_a_sensor_that_the_ev3_lacks_is_found_without_running():
    (problem,) = check(find_program("light_seeker"), HUBS["ev3"]).problems
    assert (problem.line, "ColorDistanceSensor" in problem.cause) == (4, True)


def test_hubs_with_a_display_show_the_mode_and_sound_the_word():
    lesson = teach(show((80, (400, 400)), (10, (50, 50))))
    prime = play(lesson, "auto", "prime", sensors={"C": Device.COLOR}).brain.machine
    ev3 = play(lesson, "auto", "ev3", sensors={"S1": Device.COLOR}).brain.machine
    assert (prime.display, prime.sounds, list(ev3.screen), ev3.sounds) == ("R", 1, ["Running"], 1)


def test_a_lesson_too_large_to_store_is_refused_before_teaching(tmp_path):
    (program := tmp_path / "greedy.py").write_text(
        "from pybricks.parameters import Port\nfrom pybricks.pupdevices import Motor\n"
        "from showbot.inputs import Curve\nfrom showbot.robot import Robot\n"
        "Robot([Curve(int, pieces=16), Curve(int, pieces=16)], [Motor(Port.A), Motor(Port.B)]).main()\n"
    )
    assert "could not store" in play([Do(3)], program).outcome.crash.message
    assert play([Do(3)], program, "prime").outcome.crash is None
