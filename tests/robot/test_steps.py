"""`teach()` and `run()` as steps of a program, and teachers who steer."""

from functools import partial

import pytest

from showbot_host.brains.cpython import CPythonBrain
from showbot_host.brains.firmware import FirmwareBrain
from showbot_host.telemetry import Mode, drive_keys
from tests.robot.bench import AWAIT_RUN, CLICK, HOLD, UNDO, Do, play, probe, show, teach, write

SHOWN = show((80, (400, 400)), (10, (100, 100)), seconds=3)
ROBOT = "robot = Robot([light], [left, right], name='go')\n"
COASTING = (None, None)
near = partial(pytest.approx, abs=25)


@pytest.fixture(params=[CPythonBrain, pytest.param(FirmwareBrain, marks=pytest.mark.slow)])
def on_both(request, firmware):
    return partial(play, brain=request.param, hub="prime")


BLOCKING = """
base = DriveBase(left, right, 56, 112)
base.straight(20)
robot.teach()
robot.run(until=lambda: eye.ambient() > 90)
print("there")
wait(1000)
base.drive(-100, 0)
wait(60000)
"""
AWAITED = """
base = DriveBase(left, right, 56, 112)
async def is_there():
    return await eye.ambient() > 90
async def mission():
    await base.straight(20)
    await robot.teach()
    await robot.run(until=is_there)
    print("there")
    await wait(1000)
    base.drive(-100, 0)
    await wait(60000)
async def other():
    while True:
        await wait(5)
run_task(multitask(mission(), other(), race=True))
"""


@pytest.mark.parametrize("source", [BLOCKING, AWAITED], ids=["blocking", "awaited"])
def test_a_mission_teaches_runs_and_goes_on_with_a_drive_base(tmp_path, on_both, source):
    script = [Do(1), *SHOWN, Do(1), *CLICK, *AWAIT_RUN, *probe(80), Do(0.6, light=99), Do(0.4, mark="there")]
    bench = on_both([*script, Do(1), Do(1, mark="next"), *CLICK, Do(30)], write(tmp_path, ROBOT + source))
    assert bench.outcome.crash is None
    assert bench.driven == {80: near((400, 400)), "there": COASTING, "next": near((-205, -205))}
    assert bench.words == ["learnt"]
    assert bench.now_ms < 25_000  # The button stops the program again.


@pytest.fixture
def stored(tmp_path):
    return play([*SHOWN, Do(1), *CLICK, Do(3)], write(tmp_path, ROBOT + "robot.teach()", "first.py")).outcome.storage


def test_a_stop_button_that_the_program_chose_is_left_alone(tmp_path):
    source = ROBOT + "hub.system.set_stop_button(None)\nrobot.teach()\nrobot.run()"
    bench = play([*SHOWN, Do(1), *CLICK, *AWAIT_RUN, *CLICK, *probe(80)], write(tmp_path, source))
    assert bench.driven[80] == near((400, 400))


def test_a_run_that_loses_a_race_stops_its_motors(tmp_path, on_both, stored):
    source = (
        ROBOT
        + "async def race():\n    await multitask(robot.run(), wait(3000), race=True)\nrun_task(race())\nwait(9000)"
    )
    bench = on_both(
        [Do(1, light=80, mark="during"), Do(2), Do(1, mark="after")], write(tmp_path, source), storage=stored
    )
    assert bench.driven == {"during": near((400, 400)), "after": COASTING}


def test_run_with_no_lesson_says_how_to_teach_one(tmp_path):
    assert "teach()" in play([Do(1)], write(tmp_path, ROBOT + "robot.run()")).outcome.crash.message


