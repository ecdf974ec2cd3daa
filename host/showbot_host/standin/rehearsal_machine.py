"""The hub and body of a rehearsal: they have whatever is asked for, keep a program moving, and note all it uses."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from types import FunctionType
from typing import Any, TypeVar

from showbot_host.body import RGB, STEP_MS, STEP_S, Controller, Device, Motion, Quantity, Shaft
from showbot_host.hubs import Hub
from showbot_host.standin.drivebase import DriveBase
from showbot_host.standin.errors import PowerOff
from showbot_host.standin.findings import NO_CUES, Cues
from showbot_host.standin.machine import Machine, OnMachine
from showbot_host.standin.memory import MemoryMeter
from showbot_host.standin.parameters import BUTTONS, Constant
from showbot_host.standin.tasks import Steps
from showbot_host.standin.this_hub import Menu

# It ends when the program has done nothing new for this long. Each wait counts as a step or two, however long it is.
_PATIENCE_STEPS = 1500
_MOST_STEPS, _MOST_LOOP_TURNS = 20_000, 500_000
_SWEEP_STEPS, _PULSE_STEPS = 100, 10
_CONTROLLER_BUTTONS = BUTTONS[:17]
_FLOORS = ((85, 85, 85), (80, 9, 9), (80, 70, 9), (9, 60, 20), (9, 20, 70), (8, 8, 8))

_Part = TypeVar("_Part", bound=OnMachine)
Watcher = Callable[
    [str, str, Sequence[object], Any], Any
]  # Given a source, method, arguments and result; may alter it.


class _RestlessBody:
    """Every reading sweeps its range, and every button is pressed in turn, so that whatever is awaited comes."""

    finished = False

    def __init__(self, devices: Mapping[str, Device], buttons: Sequence[str], cues: Cues) -> None:
        self.devices = dict(devices)
        self.shafts: dict[str, Shaft] = defaultdict(Shaft)
        self.buttons = buttons
        self.steps = 0
        self.held_level: float | None = None  # Stops the sweep at 0 or 1.
        self._sweep_start = round((1 - cues.first_level) * _SWEEP_STEPS)
        self._lines = iter(cues.typed)

    @property
    def _level(self) -> float:
        sweep = abs((self.steps + self._sweep_start) % (2 * _SWEEP_STEPS) / _SWEEP_STEPS - 1)
        return sweep if self.held_level is None else self.held_level

    def _pulse(self, names: Sequence[str]) -> set[str]:
        if self.held_level is not None:
            return set()
        turn, is_down = divmod(self.steps // _PULSE_STEPS, 2)
        return {names[turn % len(names)]} if is_down else set()

    @property
    def button_down(self) -> bool:
        return "CENTER" in self._pulse(self.buttons)

    @property
    def other_buttons(self) -> set[str]:
        return self._pulse(self.buttons) - {"CENTER"}

    @property
    def controller(self) -> Controller:
        stick, trigger = 200 * self._level - 100, 100 * self._level
        return Controller(True, self._pulse(_CONTROLLER_BUTTONS), (stick, stick), (stick, stick), (trigger, trigger))

    def sense(self, port: str, quantity: Quantity) -> float:
        level = self._level
        if quantity in RGB:
            return _FLOORS[round(level * (len(_FLOORS) - 1))][RGB.index(quantity)]
        if quantity is Quantity.FORCE_NEWTONS:
            return 20 * level - 10
        return 20 + 2000 * level**2 if quantity is Quantity.DISTANCE_MM else 2 + 96 * level

    def motion(self) -> Motion:
        lean = 2 * self._level - 1
        return Motion(400 * lean, 60 * lean, 50 * lean)

    def step(self) -> None:
        self.steps += 1
        is_jammed = self.steps % _SWEEP_STEPS > _SWEEP_STEPS - 15  # For a program that waits for a stall.
        for shaft in self.shafts.values():
            by_hand_dps = 100 if self.held_level is None else 0
            shaft.speed_dps = 0 if is_jammed else by_hand_dps if shaft.driven_dps is None else shaft.driven_dps
            shaft.angle_deg += shaft.speed_dps * STEP_S

    def write(self, output: bytes) -> None:
        pass

    def read(self) -> bytes:
        if self.steps - self._typed_at_step < _SWEEP_STEPS:
            return b""
        self._typed_at_step = self.steps
        return f"{next(self._lines, 1)}\r".encode(errors="replace")

    _typed_at_step = 0


class RehearsalMachine(Machine):
    body: _RestlessBody

    def __init__(self, hub: Hub, devices: Mapping[str, Device] | None, choice: int, cues: Cues = NO_CUES) -> None:
        """`choice` says which button comes first, and which symbol of a menu."""
        first = choice % len(hub.buttons)
        body = _RestlessBody(devices or {}, hub.buttons[first:] + hub.buttons[:first], cues)
        super().__init__(hub, body, body, b"")
        self.asked: dict[str, Device] = {}
        self.probes: set[str] = set()
        self.made: list[OnMachine] = []
        self.used: set[tuple[str, str]] = set()  # Sources and their methods.
        self.watcher: Watcher | None = None
        self.memory = MemoryMeter()
        self._has_everything = devices is None
        self._choice, self._menu_size = choice, 1
        self._is_in_call = False
        self.renew_patience()

    @property
    def choices(self) -> int:
        return max(self._menu_size, len(self.body.buttons) if ("buttons", "pressed") in self.used else 1)

    def renew_patience(self) -> None:
        self._last_step = min(self.body.steps + _PATIENCE_STEPS, _MOST_STEPS)
        self._loop_turns = 0

    def note(self, source: str, method: str) -> None:
        if (source, method) not in self.used:
            self.used.add((source, method))
            self.renew_patience()

    def plugged_into(self, port: str, wanted: Device | None) -> Device | None:
        devices = self.body.devices
        if wanted is None:
            self.probes.add("PUPDevice")
        elif self._has_everything:
            devices.setdefault(port, wanted)
        return devices.get(port)

    def find(self, port: Constant, device: Device | None, class_name: str) -> str:
        name = super().find(port, device, class_name)
        if device is not None:
            self.asked[name] = device
        return name

    def step(self) -> None:
        if self.body.steps > self._last_step:
            raise PowerOff
        super().step()

    def _hold(self, down: set[str]) -> None:
        """No button stops a rehearsal."""

    def loop_turn(self) -> None:
        self.memory.check()
        self._loop_turns += 1
        if self._loop_turns > _MOST_LOOP_TURNS:
            raise PowerOff

    def poll(self) -> None:
        self._polls += 1
        if self._polls > _SWEEP_STEPS and not self.watcher:
            self._advance(STEP_MS)

    def _advance(self, time_ms: int) -> None:
        self.now_ms += max(time_ms, STEP_MS)
        self._next_step_ms = self.now_ms + STEP_MS
        self.step()

    def _sleep_until(self, due_ms: int) -> Steps[None]:
        if self.in_run_loop and self.now_ms < due_ms - _SWEEP_STEPS * STEP_MS:
            due_ms = self.now_ms + _SWEEP_STEPS * STEP_MS
        return super()._sleep_until(due_ms)

    def until(self, condition: Callable[[], object]) -> Steps[None]:
        """Every move is over at once."""
        if not condition():
            yield None

    def tie(self, part: type[_Part], name: str = "") -> type[_Part]:
        tied = super().tie(part, name)
        shortcuts: dict[str, Callable[..., object]] = {}
        if part is Menu:
            tied._choose = staticmethod(self._choose)  # type: ignore[attr-defined]
        elif part is DriveBase:
            shortcuts["use_gyro"] = lambda base, use_gyro: None  # This gyro does not feel the wheels.
        for method in dir(part):
            function = shortcuts.get(method, getattr(part, method))
            if isinstance(function, FunctionType) and (method == "__init__" or not method.startswith("_")):
                setattr(tied, method, self._traced(method, function))
        return tied

    def _choose(self, symbols: Sequence[object]) -> object:
        self._menu_size = max(self._menu_size, len(symbols))
        self._choice += 1
        self._advance(STEP_MS)
        return symbols[(self._choice - 1) % len(symbols)]

    def _traced(self, method: str, function: Callable[..., Any]) -> Callable[..., Any]:
        """Notes the program's own calls, and not those that one device makes to another."""

        def traced(part: OnMachine, /, *arguments: object, **keywords: object) -> Any:
            if self._is_in_call:
                return function(part, *arguments, **keywords)
            self._is_in_call = True
            try:
                result = function(part, *arguments, **keywords)
            finally:
                self._is_in_call = False
            if method == "__init__":
                self.made.append(part)
            elif part._source:
                self.note(part._source, method)
                if self.watcher and result is not None:
                    return self.watcher(part._source, method, (*arguments, *keywords.values()), result)
            return result

        traced.__name__ = method
        return traced
