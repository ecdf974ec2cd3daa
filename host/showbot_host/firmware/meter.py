"""Counts a program's own instructions: not those of interrupts, background processes or `wait()`."""

from collections.abc import Callable
from dataclasses import dataclass

from showbot_host.firmware.cpu import Cpu
from showbot_host.firmware.landmarks import Landmarks


@dataclass(frozen=True, slots=True)
class Lap:
    """The work between the end of one `wait()` and the start of the next."""

    instructions: int
    start_s: float
    end_s: float


class Meter:
    def __init__(self, cpu: Cpu, landmarks: Landmarks) -> None:
        """Must be made before the CPU first runs, or code that is already translated would miss the hooks."""
        self.on_lap: Callable[[Lap], None] = lambda _: None
        self.waiting = self._in_round = False
        self._cpu = cpu
        self._own = self._counted = 0
        self._lap_start: tuple[int, float] | None = None
        cpu.on_reaching(landmarks.wait_entry, self._enter_wait)
        for addresses, action in (
            (landmarks.wait_returns, self._leave_wait),
            (landmarks.round_starts, lambda: self._mark_round(True)),
            (landmarks.round_ends, lambda: self._mark_round(False)),
        ):
            for address in addresses:
                cpu.on_reaching(address, action)

    def restart(self) -> None:
        self.count()
        self._own, self._lap_start, self.waiting = 0, None, False

    def count(self) -> int:
        """Own instructions since `restart`."""
        outside_handlers = self._cpu.instructions - self._cpu.handler_instructions
        if not (self.waiting or self._in_round):
            self._own += outside_handlers - self._counted
        self._counted = outside_handlers
        return self._own

    def _mark_round(self, in_round: bool) -> None:
        if not self.waiting:
            self.count()
            self._in_round = in_round

    def _enter_wait(self) -> None:
        own, self.waiting = self.count(), True
        if self._lap_start:
            (own_before, start_s), self._lap_start = self._lap_start, None
            self.on_lap(Lap(own - own_before, start_s, self._cpu.seconds))

    def _leave_wait(self) -> None:
        if self.waiting:  # Other built-in functions return to the same place.
            self._lap_start, self.waiting = (self.count(), self._cpu.seconds), False
