import asyncio
import os
import re
import termios
from pathlib import Path

from showbot.packing import checksum
from showbot_host.bundling.mpy import compile_blob
from showbot_host.lessons.layout import Layout
from showbot_host.lessons.learning import from_rows
from showbot_host.tables.recorded import load_recording
from showbot_host.telemetry import Garbled, Status

LAYOUT = Layout.parse("|wheel A|level, C ambient, [red]eye")
LESSON = from_rows(LAYOUT, [([light], [3 * light]) for light in range(100)])
LAYOUT_LINE = f"~R [1]|{LAYOUT.text} {checksum(f'[1]|{LAYOUT.text}'.encode())}"
LESSON_LINE = f"~{LESSON.sealed.hex()}"


def status_line(*numbers):
    return " ".join(map(str, ["~", *numbers, checksum(numbers)]))


def store_printer(hub, lines, then=""):
    source = f"from pybricks.tools import *\nfor line in {lines!r}:\n  print(line)\n  wait(200)\n{then}"
    hub.emulator.computer.download(compile_blob(source))


def messages(kind):
    return [message for _, message in load_recording(Path("run.csv")).entries if isinstance(message, kind)]


def test_nothing_starts_until_the_button_is_pressed(desk, hub):
    desk.attach(hub)
    store_printer(hub, [LAYOUT_LINE, status_line(1, 12, 40, 120), "mine \x1b[2J"])

    async def user():
        await asyncio.sleep(6)
        assert not hub.printed
        await desk.press(hub)

    run = desk.showbot("monitor", user=user)
    assert run.status == 0 and "teaching, 12 samples: [red]eye 40, motor 1 120 deg/s" in run.out
    assert "\nmine \ufffd[2J\n" in run.out and "\x1b" not in run.out


def test_enter_on_an_empty_hub_says_to_upload(desk, hub, tmp_path):
    desk.attach(hub)
    desk.type(b"\n")
    desk.showbot("monitor").fails_with("no program", "showbot upload")
    assert not list(tmp_path.iterdir())


def test_a_running_program_is_joined_over_a_cable(desk, hub):
    desk.attach(hub, "serial")
    store_printer(hub, [LAYOUT_LINE, *[status_line(0, 0, 1, 0)] * 3, LAYOUT_LINE, status_line(1, 0, 2, 0)])
    hub.emulator.computer.start()
    hub.pass_time(0.1)
    run = desk.showbot("monitor", "--record", "run.csv")
    assert "already running" in run.out and "Garbled" not in run.out
    assert [status.readings for status in messages(Status)] == [(2,)]


def test_damaged_and_missing_pieces_are_never_read_as_data(desk, hub):
    desk.attach(hub)
    sent = [(1, count, 1000 + count, -700 - count) for count in range(8)]
    store_printer(hub, [LAYOUT_LINE, *(status_line(*numbers) for numbers in sent)])
    hub.mangle = lambda event: event.replace(b"1002", b"1092").replace(b" -705", b"")
    desk.type(b"\n")
    run = desk.showbot("monitor", "--record", "run.csv")
    received = [(status.mode, status.samples, *status.readings, *status.speeds) for status in messages(Status)]
    assert received == [numbers for numbers in sent if numbers[1] not in (2, 5)]
    assert len(messages(Garbled)) == 2 and "Garbled lines left out: 2" in run.out


def test_rows_are_on_disk_while_the_program_runs(desk, hub):
    desk.attach(hub)
    store_printer(hub, [LAYOUT_LINE, status_line(0, 0, 9, 0), "later"])
    desk.type(b"\n")

    async def user():
        await desk.until(lambda: b"later" in hub.printed)
        assert hub.running and [status.readings for status in messages(Status)] == [(9,)]

    desk.showbot("monitor", "--record", "run.csv", user=user)


def test_no_earlier_file_is_replaced(desk, hub, monkeypatch, tmp_path):
    desk.attach(hub)
    store_printer(hub, [LAYOUT_LINE, LESSON_LINE])
    monkeypatch.setattr("time.strftime", lambda *_: "now")
    earlier = [tmp_path / name for name in ("now.csv", "now-2.png", "now-2.lesson.json")]
    for path in earlier:
        path.write_text("kept")
    desk.showbot("monitor", "--record", "now.csv").fails_with("already exists")
    desk.showbot("monitor", "--save-lesson", "now.csv").fails_with("already exists")
    desk.showbot("monitor", "--save-lesson", "a", "--record", "a").fails_with("same file")
    desk.showbot("monitor", "--record", "nowhere/a.csv").fails_with("Make that folder")
    desk.type(b"\n")
    assert "Lesson: now-2-2.lesson.json" in desk.showbot("monitor").out
    assert {path.read_text() for path in earlier} == {"kept"} and len(list(tmp_path.iterdir())) == 6


def test_a_lesson_that_was_asked_for_but_never_came_is_an_error(desk, hub):
    desk.attach(hub)
    store_printer(hub, ["hello"])
    desk.type(b"\n")
    desk.showbot("monitor", "--save-lesson", "kept.json").fails_with("kept.json was not written", "hold its button")


def test_the_live_view_keeps_the_line_that_is_being_typed(desk, hub, terminal, monkeypatch):
    desk.attach(hub)
    statuses = [status_line(2, 0, light, 3 * light) for light in (11, 22, 33)]
    echo = "while True:\n  wait(10)\n  if byte := read_input_byte(): print('got', byte)"
    store_printer(hub, [LAYOUT_LINE, LESSON_LINE, "[bold]mine", *statuses], then=echo)
    monkeypatch.setattr("showbot_host.link.saved_files.save_picture", lambda *_: None)
    modes, keys, screen = termios.tcgetattr(terminal.stdin), terminal.keys, terminal.screen
    terminal.take_over()

    async def user():
        await desk.until(lambda: "or Enter" in screen())
        os.write(keys, b"\r")
        await desk.until(lambda: "[red]eye 11" in screen())
        os.write(keys, b"4x\x7f\x1b[H2")
        await desk.until(lambda: screen().partition("[red]eye 33")[2].endswith("> 42 "))
        assert "got" not in screen()
        os.write(keys, b"\r")
        await desk.until(lambda: "got 13" in screen())
        os.write(keys, b"\3")

    assert desk.showbot("monitor", user=user).status == 0
    assert re.findall(r"got (\d+)", screen())[:3] == ["52", "50", "13"]
    assert "[bold]mine" in screen() and re.search(r"│ motor 1 = .* \* \[red]eye", screen())
    assert not hub.running and termios.tcgetattr(terminal.stdin) == modes
