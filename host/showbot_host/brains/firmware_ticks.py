"""Picks the teaching and running ticks out of everything that a program does between waits."""

from showbot_host.body import STEP_MS
from showbot_host.firmware.meter import Lap

_RED, _GREEN = (True, False, False), (False, True, False)


class TickLog:
    """A mode lasts from the light turning red or green until the button goes down.

    That leaves out setting a mode up, the fit and the printing between modes. Without ticks, the figures are None.
    """

    def __init__(self) -> None:
        self.teaching: list[Lap] = []
        self.running: list[Lap] = []
        self._mode: list[Lap] | None = None
        self._colour: tuple[bool, ...] = ()

    def add(self, lap: Lap, light: tuple[bool, ...]) -> None:
        if any(light) and light != self._colour:  # A blinking light keeps its colour while it is dark.
            self._colour = light
            self._mode = self.teaching if light == _RED else self.running if light == _GREEN else None
        elif self._mode is not None:
            self._mode.append(lap)

    def end_mode(self) -> None:
        self._mode = None

    @property
    def mean_instructions(self) -> int | None:
        laps = self.teaching + self.running
        return round(sum(lap.instructions for lap in laps) / len(laps)) if laps else None

    @property
    def most_instructions(self) -> int | None:
        return max((lap.instructions for lap in self.teaching + self.running), default=None)

    @property
    def missed(self) -> int | None:
        """A tick that keeps the hub busy for longer than it lasts takes the place of others."""
        laps = self.teaching + self.running
        return sum(int((lap.end_s - lap.start_s) * 1000 // STEP_MS) for lap in laps) if laps else None
