"""An emulated hub as every link sees it, with the faults that a test can give it."""

import struct

from showbot_host.firmware.emulator import Emulator
from showbot_host.hubs import HUBS


class EmulatedHub:
    def __init__(self, kind="move", devices=None):
        self.kind = kind
        self.emulator = Emulator(kind, devices)
        self.board = self.emulator.board
        # The emulated Bluetooth chips leave out the device information service.
        self.values = {
            0x2A00: b"Pybricks Hub",
            0x2A26: b"4.0.0b5",
            0x2A28: b"1.5.0",
            0x2A50: struct.pack("<BHHH", 1, 0x397, HUBS[kind].kind_id, 0),
            0x0003: self.board.link.capabilities,
        }
        self.commands, self.errors, self.printed = [], [], bytearray()
        self.printed_at = []  # The hub's time and the size of each piece.
        self.on_command = lambda command: None
        self.mangle = lambda event: event
        self.stalled = False
        self._listener, self._status = None, bytes(7)
        self.board.link.subscribers.append(self._notified)

    @property
    def running(self):
        return self.emulator.computer.running

    def pass_time(self, seconds):
        if not self.stalled and not self.board.cpu.halted:
            self.emulator.pass_time(seconds)

    def subscribe(self, listener):
        self._listener = listener
        if listener and not self.stalled:
            listener(self._status)

    def write(self, command, on_response):
        def respond(error):
            self.errors += [error] * bool(error)
            on_response(error)

        self.commands.append(bytes(command))
        self.on_command(command)
        self.board.link.write(bytes(command), respond)

    def _notified(self, event):
        if event[0] == 0:
            self._status = event
        elif event[0] == 1:
            self.printed += event[1:]
            self.printed_at.append((self.board.cpu.seconds, len(event) - 1))
        if self._listener:
            self._listener(self.mangle(event))
