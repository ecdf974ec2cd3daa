"""A computer on a desk with its hubs. The event loop runs on the hubs' time, so the real time limits cost little."""

import asyncio
import os
import selectors
import signal
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from showbot_host.cli.main import main
from tests.link.links import Radio, SerialCable, UsbBrick

_STEP_S, _PATIENCE_S = 0.005, 90


@dataclass
class Run:
    status: int
    out: str
    err: str

    def fails_with(self, *phrases):
        assert self.status == 1
        assert self.err.count("showbot: ") == 1 and "Traceback" not in self.err
        for phrase in phrases:
            assert phrase in self.err


class Desk:
    def __init__(self, monkeypatch, capsys, own_ports):
        self.now_s = 0.0
        self.radios, self.cables, self.bricks = [], [], []
        self.adapter_error = None
        self._capsys, self._own_ports = capsys, own_ports
        self._user = self._user_task = None
        reading, self._keys = os.pipe()
        self._stdin = os.fdopen(reading)
        monkeypatch.setattr("sys.stdin", self._stdin)
        monkeypatch.setattr("asyncio.events.new_event_loop", self._new_loop)
        monkeypatch.setattr("bleak.BleakScanner", self._scanner)
        monkeypatch.setattr("pybricksdev.connections.pybricks.BleakClient", lambda radio, **rest: radio.client(**rest))
        monkeypatch.setattr("serial.tools.list_ports.comports", lambda: self.cables)
        for line in ("dtr", "rts"):  # A pseudo-terminal has neither.
            monkeypatch.setattr(f"serial.Serial._update_{line}_state", lambda port: self._set_lines(port))
        monkeypatch.setattr("usb.core.find", lambda **_: self.bricks)

    def attach(self, hub, link="bluetooth", **details):
        kind, links = {
            "bluetooth": (Radio, self.radios),
            "serial": (SerialCable, self.cables),
            "usb": (UsbBrick, self.bricks),
        }[link]
        links.append(kind(hub, **details))
        self._own_ports.update(cable.device for cable in self.cables)
        return links[-1]

    def program(self, source, name="mine.py"):
        Path(name).write_text(source, encoding="utf-8")
        return name

    def showbot(self, *words, user=None):
        """`user` is a coroutine function that plays the person meanwhile. It must reach its end."""
        self._user = user
        status = main([str(word) for word in words])
        run = Run(status, *self._capsys.readouterr())
        if user:
            assert not self._user_task.cancelled(), f"The command ended before the user did: {run}"
            self._user_task.result()
        return run

    def type(self, keys):
        os.write(self._keys, keys)

    def press_ctrl_c(self):
        signal.raise_signal(signal.SIGINT)

    async def until(self, condition):
        while not condition():
            await asyncio.sleep(0.02)

    async def press(self, hub, seconds=0.1):
        hub.board.press_button(True)
        await asyncio.sleep(seconds)
        hub.board.press_button(False)

    def clear(self):
        for cable in self.cables:
            cable.cut()
        os.close(self._keys)
        self._stdin.close()

    def _set_lines(self, port):
        for cable in self.cables:
            if cable.device == port.port:
                cable.set_lines(port.dtr, port.rts)

    @asynccontextmanager
    async def _scanner(self, hear, services):
        if self.adapter_error:
            raise self.adapter_error
        for radio in self.radios:
            if radio.service_uuids[0] in services and not (radio.hub and radio.hub.running):
                asyncio.get_running_loop().call_later(radio.heard_after_s, hear, radio, radio)
        yield

    def _pass_time(self, seconds):
        self.now_s += seconds
        if (user := self._user_task) and user.done() and not user.cancelled() and user.exception():
            self._user_task = None
            raise user.exception()
        if self.now_s > _PATIENCE_S:
            self.now_s = 0  # So that the loop can wind up.
            raise AssertionError("The command hangs.")
        for cable in self.cables:
            cable.pump()
        for link in self.radios + self.cables + self.bricks:
            # A hub that is only advertising has nothing to do, and costs nothing.
            if link.hub and (link.hub.running or getattr(link, "connected", True)):
                link.hub.pass_time(seconds)

    def _new_loop(self):
        desk = self

        class Selector(selectors.DefaultSelector):
            def select(self, timeout=None):
                if not (ready := super().select(0)) and timeout != 0:
                    desk._pass_time(_STEP_S)
                return ready

        class Loop(asyncio.SelectorEventLoop):
            def time(self):
                return desk.now_s

            def run_in_executor(self, executor, function, *arguments):
                async def call():
                    await asyncio.sleep(_STEP_S / 2)
                    return function(*arguments)

                return self.create_task(call())

        loop = Loop(Selector())
        self._user_task = self._user and loop.create_task(self._user())
        return loop
