"""A Route on the stand-in, under the overflow guard."""

from itertools import pairwise
from math import dist
from pathlib import Path

import pytest
from msgspec.structs import replace
from pytest import approx

from showbot.records import Records
from showbot_host.bundling.bundle import bundle
from showbot_host.hubs import HUBS
from showbot_host.lessons.export import export
from showbot_host.lessons.route import AttachmentMove, Drive, RouteLesson
from showbot_host.lessons.storing import stored_with
from showbot_host.programs import find_program
from showbot_host.simulation import simulate
from showbot_host.telemetry import Mode, drive_keys
from showbot_host.world.script import Habits
from showbot_host.world.story import (
    click,
    click_and_hold,
    demonstrate,
    double_click,
    drive,
    hold,
    sequence,
    set_up,
    teach,
    turn_by_hand,
    wait,
)
from tests.bench.routes import attempt
from tests.link.build import light_lesson
from tests.routes.table import ARM, REST, Played, push, table, turn, written

TAPE, LINE = [[800, 100], [800, 500]], [[380, 310], [1200, 310]]
FOLLOW = '{ do = "follow", along = "right edge", seconds = [60, 60] }'
PRESS = '{ do = "push" }'
WALL = ([1000, 0], [1000, 800])


def moves(route):
    """Without the small turns that keep it to its places."""
    return [step for step in route.steps if isinstance(step, AttachmentMove) or step.mm or abs(step.right_deg) > 6]


@pytest.mark.parametrize(
    ("name", "hub"), [("route", "technic"), ("route", "ev3"), ("route", "prime"), ("route-landmarks", "prime")]
)
def test_the_ready_made_program_comes_to_the_places_that_were_shown(name, hub):
    run = simulate("route", name, hub, seed=1, seconds=50, static_check=False)
    assert (run.outcome.crash, run.result.success) == (None, True), run.result.reason


def test_two_ports_are_enough_for_a_route():
    run = simulate(
        "route",
        replace(
            scenario := table(push(400), turn(90), push(200)), build=replace(scenario.build, motors=(), sensors=())
        ),
        "essential",
        static_check=False,
    )
    assert run.result.success, run.result.reason


def test_each_kind_of_move_is_one_step_and_hesitation_is_none():
    arc = '{ do = "arc", radius_mm = 200, deg = [90, 90] }'
    played = Played(table(push(300), REST, push(300), arc, push(250), ARM, push(-200), turn(-90), push(300)))
    out, bend, on, arm, back, spin, last = moves(played.route)
    assert (out.right_deg, on.right_deg, back.right_deg, spin.mm) == (0, 0, 0, 0)
    assert (out.mm, bend.right_deg, bend.radius_mm) == (approx(600, abs=60), approx(-90, abs=10), approx(-200, abs=60))
    assert (arm.target_deg, arm.while_driving) == (approx(90, abs=5), False)
    assert (back.mm, spin.right_deg, last.mm) == approx((-200, 90, 300), abs=15)
    assert played.trial.result().success


@pytest.mark.parametrize("seed", range(3))
def test_a_whole_circle_is_driven_as_one(seed):
    scenario = table(push(400), '{ do = "arc", radius_mm = 200, deg = [360, 360] }')
    played = Played(replace(scenario, teacher=Habits()), seed=seed)
    shown, driven = played.trial.result().taught_path, played.trial.result().driven_path
    assert max(min(dist(pose[:2], each[:2]) for each in shown) for pose in driven[::20]) < 40


def test_an_attachment_that_moved_on_the_way_does_so_without_a_stop():
    played = Played(table(push(800, ", poses_deg = { arm = 90 }")))
    assert [step.while_driving for step in played.route.steps if isinstance(step, AttachmentMove)] == [True]
    lifting = [pose.x_mm for pose in played.trial.result().driven_path if 10 < pose.motors_deg[0] < 80]
    assert lifting[-1] - lifting[0] > 60
    assert played.trial.result().success


