"""The small robot of the Move and City Hubs. The stand-in tries its rules, and the firmware its memory."""

import json
from functools import partial
from pathlib import Path

import pytest
from msgspec.structs import replace

from showbot.small.dial import ASK_FOR_DIAL
from showbot.small.lesson import FIRST_BYTE
from showbot_host.body import Device, Shaft
from showbot_host.brains.cpython import CPythonBrain
from showbot_host.brains.firmware import FirmwareBrain
from showbot_host.checking.check import check
from showbot_host.errors import UserError
from showbot_host.hubs import HUBS
from showbot_host.lessons.files import lesson_text, read_lesson
from showbot_host.lessons.lesson import Lesson
from showbot_host.lessons.small_learning import from_small_demonstrations
from showbot_host.lessons.storing import stored_with
from showbot_host.programs import find_program
from showbot_host.simulation import simulate
from showbot_host.telemetry import TelemetryReader
from showbot_host.world.scenario import load_scenario
from tests.bench.move_hub import lessons_in_a_row, on_firmware
from tests.robot.bench import CLICK, HOLD, UNDO, Do, converted, play, probe, show, write

move = partial(play, hub="move")
near = partial(pytest.approx, abs=15)
PREAMBLE = """from pybricks.parameters import Direction, Port
from pybricks.pupdevices import ColorDistanceSensor, Motor, Remote
from showbot.inputs import Level
from showbot.robot import Robot
eye = ColorDistanceSensor(Port.C)
"""
BRAINS = [CPythonBrain, pytest.param(FirmwareBrain, marks=pytest.mark.slow)]
RECALL = [*HOLD, Do(1), *probe(80)]
VERSION_1 = json.loads(Path(__file__).with_name("version_1.json").read_text())[0]


def teach(steps, more=False):
    return [*CLICK * (2 if more else 1), Do(0.6), *steps, Do(0.3), *CLICK, Do(1.5)]


LESSON = teach(show((80, (400, -400)), (10, (100, -100)), seconds=3))
OTHER = teach(show((80, (100, -100)), (10, (300, -300)), seconds=3))


@pytest.fixture(scope="module")
def taught():
    return move([*LESSON, *probe(10, 45, 80)])


def program(folder, inputs='[Level(eye.ambient, "light")]', motors="[Motor(Port.A), Motor(Port.B)]", rest=").main()"):
    return write(folder, f"Robot({inputs}, {motors}{rest}", preamble=PREAMBLE)


def test_it_drives_the_line_through_what_was_shown_and_says_so(taught):
    assert (taught.outcome.crash, taught.words) == (None, ["learnt"])
    assert taught.driven == {10: near((100, -100)), 45: near((250, -250)), 80: near((400, -400))}
    assert [line.partition(" -> ")[0] for line in taught.lines] == ["light 10", "light 80"]
    assert json.loads(taught.lines[1].partition(" -> ")[2]) == near(taught.driven[80], abs=2)


def test_the_computer_reads_the_lesson_that_drives_and_its_sums(taught):
    lesson = read_lesson(lesson_text(taught.recording.lessons[-1].lesson).encode(), "file")
    assert lesson.forward == (1, -1) and lesson.r_squared(0) is None
    assert {light: tuple(lesson.speeds([light])) for light in taught.driven} == {
        light: near(speeds, abs=2) for light, speeds in taught.driven.items()
    }
    left, right = lesson.five_sums(0, 0), lesson.five_sums(0, 1)
    assert (left.speeds, left.products) == (-right.speeds, -right.products)
    assert (left.count, left.readings / left.count, left.speeds / left.count) == near((62, 45, 255), abs=8)


def test_the_computer_learns_from_samples_as_the_hub_does(taught):
    lesson = taught.recording.lessons[-1].lesson
    samples = [([light], [speed, -speed], []) for light, speed in [(80, 400)] * 30 + [(10, 400)] * 3 + [(10, 100)] * 30]
    again = from_small_demonstrations(lesson.layout, [samples])
    assert [again.speeds([light]) for light in (10, 80)] == [near([100, -100], abs=2), near([400, -400], abs=2)]


def test_a_damaged_line_is_no_lesson(taught):
    lesson = taught.recording.lessons[-1].lesson
    with pytest.raises(ValueError, match="damaged"):
        Lesson(lesson.layout, lesson.sealed[:9] + b"\1" + lesson.sealed[10:])
    lines = b"~M ([Motor(Port.A, Direction.CLOCKWISE)], 'C ambient', 0, 0) a\n~M [1, 2] [[999]]\n~M [1\n"
    assert [type(each).__name__ for each in TelemetryReader().feed(lines)] == ["Layout", "Garbled", "Garbled"]


