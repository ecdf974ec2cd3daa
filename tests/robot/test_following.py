"""Following, practice and stops in another light, in a simulated room and under the overflow guard."""

import io

import pytest
from msgspec.structs import replace

from showbot_host.brains.cpython import CPythonBrain
from showbot_host.brains.firmware import FirmwareBrain
from showbot_host.hubs import HUBS
from showbot_host.lessons.export import export
from showbot_host.lessons.sentences import sentences
from showbot_host.programs import find_program
from showbot_host.simulation import simulate
from showbot_host.standin.program_facts import program_facts
from showbot_host.world import story
from showbot_host.world.scenario import load_scenario
from showbot_host.world.spec import Check
from showbot_host.world.trial import Trial
from tests.bench.driving import BLIND, TEACHERS

LINE_PROGRAM = """
from pybricks.parameters import Port
from pybricks.pupdevices import ColorSensor, Motor
from pybricks.tools import wait

from showbot.inputs import Follow
from showbot.robot import Robot

line = Robot(inputs=[Follow(ColorSensor(Port.C).reflection)], motors=[Motor(Port.A), Motor(Port.B)])
"""
STOP = story.sequence(story.wait(1.5), story.click(), story.wait(1))
UNDO = story.sequence(story.double_click(), story.wait(0.14), story.click(), story.wait(1.5))


class Screen(io.BytesIO):
    def read(self):
        return b""

    @property
    def lines(self):
        return [line for line in self.getvalue().decode().splitlines() if not line.startswith("~")]


def played(program, scenario, steps, hub="prime", storage=b"", brain=CPythonBrain):
    trial, screen = Trial(scenario, 1, steps), Screen()
    outcome = brain(HUBS[hub]).run(program, trial, screen, storage)
    return trial, screen.lines, outcome


def briefly(name, seconds=10):
    """It is judged only by how far it gets along the line."""
    scenario = load_scenario(name)
    return replace(
        scenario,
        show=replace(scenario.show, steps=(replace(scenario.show.steps[0], seconds=(8, 8)),)),
        drive=replace(scenario.drive, seconds=seconds),
        success=(Check("along", "line-progress", sensor="eye", at_least=100),),
    )


def written(folder, ending):
    (program := folder / "mine.py").write_text(LINE_PROGRAM + ending)
    return program


def run_again(scenario):
    return story.sequence(story.put_back(scenario), story.hold(), story.drive(scenario), STOP)


def distances_mm(trial):
    assert all(result.success for result in trial.results), [result.reason for result in trial.results]
    return [result.measured["along"] for result in trial.results]


@pytest.mark.parametrize("path", sorted(TEACHERS.glob("*.toml")), ids=lambda path: path.stem)
def test_a_hard_floor_or_a_changed_room_is_learnt(path):
    simulation = simulate(load_scenario(path).program, path, "prime", 1, static_check=False)
    assert simulation.outcome.crash is None
    assert simulation.result.success, simulation.result.reason


@pytest.mark.parametrize("name", ["square-corners", "side-wall", "sumo", "light-seeker-dimmer", "stop-at-the-tape"])
def test_its_export_does_the_same(tmp_path, name):
    (path,) = TEACHERS.parent.glob(f"*/{name}.toml")
    taught = simulate(load_scenario(path).program, path, "prime", 1, static_check=False)
    (program := tmp_path / "mine.py").write_text(export(taught.report.taught.lesson, taught.program))
    result = simulate(program, path, "prime", 1).result
    assert result.success, result.reason


@pytest.mark.parametrize("name", ["road-to-the-kitchen", "club-race-track", "duck-on-the-pond"])
def test_auto_keeps_to_coloured_tape_and_crosses_a_start_line(name):
    result = simulate("auto", BLIND / f"{name}.toml", "prime", 102, static_check=False).result
    assert result.success, result.reason


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("mower-and-shed", ["When reflection D falls, it backs away and turns left.", "bumper C"]),
        ("postman", ["distance C", "It stops when reflection D is under"]),
        ("touch-and-stay", ["It stops when bumper F is pressed."]),
        ("snowplough", ["reflection C"]),
        ("stop-on-red", ["red, it stops"]),
    ],
)
def test_auto_joins_two_skills_and_so_do_its_words_and_its_export(tmp_path, name, words):
    taught = simulate("auto", BLIND / f"{name}.toml", "prime", 1, static_check=False)
    assert taught.result.success, taught.result.reason
    said = " ".join(sentences(taught.report.taught.lesson))
    assert [each for each in words if each not in said] == [], said
    (program := tmp_path / "mine.py").write_text(export(taught.report.taught.lesson, taught.program))
    result = simulate(program, BLIND / f"{name}.toml", "prime", 1).result
    assert result.success, result.reason


