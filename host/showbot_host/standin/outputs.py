"""A hub's light, speaker, display and screen. What they show is left on the machine for a watcher."""

from collections.abc import Iterable, Sequence
from typing import Any

from showbot_host.standin.colors import Color, require_color
from showbot_host.standin.errors import Unsimulated
from showbot_host.standin.machine import Machine
from showbot_host.standin.matrix import Matrix
from showbot_host.standin.parameters import Constant, name_of, whole
from showbot_host.standin.tasks import Steps

_DISPLAY_SIZE = 5


class _Output:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine


class Light(_Output):
    def on(self, color: Color) -> None:
        self._machine.light = require_color(color)

    def off(self) -> None:
        self.on(self._machine.colors._originals["NONE"])

    def blink(self, color: Color, durations: Sequence[float]) -> None:
        if any(duration < 1 for duration in durations):
            raise ValueError("a blink lasts at least 1 ms")
        self.on(color)

    def animate(self, colors: Sequence[Color], interval: float) -> None:
        for color in reversed(colors):
            self.on(color)


class Speaker(_Output):
    _volume = 100

    def volume(self, volume: float | None = None) -> int | None:
        if volume is None:
            return self._volume
        self._volume = max(0, min(whole(volume), 100))
        return None

    def _sound(self, duration_ms: float) -> Steps[None]:
        self._machine.sounds += 1
        return self._machine.sleep(duration_ms)

    def beep(self, frequency: float = 500, duration: float = 100) -> Any:
        return self._machine.perform(self._sound(duration))

    def play_notes(self, notes: Iterable[str], tempo: float = 120) -> Any:
        def steps() -> Steps[None]:
            for note in notes:
                length = note.partition("/")[2].rstrip("_")
                whole_note_ms = 4 * 60_000 / tempo * (1.5 if length.endswith(".") else 1)
                yield from self._sound(whole_note_ms / int(length.rstrip(".")))

        return self._machine.perform(steps())


class Display(_Output):
    def icon(self, icon: Any) -> None:
        picture = Matrix(icon)
        if not isinstance(picture, Matrix) or min(picture.shape) < _DISPLAY_SIZE:
            raise ValueError(f"an icon has {_DISPLAY_SIZE} rows of {_DISPLAY_SIZE}")
        self._machine.display = picture

    def char(self, char: str) -> None:
        if len(char) != 1 or not " " <= char <= "~":
            raise ValueError("char() shows one letter, digit or sign")
        self._machine.display = char

    def number(self, number: float) -> None:
        self._machine.display = whole(number)

    def on(self, brightness: float = 100) -> None:
        self.icon([[brightness] * _DISPLAY_SIZE] * _DISPLAY_SIZE)

    def off(self) -> None:
        self._machine.display = None

    def pixel(self, row: int, column: int, brightness: float = 100) -> None:
        shown = self._machine.display
        self._machine.display = (shown if isinstance(shown, dict) else {}) | {(row, column): brightness}

    def text(self, text: str, on: float = 500, off: float = 50) -> Any:
        def steps() -> Steps[None]:
            for char in text:
                self.char(char)
                yield from self._machine.sleep(on + off)
            self.off()

        return self._machine.perform(steps())

    def animate(self, icons: Sequence[object], interval: float) -> None:
        for icon in reversed(icons):
            self.icon(icon)

    def orientation(self, up: Constant) -> None:
        name_of(up, "Side", "orientation()")


class Screen(_Output):
    """Keeps the text and drops the drawings."""

    width, height = 178, 128
    empty = Unsimulated("screen.empty()", is_emulated=False)

    def clear(self) -> None:
        self._machine.screen.clear()

    def print(self, *values: object, sep: str = " ", end: str = "\n") -> None:
        self._machine.screen.append(sep.join(map(str, values)))

    def draw_text(self, x: int, y: int, text: object, *colors: object, **named_colors: object) -> None:
        self.print(text)

    def draw_pixel(self, *arguments: object, **keywords: object) -> None:
        pass

    draw_line = draw_box = draw_circle = draw_image = load_image = set_font = draw_pixel