def test_it_is_taught_more_after_a_restart_and_that_is_undone(taught):
    more = [*teach(show((80, (200, -200)), seconds=3), more=True), Do(1, mark="more"), *CLICK, *UNDO, *RECALL]
    bench = move(more, storage=taught.outcome.storage)
    assert bench.driven == {"more": near((300, -300), abs=30), 80: near((400, -400))}
    assert bench.words == ["learnt", "undone", "learnt"]


@pytest.mark.parametrize(
    ("steps", "word"),
    [(teach([Do(0.2, (40, 40))]), "nothing"), ([*teach([Do(4, (200, -200))]), *CLICK], "steady"), (UNDO, "nothing")],
    ids=["nudge", "steady", "nothing to undo"],
)
def test_a_learnt_lesson_outlasts_a_worse_one_and_other_programs_bytes_outlast_both(taught, steps, word):
    storage = b"x" * FIRST_BYTE + taught.outcome.storage[FIRST_BYTE:]
    bench = move([*steps, *RECALL], storage=storage)
    assert (bench.words, bench.driven[80], bench.outcome.storage) == ([word, "learnt"], near((400, -400)), storage)
    assert move(OTHER, storage=storage).outcome.storage[:FIRST_BYTE] == storage[:FIRST_BYTE]


@pytest.mark.parametrize(
    ("change", "drives"),
    [
        ({"rest": ").main(); print('more')"}, True),
        ({"motors": "[Motor(Port.B), Motor(Port.A)]"}, False),
        ({"motors": "[Motor(Port.A, Direction.COUNTERCLOCKWISE), Motor(Port.B)]"}, False),
        ({"inputs": '[Level(eye.distance, "light")]'}, False),
    ],
)
def test_only_the_robot_that_was_taught_drives_it(taught, tmp_path, change, drives):
    bench = move(RECALL, program(tmp_path, **change), storage=taught.outcome.storage)
    assert bench.driven[80] == (near((400, -400)) if drives else (None, None))


def test_a_click_before_it_sets_off_keeps_it_still_and_keeps_the_lesson():
    bench = move([*LESSON[:-1], Do(0.4), *CLICK, Do(2, mark="after"), *RECALL])
    assert bench.driven == {"after": (None, None), 80: near((400, -400))}


def test_one_motor_is_enough(tmp_path):
    bench = move([*LESSON, *probe(45)], program(tmp_path, motors="[Motor(Port.B)]"))
    assert bench.driven[45] == (None, near(-250)) and bench.recording.lessons[-1].lesson.speeds([45]) == near([-250])


def test_the_widest_readings_and_speeds_stay_within_16_bits(tmp_path):
    wide = program(tmp_path, inputs="[Level(lambda: (eye.ambient() - 50) * 900)]")
    bench = move([*teach(show((100, (1400, -1400)), (0, (-1400, 1400)), seconds=9)), *probe(0)], wide)
    assert bench.outcome.crash is None and bench.driven[0] == near((-1400, 1400), abs=130)


def test_it_ends_after_ten_idle_minutes_so_that_the_hub_switches_off():
    bench = move([Do(602)])
    assert (bench.outcome.crash, bench.now_ms) == (None, near(600_000, abs=200))


def test_a_straight_lesson_moves_to_another_hub_and_back_to_be_taught_more(taught):
    storage, _ = stored_with(b"", taught.recording.lessons[-1].lesson, HUBS["prime"])
    abroad = play([*HOLD, Do(2), *probe(45)], hub="prime", storage=storage)
    assert abroad.driven[45] == near(taught.driven[45], abs=3)
    storage, replaced = stored_with(taught.outcome.storage, abroad.recording.lessons[-1].lesson, HUBS["move"])
    home = move(
        [*RECALL, *CLICK, *teach(show((80, (200, -200)), seconds=3), True), Do(1, mark="more")], storage=storage
    )
    assert home.driven == {80: near((400, -400)), "more": near((300, -300), abs=30)}
    assert replaced == taught.recording.lessons[-1].lesson.sealed


@pytest.mark.parametrize("name", ["dark-seeker", "follow-line"])
def test_a_stop_and_a_held_line_that_another_hub_learnt_work_on_it(name):
    scenario = load_scenario(name)
    lesson = simulate(scenario.program, scenario, "prime", seconds=0.1).recording.lessons[-1].lesson
    assert simulate(scenario.program, scenario, "move", lesson=lesson).result.success


def test_a_manoeuvre_from_another_hub_is_refused():
    lesson = simulate("bump_and_turn", "bounce", "prime", seconds=0.1).recording.lessons[-1].lesson
    with pytest.raises(UserError, match="only straight lines"):
        stored_with(b"", lesson, HUBS["move"])


