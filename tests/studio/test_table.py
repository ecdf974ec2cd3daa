"""The competition table: a route is dragged, listed, changed and saved, on the user's own mat."""

from math import dist
from pathlib import Path

import pytest
from matplotlib.image import imsave
from msgspec.structs import replace
from pytest import approx

from showbot_host.errors import UserError
from showbot_host.lessons.files import load_lesson
from showbot_host.lessons.route import AttachmentMove
from showbot_host.simulation import simulate
from showbot_host.studio.commands import Arrange, Press, Slide
from showbot_host.studio.panels import panels
from showbot_host.studio.rooms import things_in
from showbot_host.telemetry import Mode
from showbot_host.world.room_plan import Wall
from tests.studio.page import Page
from tests.studio.rehearsal import Rehearsal

_STEPS = "state.panels?.steps?.map((step) => step.words)"
_IS_RED = """(point) => {
    const [red, green] = floor.getContext("2d").getImageData(...camera.toPixels(point), 1, 1).data;
    return red > 200 && green < 60;
}"""


def run_out(room):
    room.until(lambda: room.notebook.mode == Mode.IDLE)
    return room.hint


def test_the_arm_moves_where_a_quick_drag_ended_and_a_pull_back_reverses():
    room = Rehearsal("route")
    room.press("teach")
    room.drag([(1200, 200)], 0.3)
    room.obey(Slide("arm", 80))
    room.wait(0.5)
    assert "when the robot has caught up" in room.hint.hint and room.view()["slid"] == [80]
    room.wait(4)
    room.drag([(900, 200)], 1)
    room.wait(2)
    assert room.hint.hint == "It has 3 steps so far. Press Go, or show more."
    room.press("go")
    out, arm, back = room.notebook.lesson.steps
    assert (out.mm, back.mm, arm.target_deg, arm.while_driving) == (approx(1000, abs=15), approx(-300, abs=15), 80, 0)
    assert run_out(room).hint.startswith("You did it!") and dist(room.here, (900, 200)) < 20


def test_teach_more_goes_on_from_the_routes_end_and_teach_from_its_start():
    room = Rehearsal("route")
    room.press("teach")
    room.drag([(800, 200)], 2)
    room.obey(Slide("arm", 80))
    room.press("go")
    room.press("more")  # In the middle of its run.
    assert dist(room.here, (800, 200)) < 15 and room.view()["slid"] == approx([80], abs=2)
    assert room.hint.hint.startswith("It is at the end of its route.") and "what comes next" in room.hint.detail
    room.drag([(800, 700)], 2)
    with pytest.raises(UserError, match="cannot be carried"):
        room.obey(Press("home"))
    room.press("go")
    assert run_out(room).is_success and dist(room.here, (800, 700)) < 20
    assert room.notebook.lesson._plan.spin_grip == 0  # It would mislead a real robot that is sent this route.
    room.press("teach")
    assert room.here == approx((200, 200))


@pytest.mark.parametrize("ticks", range(0, 20, 5))
def test_the_panels_outlast_a_short_route_that_arrives_before_the_hub_says_that_it_is_idle(ticks):
    room = Rehearsal("route")
    room.press("teach")
    room.drag([(500, 200)], 1)
    room.wait(6 + ticks / 50)
    room.obey(Press("go"))
    room.until(lambda: panels(room.notebook)["is_final"])
    assert len(panels(room.notebook)["steps"]) == 1


def test_a_route_is_driven_from_wherever_it_is_put_until_to_start():
    room = Rehearsal("route")
    room.teach([(800, 200)], rest_s=1)
    run_out(room)
    room.drag([(1000, 800)], 0.2)
    room.wait(0.1)
    room.press("go")
    assert run_out(room).is_success and dist(room.here, (1600, 800)) < 20
    room.press("home")
    room.press("go")
    assert run_out(room).is_success and dist(room.here, (800, 200)) < 20


def test_the_coach_tells_of_a_wall_in_the_way_and_of_a_push_that_taught_nothing():
    room = Rehearsal("route")
    room.teach([(1200, 200)], rest_s=1)
    room.obey(Arrange(replace(things_in(room.stage.scenario), walls=(Wall((700, 0), (700, 600)),))))
    assert (run_out(room).hint, room.hint.is_trouble) == ("It ran into a wall.", True)
    room.press("teach")
    room.press("go")
    assert room.hint.hint == "That was too little to learn from. It still knows its earlier lesson."