def test_pace_shortens_the_run_and_keeps_its_places(tmp_path):
    scenario, seconds = table(push(600), turn(90), push(400)), []
    for pace in 100, 250:
        program = written(tmp_path, f"route = Route(base)\nroute.teach()\nwait(1000)\nroute.run(pace={pace})")
        played = Played(scenario, [wait(1), demonstrate(scenario), click(), set_up(scenario), wait(20)], program)
        assert played.miss_mm() < 15
        seconds += [spell.end_ms - spell.start_ms for spell in played.recording.spells if spell.mode is Mode.RUNNING]
    assert seconds[1] < seconds[0] * 0.6


def shown_then_changed(shown, changed):
    return Played(shown, [teach(shown), drive(changed)])


def test_tape_corrects_its_place():
    played = shown_then_changed(table(push(800), lines=[TAPE]), table(lines=[TAPE], start="at_mm = [270, 300]"))
    assert (played.miss_mm() < 10, played.said) == (True, "")


def test_a_wall_squares_it_up():
    steps, askew = (PRESS, REST, push(-500)), "at_mm = [292, 300], heading_deg = 5"
    played = shown_then_changed(table(*steps, walls=[WALL]), table(walls=[WALL], start=askew))
    shown = played.trial.stage.shown.end
    assert played.miss_mm() < 12  # Dead reckoning would end 5 degrees askew.
    assert played.rover.heading_rad == approx(shown.heading_rad, abs=0.04)


@pytest.mark.parametrize("left_mm", [-25, 28])
def test_a_line_is_followed_from_either_side_of_it(left_mm):
    aside = f"at_mm = [300, {300 + left_mm}]"
    played = shown_then_changed(table(FOLLOW, lines=[LINE]), table(lines=[LINE], start=aside))
    assert "dark on left" in [step.guide for step in played.route.steps]
    assert (played.miss_mm() < 15, played.said) == (True, "")


def test_most_pushes_along_a_bent_line_teach_the_edge_that_was_shown():
    bent = [[380, 290], [700, 290], [804, 299], [905, 326], [1000, 370], [1086, 430], [1278, 591]]
    scenario = replace(table(FOLLOW.replace("right", "left"), lines=[bent]), teacher=Habits())
    routes = [Played(scenario, [teach(scenario), wait(3)], seed=seed).route for seed in range(6)]
    guides = [{step.guide for step in route.steps} - {""} for route in routes]
    assert guides.count({"dark on right"}) > len(guides) / 2


def test_a_line_that_the_hand_swerved_over_is_not_taken_for_tape():
    scenario = table(FOLLOW, lines=[[[380, 310], [900, 310], [900, 900]]], seconds=15)
    assert Played(replace(scenario, teacher=Habits()), seed=204).miss_mm() < 20


def test_a_line_may_end_where_a_long_arc_does(tmp_path):
    trail = "[[390, 380, 90, 1, 5, 0, 0], [400, 400, 90, 2, 0, 90, 1]]"
    program = written(tmp_path, f"from showbot.routes.planning import plan_steps\nprint(plan_steps({trail}, 90))")
    assert Played(table(), [wait(1)], program).said == "[(0, 90, 628)]"


@pytest.mark.parametrize(
    ("landmark", "shown"),
    [
        ("tape", table(push(800), lines=[TAPE])),
        ("line", table(FOLLOW, lines=[LINE])),
        ("wall", table(PRESS, REST, push(-300), walls=[WALL])),
    ],
)
def test_without_its_landmark_it_goes_on_by_dead_reckoning_and_says_so(landmark, shown):
    played = shown_then_changed(shown, table())
    assert f"did not find its {landmark}, and went on by dead reckoning" in played.said
    assert played.miss_mm() < 15


@pytest.mark.parametrize(
    ("mishap", "reason"),
    [
        ('{ do = "carry", to = { at_mm = [900, 600] }, tilt_deg = 15 }', "was lifted"),
        (push(300, ", knock_deg = [25, 25]"), "skidded"),
    ],
)
def test_a_lifted_or_skidding_robot_keeps_the_route_that_it_had(mishap, reason):
    good, bad = table(push(400)), table(push(200), mishap, push(200))
    played = Played(good, [teach(good), wait(4), teach(bad), wait(2)])
    assert (played.words, reason in played.said) == (["learnt", "nothing"], True)
    assert [step.mm for step in moves(played.route)] == [approx(400, abs=15)]