@pytest.mark.parametrize("brain", [CPythonBrain, FirmwareBrain])
def test_a_lesson_of_version_1_drives_as_it_did_and_is_taught_more(firmware, brain):
    more = [*CLICK, *teach(show((80, (200, -300)), seconds=3), more=True), Do(1, mark="more")]
    script = [*HOLD, Do(1), *probe(0, 10, 37, 50, 80, 100), *more]
    *driven, more = move(
        script, brain=brain, storage=converted(bytes.fromhex(VERSION_1["storage"]), hub="move", brain=brain)
    ).driven.values()
    assert driven == [near(speeds, abs=6 if brain is CPythonBrain else 20) for speeds in VERSION_1["driven"][:6]]
    assert more == near((320, -300), abs=40)


def test_another_programs_lesson_of_version_1_is_left_alone():
    storage = HUBS["move"].whole_storage(bytes.fromhex(VERSION_1["storage"]))
    assert converted(storage, "line_follower", "move") == storage


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"inputs": "[Level(eye.ambient), Level(eye.distance)]"}, "more than one input"),
        ({"rest": ", name='a').main()"}, "name="),
        ({"rest": ").run()"}, "run()"),
        ({"rest": ", remote=Remote()).main()"}, "remote"),
    ],
)
def test_check_refuses_what_it_has_no_room_for(tmp_path, change, cause):
    assert cause in str(*check(program(tmp_path, **change), HUBS["move"]).problems)


@pytest.mark.parametrize("name", ["half_light", "pointer", "auto"])
def test_check_refuses_the_ready_made_programs_that_it_has_no_room_for(name):
    assert "no room for" in str(check(find_program(name), HUBS["move"]).problems[0])


@pytest.mark.parametrize(
    "name", ["dim-room", "flashes", "missed-echoes", "keep-distance", "go-straight", "bounce", "tilt-steer"]
)
def test_it_does_what_a_teacher_shows(name):
    scenario = load_scenario(name)
    assert simulate(scenario.program, scenario, "move").result.success


@pytest.mark.parametrize("name", ["auto", "one_motor"])
def test_the_city_hub_learns_from_a_reading_with_decimals_and_keeps_the_lesson(name):
    assert not check(find_program(name), HUBS["city"]).problems
    city = partial(play, program=name, hub="city", sensors={"B": Device.COLOR})
    taught = city(teach(show((80.25, (400, 0)), (10.5, (100, 0)), seconds=3)))
    again = city(RECALL, storage=taught.outcome.storage)
    assert (again.outcome.crash, again.driven[80]) == (None, (near(400), None))
    assert again.recording.lessons[-1].lesson.layout.inputs[0].source == "B ambient"


@pytest.mark.slow
def test_the_city_hub_runs_what_it_was_taught_and_a_curve_from_another_hub(firmware, tmp_path):
    city = partial(play, hub="city", sensors={"B": Device.COLOR}, brain=FirmwareBrain)
    stored = city(teach(show((80, (400, 0)), (10, (100, 0)), seconds=3)), "auto").outcome.storage
    assert city([Do(1), *probe(80)], "auto_run", storage=stored).driven[80] == (near(400), None)
    source = "from showbot.inputs import Curve\nfrom pybricks.pupdevices import ColorSensor\n"
    source += "Robot([Curve(ColorSensor(Port.B).ambient)], [Motor(Port.A)])"
    preamble = PREAMBLE.replace("eye = ColorDistanceSensor(Port.C)", "")
    learner, runner = (write(tmp_path, f"{source}.{call}()", f"{call}.py", preamble) for call in ("main", "run"))
    hump = teach(show((10, (100, 0)), (50, (400, 0)), (90, (100, 0))))
    taught = play([*hump, *probe(10, 50)], learner, "technic", sensors={"B": Device.COLOR})
    assert "change main() to run()" in str(*check(learner, HUBS["city"]).problems)
    assert not check(runner, HUBS["city"]).problems
    bench = city([Do(1), *probe(10, 50)], runner, storage=taught.outcome.storage)
    assert bench.driven == {10: (near(taught.driven[10][0]), None), 50: (near(400, abs=30), None)}
    assert taught.driven[10][0] < 150
    assert (bench.outcome.crash, bench.outcome.missed_ticks or 0) == (None, 0)


@pytest.mark.parametrize("brain", BRAINS)
@pytest.mark.parametrize(
    "robot", [move, partial(play, program="one_motor", hub="city", sensors={"B": Device.COLOR})], ids=["move", "city"]
)
def test_it_lets_go_of_a_stuck_wheel(firmware, robot, brain):
    stored = robot(LESSON).outcome.storage
    shafts = {"A": Shaft(stops_deg=(-9, 300)), "B": Shaft()}
    script = [*HOLD, Do(3, mark="trying"), Do(4), Do(1, mark="after")]
    bench = robot(script, brain=brain, storage=stored, shafts=shafts)
    assert bench.driven["trying"][0] is not None and bench.driven["after"] == (None, None)
    assert bench.lines[-1].startswith("A motor is stuck")