def test_the_coach_says_at_once_that_a_push_is_too_long():
    room = Rehearsal("route")
    room.press("teach")
    room.rover.place(1000, 400, 0)
    room.hold_keys(1, 1, seconds=60)
    assert (room.hint.hint, room.hint.press) == ("The route is too long. Teach it as two routes.", "go")
    room.press("go")
    assert (room.hint.hint, room.hint.press) == ("The route was not changed.", "teach")


def test_a_step_that_cannot_be_is_refused_and_one_that_is_blocked_is_named():
    page = Page("route")
    steps = page.show()["panels"]["steps"]
    arm = 1 + [step["words"].startswith("Move arm") for step in steps].index(True)
    assert "Step 2 is too long" in page.send("edit", number=2, to=[50_000, 0])["notice"]
    assert "cannot be changed" in page.send("edit", number=len(steps) + 1, to=None)["notice"]
    page.enter("route", **page.send("edit", number=arm, to=[170, 200])["edited"])
    page.send("press", action="go")
    assert page.until(lambda state: state["coach"]["is_trouble"])["coach"]["hint"].startswith(f"Step {arm} is blocked")


def test_a_route_from_a_real_hub_opens_on_the_table_and_its_recording_lists_the_steps():
    page, lesson = Page(), Path(__file__).parents[1] / "routes" / "version_1.json"
    page.open("out.json", lesson.read_bytes())
    page.send("press", action="go")
    page.until(lambda state: state["coach"]["is_success"] or state["coach"]["is_trouble"])
    assert (page.state["source"]["name"], len(page.state["panels"]["steps"])) == ("route", 11)
    assert b"drive_to_tape(267)" in page.download("program")
    page.open("out.csv", page.download("recording"))
    page.send("seek", seconds=1e6)
    assert len(page.until(lambda state: "whole" in state["coach"]["hint"])["panels"]["steps"]) == 11


def test_a_saved_table_keeps_the_size_of_a_larger_mat_and_is_still_a_table():
    page = Page("route", mat_mm=[3000, 1000])
    page.open("room.toml", page.download("room"))
    assert (page.state["room"]["size_mm"], page.state["source"]["is_table"]) == ([3000, 1143], True)


def at_the_table(visit, **options):
    visitor = visit(**options)
    visitor.enter("route")
    visitor.until("state.panels?.steps && !state.task")
    return visitor


def drag_a_run(visitor):
    visitor.press("Teach")
    visitor.settle("teaching")
    visitor.drag(visitor.robot_mm, (700, 200), steps=4)
    visitor.page.get_by_role("slider", name="arm").fill("90")
    visitor.until("state.coach.hint.startsWith('It has 2 steps so far')")


def drives_to_its_end(visitor):
    visitor.press("Go")
    visitor.until("state.coach.hint === 'You did it! It drove the whole route by itself.'")
    return visitor.robot_mm


@pytest.mark.slow
@pytest.mark.parametrize("where", ["address", "site"])
def test_a_run_is_dragged_changed_saved_and_kept(visit, where, request, tmp_path):
    visitor = at_the_table(visit, at=request.getfixturevalue(where))
    page = visitor.page
    drag_a_run(visitor)
    page.wait_for_timeout(1200)
    visitor.reload()  # In the middle of the teaching.
    assert "Move arm to 90 degrees." in visitor.text("#route") and not page.is_visible("#kept")
    assert dist(drives_to_its_end(visitor), (700, 200)) < 25

    page.click("summary")
    page.get_by_role("spinbutton", name="mm forward").fill("300")
    page.keyboard.press("Enter")
    visitor.until(f"{_STEPS}[0] === 'Drive 300 mm forward.'")
    assert dist(drives_to_its_end(visitor), (500, 200)) < 10 and visitor.read("state.robot.arms_deg") == [90]
    (program := tmp_path / "run.py").write_text(visitor.save("Program").read_text())
    assert "base.straight(300)" in program.read_text()
    path = simulate(program).result.driven_path
    assert dist(path[0][:2], path[-1][:2]) == approx(300, abs=10)
    assert isinstance(load_lesson(visitor.save("Lesson")).steps[1], AttachmentMove)

    page.click("summary:has-text('Move arm')")
    page.get_by_role("button", name="Delete").dblclick()
    visitor.notice_says("Step 2 is deleted")
    visitor.until(f"{_STEPS}.join() === 'Drive 300 mm forward.'")
    visitor.reload()
    visitor.press("Undo")
    visitor.until(f"{_STEPS}.join() === 'Drive 300 mm forward.,Move arm to 90 degrees.'")


