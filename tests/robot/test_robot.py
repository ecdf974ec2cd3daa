"""The robot's modes and what it makes of a demonstration, under the overflow guard."""

from functools import partial

import pytest

from showbot_host.body import Device
from tests.robot.bench import AWAIT_RUN, CLICK, HOLD, Do, play, probe, show, teach

DARK_SEEKER = show((10, (0, 0)), (80, (400, -300)), (10, (50, -20)), (80, (400, -300)))[2:]
COASTING = (None, None)
near = partial(pytest.approx, abs=15)


@pytest.fixture(params=["move", "technic"])
def run(request):
    def run(script, *arguments, **options):
        bench = play(script, *arguments, hub=request.param, **options)
        assert bench.outcome.crash is None or any(do.unplug for do in script), bench.outcome.crash
        return bench

    return run


def test_it_drives_as_it_was_shown_until_a_click_stops_it(run):
    bench = run([*teach(DARK_SEEKER), *probe(10, 45, 80), *CLICK, Do(1, mark="stopped")])
    assert bench.driven == {10: near((50, -20)), 45: near((225, -160)), 80: near((400, -300)), "stopped": COASTING}
    assert [spell.mode.name for spell in bench.recording.spells] == ["IDLE", "TEACHING", "RUNNING", "IDLE"]
    assert bench.words == ["learnt"]
    assert sum("light" in line for line in bench.lines) == 2


def test_the_motors_wait_about_a_second_for_hands_to_clear(run):
    bench = run([*teach(DARK_SEEKER)[:-1], Do(0.6, mark="clearing"), Do(1.2), Do(0.2, mark="off")])
    assert bench.driven["clearing"] == COASTING != bench.driven["off"]


def test_the_wait_before_the_first_push_and_the_reach_for_the_button_are_not_learnt(run):
    bench = run([*CLICK, Do(8), Do(3, (300, 300)), Do(1.1), *CLICK, *AWAIT_RUN, *probe(50)])
    assert bench.driven[50] == near((300, 300), abs=3)
    assert bench.words == ["steady"]


def test_stillness_at_the_end_is_learnt_if_it_lasts(run):
    bench = run([*teach(show((80, (300, 300)), (10, (0, 0)), seconds=3)), *probe(10, 80)])
    assert bench.driven == {10: near((0, 0)), 80: near((300, 300))}


def test_teaching_without_movement_keeps_the_earlier_lesson(run):
    jogged = [Do(1, (20, -20)), Do(4)]
    bench = run([*teach(DARK_SEEKER), *CLICK, *teach(jogged), Do(1, mark="after"), *HOLD, *AWAIT_RUN, *probe(80)])
    assert bench.driven == {"after": COASTING, 80: near((400, -300))}
    assert bench.words == ["learnt", "nothing", "learnt"]


def test_a_click_replaces_the_lesson_and_a_double_click_adds_to_it(run):
    first, second = show((80, (400, 400))), show((20, (100, 100)))
    anew = run([*teach(first), *CLICK, *teach(second), *probe(80)])
    more = run([*teach(first), *CLICK, *teach(second, more=True), *probe(20, 80)])
    assert anew.driven == {80: near((100, 100))}
    assert more.driven == {20: near((100, 100)), 80: near((400, 400))}


def test_light_beyond_the_taught_range_never_beats_the_speeds_shown(run):
    bench = run([*teach(show((40, (100, 0)), (46, (200, -50)), (40, (100, 0)))), *probe(0, 100)])
    assert 50 < bench.driven[0][0] < 100
    assert bench.driven[0][1] == near(0, abs=1)
    assert bench.driven[100] == near((200, -50), abs=1)


@pytest.mark.parametrize(
    "steps",
    [
        [Do(3, (100, 100), 50, flicker=1), Do(3, (500, 500), flicker=1)],
        show((50, (100, 100)), (51, (500, 500)), seconds=3),
        [Do(3, (100, 100), 50), Do(0.1, (500, 500), 56), Do(2.9, (500, 500), 50)],
    ],
    ids=["noise", "drift of one count", "one glitch"],
)
def test_a_sensor_that_only_flickered_cannot_make_it_bolt(run, steps):
    bench = run([*teach(steps), *probe(0, 100)])
    assert bench.driven[0] == bench.driven[100] == near((300, 300), abs=30)
    assert bench.words == ["steady"]


def test_a_hold_with_no_lesson_drives_nothing(run):
    bench = run([*HOLD, *AWAIT_RUN, *probe(50)])
    assert (bench.driven, bench.words) == ({50: COASTING}, ["nothing"])


@pytest.mark.parametrize("port", ["A", "B", "C"])
@pytest.mark.parametrize("mode", ["teaching", "running"])
def test_unplugging_stops_the_robot_shows_an_error_and_keeps_the_lesson(run, port, mode):
    taught = run(teach(DARK_SEEKER)).outcome.storage
    before = [*CLICK, Do(1), Do(3, (90, 90))] if mode == "teaching" else [*HOLD, *AWAIT_RUN]
    bench = run([*before, Do(0.5, unplug=port), Do(0.4, mark="after"), Do(3)], storage=taught)
    assert bench.driven["after"] == COASTING
    assert "ENODEV" in bench.outcome.crash.message
    assert "ORANGE" in repr(bench.brain.machine.light)
    assert bench.outcome.storage == taught


def bumps(rest_s, released_while_resting):
    wall = [Do(0.3, bump=True), Do(rest_s, bump=not released_while_resting), Do(0.1, (-250, -250), bump=False)]
    return [Do(4, (250, 250)), *wall, Do(1.1, (-250, -100))] * 4 + [Do(3, (250, 250))]


@pytest.mark.parametrize("released", [False, True])
def test_a_hand_that_rests_at_the_wall_does_not_teach_it_to_stay_stuck(run, released):
    script = [*teach(bumps(5, released)), Do(1, mark="clear"), Do(3, bump=True, mark="stuck"), Do(5, mark="later")]
    bench = run(script, "bump_and_turn", sensors={"C": Device.FORCE})
    assert bench.driven["stuck"][0] < -150
    assert bench.driven["clear"] == bench.driven["later"] == near((250, 250), abs=40)


@pytest.mark.parametrize(("reading", "seen"), [("10**9", 16383), ("-3.9", -3), ("True", 100), ("False", 0)])
def test_any_reading_becomes_a_clamped_int(tmp_path, reading, seen):
    (program := tmp_path / "odd.py").write_text(
        "from pybricks.parameters import Port\nfrom pybricks.pupdevices import Motor\n"
        "from showbot.inputs import Level\nfrom showbot.robot import Robot\n"
        f"Robot(inputs=[Level(lambda: {reading})], motors=[Motor(Port.A)]).main()\n"
    )
    bench = play(teach([Do(3, (200, 0))]), program)
    assert bench.outcome.crash is None
    assert bench.recording.lessons[0].lesson.limits[0] == (seen, seen)


def test_a_quarter_of_an_hour_leaves_every_timer_and_counter_in_16_bits(run):
    bench = run([Do(400), *teach([Do(100, (900, -900), 90)]), Do(400), *probe(90)])
    assert bench.driven[90] == near((900, -900))
