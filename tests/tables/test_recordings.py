from pathlib import Path

import pytest

from showbot_host.lessons.files import load_lesson
from showbot_host.lessons.layout import Layout
from showbot_host.lessons.learning import from_rows
from showbot_host.reports.recording import Entry
from showbot_host.reports.recording_file import RecordingWriter
from showbot_host.simulation import simulate
from showbot_host.telemetry import Mode, Status
from tests.routes.table import push, table

LAYOUT = Layout.parse("|wheel A|wheel B|level, C ambient, light")
LIGHTS = [light for light in range(20, 80, 10) for _ in range(20)]
TABLE = "light,left,right\n" + "".join(f"{light},{10 + 4 * light},{300 - 2 * light}\n" for light in LIGHTS)
COLUMNS = ("-x", "light", "-y", "left", "-y", "right")


def spell(mode, slope, earlier_samples=0):
    return [Status(mode, earlier_samples, (light,), (100 + slope * light,) * 2) for light in LIGHTS]


def lesson(number):
    return from_rows(LAYOUT, [([0], [number, 0])])


@pytest.fixture
def recording(tmp_path):
    def write(*messages):
        with RecordingWriter(tmp_path / "recorded.csv") as writer:
            for index, message in enumerate((LAYOUT, *messages)):
                writer.write(Entry(200 * index, message))
        return (tmp_path / "recorded.csv").read_bytes()

    return write


def test_a_recording_needs_no_columns_and_gives_the_teaching_of_its_last_lesson(fit, recording):
    first = [*spell(Mode.TEACHING, -1), lesson(1), *spell(Mode.RUNNING, 9)]
    contents = recording(*first, *spell(Mode.TEACHING, 4), lesson(2), *spell(Mode.RUNNING, 9))
    left, _ = fit.all(contents)
    assert (left["y"], left["x"], left["rows_used"]) == ("motor 1", ["light"], 120)
    assert left["slopes"] == pytest.approx([4], rel=0.03)
    assert fit.one(contents, "-y", "motor 1", "--where", "mode=running")["slopes"] == pytest.approx([9])
    assert "not the robot's lesson" in fit.text(contents, "-x", "time_ms")


def test_teaching_more_adds_to_the_lesson_and_where_takes_from_it(fit, recording, tmp_path):
    waiting = [Status(Mode.TEACHING, 200, (70,), (0, 0))] * 5
    first = [*spell(Mode.TEACHING, 2), lesson(1), *spell(Mode.IDLE, 0)]
    contents = recording(*first, *waiting, *spell(Mode.TEACHING, 4, earlier_samples=200), lesson(2))
    assert fit.all(contents, "--save-lesson", tmp_path / "lesson.json")[0]["rows_used"] == 245
    assert load_lesson(tmp_path / "lesson.json").speeds([50]) == pytest.approx([250, 250], abs=5)
    assert fit.all(contents, "--where", "time_ms<30000")[0]["slopes"] == pytest.approx([2], rel=0.03)


def test_a_recording_cut_off_while_teaching_is_fitted(fit, recording):
    contents = recording(*spell(Mode.IDLE, 0), *spell(Mode.TEACHING, 4))
    assert fit.all(contents)[0]["slopes"] == pytest.approx([4], rel=0.03)


def test_a_version_1_recording_is_fitted(fit):
    contents = (Path(__file__).parents[1] / "reports/version_1.csv").read_bytes()
    assert fit.one(contents, "-y", "motor 1", "--method", "gradient")["rows_used"] == 8


def test_a_recording_with_no_teaching_says_so(fit, recording):
    assert "has no teaching" in fit.refusal(recording(*spell(Mode.RUNNING, 4)))


def test_the_recording_of_a_route_is_fitted_only_by_the_columns_that_are_chosen(fit, tmp_path):
    simulate("route", table(push(300)), "prime", seconds=1, static_check=False, record=tmp_path / "route.csv")
    contents = (tmp_path / "route.csv").read_bytes()
    assert "records a route" in fit.refusal(contents)
    assert fit.one(contents, "-x", 4, "-x", 5, "-y", 6)["rows_used"] > 5