@pytest.mark.parametrize("seed", [2, 5])
def test_a_slow_patch_is_put_down_to_its_colour_and_not_to_the_distance_ahead(seed):
    result = simulate("auto", BLIND / "tractor-through-the-mud.toml", "prime", seed, static_check=False).result
    assert result.success, result.reason


@pytest.mark.parametrize("pace_mm_per_s", [100, 200, 300])
def test_it_stops_on_tape_that_is_narrower_than_its_braking_distance(pace_mm_per_s):
    scenario = load_scenario(BLIND / "stop-at-the-tape.toml")
    floor = replace(scenario.room.floor, lines=(replace(scenario.room.floor.lines[0], width_mm=19),))
    teacher = replace(scenario.teacher, pace_mm_per_s=(pace_mm_per_s, pace_mm_per_s))
    scenario = replace(scenario, room=replace(scenario.room, floor=floor), teacher=teacher)
    result = simulate("auto", scenario, "prime", 1, static_check=False).result
    assert result.success, result.reason


@pytest.mark.parametrize(("name", "steers"), [("follow-line", -1), ("thin-line", 1)])
def test_a_hand_that_never_swerves_still_teaches_the_side_and_the_whole_range(name, steers):
    scenario = briefly(name)
    scenario = replace(scenario, teacher=replace(scenario.teacher, wobble=(0, 0), aim_mm=(0, 0), foresight_s=(0, 0)))
    (black, _), (white, turn_dps) = (
        simulate("line_follower", scenario, "prime").report.taught.lesson.rules.inputs[0].curves[1]
    )
    assert (black, white) == pytest.approx((8, 85), abs=6)
    assert turn_dps * steers > 0


def test_it_says_so_if_it_finds_no_edge_to_try():
    scenario = briefly("thin-line")
    steps = [story.set_up(scenario), story.wait(1), story.click(), story.wait(1), story.demonstrate(scenario)]
    carried_off = story.set_up(
        replace(scenario, show=replace(scenario.show, start=replace(scenario.show.start, at_mm=(1000, 700))))
    )
    _, lines, _ = played(find_program("line_follower"), scenario, [*steps, carried_off, story.click(), story.wait(12)])
    assert [line[:16] for line in lines] == ["It found no edge", "learnt", "It lost its line"]


def test_run_sets_off_with_no_wiggle_and_raises_where_the_line_ends(tmp_path):
    scenario = load_scenario(TEACHERS / "line-ends.toml")
    stored = played(written(tmp_path, "line.main()"), scenario, [story.teach(scenario), story.wait(1)])[2].storage
    trial, _, outcome = played(
        written(tmp_path, "wait(600)\nline.run()"),
        scenario,
        [story.put_back(scenario), story.watch(scenario)],
        storage=stored,
    )
    first_second = [pose.x_mm for pose in trial.stage.driven_path[:110]]
    assert first_second == sorted(first_second)
    assert "lost its line" in outcome.crash.message
    assert trial.rover.x_mm == pytest.approx(1800, abs=80)


def test_practice_makes_it_quicker_until_that_is_undone():
    scenario = briefly("line-middle")
    practice = story.sequence(
        story.put_back(scenario), story.click_and_hold(), story.wait(35), story.click(), story.wait(1.5)
    )
    steps = [story.teach(scenario), STOP, run_again(scenario), practice, run_again(scenario), UNDO, run_again(scenario)]
    trial, lines, outcome = played(find_program("line_follower"), scenario, steps)
    shown_mm, practised_mm, undone_mm = distances_mm(trial)
    assert outcome.crash is None
    assert practised_mm > 2.5 * shown_mm
    assert undone_mm == pytest.approx(shown_mm, rel=0.1)
    assert any(line.startswith("Its pace is now") for line in lines)


@pytest.mark.parametrize("name", ["square-corners", "square-corners-two"])
def test_practice_on_sharp_corners_keeps_the_line_and_is_no_slower(name):
    along = Check("along", "line-progress", sensor="eye", at_least=1000)
    scenario = replace(load_scenario(TEACHERS / f"{name}.toml"), success=(along,))
    practice = story.sequence(story.put_back(scenario), story.click_and_hold(), story.wait(93))
    steps = [story.teach(scenario), STOP, run_again(scenario), practice, run_again(scenario)]
    trial, lines, _ = played(find_program("line_follower"), scenario, steps)
    shown_mm, practised_mm = distances_mm(trial)
    assert not any("lost its line" in line for line in lines)
    assert practised_mm > shown_mm


