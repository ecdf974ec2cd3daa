"""Walls tests off from this machine's Bluetooth, USB and serial devices."""

from pathlib import Path

import pytest


class ReachedTheMachine(BaseException):
    """Not an Exception, so that no handler in the product can take it for a missing adapter."""


def _refuse(*_, **__):
    raise ReachedTheMachine


@pytest.fixture(autouse=True)
def own_ports(monkeypatch, tmp_path):
    """The pseudo-terminals that this test made. Only they, and names in its folder, can be opened as ports."""
    import serial

    ports, really_open = set(), serial.Serial.open

    def open_if_own(port):
        if port.port not in ports and not Path(port.port).resolve().is_relative_to(tmp_path.resolve()):
            _refuse()
        really_open(port)

    monkeypatch.setattr("serial.Serial.open", open_if_own)
    for door in (
        "bleak.BleakScanner.__init__",
        "bleak.BleakClient.__init__",
        "serial.serial_for_url",
        "serial.tools.list_ports.comports",
        "usb.core.find",
    ):
        monkeypatch.setattr(door, _refuse)
    return ports
