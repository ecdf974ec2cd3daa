"""The hub's end of bluetooth.js: the official firmware in an emulator, whose time passes while the page listens."""

from pathlib import Path

_STEP_S = 0.1


class WebRadio:
    """`during(hub_seconds)` is called as that time passes, for the hands of a test."""

    def __init__(self, hub):
        self.hub, self.during = hub, lambda seconds: None
        self._events = []

    def install(self, page):
        page.expose_function("hubRead", lambda number: list(self.hub.values[number]))
        page.expose_function("hubWrite", lambda command: self.hub.emulator.computer.write(bytes(command)))
        page.expose_function("hubListen", lambda is_on: self.hub.subscribe(self._events.append if is_on else None))
        page.expose_function("hubEvents", self._pass_time)
        page.add_init_script(path=Path(__file__).with_suffix(".js"))

    def _pass_time(self):
        self.during(self.hub.board.cpu.seconds)
        self.hub.pass_time(_STEP_S if self.hub.running else _STEP_S / 20)
        events, self._events[:] = [list(event) for event in self._events], []
        return events