def test_a_stored_practice_drives_as_it_did():
    """These bytes never change. They hold a line that was practised to 640% of the pace shown."""
    record = "b229005a2b7cc10fc1c0bec25ec1c09898c65ec15ec117c1c2c2c1c0c4c61fc217c161bec2c140c57dba7eba45d3"
    scenario, storage = briefly("line-middle"), bytes.fromhex(record).rjust(HUBS["prime"].storage_bytes, b"\0")
    trial, _, _ = played(find_program("line_follower"), scenario, [story.wait(1), run_again(scenario)], storage=storage)
    assert distances_mm(trial) == pytest.approx([4250], rel=0.1)


@pytest.mark.parametrize(
    ("hub", "brain"), [("prime", CPythonBrain), pytest.param("technic", FirmwareBrain, marks=pytest.mark.slow)]
)
def test_a_program_may_practise_and_a_pace_still_counts_from_that_shown(request, tmp_path, hub, brain):
    if brain is FirmwareBrain:
        request.getfixturevalue("firmware")
    scenario, distances = briefly("line-middle", 5), []
    stored = played(written(tmp_path, "line.main()"), scenario, [story.teach(scenario), story.wait(1)], hub)[2].storage
    for ending in "line.run()", "line.practise(seconds=20)", "line.run()", "line.run(pace=150)":
        steps = [story.put_back(scenario), story.wait(25) if "practise" in ending else story.drive(scenario)]
        trial, _, outcome = played(written(tmp_path, f"wait(600)\n{ending}"), scenario, steps, hub, stored, brain)
        assert (outcome.crash, outcome.missed_ticks or 0) == (None, 0)
        stored, distances = outcome.storage, distances + distances_mm(trial)
    shown_mm, practised_mm, paced_mm = distances
    assert practised_mm > 1.8 * shown_mm
    assert paced_mm == pytest.approx(1.5 * shown_mm, rel=0.12)


@pytest.mark.slow
@pytest.mark.usefixtures("firmware")
def test_the_technic_hub_has_room_to_teach_and_then_practise_sharp_corners(tmp_path):
    scenario = load_scenario(TEACHERS / "square-corners.toml")
    program = written(tmp_path, "line.teach()\nwait(3000)\nline.practise()\nline.run()")
    steps = [story.set_up(scenario), story.wait(1), story.demonstrate(scenario), story.click(), story.let_it_probe]
    steps += [story.wait(1), story.put_back(scenario), story.wait(45), story.click(), story.wait(3)]
    _, lines, outcome = played(program, scenario, steps, "technic", brain=FirmwareBrain)
    assert (outcome.crash, outcome.missed_ticks) == (None, 0)
    assert any(line.startswith("Its pace is now") for line in lines)


def test_only_a_line_can_be_practised():
    scenario = load_scenario("dark-seeker")
    steps = [story.teach(scenario), STOP, story.click_and_hold(), story.wait(2)]
    trial, lines, _ = played(find_program("light_seeker"), scenario, steps)
    assert "can practise only a line" in lines[-1]
    assert not trial.rover.driven


@pytest.mark.slow
@pytest.mark.usefixtures("firmware")
@pytest.mark.parametrize("name", ["square-corners", "side-wall"])
def test_it_follows_on_the_technic_firmware_and_misses_no_tick(name):
    scenario = load_scenario(TEACHERS / f"{name}.toml")
    simulation = simulate(scenario.program, scenario, "technic", 1, brain=FirmwareBrain)
    assert (simulation.outcome.crash, simulation.outcome.missed_ticks) == (None, 0)
    assert simulation.result.success, simulation.result.reason


@pytest.mark.parametrize(
    ("text", "may_have_pair"),
    [
        ("Robot([one], motors)\nRobot(inputs=[two], motors=motors)", False),
        ("Robot([one], motors)\nRobot([one, two], motors)", True),
        ("Robot([*both], motors)", True),
        ("Robot(both, motors)", True),
        ("Robot([one], motors)\nmake = Robot", True),
        ("from showbot.robot import Robot as Bot\nRobot([one], motors)", True),
    ],
)
def test_the_code_for_two_eyes_is_left_out_only_if_no_robot_can_have_them(tmp_path, text, may_have_pair):
    (program := tmp_path / "mine.py").write_text(text)
    assert program_facts(program, HUBS["technic"])["MAY_HAVE_PAIR"] is may_have_pair