def dial_robot(folder, hub, script, left_at_deg=0, has_zero_mark=True, **more):
    """One wheel on A, and a dial that the script's second speed turns."""
    port = "C" if hub == "move" else "B"
    source = f"from showbot.inputs import Dial\nRobot([Dial(Motor(Port.{port}))], [Motor(Port.A)]).main()"
    path = write(
        folder,
        source,
        preamble="\n".join(line for line in PREAMBLE.split("\n") if "Level" not in line and "eye" not in line),
    )
    shafts = {"A": Shaft(), port: Shaft(angle_deg=left_at_deg, has_zero_mark=has_zero_mark)}
    return play(script, path, hub, sensors={port: Device.MOTOR}, shafts=shafts, **more)


def turn_dial(degrees):
    return Do(1, (0, degrees))


# It is slow at 0 degrees, and fast at 240.
DIAL_LESSON = teach([Do(3, (100, 0)), Do(0.2, (100, 1200)), Do(0.3, (100, 0)), Do(3, (400, 0))])


@pytest.mark.parametrize("brain", BRAINS)
@pytest.mark.parametrize("hub", ["move", "city"])
def test_a_dial_that_is_left_past_half_a_turn_keeps_its_meaning(firmware, tmp_path, hub, brain):
    taught = dial_robot(tmp_path, hub, DIAL_LESSON)
    slow_dps, fast_dps = (int(line.split()[-1].rstrip("]")) for line in taught.lines)
    assert slow_dps < 150 and fast_dps > 350
    script = [*HOLD, Do(1), Do(1, mark=240), turn_dial(-240), Do(1, mark=0)]
    bench = dial_robot(tmp_path, hub, script, 240, brain=brain, storage=taught.outcome.storage)
    assert [bench.driven[240][0], bench.driven[0][0]] == near([fast_dps, slow_dps], abs=5)


@pytest.mark.parametrize("brain", BRAINS)
@pytest.mark.parametrize("hub", ["move", "city"])
def test_a_dial_with_no_zero_mark_waits_once_to_be_shown_its_ends(firmware, tmp_path, hub, brain):
    taught = dial_robot(tmp_path, hub, [*DIAL_LESSON, *CLICK, *HOLD, Do(2)], has_zero_mark=False)
    assert ASK_FOR_DIAL not in taught.lines
    script = [*HOLD, Do(3, mark="waiting"), *CLICK, Do(1), *HOLD, turn_dial(150), turn_dial(-240), Do(2), Do(1, mark=0)]
    script += [*CLICK, turn_dial(240), *HOLD, Do(1), Do(1, mark=240)]
    bench = dial_robot(tmp_path, hub, script, 90, False, brain=brain, storage=taught.outcome.storage)
    assert bench.driven["waiting"][0] is None and bench.lines.count(ASK_FOR_DIAL) == 2  # A click gave up the first.
    assert [bench.driven[240][0], bench.driven[0][0]] == near([400, 100], abs=25)


def test_the_simulated_person_shows_a_dial_its_ends():
    scenario = load_scenario("dial")
    scenario = replace(
        scenario, build=replace(scenario.build, motors=(replace(scenario.build.motors[0], zero_mark=False),))
    )
    lesson = simulate("dial", scenario, "move", seconds=0.1).recording.lessons[-1].lesson
    run = simulate("dial", scenario, "move", lesson=lesson)
    assert run.result.success and ASK_FOR_DIAL in run.report.as_text()


def test_a_dial_that_was_first_pushed_half_way_stops_at_zero():
    assert simulate("dial", "dial", "move", seed=119).result.success


def test_auto_on_the_city_hub_says_what_is_missing():
    assert "There is no sensor" in play([], "auto", "city", sensors={"B": Device.MOTOR}).outcome.crash.message


def test_the_city_hub_calibrates():
    points = [Do(0.1, light=10.25, typed=b"1\r"), Do(1), Do(0.1, light=30.25, typed=b"2\r"), Do(1)]
    assert not check(find_program("calibrate"), HUBS["city"]).problems
    lines = play(points, "calibrate", "city", sensors={"B": Device.COLOR}).lines
    assert "brightness B: true = 0.050000 * reading + 0.4875, residual 0.0000" in lines


@pytest.mark.slow
def test_the_largest_ready_made_program_has_memory_to_spare_through_lesson_after_lesson(firmware):
    bench = on_firmware(lessons_in_a_row(seed=2, count=4), "line_follower")
    assert (bench.outcome.crash, bench.outcome.missed_ticks) == (None, 0)
    assert bench.outcome.least_free_heap_bytes >= 600 and len(bench.recording.lessons) >= 4
