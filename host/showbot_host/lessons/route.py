"""A route on the computer: a lesson whose steps can be listed, changed and deleted.

route.steps                                 # Drives and AttachmentMoves. People count them from 1.
route.words(route.steps[0])                 # "Drive 412 mm forward."
route.with_step(1, Drive(mm=430))           # A new RouteLesson. Later steps go on from where this one ends.
route.with_step(3)                          # Deletes it.
route.paths()                               # For each step, the points that it passes.
"""

import cmath
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from math import radians
from typing import Any, Literal

from showbot.layout import fingerprint
from showbot.lesson import IGNORED, InputRule, MotorRule
from showbot.lesson import Lesson as Rules
from showbot.packing import pack
from showbot.records import seal, unseal
from showbot.routes import steps as stored
from showbot.wide import HALF_MAX
from showbot_host.errors import UserError
from showbot_host.lessons.layout import Layout
from showbot_host.lessons.lesson import Lesson

Guide = Literal["", "dark on left", "dark on right", "tape", "wall"]
_KINDS: dict[Guide, int] = {
    "": stored.MOVE,
    "dark on left": stored.DARK_ON_LEFT,
    "dark on right": stored.DARK_ON_RIGHT,
    "tape": stored.TO_TAPE,
    "wall": stored.TO_WALL,
}
_POINTS_A_STEP = 24


@dataclass(frozen=True)
class Drive:
    mm: int = 0  # Forward. With none, it turns on the spot.
    right_deg: int = 0  # Along the way; but a wall makes its turn at the end, as it squares the robot up.
    guide: Guide = ""  # The edge that it follows, or the landmark that it ends at.

    @property
    def radius_mm(self) -> int:
        """Of an arc: positive if its centre is on the right, as Pybricks has it."""
        return round(self.mm / radians(self.right_deg))


@dataclass(frozen=True)
class AttachmentMove:
    motor: int  # Its place among the Route's motors.
    target_deg: int
    speed_dps: int  # Kept to the nearest ten.
    while_driving: bool = False


Step = Drive | AttachmentMove