def test_a_push_too_long_for_the_hubs_memory_is_refused():
    scenario = table(*[push(70), turn(50), push(70), turn(-50)] * 10, build="sensors = []")
    played = Played(scenario, [teach(scenario), wait(2)], hub="technic")
    assert (played.words, "too long" in played.said) == (["nothing"], True)


@pytest.mark.parametrize("build", ["slips = false, sensors = []", "slips = true"])
def test_a_blocked_step_is_named_and_the_motors_stop(build):
    shown = table(turn(45), push(900), build=build)
    played = shown_then_changed(shown, table(walls=[([500, 900], [900, 500])], build=build))
    assert (played.said, played.rover.driven) == ("Step 2 is blocked. Clear the way, and start again.", False)


def test_a_blocked_attachment_ends_a_program_with_the_steps_number(tmp_path):
    taught = Played(scenario := table(push(200), ARM, push(200)), [teach(scenario), wait(3)])
    stopped = table(build='motors = [{ name = "arm", port = "C", stops_deg = [0, 40] }]')
    played = Played(stopped, [wait(15)], written(tmp_path, "Route(base, [arm]).run()"), storage=taught.storage)
    number = 1 + [isinstance(step, AttachmentMove) for step in taught.route.steps].index(True)
    assert f"Step {number} is blocked" in played.outcome.crash.message
    assert played.rover.x_mm < 520


def arm_at(start_deg, more=""):
    return f'motors = [{{ name = "arm", port = "C", start_deg = {start_deg}, stops_deg = [170, 280] {more} }}]'


@pytest.mark.parametrize(("steps", "end_deg"), [([ARM.replace("90", "260")], 260), ([], 177)])
def test_an_attachment_that_counts_from_a_turn_away_after_a_restart_makes_the_same_move(steps, end_deg, tmp_path):
    shown = table(push(200), *steps, build=arm_at(177))
    taught = Played(shown, [teach(shown), wait(3)])
    (exported := tmp_path / "exported.py").write_text(export(taught.route, find_program("route")))
    later = table(build=arm_at(183), seconds=8)
    for played in Played(later, [drive(later)], storage=taught.storage), Played(later, [wait(10)], exported):
        assert (played.said, played.rover.motors["arm"].pose_deg) == ("", approx(end_deg, abs=5))
        assert played.rover.x_mm == approx(500, abs=15)


def test_a_geared_attachment_makes_the_same_move_after_a_restart(tmp_path):
    """Its motor turns three times as far, so 230 degrees look like 110 to it."""
    program = written(tmp_path, "arm.close()\nRoute(base, [Motor(Port.C, gears=[12, 36])]).main()")
    shown = table(push(200), ARM.replace("90", "260"), build=arm_at(175, ", gear_ratio = 3"))
    taught = Played(shown, [teach(shown), wait(3)], program)
    later = table(build=arm_at(230, ", gear_ratio = 3"))
    played = Played(later, [wait(1), hold(), wait(10)], program, storage=taught.storage)
    assert (played.said, played.rover.motors["arm"].pose_deg) == ("", approx(260, abs=5))


def test_an_attachment_with_no_zero_mark_is_shown_its_travel_before_the_robot_sets_off():
    shown, later = (
        table(push(200), ARM.replace("90", "260"), build=arm_at(at, ", zero_mark = false")) for at in (175, 230)
    )
    storage = Played(shown, [teach(shown), wait(3)]).storage
    waiting = Played(later, [wait(1), hold(), wait(5)], storage=storage)
    assert ("cannot tell where it is" in waiting.said, waiting.rover.driven) == (True, False)
    story = [wait(1), hold(), wait(2), turn_by_hand("arm", 260, 175), wait(10)]
    assert Played(later, story, storage=storage).rover.motors["arm"].pose_deg == approx(260, abs=5)


