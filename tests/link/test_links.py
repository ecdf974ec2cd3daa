"""The same small programs over each link, in good weather and bad."""

import asyncio
import random
import struct
from pathlib import Path

import pytest
from pybricksdev.ble.pybricks import Command, CommandError

from showbot_host.bundling.mpy import compile_blob
from showbot_host.tables.recorded import load_recording
from showbot_host.telemetry import Text
from tests.link.hub import EmulatedHub

every_link = pytest.mark.parametrize("link", ["bluetooth", "serial", "usb"])
COUNTER = """
from pybricks.tools import wait
for count in range(1000):
    print("count", count)
    wait(100)
"""
DRIVER = """
from pybricks.parameters import Port
from pybricks.pupdevices import Motor
from pybricks.tools import wait
Motor(Port.A).run(400)
print("driving")
wait(100000)
"""


def recorded_text(path="run.csv"):
    return [message.line for _, message in load_recording(Path(path)).entries if isinstance(message, Text)]


def after_chunks(hub, chunks, fault):
    def count(command):
        if sum(sent[0] == Command.COMMAND_WRITE_USER_RAM for sent in hub.commands) == chunks:
            hub.on_command = lambda _: None
            fault()

    hub.on_command = count


@every_link
def test_a_program_is_sent_started_and_heard(desk, hub, link):
    desk.attach(hub, link)
    run = desk.showbot("upload", desk.program("print('sum', sum(range(100)))"), "--record", "run.csv")
    assert (run.status, run.err) == (0, "")
    assert "\nsum 4950\n" in run.out and recorded_text() == ["sum 4950"]


@pytest.mark.parametrize("link", ["bluetooth", "serial"])
def test_ctrl_c_stops_the_motors_and_reports(desk, hub, link):
    desk.attach(hub, link)
    rotor = hub.board.built_in_motors["A"].rotor

    async def user():
        await desk.until(lambda: rotor.speed_dps > 300)
        desk.press_ctrl_c()

    run = desk.showbot("upload", desk.program(DRIVER), user=user)
    assert run.status == 0 and "Recording: showbot-" in run.out
    assert not hub.running and not rotor.powered


def test_ctrl_c_just_as_the_program_starts_still_stops_it(desk, hub):
    desk.attach(hub)
    hub.on_command = lambda command: command[0] == Command.START_USER_PROGRAM and desk.press_ctrl_c()
    desk.showbot("upload", desk.program(DRIVER))
    hub.pass_time(0.2)
    assert not hub.running


def test_ctrl_c_during_the_upload_starts_nothing_and_the_next_upload_works(desk, hub):
    radio = desk.attach(hub)
    after_chunks(hub, 3, desk.press_ctrl_c)
    assert desk.showbot("upload", desk.program(DRIVER)).status == 130
    assert not hub.running and not radio.connected
    assert "\nagain\n" in desk.showbot("upload", desk.program("print('again')")).out


def test_a_program_that_ignores_the_stop_is_reported(desk, hub):
    desk.attach(hub)
    stubborn = "from pybricks.tools import wait\nwhile True:\n  try: wait(1000)\n  except SystemExit: pass"

    async def user():
        await desk.until(lambda: hub.running)
        await asyncio.sleep(0.2)
        desk.press_ctrl_c()

    desk.showbot("upload", desk.program(stubborn), user=user).fails_with("did not stop", "hold the centre button")


@every_link
def test_a_link_cut_during_the_upload_is_explained(desk, hub, link, tmp_path):
    after_chunks(hub, 3, desk.attach(hub, link).cut)
    desk.showbot("upload", desk.program(COUNTER)).fails_with("link to the hub was lost", "try again")
    assert not list(tmp_path.glob("*.csv"))


@every_link
def test_a_stall_during_the_upload_is_explained(desk, hub, link):
    desk.attach(hub, link)
    after_chunks(hub, 3, lambda: setattr(hub, "stalled", True))
    desk.showbot("upload", desk.program(COUNTER)).fails_with("stopped answering")
    assert desk.now_s < 12


@every_link
@pytest.mark.parametrize("fault", ["cut", "stall"])
def test_a_link_that_fails_while_watching_keeps_what_was_received(desk, hub, link, fault):
    cut = desk.attach(hub, link).cut

    async def user():
        await desk.until(lambda: b"count 3\r\n" in hub.printed)
        await asyncio.sleep(0.05)
        cut() if fault == "cut" else setattr(hub, "stalled", True)

    run = desk.showbot("upload", desk.program(COUNTER), "--record", "run.csv", user=user)
    run.fails_with("was lost" if fault == "cut" else "stopped answering", "may still be running")
    assert recorded_text() == [f"count {count}" for count in range(4)] and "Recording: run.csv" in run.out


