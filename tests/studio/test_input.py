"""The page, used by mouse, keys and finger, on screens of every size."""

import re

import pytest


def test_the_room_is_drawn_on_and_every_change_can_be_undone(visit):
    visitor = visit()
    lamp_mm = visitor.read("state.room.things.lamps[0].at_mm")
    visitor.drag(lamp_mm, (400, 1000), (300, 300), steps=2)
    visitor.press("Wall")
    visitor.drag((600, 200), (600, 900), steps=2)
    visitor.press("Line")
    visitor.drag((200, 200), (900, 300), steps=3)
    visitor.press("Erase")
    visitor.drag((1700, 300))
    counts = "Object.values(state.room.things).map((things) => things.length).join('')"
    visitor.until(f"{counts} === '10110' && state.room.things.lamps[0].at_mm[1] < 310")
    visitor.press("Reset")
    visitor.until(f"{counts} === '11000'")
    for expected in "10110", "11110", "11100", "11000":
        visitor.page.keyboard.press("Control+z")
        visitor.until(f"{counts} === '{expected}'")
    visitor.press("Undo")
    visitor.until(f"state.room.things.lamps[0].at_mm[1] === {lamp_mm[1]} && !state.history.undo")
    visitor.press("Redo")
    visitor.until("state.room.things.lamps[0].at_mm[1] < 310")


def test_a_lamp_that_the_robot_has_reached_is_what_moves(visit):
    visitor = visit()
    lamp_mm = visitor.read("state.room.things.lamps[0].at_mm")
    visitor.drag(visitor.robot_mm, lamp_mm, steps=2)
    visitor.until("state.robot.at_mm[1] > 1190 && !state.robot.is_lifted")
    visitor.drag(lamp_mm, (900, 400), steps=2)
    visitor.until("state.room.things.lamps[0].at_mm[1] < 410")
    assert visitor.robot_mm[1] > 1190


def test_keys_work_straight_after_choosing_a_room_and_a_double_click_acts_once(visit):
    visitor = visit()
    page, keys = visitor.page, visitor.page.keyboard
    page.focus("#sources")
    visitor.enter("light-seeker")
    keys.press("t")
    visitor.settle("teaching")
    assert "Hold ↑ to push it" in visitor.text("#coach")
    for key in "ArrowDown", "End", "b":
        page.focus("#sources")
        keys.press(key)
    page.focus("#sources")
    keys.down("ArrowUp")
    visitor.until("state.robot.at_mm[0] > 700")
    keys.up("ArrowUp")
    keys.press("f")
    visitor.until("state.pace.fast && state.seconds > 8")
    assert visitor.read("state.source.name") == "light-seeker"
    for mode in "running", "idle":
        page.dblclick("#go", delay=150)
        visitor.settle(mode)
        page.wait_for_timeout(500)
        assert visitor.read("state.hub.mode") == mode


def test_keys_alone_move_things(visit):
    visitor = visit()
    up, right = (round(mm * visitor.read("camera.scale") / 12) for mm in (500, 220))
    for key in ["Shift+ArrowUp"] * up + ["Shift+ArrowRight"] * right + ["Enter", *["Shift+ArrowLeft"] * 4, "Enter"]:
        visitor.page.keyboard.press(key)
    visitor.until("state.room.things.lamps[0].at_mm[0] < 400")


def test_a_notice_goes_when_the_user_acts_and_never_hides_the_hint(visit):
    visitor = visit()
    visitor.press("Save")
    visitor.press("Lesson")
    notice, coach = visitor.page.locator("#notice"), visitor.page.locator("#coach").bounding_box()
    notice.wait_for()
    assert "Teach" in notice.inner_text() and notice.bounding_box()["y"] > coach["y"] + coach["height"]
    visitor.press("Teach")
    assert notice.is_hidden()


def test_a_finger_teaches_on_a_phone(visit):
    visitor = visit(size=(375, 667), has_touch=True, is_mobile=True)
    visitor.page.tap("#teach")
    visitor.settle("teaching")
    visitor.until("coach.innerText.includes('with your finger')")
    screen = visitor.page.context.new_cdp_session(visitor.page)
    for kind, points_mm in ("touchStart", [visitor.robot_mm]), ("touchMove", [(800, 700)]), ("touchEnd", []):
        points = [{"x": x, "y": y} for x, y in map(visitor.pixels, points_mm)]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    visitor.until("state.robot.at_mm[0] > 750 && state.status.samples")


_LAYOUT_FAULTS = """() => {
    const shown = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.offsetParent);
    const name = (each) => each.id || each.textContent || each.tagName;
    const parts = shown("header button, header select, #coach, #room, #stage button, #sliders input, aside section");
    const overlap = (a, b) => Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top) > 1;
    const boxes = parts.map((each) => each.getBoundingClientRect());
    return [
        ...parts.filter((_, one) => boxes.some((box, other) => one !== other && overlap(box, boxes[one]))),
        ...shown("#coach, #words, #charts, #sums, aside, button").filter(
            (each) => !each.matches(".next") &&
                each.scrollHeight + each.scrollWidth > each.offsetHeight + each.offsetWidth + 4),
        ...shown("#charts canvas, #room").filter((each) => each.clientHeight < 90 || each.clientWidth < 90),
        ...parts.filter((_, index) => boxes[index].left < 0 || boxes[index].right > innerWidth),
    ].map(name);
}"""


