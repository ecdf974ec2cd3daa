from functools import partial

import pytest

from showbot_host.brains.cpython import CPythonBrain
from showbot_host.errors import UserError
from showbot_host.hubs import HUBS
from showbot_host.simulation import simulate

quickly = partial(simulate, static_check=False)


def test_a_seed_gives_the_same_run_with_the_guard_on_or_off():
    guarded = quickly("light_seeker", seed=4)
    unchecked = quickly("light_seeker", seed=4, brain=partial(CPythonBrain, guard=False))
    assert guarded.result.driven_path == unchecked.result.driven_path != quickly("light_seeker").result.driven_path
    assert (guarded.outcome.storage, unchecked.outcome.largest_value) == (unchecked.outcome.storage, None)


@pytest.mark.parametrize("hub", HUBS)
def test_every_hub_learns_to_hide_in_the_dark(hub):
    program = {"city": "one_motor", "essential": "one_motor", "ev3": "auto"}.get(hub, "light_seeker")
    simulation = quickly(program, "dark-seeker", hub)
    assert simulation.outcome.crash is None
    assert simulation.result.success, simulation.result.reason


@pytest.mark.parametrize(
    ("program", "scenario", "hub"),
    [("rilybot", "bump-and-turn", "prime"), ("one_motor", "dark-seeker", "technic")],
)
def test_the_scenario_and_hub_suit_the_program(program, scenario, hub):
    simulation = simulate(program)
    assert (simulation.result.scenario.name, simulation.hub.name) == (scenario, hub)
    assert simulation.outcome.crash is None


def test_a_plain_program_is_judged_without_being_stopped_by_the_button(tmp_path):
    (program := tmp_path / "plain.py").write_text(
        "from pybricks.parameters import Port\nfrom pybricks.tools import wait\n"
        "from pybricks.pupdevices import ColorDistanceSensor, Motor\n"
        "eye, motors = ColorDistanceSensor(Port.C), [Motor(Port.A), Motor(Port.B)]\n"
        "while True:\n    wait(20)\n    for motor in motors:\n        motor.run(5 * (eye.ambient() - 12))\n"
    )
    assert quickly(program).result.success


def test_a_stored_lesson_runs_without_teaching_but_only_on_its_own_robot():
    lesson = quickly("light_seeker").report.taught.lesson
    again = quickly("light_seeker", hub="move", lesson=lesson)
    assert [spell.mode.name for spell in again.recording.spells] == ["IDLE", "RUNNING"]
    assert again.result.success
    with pytest.raises(UserError, match="other sensors"):
        quickly("line_follower", lesson=lesson)
