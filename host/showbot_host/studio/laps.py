"""Times the laps of a line, so that a pupil can compare them before and after a practice."""

from math import cos, dist, sin

from showbot_host.body import STEP_S
from showbot_host.world.rover import Rover

_AWAY_MM, _GATE_MM = 300.0, 100.0
_SHOWN_LAPS = 3  # Of each kind.
AS_TAUGHT, PRACTISING, PRACTISED = _KINDS = ("Before practice", "Practising", "After practice")


class LapTimer:
    """A lap ends where the drive began, and the same way round. So a loop that was drawn by hand need not join up."""

    def __init__(self, rover: Rover) -> None:
        self._rover = rover
        self._laps_s: dict[str, list[float]] = {}
        self.restart()

    def restart(self) -> None:
        self._gate_mm, self._gate_rad = self._rover.at_mm, self._rover.heading_rad
        self._seconds, self._was_away, self._was_short = 0.0, False, False

    def forget(self, *kinds: str) -> None:
        for kind in kinds or _KINDS:
            self._laps_s.pop(kind, None)

    def step(self, kind: str) -> None:
        rover, (x_mm, y_mm) = self._rover, self._gate_mm
        away_mm = dist(self._gate_mm, rover.at_mm)
        is_short = (rover.x_mm - x_mm) * cos(self._gate_rad) + (rover.y_mm - y_mm) * sin(self._gate_rad) < 0
        self._seconds += STEP_S
        if self._was_away and self._was_short and not is_short and away_mm < _GATE_MM:
            self._laps_s[kind] = [*self._laps_s.get(kind, ()), round(self._seconds, 1)][-_SHOWN_LAPS:]
            self._seconds, self._was_away = 0.0, False
        self._was_away, self._was_short = self._was_away or away_mm > _AWAY_MM, is_short

    def view(self) -> list[tuple[str, list[float]]]:
        return [(kind, self._laps_s[kind]) for kind in _KINDS if kind in self._laps_s]
