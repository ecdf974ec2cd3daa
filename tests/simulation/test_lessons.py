"""Programs with a Robot: the simulator teaches them in a room that suits, and runs their lessons rightly."""

from functools import partial

import pytest
from msgspec.structs import replace

from showbot_host.brains.cpython import CPythonBrain
from showbot_host.bundling.bundle import bundle
from showbot_host.errors import UserError
from showbot_host.hubs import HUBS
from showbot_host.programs import ready_made
from showbot_host.simulation import simulate
from showbot_host.world.ports import rename_ports
from showbot_host.world.scenario import load_scenario
from showbot_host.world.spec import Scenario
from showbot_host.world.story import wait

quickly = partial(simulate, static_check=False, brain=partial(CPythonBrain, guard=False))
IMPORTS = """
from pybricks.hubs import ThisHub
from pybricks.parameters import Direction, Port
from pybricks.pupdevices import ColorSensor, ForceSensor, Motor, Remote, UltrasonicSensor
from pybricks.robotics import DriveBase
from showbot.inputs import Choice, Event, Follow, Level
from showbot.outputs import Angle
from showbot.robot import Robot
left, right = Motor(Port.E, Direction.COUNTERCLOCKWISE), Motor(Port.A)
"""
MISSION = """
eye, sonar = ColorSensor(Port.B), UltrasonicSensor(Port.F)
base = DriveBase(left, right, 56, 112)
follow = Robot([Follow(eye.reflection, "line")], [left, right], name="follow")
park = Robot([Level(sonar.distance, "wall")], [left, right], name="park")
"""


@pytest.fixture
def write(tmp_path):
    def write(source):
        (program := tmp_path / "mine.py").write_text(IMPORTS + source)
        return program

    return write


def modes(simulation):
    return [spell.mode.name for spell in simulation.recording.spells]


def test_a_seed_gives_the_same_run_with_the_guard_on_or_off():
    guarded, unchecked = quickly("light_seeker", seed=4, brain=CPythonBrain), quickly("light_seeker", seed=4)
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
    [
        ("rilybot", "bump-and-turn", "prime"),
        ("rilybot_ev3", "bump-and-turn", "ev3"),
        ("one_motor", "dark-seeker", "technic"),
        ("half_light", "half-light", "technic"),
        ("gate", "gate", "technic"),
    ],
)
def test_a_ready_made_program_gets_its_own_room_and_a_hub_that_suits(program, scenario, hub):
    simulation = quickly(program, story=[wait(0.1)])
    assert (simulation.result.scenario.name, simulation.hub.name, simulation.outcome.crash) == (scenario, hub, None)


@pytest.mark.parametrize(
    ("arguments", "scenario"),
    [
        ("[Follow(lambda eye=ColorSensor(Port.D): eye.reflection())], [left, right]", "follow-line"),
        ("[Level(UltrasonicSensor(Port.B).distance)], [right, left]", "keep-distance"),
        ("[Choice(ColorSensor(Port.F).color)], [left, right]", "colours"),
        ("[Follow(ThisHub().imu.heading)], [left, right]", "hold-heading"),
        ("[Level(UltrasonicSensor(Port.B).distance)], [left, right], remote=Remote()", "remote"),
    ],
)
def test_a_users_robot_is_taught_in_a_room_that_suits_what_it_reads(write, arguments, scenario):
    result = quickly(write(f"Robot({arguments}).main()")).result
    assert (result.scenario.name, result.success) == (scenario, True), result.reason


@pytest.mark.parametrize(("program", "scenario"), [("line_follower", "follow-line"), ("auto", "dark-seeker")])
def test_a_one_file_bundle_is_taught_like_its_program(tmp_path, program, scenario):
    (tmp_path / "pasted.py").write_text(bundle(ready_made()[program], HUBS["prime"]).source)
    result = quickly(tmp_path / "pasted.py", hub="prime").result
    assert (result.scenario.name, result.success, bool(result.taught_path)) == (scenario, True, True)


def test_the_report_says_when_a_scenario_has_no_teacher():
    report = quickly("light_seeker", Scenario(version=2), seconds=2).report
    assert report.taught is None and "Nobody teaches the Robot" in report.as_text()


def test_a_robot_that_the_teacher_cannot_work_is_refused():
    with pytest.raises(UserError, match="no way to turn"):
        quickly("one_motor", "follow-line")
    with pytest.raises(UserError, match="no wheels"):
        quickly("gate", "follow-line")


@pytest.mark.parametrize("mirrored", ["none", "left", "right"])
def test_a_lesson_runs_rightly_whatever_the_ports_and_mounting_it_was_taught_on(mirrored):
    room = rename_ports(load_scenario("follow-line"), {"A": "B", "B": "D", "C": "A"})
    room = replace(room, name="mine", build=replace(room.build, mirrored=mirrored))
    again = quickly("auto", lesson=quickly("auto", room).report.taught.lesson)
    build = again.result.scenario.build
    assert (again.result.scenario.name, build.wheel_ports, build.mirrored) == ("follow-line", ["B", "D"], mirrored)
    assert modes(again) == ["IDLE", "RUNNING"] and again.result.success


def test_a_lesson_gets_its_own_kind_of_sensor_but_no_other_program():
    lesson = quickly("line_follower").report.taught.lesson
    assert lesson.layout.inputs[0].name == "reflection"  # The second kind that the program tries.
    assert quickly("line_follower", "line-middle", lesson=lesson, seconds=1).result.driven_path
    with pytest.raises(UserError, match="other sensors"):
        quickly("light_seeker", lesson=lesson, seconds=1)


def test_a_mission_runs_the_lessons_that_its_steps_were_taught(write):
    follow = quickly(write(MISSION + "follow.teach()"), "follow-line").report.taught.lesson
    park = quickly(write(MISSION + "park.teach()"), "stop-at-wall").report.taught.lesson
    program = write(
        MISSION + "follow.run(until=lambda: base.distance() > 900)\npark.run(until=lambda: True)\nbase.turn(90)"
    )
    mission = quickly(program, lesson=[park, follow])
    assert mission.outcome.crash is None and mission.ended_by_itself and mission.result.success
    assert mission.report.trip["travelled_mm"] == pytest.approx(900, abs=30)
    assert "no lesson" in quickly(program, lesson=follow).outcome.crash.message
    with pytest.raises(UserError, match="Two of those lessons"):
        quickly(program, lesson=[park, park])
    with pytest.raises(UserError, match="the lesson is named 'park'"):
        quickly("light_seeker", lesson=park)


def test_a_step_is_taught_and_then_run_in_one_program(write):
    simulation = quickly(write(MISSION + "base.straight(20)\nfollow.teach()\nfollow.run()"), "follow-line")
    assert simulation.result.success and "along the line" in simulation.result.reason
