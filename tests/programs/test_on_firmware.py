"""The ready-made programs on the official firmware, and the two brains against each other."""

from functools import partial

import pytest

from showbot_host.body import Device
from showbot_host.brains.cpython import CPythonBrain
from showbot_host.brains.firmware import FirmwareBrain
from showbot_host.checking.check import check
from showbot_host.hubs import HUBS
from showbot_host.programs import find_program
from showbot_host.simulation import simulate
from showbot_host.world.scenario import load_scenario
from showbot_host.world.story import click, demonstrate, drive, set_up, wait
from tests.robot.bare import READINGS, fitting, run_bundled
from tests.robot.bench import AWAIT_RUN, CLICK, HOLD, Do, lessons_in_a_row, play, probe, show, teach

pytestmark = pytest.mark.usefixtures("firmware")
on_firmware = partial(play, brain=FirmwareBrain)
as_shown = partial(pytest.approx, abs=25)
LESSON = teach(show((80, (400, -300)), (10, (50, -20)), seconds=3))


def test_the_move_hub_learns_from_turned_wheels_and_keeps_the_lesson_over_a_power_cycle():
    taught = on_firmware([*LESSON, *probe(10, 45, 80)], hub="move")
    assert (taught.outcome.crash, taught.outcome.missed_ticks) == (None, 0)
    assert taught.driven == {10: as_shown((50, -20)), 45: as_shown((225, -160)), 80: as_shown((400, -300))}
    more = [*CLICK, *teach(show((80, (200, -300)), seconds=3), more=True), Do(2, mark="more")]
    again = on_firmware([*HOLD, *AWAIT_RUN, *probe(80), *more], hub="move", storage=taught.outcome.storage)
    assert again.outcome.crash is None
    assert again.driven == {80: as_shown((400, -300)), "more": as_shown((300, -300))}


def test_the_move_hubs_heap_lasts_through_lesson_after_lesson():
    bench = on_firmware(lessons_in_a_row(seed=1, count=8), hub="move")
    assert (bench.outcome.crash, bench.words) == (None, ["learnt"] * 8)


BOOST_BUMPER = """
from pybricks.parameters import Direction, Port
from pybricks.pupdevices import ColorDistanceSensor, Motor
from showbot.inputs import Event
from showbot.robot import Robot
eye = ColorDistanceSensor(Port.C)
inputs = [Event(lambda: eye.distance() < 30, "wall")]
motors = [Motor(Port.A, Direction.COUNTERCLOCKWISE), Motor(Port.B)]
robot = Robot(inputs, motors)
robot.main()
"""


@pytest.mark.parametrize("sensor", [Device.FORCE, Device.COLOR_DISTANCE])
def test_bump_and_turn_fits_the_move_hub_with_either_sensor(sensor, tmp_path):
    (program := tmp_path / "boost.py").write_text(BOOST_BUMPER)
    program = find_program("bump_and_turn") if sensor == Device.FORCE else program
    assert not check(program, HUBS["move"]).problems
    bump = [Do(3, (250, 250)), Do(0.4, bump=True), Do(1.2, (-250, -100))]
    script = [*teach(bump * 2 + [Do(3, (250, 250))]), Do(1, mark="clear"), Do(1, bump=True, mark="bumped")]
    bench = on_firmware(script, program, "move", sensors={"C": sensor})
    assert bench.outcome.crash is None
    assert bench.driven["clear"] == pytest.approx((250, 250), abs=40)
    assert bench.driven["bumped"][0] < bench.driven["bumped"][1] - 100 < -150


@pytest.mark.parametrize(("hub", "port"), [("move", "C"), ("technic", "A")])
def test_unplugging_stops_the_other_motor_and_keeps_the_lesson(hub, port):
    stored = play(LESSON).outcome.storage
    script = [*HOLD, Do(2.5), Do(0.4, mark="before"), Do(0.8, unplug=port), Do(0.2, mark="after"), Do(2)]
    bench = on_firmware(script, hub=hub, storage=stored)
    assert bench.driven["before"][1] < -100
    assert bench.driven["after"][1] is None
    assert "cable" in bench.outcome.crash.message or "unplugged" in bench.outcome.crash.message
    assert bench.outcome.storage == stored


def test_auto_has_the_memory_to_learn_two_manoeuvres_and_then_more_on_the_technic_hub():
    bump = [Do(1.5, (250, 250)), Do(0.4, bump=True), Do(1.2, (-250, -100)), Do(2, (250, 250))]
    script = [*teach(bump), *CLICK, *teach(bump, more=True), Do(1), Do(1, bump=True, mark="bumped")]
    bench = on_firmware(script, "auto", sensors={"C": Device.FORCE, "D": Device.FORCE})
    assert (bench.outcome.crash, bench.words) == (None, ["learnt", "learnt"])
    assert bench.driven["bumped"] == pytest.approx((-250, -100), abs=60)


@pytest.mark.parametrize(("hub", "samples"), [("move", 4000), ("technic", 500)])
def test_the_same_samples_give_identical_sums_and_coefficients_on_both_brains(hub, samples, tmp_path):
    source = fitting(READINGS["a light and two mostly idle bumpers"], samples)
    (program := tmp_path / "bare.py").write_text(source)
    expected = play([], program, hub).lines
    assert len(expected) == 20 + 8 + 1
    assert run_bundled(hub, source).output.splitlines() == expected


@pytest.mark.parametrize(
    ("program", "name", "hub"), [("light_seeker", "dark-seeker", "move"), ("auto", "keep-distance", "technic")]
)
def test_the_same_scenario_gives_the_same_behaviour_on_both_brains(program, name, hub):
    scenario = load_scenario(name)
    story = [
        set_up(scenario),
        wait(1),
        click(),
        wait(1.5),
        demonstrate(scenario, 20),
        wait(1),
        click(),
        drive(scenario),
    ]
    quick, faithful = (
        simulate(program, scenario, hub, story=story, brain=brain) for brain in (CPythonBrain, FirmwareBrain)
    )
    assert faithful.result.success == quick.result.success
    assert faithful.result.rms_error_dps == pytest.approx(quick.result.rms_error_dps, abs=10)
    for reading in quick.report.taught.lesson.limits[0]:
        speeds = [simulation.report.taught.lesson.speeds([reading]) for simulation in (quick, faithful)]
        assert speeds[1] == pytest.approx(speeds[0], abs=15)


def test_a_hub_that_is_short_of_memory_says_so_before_teaching(tmp_path):
    source = find_program("half_light").read_text().replace("\nRobot(", "\nballast = bytes(14000)\nRobot(")
    (program := tmp_path / "heavy.py").write_text(source)
    bench = on_firmware([Do(2)], program, sensors={"C": Device.COLOR})
    assert "too little memory" in bench.outcome.crash.message
    assert not bench.recording.spells