@pytest.mark.parametrize("track_mm", [112, 120])
def test_its_turns_show_how_much_its_wheels_slip_even_if_the_axle_track_is_wrong(track_mm, tmp_path):
    scenario = table(push(300), turn(90), push(300), turn(-90), push(1400), build="sensors = []", seconds=30)
    slippery = replace(scenario, flaws=replace(scenario.flaws, push_slip_percent=(2, 2), drive_slip_percent=(2, 2)))
    program = written(tmp_path, "Route(base).main()")
    program.write_text(program.read_text().replace("112", str(track_mm)))
    assert Played(slippery, program=program).miss_mm() < 20
    assert Played(slippery, program=program, hub="technic").miss_mm() > 50


def test_teaching_more_says_beforehand_that_there_is_no_room_for_it():
    route = Played(scenario := table(push(200), build="sensors = []"), [teach(scenario), wait(3)]).route
    storage, _ = stored_with(b"", route.with_steps([Drive(900, 120)] * 27), HUBS["technic"])
    played = Played(scenario, [wait(1), double_click(), wait(2)], hub="technic", storage=storage)
    assert (played.words, played.storage) == (["full"], storage)


def test_teaching_more_adds_steps_and_undo_takes_them_off():
    first, second = table(push(400)), table(turn(90), push(200))
    story = [teach(first), wait(4), teach(second, more=True), wait(4)]
    assert [step.mm for step in moves(Played(first, story).route)] == approx([400, 0, 200], abs=15)
    undone = Played(first, [*story, double_click(), wait(0.14), click(), wait(3)])
    assert (undone.words[-1], len(moves(undone.route))) == ("undone", 1)


def test_a_click_and_then_a_hold_run_the_route_and_do_not_teach_over_it():
    played = Played(scenario := table(push(300)), [teach(scenario), wait(4), click_and_hold(), wait(2)])
    assert played.recording.spells[-1].mode is Mode.RUNNING


def test_one_step_can_be_shown_again(tmp_path):
    taught = Played(scenario := table(push(400), turn(90), push(200)), [teach(scenario), wait(3)])
    number = 1 + taught.route.steps.index(moves(taught.route)[2])
    story = [wait(1), demonstrate(table(push(330))), click(), wait(3)]
    program = written(tmp_path, f"Route(base, [arm]).teach(step={number})")
    again = Played(scenario, story, program, storage=taught.storage).route
    assert again.steps[: number - 1] == taught.route.steps[: number - 1]
    assert [step.mm for step in moves(again)] == approx([400, 0, 330], abs=15)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("Route(base).run()", "There is no route yet"),
        ("Route(base).run(pace=0)", "Give a pace"),
        ("Route(base).teach(step=2)", "There is no route yet"),
        ("Route(base, [], [Follow(int), Follow(int)])", "one Follow"),
    ],
)
def test_a_slip_in_a_program_gets_its_cause(call, message, tmp_path):
    assert message in Played(table(), [wait(2)], written(tmp_path, call)).outcome.crash.message


def test_a_prime_stores_six_routes_of_15_steps_and_then_says_that_it_is_full(tmp_path):
    route = Played(scenario := table(push(200), turn(90)), [teach(scenario), wait(3)]).route
    longest = route.with_steps([Drive(900, 120), Drive(-900, -120), AttachmentMove(0, 720, 500)] * 5)
    storage = b""
    for number in range(6):
        records = Records(HUBS["prime"].whole_storage(storage), b"@mission %d|" % number)
        packed = longest.sealed.partition(b"@|")[2]
        assert len(packed) <= records.room
        storage = records.with_own(packed)
    played = Played(scenario, [wait(1), click(), wait(2)], storage=storage)
    assert (played.words, played.storage) == (["full"], storage)
    assert '--forget "@mission 0"' in played.said
    assert Mode.TEACHING not in [spell.mode for spell in played.recording.spells]


def test_a_route_and_a_robot_of_one_name_keep_their_own_lessons():
    storage, _ = stored_with(b"", light_lesson(), HUBS["technic"])
    scenario = table(push(200), build="sensors = []")
    played = Played(scenario, [teach(scenario), wait(3)], hub="technic", storage=storage)
    assert isinstance(played.route, RouteLesson)
    assert Records(played.storage, b"|").own == Records(storage, b"|").own != b""