@pytest.mark.slow
def test_keys_alone_teach_and_change_a_route(visit):
    visitor = at_the_table(visit)
    keyboard = visitor.page.keyboard
    keyboard.press("t")
    visitor.settle("teaching")
    assert "Hold ↑" in visitor.text("#coach")
    for key, condition in ("ArrowUp", "at_mm[0] > 400"), ("ArrowLeft", "heading_rad > 1"):
        keyboard.down(key)
        visitor.until(f"state.robot.{condition}")
        keyboard.up(key)
    keyboard.press("g")
    visitor.until("state.coach.is_success")
    while visitor.read("document.activeElement.tagName") != "SUMMARY":
        keyboard.press("Tab")
    for key in "Enter", "Tab", "2", "5", "t", "0", "ArrowUp", "Enter":
        keyboard.press(key)
    visitor.until(f"{_STEPS}[0] === 'Drive 251 mm forward.' && state.hub.mode === 'idle'")
    assert visitor.read("document.activeElement.textContent") == "Drive 251 mm forward."


@pytest.mark.slow
def test_a_finger_drags_a_route_and_deletes_a_step_on_a_phone(visit):
    visitor = at_the_table(visit, size=(390, 800), has_touch=True, is_mobile=True)
    page = visitor.page
    page.tap("#teach")
    visitor.settle("teaching")
    assert "finger" in visitor.text("#coach")
    screen = page.context.new_cdp_session(page)
    for kind, x_mm in ("touchStart", 200), ("touchMove", 500), ("touchMove", 900), ("touchEnd", None):
        points = [dict(zip("xy", visitor.pixels((x_mm, 200)), strict=True))] if x_mm else []
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        page.wait_for_timeout(100)
    visitor.until("state.coach.hint.startsWith('It has 1 step so far')")
    page.tap("#go")
    visitor.settle("running")
    page.tap("summary")
    assert visitor.read("document.documentElement.scrollWidth") == 390
    page.get_by_role("button", name="Delete").tap()
    visitor.until("!state.hub.has_lesson")
    assert "None yet" in visitor.text("#route")


@pytest.mark.slow
def test_a_mat_lies_at_its_real_size_and_outlasts_a_reload_a_reset_and_another_tab(visit, tmp_path):
    visitor = visit()
    page, other = visitor.page, at_the_table(visit, beside=visitor)
    page.bring_to_front()
    imsave(mat := tmp_path / "mat.png", [[(1.0, 0, 0)] * 40] * 20)
    page.set_input_files("#file", mat)  # Open takes it to the table.
    visitor.notice_says("mat.png is on the table. Type the mat’s real width")  # noqa: RUF001

    def type_width(text):
        page.get_by_label("Real width").fill(text)
        page.keyboard.press("Enter")

    def is_there():
        visitor.until(f"state.mat && ({_IS_RED})([980, 480]) && ![[1020, 480], [980, 520]].some({_IS_RED})")
        assert "by 500 mm" in " ".join(visitor.text("#mat").split())

    type_width("1000")
    is_there()
    type_width("9000")
    visitor.notice_says("That mat would be 9000 by 4500 mm. Each side must be from 200 to 4400 mm.")
    for name, content, words in ("a.png", b"words", "not a picture"), ("b.png", bytes(10_000_001), "over 10 MB"):
        page.set_input_files("#mat-file", {"name": name, "mimeType": "image/png", "buffer": content})
        visitor.notice_says(f"{name} is {words}")
    visitor.reload()
    is_there()
    visitor.press("Reset")
    visitor.press("Take away")
    visitor.until(f"!({_IS_RED})([500, 400])")
    visitor.press("Bring it back")
    is_there()

    other.page.bring_to_front()
    drag_a_run(other)
    other.notice_says("Another tab has worked in this room too")
    drives_to_its_end(other)
    other.reload()
    for _ in range(2):  # The teaching, and the other tab's work.
        other.press("Undo")
    other.until("state.mat && state.source.mat_mm?.[0] === 1000")
