from pathlib import Path

import numpy as np
import pytest

from showbot_host.brains.brain import Outcome
from showbot_host.errors import Crash
from showbot_host.lessons.layout import Layout
from showbot_host.lessons.lesson import Lesson
from showbot_host.reports.picture import Strip, draw, save_picture
from showbot_host.reports.recording import Entry, Recording
from showbot_host.reports.report import Report
from showbot_host.telemetry import Garbled, Mode, Status, Text, Word

POINTS = [(20, 40), (60, 80), (90, 120), (130, 210)]


@pytest.fixture
def recording():
    """As from a real hub: no room and no outcome."""
    layout = Layout.parse("7 1|$\\oops{$ 0")
    statuses = [Status(Mode.TEACHING, 0, (x,), (y,)) for x, y in [(20, 0), *POINTS, (5, 5)]]
    lesson = Lesson.from_samples(layout, [([x], [y]) for x, y in POINTS])
    messages = [layout, *statuses, lesson, Text("hello"), Garbled("~ 1"), Word("unsaved")]
    return Recording(Entry(2000 * index, message) for index, message in enumerate(messages))


def test_the_json_agrees_with_numpy(recording):
    report = Report(recording).as_json()
    x, y = np.array(POINTS).T
    [sums], [line] = report["lesson"]["sums"], report["lesson"]["lines"]
    assert list(sums.values())[2:] == [4, x.sum(), y.sum(), x @ x, x @ y]
    assert [*line["slopes"].values(), line["intercept"]] == pytest.approx(np.polyfit(x, y, 1), abs=0.02)
    assert line["r_squared"] == pytest.approx(np.corrcoef(x, y)[0, 1] ** 2, abs=1e-4)
    assert report["modes"] == [{"mode": "teaching", "start_ms": 2000, "end_ms": 12000}]
    assert (report["verdict"], report["prints"], report["room"]) == ("learnt", ["hello"], None)


def test_the_text_has_sums_prints_and_warnings(recording):
    text = Report(recording).as_text()
    for part in "teaching 10.0 s", "29,000", "43,700", "hello", "Garbled lines left out: 1", "too large":
        assert part in text


def test_a_later_empty_demonstration_is_the_verdict_but_the_lesson_stays(recording):
    recording.add(99_000, Word("nothing"))
    report = Report(recording).as_json()
    assert (report["verdict"], report["lesson"]["samples"]) == ("nothing", 4)


def test_a_crash_and_the_firmwares_figures_are_shown_as_plain_text():
    outcome = Outcome(b"", Crash("ValueError: \x1b[2J", Path("mine.py"), 7), program_bytes=3900, missed_ticks=0)
    text = Report(Recording(), outcome=outcome).as_text()
    assert "mine.py:7" in text
    assert "\x1b" not in text
    assert [line.split()[-1] for line in text.splitlines() if "bytes" in line or "missed" in line] == ["3,900", "0"]


def test_the_picture_has_the_meant_points_and_the_robots_own_line(recording, tmp_path):
    strip = Strip("A real hub", recording.lessons[-1])
    [axes] = draw([strip]).axes
    assert axes.collections[0].get_offsets()[:, 1].tolist() == [y for _, y in POINTS]
    assert axes.lines[0].get_xydata().tolist() == [[20, 28], [130, 197]]
    save_picture([strip, Strip("Empty", None)], tmp_path / "odd name.svg")
    assert (tmp_path / "odd name.svg").stat().st_size > 1000