def test_a_remote_teaches_as_well_as_a_hand(tmp_path):
    scenario = table(push(500), turn(90), push(300), build='remote = "remote"', show='by = "remote",')
    played = Played(scenario, program=written(tmp_path, "Route(base, remote=Remote()).main()"))
    assert played.trial.result().success, played.trial.result().reason
    assert len(moves(played.route)) >= 3


def test_the_arrow_keys_teach_as_well_as_a_hand():
    def keys(forward, right, tenths):
        def run(stage):
            for held in [(forward, right)] * tenths + [(0, 0)] * 3:
                stage.rover.typed += drive_keys(*held)
                yield from wait(0.1)(stage)

        return run

    played = Played(table(), [wait(1), click(), wait(1), sequence(keys(1, 0, 20), keys(0, 1, 12)), click(), wait(3)])
    out, spin = moves(played.route)
    assert (out.mm, spin.right_deg) == approx((played.rover.x_mm - 300, -played.heading_deg), abs=5)
    assert (out.mm > 200, spin.right_deg > 60) == (True, True)


def test_it_runs_under_run_task(tmp_path):
    taught = Played(scenario := table(push(300), ARM), [teach(scenario), wait(3)])
    program = written(tmp_path, "async def main():\n    await Route(base, [arm]).run()\nrun_task(main())")
    played = Played(scenario, [wait(10)], program, storage=taught.storage)
    assert (played.outcome.crash, played.rover.x_mm) == (None, approx(taught.rover.x_mm, abs=5))


def test_a_hub_is_sent_no_learner_for_a_route():
    sent = bundle(find_program("route"), HUBS["technic"]).library.lines
    files = {origin[0].name for _, origin in sent if origin}
    assert "stretches.py" in files
    assert not files & {"learner.py", "demonstration.py", "holding.py", "drive.py", "rests.py"}


def test_landmarks_bring_an_askew_start_nearer_than_either_peer():
    ours, *peers = [
        attempt(method, "askew, 2% slip, landmarks", 0) for method in ("Showbot", "timed replay", "drive and turn")
    ]
    assert ours.end_mm < min(peer.end_mm for peer in peers) / 2


def test_the_guides_menu_teaches_and_runs_a_route_by_its_name(tmp_path):
    guide = (Path(__file__).parents[2] / "docs" / "missions.md").read_text().split("\n## Routes")[1]
    (program := tmp_path / "runs.py").write_text(guide.split("```python")[1].split("```")[0])

    def next_choice(stage):
        stage.rover.other_buttons.add("RIGHT")
        yield from wait(0.2)(stage)
        stage.rover.other_buttons.clear()

    def choose(place):
        return sequence(wait(1), *[next_choice, wait(0.3)] * place, click(), wait(0.5))

    scenario = table(push(400), turn(90), push(200), ARM)
    teaching = [choose(1), choose(1), demonstrate(scenario), click(), wait(3)]
    taught = Played(scenario, [*teaching, choose(0), choose(0), wait(1)], program)
    assert (taught.words, "no route yet" in taught.said) == (["learnt"], True)
    later = Played(scenario, [choose(1), choose(0), wait(10)], program, storage=taught.storage)
    assert (later.rover.x_mm, later.rover.y_mm) == approx((taught.rover.x_mm, taught.rover.y_mm), abs=15)


def test_the_base_is_told_to_stand_whenever_a_status_is_printed_as_that_may_block(tmp_path):
    spy = """
class Spy:
    def __getattr__(self, name):
        return getattr(base, name)

    def drive(self, speed, rate):
        print("going" if speed or rate else "standing")
        base.drive(speed, rate)

Route(Spy(), [arm]).main()
"""
    played = Played(table(push(300), turn(90), seconds=6), program=written(tmp_path, spy))
    said = [getattr(message, "line", "status") for _, message in played.recording.entries]
    assert said.count("going") > 50 and ("standing", "status") in pairwise(said)
    assert ("going", "status") not in pairwise(said)
