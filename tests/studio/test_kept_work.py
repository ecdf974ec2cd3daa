"""Nothing that a pupil can do loses their room, lesson or recording."""

from showbot.packing import checksum
from showbot_host.tables.recorded import load_recording
from tests.studio.browser import studio

_DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def test_work_outlasts_all_that_used_to_lose_it(visit):
    with studio() as process:
        visitor = visit(process.address)
        page = visitor.page
        visitor.press("Wall")
        visitor.drag((900, 100), (1100, 100), steps=2)
        visitor.teach((1700, 700))
        visitor.press("Stop")
        words, lesson, recording = visitor.text("#words"), visitor.save("Lesson"), visitor.save("Recording")

        def is_all_there():
            visitor.until("state.room?.things.walls.length === 1 && state.panels?.is_final")
            visitor.until(f"document.getElementById('words').innerText === {words!r}")
            assert visitor.read("state.panels.pairs[0].dots.length") > 10
            assert load_recording(visitor.save("Recording")).spells[:2] == load_recording(recording).spells[:2]

        page.reload()
        visitor.look_in()
        is_all_there()
        visitor.enter("bounce")
        page.go_back()
        is_all_there()
        page.set_input_files("#file", recording)
        visitor.until("state.source.kind === 'replay'")
        visitor.enter("dark-seeker")
        is_all_there()
        visitor.press("Reset")
        visitor.until("!state.hub.has_lesson")
        visitor.press("Undo")
        is_all_there()
        visitor.press("Fast")
        visitor.press("Show me")
        visitor.until("state.hub.mode === 'running' && state.room.things.walls.length === 1")
        visitor.press("Undo")
        is_all_there()
    page.wait_for_selector("#lost[open]")
    assert "showbot studio" in visitor.text("#lost")
    with studio("--port", process.address.rstrip("/").rpartition(":")[2]):
        visitor.press("Try again")
        page.wait_for_selector("#lost", state="hidden")
        is_all_there()
        assert visitor.save("Lesson").read_bytes() == lesson.read_bytes()


def test_saved_files_open_in_another_browser_by_picker_and_by_drop(visit):
    first = visit()
    first.press("Lamp")
    first.drag((300, 300))
    first.teach((1700, 700))
    room, lesson = first.save("Room"), first.save("Lesson")
    second = visit()
    second.enter("bounce")
    second.page.evaluate(_DROP, ["mine.json", lesson.read_text()])
    second.until("state.source.name === 'dark-seeker' && state.panels?.is_final")
    assert second.text("#words") == first.text("#words")
    second.page.set_input_files("#file", room)
    second.until("state.source.name === 'opened-room' && state.room.things.lamps.length === 2")
    second.page.set_input_files("#file", lesson)
    second.until("state.source.name === 'opened-room' && state.hub.has_lesson")
    second.press("Go")
    second.until("state.robot.at_mm[0] > 500")


def test_names_in_pasted_text_stay_text(visit):
    name = "<img src=x><b>eye</b>"
    layout = f"1 1|{name} 0"
    printed = f"~L {layout} {checksum(layout.encode())}\n~ 0 0 42 7 {checksum([0, 0, 42, 7])}\n<u>hello</u>"
    visitor = visit()
    visitor.press("Connect a hub")
    assert "cannot reach a hub" in visitor.text("#connect")
    visitor.page.fill("#pasted", printed)
    visitor.press("Show its graphs")
    visitor.until("state.hub.prints.length && state.panels?.inputs.length")
    assert name in visitor.text("#gauges") and name in visitor.text("#charts")
    assert visitor.text("#prints") == "<u>hello</u>"