def test_a_recording_from_a_later_release_is_refused(fit, recording):
    assert "Upgrade" in fit.refusal(recording(*spell(Mode.TEACHING, 4)).replace(b"recording 3", b"recording 99"))


@pytest.mark.parametrize(
    ("program", "hub"),
    [("line_follower", "prime"), ("line_follower", "move"), ("auto", "prime"), ("colour_driver", "prime")],
)
def test_a_fitted_recording_agrees_with_the_robot_that_made_it(fit, tmp_path, program, hub):
    scenario = "slow-in-shade" if program == "auto" else None  # Its usual room teaches a stop, and no slope.
    own = simulate(program, scenario, hub, seconds=2, record=tmp_path / "run.csv").recording.lessons[-1].lesson
    contents = (tmp_path / "run.csv").read_bytes()
    slope, is_choice = own.lines[0].slopes[0], own.layout.inputs[0].is_choice  # Its slope is in deg/s a value.
    columns = [word for source in own.layout.inputs for word in ("-x", source.name)]
    for words in (("--save-lesson", tmp_path / "lesson.json"), (*columns, "-y", "motor 1", "--where", "mode=teaching")):
        assert fit.all(contents, *words)[0]["slopes"][0] == pytest.approx(slope, rel=0.06, abs=15 * is_choice)
    again = load_lesson(tmp_path / "lesson.json")
    assert again.is_for(own.layout)
    assert again.rules.inputs[0].seen == own.rules.inputs[0].seen


OWN_BUILD = """
from pybricks.parameters import Direction, Port
from pybricks.pupdevices import Motor, UltrasonicSensor
from showbot.inputs import Level
from showbot.robot import Robot
motors = [Motor(Port.E, Direction.COUNTERCLOCKWISE), Motor(Port.F)]
Robot(inputs=[Level(UltrasonicSensor(Port.B).distance, "light")], motors=motors).main()
"""


@pytest.mark.parametrize("program", ["light_seeker", "auto", "mine.py"])
def test_any_table_becomes_a_lesson_that_the_named_program_drives(fit, tmp_path, monkeypatch, program):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text(OWN_BUILD)
    build = ("--scenario", "dark-seeker") if program == "auto" else ()
    fit.text(TABLE, *COLUMNS, "--save-lesson", "lesson.json", "--program", program, "--hub", "prime", *build)
    saved = load_lesson(Path("lesson.json"))
    assert saved.speeds([50, 0][: len(saved.layout.inputs)]) == [210, 200]
    recording = simulate(program, saved.scenario, "prime", lesson=saved, seconds=1).recording
    assert Mode.RUNNING in [spell.mode for spell in recording.spells]


@pytest.mark.parametrize(
    ("table", "words", "message"),
    [
        (TABLE, COLUMNS, "Add --program"),
        (TABLE, (*COLUMNS[:4], "--program", "light_seeker"), "There are 1 and 1"),
        (TABLE + "20000,1,1\n", (*COLUMNS, "--program", "light_seeker"), "light reaches 20000"),
        (TABLE, (*COLUMNS, "--each"), "Leave out --each"),
    ],
    ids=["no program", "too few motors", "out of range", "each"],
)
def test_a_table_that_does_not_suit_the_robot_saves_nothing(fit, tmp_path, table, words, message):
    assert message in fit.refusal(table, *words, "--save-lesson", tmp_path / "lesson.json")
    assert not (tmp_path / "lesson.json").exists()


def test_a_lesson_never_replaces_the_recording(fit, recording):
    contents = recording(*spell(Mode.TEACHING, 4))
    assert "already exists" in fit.refusal(contents, "--save-lesson", fit.path)
    assert fit.path.read_bytes() == contents
