import numpy as np
import pytest

from showbot_host.lessons.files import load_lesson
from showbot_host.lessons.layout import Layout
from showbot_host.lessons.lesson import Lesson
from showbot_host.reports.recording import Entry
from showbot_host.reports.recording_file import RecordingWriter
from showbot_host.simulation import simulate
from showbot_host.telemetry import Mode, Status

LAYOUT = Layout.parse("7 2|light 0")
LIGHTS = [light for light in range(20, 80, 10) for _ in range(20)]
TABLE = "light,left,right\n" + "".join(f"{light},{10 + 4 * light},{300 - 2 * light}\n" for light in LIGHTS)
COLUMNS = ("-x", "light", "-y", "left", "-y", "right")


def spell(mode, slope, earlier_samples=0):
    return [Status(mode, earlier_samples, (light,), (slope * light, 100)) for light in LIGHTS]


def lesson(number):
    return Lesson.from_samples(LAYOUT, [([0], [number, 0])])


@pytest.fixture
def recording(tmp_path):
    def write(*messages):
        with RecordingWriter(tmp_path / "recorded.csv") as writer:
            for index, message in enumerate((LAYOUT, *messages)):
                writer.write(Entry(200 * index, message))
        return (tmp_path / "recorded.csv").read_bytes()

    return write


def test_a_recording_needs_no_columns_and_gives_the_teaching_of_its_last_lesson(fit, recording):
    first = [*spell(Mode.TEACHING, -3), lesson(1), *spell(Mode.RUNNING, 9)]
    contents = recording(*first, *spell(Mode.TEACHING, 4), lesson(2), *spell(Mode.RUNNING, 9))
    left, right = fit.all(contents)
    assert (left["y"], left["x"], left["slopes"]) == ("motor 1", ["light"], pytest.approx([4]))
    assert right["intercept"] == pytest.approx(100)
    assert [left_out["rows"] for left_out in left["left_out"]] == [240, 120]
    assert fit.one(contents, "-y", "motor 1", "--where", "mode=running")["slopes"] == pytest.approx([9])


def test_teaching_more_adds_to_the_fit_and_to_the_lesson(fit, recording, tmp_path):
    waiting = [Status(Mode.TEACHING, 200, (70,), (0, 0))] * 50
    first = [*spell(Mode.TEACHING, 2), lesson(1), *spell(Mode.IDLE, 0)]
    contents = recording(*first, *waiting, *spell(Mode.TEACHING, 4, earlier_samples=200), lesson(2))
    assert fit.all(contents, "--save-lesson", tmp_path / "lesson.json")[0]["rows_used"] == 290
    assert load_lesson(tmp_path / "lesson.json").speeds([50]) == pytest.approx([150, 100], abs=5)


def test_a_recording_cut_off_while_teaching_is_fitted(fit, recording):
    assert fit.all(recording(*spell(Mode.IDLE, 0), *spell(Mode.TEACHING, 4)))[0]["slopes"] == pytest.approx([4])


def test_a_recording_with_no_teaching_says_so(fit, recording):
    assert "has no teaching" in fit.refusal(recording(*spell(Mode.RUNNING, 4)))


def test_a_recording_from_a_later_release_is_refused(fit, recording):
    assert "Upgrade" in fit.refusal(recording(*spell(Mode.TEACHING, 4)).replace(b"recording 1", b"recording 99"))


def test_a_lesson_learnt_again_from_a_recording_drives_like_the_robots_own(fit, tmp_path):
    original = simulate("light_seeker", "dark-seeker", record=tmp_path / "run.csv").recording.lessons[-1].lesson
    fit.text((tmp_path / "run.csv").read_bytes(), "--save-lesson", tmp_path / "lesson.json")
    again = load_lesson(tmp_path / "lesson.json")
    speeds = np.array([[one.speeds([light]) for light in range(101)] for one in (original, again)])
    assert np.abs(speeds[0] - speeds[1]).max() < 0.05 * np.ptp(speeds[0])
    assert simulate("light_seeker", "dark-seeker", lesson=again).result.success


def test_any_table_becomes_a_lesson_that_the_named_program_drives(fit, tmp_path):
    fit.text(TABLE, *COLUMNS, "--save-lesson", tmp_path / "lesson.json", "--program", "light_seeker")
    saved = load_lesson(tmp_path / "lesson.json")
    assert saved.speeds([50]) == [210, 200]
    assert Mode.RUNNING in [spell.mode for spell in simulate("light_seeker", lesson=saved).recording.spells]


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