def test_two_lessons_that_share_an_input_each_drive_their_own(tmp_path):
    source = ROBOT + "other = Robot([light], [left, right], name='back')\nrobot.teach()\nother.teach()\n"
    source += "robot.run(until=hub.buttons.pressed)\nwait(500)\nother.run()"
    lessons = [*SHOWN, Do(1), *CLICK, Do(4), *show((80, (-100, -100)), (10, (-300, -300))), Do(1), *CLICK, Do(4)]
    program = write(tmp_path, "hub.system.set_stop_button(None)\n" + source)
    bench = play([*lessons, Do(2, light=80, mark="go"), *CLICK, Do(3, mark="back")], program)
    assert bench.driven == {"go": near((400, 400)), "back": near((-100, -100))}


def test_a_plain_function_that_works_with_a_reading_under_run_task_gets_advice(tmp_path, stored):
    source = ROBOT + "async def go():\n    await robot.run(until=lambda: eye.ambient() > 90)\nrun_task(go())"
    assert "async def" in play([Do(1)], write(tmp_path, source), storage=stored).lines[0]


REMOTE = "Robot([light], [left, right], remote=Remote()).main()"
GREEN = [Do(0.14, remote={"CENTER"}), Do(0.1)]
UP, UP_RIGHT, LET_GO = drive_keys(1, 0), drive_keys(1, 1), drive_keys(0, 0)


def test_a_remote_works_the_modes_and_drives_a_mirrored_base_forward(tmp_path):
    driving = [Do(3, light=80, remote={"LEFT_PLUS"}, mark="ahead"), Do(1, light=10, remote={"LEFT_PLUS"}), Do(3)]
    bench = play([*GREEN, Do(1), *driving, *GREEN, *AWAIT_RUN, *probe(80, 10)], write(tmp_path, REMOTE))
    assert bench.driven == {"ahead": near((-300, 300)), 80: near((-300, 300)), 10: (0, 0)}


def test_a_remote_that_is_lost_while_teaching_stops_the_motors_and_keeps_what_was_shown(tmp_path):
    script = [*GREEN, Do(1), Do(4, remote={"LEFT_PLUS"}), Do(4, remote=None, mark="lost")]
    bench = play(
        [*script, *[Do(**vars(do) | {"remote": None}) for do in [*HOLD, *AWAIT_RUN, *probe(50)]]],
        write(tmp_path, REMOTE),
    )
    assert bench.driven == {"lost": COASTING, 50: near((-300, 300))}


def test_the_arrow_keys_teach_and_a_silent_link_stops_the_motors():
    script = [*CLICK, Do(1), Do(2, typed=UP_RIGHT, mark="right"), Do(1, typed=LET_GO, mark="free"), Do(1, typed=UP)]
    bench = play([*script, Do(1, mark="silent"), Do(3, mark="later")])
    assert bench.driven == {"right": near((-450, 150)), "free": COASTING, "silent": COASTING, "later": COASTING}
    assert "The link was lost." in bench.lines


def test_typed_text_moves_nothing():
    assert play([*CLICK, Do(1), Do(2, typed="héllo 12\r".encode(), mark="typing")]).driven["typing"] == COASTING


def test_a_correction_is_obeyed_at_once_learnt_without_a_stop_and_undone(on_both):
    lesson = teach(show((80, (-500, 500)), (10, (-100, 100)), seconds=10))
    stored = play(lesson, hub="prime").outcome.storage
    correction = [Do(0.6, typed=UP, mark="obeying"), Do(2, typed=UP), Do(0.2, typed=LET_GO), Do(4, mark="after")]
    script = [Do(0.1, light=80), *HOLD, Do(3), *correction, *CLICK, *UNDO, *HOLD, Do(2), Do(1, mark="undone")]
    bench = on_both(script, storage=stored)
    assert bench.driven["obeying"] == near((-300, 300))
    assert 290 < bench.driven["after"][1] < 420
    assert (bench.driven["undone"], bench.outcome.storage) == (near((-500, 500)), stored)
    assert [spell.mode for spell in bench.recording.spells][1:4] == [Mode.RUNNING, Mode.CORRECTING, Mode.RUNNING]
    assert not bench.outcome.missed_ticks
