"""Nothing loses a lesson, and only a whole lesson for this very robot is ever driven."""

import random
from functools import partial

import pytest

from showbot.bands import drop_corner
from showbot.lesson import HELD, InputRule, Lesson, MotorRule
from showbot.records import Records
from showbot_host.body import Device
from tests.robot.bench import AWAIT_RUN, CLICK, HOLD, PREAMBLE, UNDO, Do, play, probe, show, teach, write

LESSON = teach(show((80, (400, 400)), (10, (100, 100))))
OPPOSITE = teach(show((80, (100, 100)), (10, (400, 400))))
STEADY = teach([Do(4, (200, 200), 50)])
RECALL = [*HOLD, *AWAIT_RUN, *probe(80)]
MAIN = "Robot([light], [left, right]).main()"
near = partial(pytest.approx, abs=20)
COLOR = {"C": Device.COLOR}


@pytest.fixture(scope="module")
def stored():
    return play(LESSON).outcome.storage


def drives(storage, *arguments, **options):
    bench = play([*HOLD, Do(1.4), Do(0.2, mark="now")], *arguments, storage=storage, **options)
    assert bench.outcome.crash is None
    return bench.driven["now"] != (None, None)


@pytest.mark.parametrize("ending", [[*CLICK, Do(2)], [Do(3, button=True)]], ids=["click", "switch off"])
@pytest.mark.parametrize("clicks", [1, 2])
def test_a_nudge_leaves_the_lesson_as_it_was(stored, clicks, ending):
    bench = play([*CLICK * clicks, Do(1), Do(0.1, (50, 50)), Do(4), *ending], storage=stored)
    assert bench.outcome.storage == stored


def test_a_steady_lesson_runs_but_a_learnt_one_stays_stored(stored):
    bench = play([*STEADY, *probe(10), *CLICK, *STEADY, *CLICK, *UNDO, *RECALL], storage=stored)
    assert bench.driven == {10: near((200, 200)), 80: near((400, 400))}
    assert (bench.words[:3], bench.outcome.storage) == (["steady", "steady", "undone"], stored)


def test_a_steady_lesson_is_stored_if_there_is_no_better():
    assert drives(play(STEADY).outcome.storage)


def test_a_steady_lesson_is_stored_over_that_of_another_robot(stored):
    assert drives(play(STEADY, storage=stored, sensors=COLOR).outcome.storage, sensors=COLOR)


def test_forget_takes_effect_at_once(tmp_path, stored):
    source = "robot = Robot([light], [left, right])\nrobot.run(until=lambda: True)\nforget()\nrobot.run()"
    assert "There is no lesson yet" in play([Do(2)], write(tmp_path, source), storage=stored).outcome.crash.message


def test_three_clicks_undo_the_last_teaching_and_three_more_redo_it(stored):
    undone = play([*OPPOSITE, *CLICK, *UNDO, *RECALL], storage=stored)
    redone = play([*OPPOSITE, *CLICK, *UNDO, *UNDO, *RECALL], storage=stored)
    assert (undone.driven[80], undone.outcome.storage) == (near((400, 400)), stored)
    assert redone.driven[80] == near((100, 100))
    assert play(UNDO, storage=stored).words == ["nothing"]


def test_undo_brings_back_the_lesson_of_another_program(stored):
    assert play([*OPPOSITE, *CLICK, *UNDO], "half_light", storage=stored, sensors=COLOR).outcome.storage == stored


def test_it_can_be_taught_more_after_a_restart(stored):
    bench = play([*teach(show((80, (200, 200))), more=True), *probe(10, 80)], storage=stored)
    assert bench.driven == {10: near((100, 100)), 80: pytest.approx((300, 300), abs=35)}


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ("[left, right]", "[right, left]", "wheel A"),
        ("Motor(Port.A)", "Motor(Port.A, Direction.COUNTERCLOCKWISE)", "wheel -A"),
        ("Port.C", "Port.D", "D ambient"),
        ("eye.ambient", "eye.reflection", "C reflection"),
        ("[left, right]", "[left]", "C ambient"),
    ],
)
def test_a_changed_build_is_refused_with_what_differs_even_in_another_module(tmp_path, old, new, named):
    sensors = {"C": Device.COLOR_DISTANCE, "D": Device.COLOR_DISTANCE}
    program = write(tmp_path, "import build\nbuild.robot.main()", preamble="")
    source = PREAMBLE + "robot = Robot([light], [left, right])"
    write(tmp_path, source, "build.py", "")
    storage = play(LESSON, program, sensors=sensors).outcome.storage
    write(tmp_path, source.replace(old, new), "build.py", "")
    bench = play(RECALL, program, storage=storage, sensors=sensors)
    assert (bench.driven[80], bench.outcome.storage) == ((None, None), storage)
    assert named in bench.lines[0]


