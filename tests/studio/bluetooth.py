"""The hub's end of bluetooth.js: the official firmware in an emulator, whose time passes while the page listens."""

from functools import partial
from pathlib import Path

from tests.link.build import Build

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


class Bench:
    """Two motors and a light sensor on an emulated hub, and a person whose time is the hub's."""

    def __init__(self, kind):
        self.build = Build(self, kind)
        self.radio = WebRadio(self.build.hub)

    def attach(self, hub, link):
        """The page is its only link."""

    def play(self, *moves):
        """Each is a number of seconds to wait, or something to do."""
        moves, due_s = list(moves), 0

        def during(now_s):
            nonlocal due_s
            while moves and now_s >= due_s:
                if callable(move := moves.pop(0)):
                    move()
                else:
                    due_s = now_s + move

        self.radio.during = during

    def press(self, seconds):
        board = self.build.hub.board
        return partial(board.press_button, True), seconds, partial(board.press_button, False)

    def push(self, light, speed_dps):
        return partial(setattr, self.build, "light", light), partial(self.build.push, speed_dps)
