from contextlib import closing

from showbot_host.lessons.layout import Layout
from showbot_host.reports.recording_file import load_recording
from showbot_host.studio.panels import panels
from showbot_host.studio.watch import Watch
from showbot_host.telemetry import Mode, Status


def test_a_long_lesson_is_recorded_whole_but_not_held_in_memory():
    with closing(Watch()) as watch:
        watch.add(0, Layout.parse("1 1|light 0"))
        for count in range(4000):
            watch.add(200 * count, Status(Mode.TEACHING, count, (count % 100,), (300,)))
        assert len(load_recording(watch.recording_path).entries) == 4001
        assert len(watch.progress().demonstrations[0]) == 1500
        (pair,) = panels(watch.progress())["pairs"]
        assert 200 < len(pair["dots"]) <= 300 and not pair["sums"]
    assert not watch.recording_path.exists()


def test_a_robot_with_no_sensor_has_no_charts():
    with closing(Watch()) as watch:
        watch.add(0, Layout.parse("1 1"))
        watch.add(0, Status(Mode.TEACHING, 0, (), (300,)))
        assert panels(watch.progress())["pairs"] == []