def test_noise_between_serial_frames_is_ignored(desk, hub):
    cable, rng = desk.attach(hub, "serial"), random.Random(2)
    cable.noise = b"Traceback\r\n>>> " + rng.randbytes(200) + b"\2"
    run = desk.showbot("upload", desk.program(COUNTER.replace("1000", "3")), "--record", "run.csv")
    assert run.status == 0 and recorded_text() == ["count 0", "count 1", "count 2"]


def test_a_serial_hub_that_forgets_the_computer_is_reminded(desk, hub):
    cable = desk.attach(hub, "serial")

    async def user():
        await desk.until(lambda: b"count 1\r\n" in hub.printed)
        cable.forget()

    desk.showbot("upload", desk.program(COUNTER.replace("1000", "18")), "--record", "run.csv", user=user)
    assert "count 5" not in recorded_text() and recorded_text()[-1] == "count 17"


@pytest.mark.parametrize("link", ["bluetooth", "serial"])
def test_a_quiet_program_is_not_taken_for_a_lost_link(desk, hub, link):
    attached = desk.attach(hub, link)
    if link == "serial":
        set_lines = attached.set_lines
        attached.set_lines = lambda dtr, rts: set_lines(dtr or pytest.fail("Dropping DTR loses output."), rts)
    run = desk.showbot("upload", desk.program("from pybricks.tools import wait\nwait(9000)\nprint('awake')"))
    assert run.status == 0 and "\nawake\n" in run.out


@pytest.mark.parametrize("link", ["serial", "usb"])
def test_a_running_program_is_left_alone(desk, hub, link):
    desk.attach(hub, link)
    hub.emulator.computer.download(compile_blob(COUNTER))
    hub.emulator.computer.start()
    desk.showbot("upload", desk.program("print(1)")).fails_with(
        "already running", "back" if link == "usb" else "centre"
    )
    assert hub.running


def test_the_size_limit_is_the_one_that_the_hub_reports(desk, hub):
    desk.attach(hub)
    hub.values[3] = hub.values[3][:6] + struct.pack("<I", 1234) + hub.values[3][10:]
    desk.showbot("upload", desk.program(f"print('{'x' * 1300}')")).fails_with("1,234")
    assert not hub.commands


def test_what_the_hub_would_get_wrong_is_not_sent(desk, hub):
    desk.attach(hub)
    desk.showbot("upload", desk.program("print(1)\nprint(2.5)")).fails_with("Move Hub", "mine.py:2")
    assert not hub.commands


def test_a_crash_is_placed_in_the_users_file(desk, hub):
    desk.attach(hub)
    run = desk.showbot("upload", desk.program("# one\n\n\n\n\nitems = [1]\nprint(items[len(items)])\n"))
    assert run.status == 1 and "mine.py:7" in run.out and "past the end" in run.out
    assert "__main__" not in run.out


def test_switching_the_hub_off_is_an_ordinary_end(desk, hub):
    desk.attach(hub)
    freed = "from pybricks.hubs import ThisHub\nThisHub().system.set_stop_button(None)\n"

    async def user():
        await desk.until(lambda: hub.printed)
        hub.board.press_button(True)

    assert desk.showbot("upload", desk.program(freed + COUNTER), user=user).status == 0
    assert hub.emulator.computer.shutting_down


@every_link
def test_typed_lines_reach_a_slow_reader_whole_and_without_control_bytes(desk, hub, link):
    desk.attach(hub, link)
    echo = """
from pybricks.tools import read_input_byte, wait
byte = 0
while byte != 33:
    wait(10)
    if byte := read_input_byte():
        print(end=chr(10 if byte == 13 else byte))
"""
    desk.type(b"\xef\xbb\xbf" + b"0123456789" * 6 + b"\r\nsec\x03ond\n!\n")
    desk.showbot("upload", desk.program(echo), "--record", "run.csv")
    assert recorded_text() == ["0123456789" * 6, "second", "!"]
    assert CommandError.BUSY in hub.errors


def test_a_typed_line_ends_the_hubs_own_input(desk, firmware):
    desk.attach(EmulatedHub("technic"))
    desk.type(b"Ada\n")
    assert "\nhello Ada\n" in desk.showbot("upload", desk.program("print('hello', input())")).out


def test_a_program_is_judged_by_the_firmware_version_that_the_hub_reports(desk, firmware):
    hub = EmulatedHub("technic")
    desk.attach(hub)
    program = desk.program("from pybricks.messaging import *")
    assert "Sending" in desk.showbot("upload", program).out
    hub.values[0x2A26] = b"3.6.1"
    desk.showbot("upload", program).fails_with("messaging", "3.6")
