from pathlib import Path

import numpy as np
import pytest

from showbot_host.brains.brain import Outcome
from showbot_host.errors import Crash
from showbot_host.lessons.layout import Layout
from showbot_host.lessons.learning import from_demonstrations
from showbot_host.reports.dots import dots
from showbot_host.reports.picture import Strip, draw, save_picture
from showbot_host.reports.recording import Entry, Recording, resampled
from showbot_host.reports.report import Report
from showbot_host.telemetry import Garbled, Mode, Status, Text, Word

# A status every 200 ms: it waits, is pushed ever slower into the dark, and rests there. The motor is mirrored.
LIGHTS = [90] * 5 + list(range(90, 10, -2)) + [10] * 15
SPEEDS = [0] * 5 + [-100 - 3 * light for light in range(90, 10, -2)] + [0] * 15


@pytest.fixture
def recording():
    """As from a real hub: no room and no outcome."""
    layout = Layout.parse("|wheel A|level, C ambient, $\\oops{$")
    statuses = [Status(Mode.TEACHING, 0, (light,), (speed,)) for light, speed in zip(LIGHTS, SPEEDS, strict=True)]
    timed = [(200 * index, status) for index, status in enumerate(statuses)]
    lesson = from_demonstrations(layout, [list(resampled(layout, timed))])
    later = [(12_000, message) for message in (lesson, Text("hello"), Garbled("~ 1"), Word("unsaved"))]
    return Recording(Entry(*entry) for entry in [(0, layout), *timed, *later])


def test_the_json_agrees_with_numpy_on_the_dots(recording):
    report, taught = Report(recording).as_json(), recording.lessons[-1]
    *pushes, rest = dots(taught.lesson.layout, taught.lesson, taught.demonstrations)[0][0]
    x, y = np.array(pushes).T
    [sums], [line], [[stop]] = (report["lesson"][key] for key in ("sums", "lines", "stops"))
    assert list(sums.values())[2:] == [len(x), x.sum(), -y.sum(), x @ x, -x @ y]
    assert [*line["slopes"].values(), line["intercept"]] == pytest.approx(np.polyfit(x, y, 1), rel=0.02)
    assert line["r_squared"] == pytest.approx(np.corrcoef(x, y)[0, 1] ** 2, abs=1e-3)
    assert (rest, line["forward"], stop["least"], report["lesson"]["held"]) == ((10, 0), -1, None, None)
    assert 10 <= stop["most"] < 30
    assert report["modes"] == [{"mode": "teaching", "start_ms": 0, "end_ms": 11_800}]
    assert (report["verdict"], report["prints"], report["room"]) == ("learnt", ["hello"], None)


def test_the_text_has_sums_prints_and_warnings(recording):
    text, sums = Report(recording).as_text(), recording.lessons[-1].lesson.five_sums(0, 0)
    for part in "teaching 11.8 s", f" {-sums.products:,}", "It stops", "hello", "lines left out: 1", "too large":
        assert part in text


def test_a_later_empty_demonstration_is_the_verdict_but_the_lesson_stays(recording):
    recording.add(99_000, Word("nothing"))
    report = Report(recording).as_json()
    assert (report["verdict"], bool(report["lesson"]["samples"])) == ("nothing", True)


def test_a_crash_and_the_firmwares_figures_are_shown_as_plain_text():
    outcome = Outcome(b"", Crash("ValueError: \x1b[2J", Path("mine.py"), 7), program_bytes=3900, missed_ticks=0)
    text = Report(Recording(), outcome=outcome).as_text()
    assert "mine.py:7" in text
    assert "\x1b" not in text
    assert [line.split()[-1] for line in text.splitlines() if "bytes" in line or "missed" in line] == ["3,900", "0"]


def test_the_picture_has_the_meant_points_and_the_robots_own_line(recording, tmp_path):
    strip = Strip("A real hub", recording.lessons[-1])
    [axes] = draw([strip]).axes
    assert axes.collections[0].get_offsets()[:, 1].max() == -min(SPEEDS)
    for light, speed in axes.lines[0].get_xydata():
        assert [speed] == strip.taught.lesson.forward_speeds([light])
    save_picture([strip, Strip("Empty", None)], tmp_path / "odd name.svg")
    assert (tmp_path / "odd name.svg").stat().st_size > 1000
