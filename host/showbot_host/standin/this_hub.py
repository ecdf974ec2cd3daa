"""`ThisHub` and its parts. What they show is left on the machine for a watcher."""

from collections.abc import Iterable, Sequence

from showbot_host.standin.errors import PowerOff, Unsimulated
from showbot_host.standin.machine import Machine, OnMachine
from showbot_host.standin.parameters import CENTER, Color, Constant

_BATTERY_MV, _BATTERY_MA = 7800, 150
_READABLE_BYTES_PAST_STORAGE = 1024


class _Part:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine


class _Light(_Part):
    def on(self, color: Color) -> None:
        if not isinstance(color, Color):
            raise TypeError("the light needs a Color, such as Color.RED")
        self._machine.light, self._machine.light_blinks = color, False

    def off(self) -> None:
        self.on(Color.NONE)

    def blink(self, color: Color, durations: Sequence[float]) -> None:
        if any(duration < 1 for duration in durations):
            raise ValueError("a blink lasts at least 1 ms")
        self.on(color)
        self._machine.light_blinks = True

    def animate(self, colors: Sequence[Color], interval: float) -> None:
        self.blink(colors[0], [interval])


class _Keypad(_Part):
    def pressed(self) -> set[Constant] | tuple[Constant, ...]:
        machine = self._machine
        machine.poll()
        down = (CENTER,) if machine.body.button_down else ()
        return down if machine.hub.name == "move" else set(down)


class _Battery:
    def voltage(self) -> int:
        return _BATTERY_MV

    def current(self) -> int:
        return _BATTERY_MA


class _System(_Part):
    info, reset_reason = Unsimulated("system.info()"), Unsimulated("system.reset_reason()")

    def name(self) -> str:
        return "Pybricks Hub"

    def set_stop_button(self, button: Constant | Iterable[Constant] | None) -> None:
        """Only the centre button is ever pressed here, so a chord never stops the program."""
        if self._machine.hub.has_display:
            self._machine.center_stops = (set(button) if isinstance(button, Iterable) else {button}) == {CENTER}
        else:
            self._machine.center_stops = bool(button)

    def shutdown(self) -> None:
        raise PowerOff

    def reset_storage(self) -> None:
        self._machine.storage[:] = bytes(len(self._machine.storage))

    def storage(self, offset: int, read: int | None = None, write: bytes | None = None) -> bytes | None:
        storage = self._machine.storage
        if read is not None and write is None:
            # Past the end, a hub gives its settings and programs rather than an error.
            memory = bytes(storage) + b"\xa5" * _READABLE_BYTES_PAST_STORAGE
            if offset < 0 or read < 0 or offset + read > len(memory):
                raise ValueError("that is outside the hub's storage")
            return memory[offset : offset + read]
        if write is None or read is not None:
            raise TypeError("storage() takes either read or write")
        data = write.encode() if isinstance(write, str) else bytes(memoryview(write))
        if offset < 0 or offset + len(data) > len(storage):
            raise ValueError(f"the {self._machine.hub.title} stores {len(storage)} bytes")
        storage[offset : offset + len(data)] = data
        return None


class _Speaker(_Part):
    _volume = 100

    def volume(self, volume: float | None = None) -> int | None:
        if volume is None:
            return self._volume
        self._volume = int(volume)
        return None

    def beep(self, frequency: float = 500, duration: float = 100) -> None:
        self._machine.sounds += 1
        self._machine.wait(duration)

    def play_notes(self, notes: Iterable[str], tempo: float = 120) -> None:
        for note in notes:
            length = note.partition("/")[2].rstrip("_")
            whole_note_ms = 4 * 60_000 / tempo * (1.5 if length.endswith(".") else 1)
            self.beep(duration=whole_note_ms / int(length.rstrip(".")))


class _Display(_Part):
    def icon(self, icon: object) -> None:
        self._machine.display = icon

    def char(self, char: str) -> None:
        if len(char) != 1:
            raise ValueError("char() shows one character")
        self.icon(char)

    def number(self, number: float) -> None:
        self.icon(int(number))

    def off(self) -> None:
        self.icon(None)

    def pixel(self, row: int, column: int, brightness: float = 100) -> None:
        shown = self._machine.display
        self.icon((shown if isinstance(shown, dict) else {}) | {(row, column): brightness})

    def text(self, text: str, on: float = 500, off: float = 50) -> None:
        for char in text:
            self.char(char)
            self._machine.wait(on + off)
        self.off()

    def animate(self, matrices: Sequence[object], interval: float) -> None:
        self.icon(matrices[0])

    def orientation(self, up: Constant) -> None:
        pass


class _Screen(_Part):
    """Keeps the text and drops the drawings."""

    width, height = 178, 128

    def clear(self) -> None:
        self._machine.screen.clear()

    def print(self, *values: object, sep: str = " ", end: str = "\n") -> None:
        self._machine.screen.append(sep.join(map(str, values)))

    def draw_text(self, x: int, y: int, text: object, *colors: object, **named_colors: object) -> None:
        self.print(text)

    def draw_pixel(self, *arguments: object, **keywords: object) -> None:
        pass

    draw_line = draw_box = draw_circle = draw_image = load_image = set_font = draw_pixel


class ThisHub(OnMachine):
    def __init__(self, *arguments: object, **keywords: object) -> None:
        machine = self._machine
        self.light, self.buttons, self.system, self.battery = (
            _Light(machine),
            _Keypad(machine),
            _System(machine),
            _Battery(),
        )
        if machine.hub.has_display:
            self.speaker = _Speaker(machine)
        else:
            self.button = self.buttons
        if machine.is_ev3:
            self.screen = _Screen(machine)
            return
        if machine.hub.has_display:
            self.display = _Display(machine)
        if machine.hub.name != "city":
            self.imu = Unsimulated("hub.imu")
        self.ble = Unsimulated("hub.ble")
