"""The page, used as a person would use it."""

from showbot.packing import checksum
from showbot_host.lessons.files import load_lesson
from showbot_host.reports.recording import Recording
from showbot_host.reports.recording_file import RecordingWriter
from tests.studio.browser import studio

SHADE_EDGE_MM, EYE_AHEAD_MM = 1020, 90


def test_a_dark_seeker_taught_by_mouse_drives_into_the_shade(visit):
    visitor = visit()
    page = visitor.page
    visitor.press("Teach")
    visitor.settle("teaching")
    visitor.drag(visitor.robot_mm, (700, 600), steps=5)
    visitor.until("state.robot.at_mm[0] > 550")
    visitor.drag(visitor.robot_mm, (1330, 570), steps=5)
    visitor.until("state.robot.at_mm[0] > 1200")
    assert "press Go" in page.inner_text("#hint")

    visitor.press("Go")
    visitor.until("state.hub.mode === 'running' && state.robot.at_mm[0] < 700")  # Carried back into the light.
    visitor.until("!state.task && state.status.readings[0] < 10 && Math.max(...state.status.speeds) < 120")
    assert SHADE_EDGE_MM < visitor.robot_mm[0] + EYE_AHEAD_MM < 1500  # It has stopped short of the far wall.
    visitor.until("state.panels.is_final")
    assert "As light rises" in page.inner_text("#words")
    assert "would have overflowed" in page.inner_text("#sums-note")
    assert page.locator("#charts canvas").count() == 2

    visitor.press("Save")
    with page.expect_download() as saving:
        visitor.press("Lesson")
    lesson = load_lesson(saving.value.path())
    assert lesson.speeds([80])[0] > 3 * max(lesson.speeds([5])[0], 30)
    assert f"{lesson.five_sums(0, 0).products:,}" in page.inner_text("#sums")


def test_the_room_can_be_changed_by_mouse_and_reset(visit):
    visitor = visit()
    visitor.drag((420, 960), (300, 700), steps=2)
    visitor.until("state.room.lamps[0].at_mm[1] < 710 && state.status.readings[0] > 92")
    visitor.press("Wall")
    visitor.drag((600, 200), (600, 900), steps=2)
    visitor.press("Line")
    visitor.drag((200, 200), (900, 300), steps=3)
    visitor.press("Erase")
    visitor.drag((1400, 300))
    visitor.until("state.room.walls.length && state.room.lines.length && !state.room.shades.length")
    visitor.press("Move")
    visitor.drag(visitor.robot_mm, (1200, 560), steps=2)
    visitor.until("state.robot.at_mm[0] > 505 && !state.status.speeds[0]")
    assert visitor.robot_mm[0] < 515  # Against the new wall.
    visitor.press("Reset")
    visitor.until("state.menu.visit === 1 && !state.room.walls.length && state.robot.at_mm[0] === 260")


def test_keys_alone_teach_push_and_move_things(visit):
    visitor = visit()
    keys = visitor.page.keyboard
    for key in ["Shift+ArrowUp"] * 14 + ["Shift+ArrowRight"] * 6 + ["Enter"] + ["Shift+ArrowLeft"] * 4 + ["Enter"]:
        keys.press(key)
    visitor.until("state.room.lamps[0].at_mm[0] < 350")
    keys.press("t")
    visitor.settle("teaching")
    keys.down("ArrowUp")
    visitor.until("state.robot.at_mm[0] > 400")
    keys.up("ArrowUp")
    keys.press("g")
    visitor.until("state.hub.mode === 'running'")


def test_a_finger_pushes_the_robot_on_a_tablet_that_shows_everything(visit):
    visitor = visit(size=(768, 1024), has_touch=True)
    screen = visitor.page.context.new_cdp_session(visitor.page)
    for kind, points_mm in ("touchStart", [(260, 560)]), ("touchMove", [(500, 560)]), ("touchEnd", []):
        points = [{"x": x, "y": y} for x, y in map(visitor.pixels, points_mm)]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    visitor.until("state.robot.at_mm[0] > 480")
    box = visitor.page.locator("#learnt").bounding_box()
    assert box["x"] + box["width"] <= 768 and box["y"] + box["height"] <= 1024


def test_names_in_a_recording_stay_text_and_a_lost_studio_is_explained(visit, tmp_path):
    name = "<img src=x><b>eye</b>"
    layout, path = f"1 1|{name} 0".encode(), tmp_path / "<i>.csv"
    with RecordingWriter(path) as writer:
        printed = b"~L %s %d\n~ 0 0 42 7 %d\n<u>hello</u>\n" % (layout, checksum(layout), checksum([0, 0, 42, 7]))
        Recording(listener=writer.write).feed(0, printed)
    with studio() as process:
        visitor = visit(process.address)
        page = visitor.page
        page.set_input_files("#file", path)
        visitor.until("state.task === 'finished' && state.panels?.inputs.length")
        assert name in page.inner_text("#gauges") and name in page.inner_text("#charts")
        assert page.inner_text("#prints") == "<u>hello</u>" and page.inner_text("#detail") == "<i>.csv"
    assert process.returncode == 0
    page.wait_for_selector("#lost[open]")
    assert "showbot studio" in page.inner_text("#lost")