class RouteLesson(Lesson):
    """Its `rules` drive nothing, as no reading sets a route's speed."""

    def __init__(self, layout: Layout, sealed: bytes, program: str | None = None, scenario: str | None = None) -> None:
        self.layout, self.program, self.scenario, self.is_version_1 = layout, program, scenario, False
        name, _, packed = (body := unseal(sealed)).partition(b"|")
        self.sealed, self.attachments = seal(body), layout.outputs[stored.BASE_AXES :]
        try:
            self._plan = stored.unpack_plan(packed, _checks(layout), len(self.attachments))
        except (StopIteration, RuntimeError):
            raise ValueError("not a whole route") from None
        self.pace_mm_per_s, self.floor_light = self._plan.pace_mm_per_s, self._plan.floor_light
        self.start_angles = tuple(self._plan.start_angles)
        self.steps = tuple(_opened(*step) for step in self._plan.route_steps)
        if name != layout.name.encode() or self.pace_mm_per_s < 1 or any(map(self._fault, self.steps)):
            raise ValueError("not this robot's route")
        curves: list[list[tuple[int, int]]] = [[] for _ in layout.outputs]
        self.rules = Rules([MotorRule() for _ in curves], [InputRule(curves, IGNORED) for _ in layout.inputs], [])
        self._sums = [None] * len(curves)

    def sealed_for(self, layout: Layout) -> bytes:
        return self.sealed

    def is_for(self, layout: Layout) -> bool:
        """Without the sensors that it was taught with, it drives by dead reckoning."""
        return (layout.name, layout.outputs) == (self.layout.name, self.layout.outputs)

    def with_steps(self, steps: Sequence[Step]) -> "RouteLesson":
        """Raises UserError for a step that no robot could drive."""
        for number, step in enumerate(steps, 1):
            if fault := self._fault(step):
                raise UserError(f"Step {number} {fault}.")
        plan = stored.Plan(self.pace_mm_per_s, self.floor_light, list(self.start_angles), list(map(_numbers, steps)))
        plan.spin_grip = self._plan.spin_grip
        return RouteLesson(self.layout, _sealed(self.layout, plan), self.program, self.scenario)

    def with_step(self, number: int, *new: Step) -> "RouteLesson":
        if not 1 <= number <= len(self.steps):
            raise UserError(f"There is no step {number}. The route has {len(self.steps)}.")
        return self.with_steps([*self.steps[: number - 1], *new, *self.steps[number:]])

    def paths(self) -> list[list[tuple[float, float]]]:
        """In mm ahead of the start and to its right. A step that goes nowhere has one point."""
        paths, here, heading_deg = [], 0j, 0
        for step in self.steps:
            points = [here]
            if isinstance(step, Drive):
                bend_rad = radians(step.right_deg) * (step.guide != "wall") / _POINTS_A_STEP
                for at in range(_POINTS_A_STEP * bool(step.mm)):
                    here += cmath.rect(step.mm / _POINTS_A_STEP, radians(heading_deg) + bend_rad * (at + 0.5))
                    points.append(here)
                heading_deg += step.right_deg
            paths.append([(point.real, point.imag) for point in points])
        return paths

    def words(self, step: Step) -> str:
        if isinstance(step, AttachmentMove):
            name = self.layout.motor_names[stored.BASE_AXES + step.motor]
            return f"Move {name} to {step.target_deg} degrees{', and drive on meanwhile' * step.while_driving}."
        side, deg = "right" if step.right_deg > 0 else "left", abs(step.right_deg)
        turn = f"{deg} degree{'s' * (deg != 1)} {side}"
        way = f"{abs(step.mm)} mm {'forward' if step.mm > 0 else 'back'}"
        if not step.mm:
            return f"Turn {turn}."
        if step.guide == "wall":
            return f"Drive {way}, and square up against the wall."
        if step.guide == "tape":
            return f"Drive {way}, to the tape."
        bend = f", in an arc that turns it {turn}" * bool(step.right_deg)
        if step.guide:
            return f"Follow the line {way}, keeping it on the {step.guide.split()[-1]}{bend}."
        return f"Drive {way}{bend}."

    def sentences(self) -> list[str]:
        return [f"{number}. {self.words(step)}" for number, step in enumerate(self.steps, 1)]

    def _fault(self, step: Step) -> str:
        if isinstance(step, AttachmentMove):
            if not 0 <= step.motor < len(self.attachments):
                return "moves an attachment that this robot lacks. Choose another"
            least_dps, most_dps = stored.SPEED_UNIT_DPS, stored.SPEED_UNIT_DPS * stored.MOST_SPEED_UNITS
            is_in_range = abs(step.target_deg) <= HALF_MAX and least_dps <= step.speed_dps <= most_dps
            return "" if is_in_range else f"needs {least_dps} to {most_dps} deg/s, and an angle within {HALF_MAX:,}"
        if abs(step.mm) > HALF_MAX or abs(step.right_deg) > stored.MOST_TURN_DEG:
            return f"is too long. Keep it within {HALF_MAX:,} mm and {stored.MOST_TURN_DEG:,} degrees"
        if (step.guide and not step.mm) or (step.guide == "tape" and step.right_deg):
            return "cannot find its landmark. Give it a length, and drive straight to a tape"
        return ""


def lesson_of(layout: Layout, sealed: bytes, program: str | None = None, scenario: str | None = None) -> Lesson:
    """Raises ValueError unless `sealed` begins with a whole lesson, or route, for `layout`."""
    return (RouteLesson if layout.is_route else Lesson)(layout, sealed, program, scenario)


def route_in_hand(layout: Layout, route: Any) -> RouteLesson | None:
    """What a live Route would learn if it were clicked now, between two ticks of teaching. It is not disturbed."""
    live = {id(part): part for part in (route.body, route.ticker)}
    plan = route.showing and deepcopy(route.showing, live).as_plan()
    return RouteLesson(layout, _sealed(layout, plan)) if plan else None


def _sealed(layout: Layout, plan: stored.Plan) -> bytes:
    return seal(f"{layout.name}|".encode() + stored.pack_plan(plan) + _checks(layout))


def _checks(layout: Layout) -> bytes:
    return pack(fingerprint([*layout.robot_outputs()[stored.BASE_AXES :]]))


def _opened(kind: int, first: int, second: int) -> Step:
    if kind >= stored.ATTACHMENT:
        return AttachmentMove(kind - stored.ATTACHMENT, second, abs(first) * stored.SPEED_UNIT_DPS, first < 0)
    return Drive(second, first, list(_KINDS)[list(_KINDS.values()).index(kind)])


def _numbers(step: Step) -> tuple[int, int, int]:
    if isinstance(step, Drive):
        return _KINDS[step.guide], step.right_deg, step.mm
    speed = round(step.speed_dps / stored.SPEED_UNIT_DPS)
    return stored.ATTACHMENT + step.motor, -speed if step.while_driving else speed, step.target_deg