@pytest.mark.slow
@pytest.mark.parametrize("room", ["bump-and-turn", "pointer"])
def test_nothing_overlaps_or_is_cut_off_on_any_screen(visit, address, room):
    visitor = visit(f"{address}#{room}")
    visitor.press("Fast")
    visitor.press("Show me")
    visitor.until("state.panels.is_final")
    visitor.press("Pause")
    for size in (1280, 600), (1366, 650), (1024, 768), (600, 900), (360, 640), (740, 360), (1920, 1080):
        visitor.page.set_viewport_size({"width": size[0], "height": size[1]})
        assert visitor.page.evaluate(_LAYOUT_FAULTS) == [], size


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_pupils_sheet_prints_on_one_page(visit, paper):
    visitor = visit()
    visitor.press("Help")
    with visitor.page.context.expect_page() as opening:
        visitor.page.get_by_role("link", name="sheet").click()
    opening.value.get_by_text("http://127.0.0.1").wait_for()
    assert len(re.findall(rb"/Type /Page\b", opening.value.pdf(format=paper))) == 1


def test_sliders_pose_an_arm_and_the_arrow_buttons_work_a_remote(visit, address):
    visitor = visit(f"{address}#pointer")
    visitor.page.get_by_role("slider", name="board").fill("200")
    visitor.page.get_by_role("slider", name="pointer").fill("45")
    visitor.until("state.robot.arms_deg[0] === 45 && Math.abs(state.status.readings[0] - 200) < 15")
    visitor.press("Take away")
    visitor.until("!state.room.boards.length && sliders.innerText.includes('away\\nTake away')")
    visitor.enter("remote")
    visitor.settle("idle")
    visitor.press("Teach")
    visitor.settle("teaching")
    start_mm = visitor.robot_mm[0]
    visitor.page.get_by_role("button", name="Forward").click(delay=800)
    visitor.until(f"state.robot.at_mm[0] > {start_mm + 20} && !state.status.speeds[1]")


def test_the_arrows_reach_the_robot_after_a_slider(visit, address):
    visitor = visit(f"{address}#tilt-steer")
    visitor.press("Teach")
    visitor.settle("teaching")
    visitor.page.get_by_role("slider", name="tilt").click(position={"x": 10, "y": 15})
    visitor.until("state.slid[0] < -25")
    visitor.page.keyboard.down("ArrowLeft")
    visitor.until("state.robot.heading_rad > 0.3 && coach.innerText.includes('It is learning')")


def test_a_missed_grab_leaves_the_shade_and_its_name_drags_it(visit):
    visitor = visit()
    visitor.drag((1600, 500), (1200, 300), steps=2)
    visitor.drag(name_mm := (1650, 1190), (name_mm[0] - 300, name_mm[1]), steps=2)
    visitor.until("state.room.things.shades[0].at_mm[0] < 2000")
    assert visitor.read("state.room.things.shades[0].at_mm") == pytest.approx([1800, 700], abs=10)


_SCRIBBLE = """async () => {
    const { press, drag, release } = await import("./room/gestures.js");
    press([200, 200]);
    for (let step = 1; step <= 1200; step++) drag([200 + step, 200 + 100 * (step % 2)]);
    release();
}"""


def test_a_long_stroke_is_whole_and_as_wide_as_the_line_that_was_erased(visit, address):
    visitor = visit(f"{address}#take-over")
    visitor.press("Erase")
    visitor.drag((1880, 700))
    visitor.until("!state.room.things.lines.length")
    visitor.press("Line")
    visitor.page.evaluate(_SCRIBBLE)
    visitor.until("state.room.things.lines.length")
    lines = visitor.read("state.room.things.lines")
    assert lines[-1]["points_mm"][-1] == [1400, 200] and {line["width_mm"] for line in lines} == {20}
    assert sum(len(line["points_mm"]) - 1 for line in lines) == 1200
    visitor.press("Undo")
    visitor.until("!state.room.things.lines.length")


@pytest.mark.slow
def test_advice_to_teach_it_better_goes_once_the_coach_has_seen_it_work(visit, address):
    visitor = visit(f"{address}#bump-and-turn")
    visitor.press("Fast")
    visitor.press("Show me")
    visitor.until("state.coach.is_success && state.panels.advice.length", seconds=60)
    assert "You did it" in visitor.text("#coach") and "made no difference" not in visitor.text("#words")
    visitor.reload()
    assert "The light made no difference" in visitor.text("#words")