def test_edits_that_change_no_part_keep_the_lesson(tmp_path):
    storage = play(LESSON, write(tmp_path, MAIN)).outcome.storage
    edited = PREAMBLE + "print(Port.B)\ndef unused():\n    return Motor(Port.D), eye.distance()\n" + MAIN
    assert drives(storage, write(tmp_path, edited.replace("eye", "sensor"), "edited.py", ""))


def test_other_programs_keep_their_bytes():
    theirs = b"\x07high score 1200"
    after = play([*LESSON, *CLICK, *OPPOSITE], storage=theirs).outcome.storage
    assert after.startswith(theirs + bytes(40))
    assert drives(after)


def test_no_single_wrong_bit_is_taken_for_a_lesson(stored):
    assert Records(stored, b"|").own
    for bit in range(8 * (len(stored) - len(stored.lstrip(b"\0"))), 8 * len(stored)):
        damaged = bytearray(stored)
        damaged[bit // 8] ^= 1 << bit % 8
        assert not Records(bytes(damaged), b"|").own, bit


def test_empty_and_foreign_storage_is_not_driven():
    for foreign in (b"", b"\xff" * 128, b"\xb1" * 128, b"\xb2" * 128, random.Random(0).randbytes(128)):
        assert not drives(foreign)


def test_a_lesson_for_another_sensor_or_another_reading_is_not_driven(stored):
    assert drives(stored)
    assert not drives(stored, sensors=COLOR)
    assert not drives(stored, "line_follower")


def named(tmp_path, name):
    return write(tmp_path, f"Robot([light], [left, right], name={name!r}).main()", f"{name}.py")


@pytest.mark.parametrize(("hub", "room"), [("technic", 2), ("prime", 9)])
def test_named_lessons_share_a_hub_and_a_full_one_says_so_before_teaching(tmp_path, hub, room):
    storage = b""
    for number in range(20):
        bench = play(OPPOSITE if number % 2 else LESSON, named(tmp_path, f"step{number}"), hub, storage=storage)
        if bench.words == ["full"]:
            break
        storage = bench.outcome.storage
    assert number >= room
    assert (bench.outcome.crash, bench.lines[0]) == (
        None,
        'The storage is full. Make room with: showbot upload --forget "step0"',
    )
    assert (bench.outcome.storage, {spell.mode.name for spell in bench.recording.spells}) == (storage, {"IDLE"})
    for number, speed in enumerate([400, 100]):
        assert play(RECALL, named(tmp_path, f"step{number}"), hub, storage=storage).driven[80] == near((speed, speed))
    storage = play([], write(tmp_path, "forget('step0')"), hub, storage=storage).outcome.storage
    assert [drives(storage, named(tmp_path, name), hub) for name in ("step0", "step1")] == [False, True]


def test_a_lesson_too_large_to_store_is_refused_before_teaching(tmp_path):
    program = write(tmp_path, "Robot([Curve(int, pieces=16), Curve(int, pieces=16)], [left, right]).main()")
    assert "Use fewer inputs or pieces" in play([*CLICK, Do(2)], program).lines[0]
    assert play([*CLICK, Do(2)], program, "prime").recording.status.mode.name == "TEACHING"


def test_a_curve_with_too_many_corners_for_the_hub_loses_the_least_of_them(tmp_path):
    program = write(tmp_path, "Robot([Curve(eye.ambient, pieces=16)], [left, right]).main()")
    hump = [(light, (500 - 8 * abs(light - 50), 100 + light * light // 30)) for light in range(2, 100, 6)]
    storage = play(teach(show(*hump, seconds=2)), program).outcome.storage
    bench = play([*HOLD, *AWAIT_RUN, *probe(14, 50, 86)], program, storage=storage)
    assert bench.driven == {light: pytest.approx(dict(hump)[light], abs=35) for light in (14, 50, 86)}


def test_a_rim_keeps_its_three_corners_however_little_room_there_is():
    rim, bend = [(10, 200), (45, 0), (80, -200)], [(100, 0), (200, 90), (300, 0)]
    lesson = Lesson([MotorRule()], [InputRule([rim], HELD), InputRule([bend])], [])
    assert [drop_corner(lesson), drop_corner(lesson)] == [True, False]
    assert (len(rim), len(bend)) == (3, 2)
