"""The sliders under a room: what the user's other hand moves. A room has those that its own teacher would use."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from math import degrees, radians, remainder

from showbot_host.body import STEP_S
from showbot_host.studio.source import View
from showbot_host.world.room_plan import Wall
from showbot_host.world.rover import Rover
from showbot_host.world.scenes import put_up_board, take_down
from showbot_host.world.script import Board, Cue, Push
from showbot_host.world.spec import Scenario

_FREE_DEG = (-120, 120)  # For a motor with no stops.
_SIDES = ("left", "right")
_MOTOR_ENDS = {"gate": ("shut", "open"), "pointer": _SIDES, "arm": ("down", "up")}


@dataclass
class Slider:
    name: str
    span: tuple[float, float]
    unit: str
    per_s: float  # A hand cannot jump, though a click on the slider can.
    read: Callable[[], float]
    write: Callable[[float], object]
    ends: tuple[str, str] | None = None  # The words for them.
    board: "_HeldBoard | None" = None  # If that is what it moves.
    # One mouse cannot slide and push at once, and the wait between the two would teach it to stop at that reading.
    goes_with_push: bool = False
    set_to: float | None = None
    wanted: float | None = None  # While it is on its way.

    @property
    def about(self) -> View:
        return {
            "name": self.name,
            "span": self.span,
            "unit": self.unit,
            "ends": self.ends,
            "can_leave": bool(self.board),
        }

    def shown(self, is_waiting: bool) -> int | None:
        if (self.goes_with_push or is_waiting) and self.set_to is not None:
            return round(self.set_to)
        return None if self.board and not self.board.wall else round(self.read())

    def set(self, to: float | None) -> None:
        """None takes a board away."""
        self.wanted = self.set_to = None if to is None else min(max(to, self.span[0]), self.span[1])
        if self.board and to is None:
            self.board.put_away()

    def step(self, awaits_push: bool) -> None:
        if self.goes_with_push and self.set_to is not None:
            self.wanted = 0 if awaits_push else self.set_to
        if self.wanted is not None:
            now, most = self.read(), self.per_s * STEP_S
            self.write(min(max(self.wanted, now - most), now + most))
            if abs(self.wanted - now) <= most:
                self.wanted = None


class _HeldBoard:
    def __init__(self, rover: Rover) -> None:
        self._rover = rover
        self.wall: Wall | None = None

    def gap_mm(self) -> float:
        return self._rover.measure(sensor := self._rover.build.sensors[0], sensor.quantity)

    def move(self, gap_mm: float) -> None:
        self.put_away()
        self.wall = put_up_board(self._rover, gap_mm)

    def put_away(self) -> None:
        take_down(self._rover, self.wall)
        self.wall = None


def sliders_for(scenario: Scenario, rover: Rover) -> Iterator[Slider]:
    cues = [step for step in scenario.show.steps if isinstance(step, Cue)]
    gaps_mm = [cue.board_mm for cue in cues] + [step.gap_mm for step in scenario.show.steps if isinstance(step, Board)]
    if rover.build.sensors and any(gap_mm and gap_mm > 0 for gap_mm in gaps_mm):
        board = _HeldBoard(rover)
        yield Slider("board", (50, 600), " mm", 1500, board.gap_mm, board.move, ("near", "far"), board)
    if any(cue.tilt_deg for cue in cues):
        tilt = partial(_tilt, rover)
        yield Slider("tilt", (-30, 30), "°", 240, lambda: rover.tilt_deg[1], tilt, _SIDES, goes_with_push=True)
    if is_knocked(scenario):
        yield Slider("skid", (-60, 60), "°", 180, partial(_heading_deg, rover), partial(_skid, rover), _SIDES)
    for motor in rover.build.motors:
        if not motor.steers:
            dials_deg = [cue.dials_deg[motor.name] for cue in cues if motor.name in cue.dials_deg]
            span = (min(dials_deg), max(dials_deg)) if len(dials_deg) > 1 else motor.stops_deg or _FREE_DEG
            angle_deg = partial(getattr, rover.motors[motor.name], "pose_deg")
            pose = partial(rover.posed_deg.__setitem__, motor.name)
            yield Slider(motor.name, span, "°", 360, angle_deg, pose, _MOTOR_ENDS.get(motor.name))


def is_knocked(scenario: Scenario) -> bool:
    return any(isinstance(step, Push) and any(step.knock_deg) for step in scenario.show.steps)


def _tilt(rover: Rover, roll_deg: float) -> None:
    rover.tilt_deg = (0, roll_deg)


def _heading_deg(rover: Rover) -> float:
    return remainder(-degrees(rover.heading_rad), 360)


def _skid(rover: Rover, heading_deg: float) -> None:
    rover.twist(radians(_heading_deg(rover) - heading_deg))
