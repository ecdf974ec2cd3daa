import asyncio
import errno
import os
import struct

import bleak
import pytest
import serial
from bleak.exc import BleakBluetoothNotAvailableError, BleakBluetoothNotAvailableReason, BleakDBusError
from pybricksdev.ble.lwp3 import LWP3_HUB_SERVICE_UUID

from tests.link.isolation import ReachedTheMachine


def unavailable(reason):
    return BleakBluetoothNotAvailableError("", BleakBluetoothNotAvailableReason[reason])


def test_without_the_desk_every_way_to_a_device_is_shut(tmp_path_factory):
    from showbot_host.link.finding import find_hub

    for name in None, "a name":
        with pytest.raises(ReachedTheMachine):
            asyncio.run(find_hub(name, None))
    with pytest.raises(ReachedTheMachine):
        bleak.BleakClient("")
    with pytest.raises(ReachedTheMachine):
        serial.Serial(str(tmp_path_factory.mktemp("elsewhere") / "port"))


@pytest.mark.parametrize(
    ("error", "phrase"),
    [
        (unavailable("NO_BLUETOOTH"), "No working Bluetooth adapter"),
        (FileNotFoundError(errno.ENOENT, "no D-Bus"), "start the bluetooth service"),
        (BleakDBusError("org.freedesktop.DBus.Error.ServiceUnknown", []), "start the bluetooth service"),
        (unavailable("POWERED_OFF"), "Switch it on"),
        (unavailable("DENIED_BY_USER"), "privacy settings"),
    ],
)
def test_an_unusable_adapter_is_explained(desk, error, phrase):
    desk.adapter_error = error
    desk.showbot("upload").fails_with(phrase)


@pytest.mark.parametrize("command", ["upload", "monitor"])
def test_no_hub_is_explained_and_leaves_no_file(desk, tmp_path, command):
    desk.showbot(command).fails_with("No hub was found", "running a program cannot be found")
    assert desk.now_s < 11 and not list(tmp_path.iterdir())


def test_several_hubs_are_listed_even_if_one_is_heard_later(desk):
    desk.attach(None, name="Ada\x1b[2J", address="AA:01")
    desk.attach(None, name="Bob", address="AA:02", heard_after_s=1)
    run = desk.showbot("upload")
    run.fails_with("Several hubs", '"Bob" (AA:02)', "AA:01", "--name")
    assert "\x1b" not in run.err
    desk.showbot("upload", "--name", "Cy").fails_with('No hub is called "Cy"', "Bob")


@pytest.mark.parametrize("name", ["bob", "aa:02"])
def test_a_hub_is_chosen_by_name_or_address(desk, hub, name):
    desk.attach(None, name="Ada", address="AA:01")
    desk.attach(hub, name="Bob", address="AA:02", heard_after_s=3)
    assert "\nhello\n" in desk.showbot("upload", desk.program("print('hello')"), "--name", name).out


def test_a_cable_is_preferred_and_needs_no_bluetooth(desk, hub):
    desk.adapter_error = unavailable("NO_BLUETOOTH")
    desk.attach(hub, "serial")
    assert "\nhello\n" in desk.showbot("upload", desk.program("print('hello')")).out


def test_several_cables_are_listed(desk):
    cables = [desk.attach(None, "serial") for _ in range(2)]
    desk.showbot("upload").fails_with("Several hubs", *(cable.device for cable in cables), "--serial")


@pytest.mark.parametrize(
    ("link", "details"),
    [
        ("bluetooth", {"service": LWP3_HUB_SERVICE_UUID}),
        ("serial", {"product": "SPIKE Prime VCP"}),
        ("serial", {"product": None}),
        ("usb", {"interface_class": 3}),
    ],
)
def test_legos_own_firmware_is_named(desk, link, details):
    desk.attach(None, link, **details)
    desk.showbot("upload").fails_with("LEGO's own firmware", "nstall")


def test_a_missing_port_or_a_plain_file_is_explained(desk, tmp_path):
    desk.showbot("upload", "--serial", tmp_path / "port").fails_with("is missing", "leave out --serial")
    desk.showbot("upload", "--serial", desk.program("kept")).fails_with("not a serial port")
    assert (tmp_path / "mine.py").read_text() == "kept"


def test_a_busy_port_is_explained(desk):
    cable = desk.attach(None, "serial")
    with serial.Serial(cable.device, exclusive=True):
        desk.showbot("monitor", "--serial", cable.device).fails_with("is busy", "Close Pybricks Code")


def test_a_forbidden_port_is_explained(desk, monkeypatch):
    def forbid(port):  # File modes would not stop root.
        raise serial.SerialException(errno.EACCES, os.strerror(errno.EACCES))

    monkeypatch.setattr("serial.Serial.open", forbid)
    desk.showbot("upload", "--serial", desk.attach(None, "serial").device).fails_with("permission", "dialout")


@pytest.mark.parametrize(("code", "phrase"), [(errno.EACCES, "udev"), (errno.EBUSY, "is busy")])
def test_a_forbidden_or_busy_ev3_is_explained(desk, code, phrase):
    desk.attach(None, "usb", open_error=code)
    desk.showbot("upload").fails_with(phrase)


def test_a_hub_that_never_finishes_connecting_is_given_up(desk):
    desk.attach(None).connect = asyncio.Event().wait
    desk.showbot("upload").fails_with("would not connect")


def test_other_hubs_and_firmware_are_refused_and_disconnected(desk, hub):
    radio, usual = desk.attach(hub), hub.values
    for change, phrase in [
        ({0x2A50: struct.pack("<BHHH", 1, 0x397, 0xE1, 0)}, "does not run on this kind of hub"),
        ({0x2A26: b"3.3.0"}, "needs 3.6"),
        ({0x2A28: b"2.0.0"}, "upgrade Showbot"),
        ({0x0003: b"?"}, "upgrade Showbot"),
    ]:
        hub.values = usual | change
        desk.showbot("upload").fails_with(phrase)
        assert not radio.connected and not hub.commands
