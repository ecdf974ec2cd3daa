"""Drives a route's steps. It steers by where it reckons that it is, and landmarks correct that reckoning."""

from umath import atan2, degrees, sqrt

from showbot.floats import in_floats
from showbot.limits import (
    ARM_HOME_DPS,
    ARM_LEAD_MS,
    BLOCKED_TICKS,
    BUMPED_TICKS,
    BUMPER_TRAVEL_MM,
    EDGE_PERCENT,
    FOLLOWING_MM_PER_S,
    HEADING_GAIN_PER_S,
    HELD_UP_PARTS,
    LANDMARK_MM,
    LEAST_LOOK_MM,
    LINE_DOUBT_MM,
    LOOK_MS,
    PRESSING_MM_PER_S,
    PRESSING_TICKS,
    SHORTEST_PIECE_MM,
    SPARE_SPEED_PERCENT,
    STANDING_MM_PER_S,
    TAPE_DOUBT_MM,
    WALL_DOUBT_MM,
    WALL_REACH_MM,
)
from showbot.parts import awaits_a_hand
from showbot.routes.bearings import Bearings
from showbot.routes.body import MEASURES_SLIP, Body
from showbot.routes.following import Following
from showbot.routes.geometry import START, moved, seen_from, shifted
from showbot.routes.steps import ATTACHMENT, BASE_AXES, MOVE, SPEED_UNIT_DPS, TO_TAPE, TO_WALL, Plan
from showbot.ticker import Ticker

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from showbot.routes.geometry import Pose

BLOCKED = "Step %d is blocked. Clear the way, and start again."
NOT_FOUND = "Step %d did not find its %s, and went on by dead reckoning."


class Driving:
    step_number = blocked_ticks = 0
    goal: "Pose" = START  # Where the steps so far should have left it.

    @in_floats
    def __init__(self, body: Body, ticker: Ticker, plan: Plan, pace: int) -> None:
        self.body, self.ticker, self.plan, self.pace_share = body, ticker, plan, pace / 100
        base, self.bearings = body.drive_base, Bearings(body)
        self.attached: list[Any] = ticker.outputs[BASE_AXES:]
        self.cruise = min(
            plan.pace_mm_per_s * self.pace_share, base.distance_control.limits()[0] / 100 * (100 - SPARE_SPEED_PERCENT)
        )
        # The program's own settings say how hard it may brake: in a straight, and in a turn.
        _, straight, _, turn = base.settings()
        self.braking = [each if isinstance(each, int) else each[1] for each in (straight, turn)]

    def drive_steps(self) -> "Iterator[None]":
        while awaits_a_hand(self.attached):
            yield
        for attachment, angle in zip(self.attached, self.plan.start_angles):
            attachment.set_off(ARM_HOME_DPS, angle)
        self.step_number = 1
        yield from self._await_attachments()
        for self.step_number, (kind, turn_deg, mm) in enumerate(self.plan.route_steps, 1):  # noqa: B020
            if kind >= ATTACHMENT:
                yield from self._move_attachment(self.attached[kind - ATTACHMENT], turn_deg, mm)
            elif mm:
                yield from self._travel(kind, turn_deg, mm)
            else:
                self.goal = moved(self.goal, turn_deg, 0)
                yield from self._face_goal()
            if MEASURES_SLIP:
                self.bearings.found_spin(self.plan.spin_grip)
        yield from self._face_goal()
        yield from self._await_attachments()

    def check_progress(self, is_held_up: "Any", most_ticks: int = BLOCKED_TICKS) -> None:
        self.blocked_ticks = self.blocked_ticks + 1 if is_held_up else 0
        if self.blocked_ticks > most_ticks:
            self.ticker.fault = BLOCKED % self.step_number

    @in_floats
    def _move_attachment(self, attachment: "Any", speed: int, target_deg: int) -> "Iterator[None]":
        if speed > 0:
            yield from self._face_goal()
            yield from self._await_attachments()
        attachment.set_off(max(abs(speed) * self.pace_share, 1) * SPEED_UNIT_DPS, target_deg)
        if speed > 0:
            yield from self._await_attachments()

    def _await_attachments(self) -> "Iterator[None]":
        for attachment in self.attached:
            while not attachment.motor.done():
                self.check_progress(attachment.motor.stalled())
                yield

    @in_floats
    def _speed_for(self, to_go: float, top: float, axis: int) -> float:
        """It plans to brake half as hard as it may, which leaves the motors time to obey."""
        return min(top, sqrt(self.braking[axis] * abs(float(to_go)))) * (1 if to_go > 0 else -1)

    @in_floats
    def _face_goal(self) -> "Iterator[None]":
        body = self.body
        way = 1 if self.goal[2] > body.pose[2] else -1
        while way * (to_go_deg := self.goal[2] - body.pose[2]) > 1:
            rate = self._speed_for(to_go_deg, self.cruise, 1)
            body.drive(0, rate)
            self.check_progress(
                abs(self.ticker.speeds[1]) < abs(rate) / HELD_UP_PARTS or abs(body.turned_deg) < abs(body.skidded_deg)
            )
            yield
        body.drive(0, 0)

    @in_floats
    def _travel(self, kind: int, turn_deg: int, mm: int) -> "Iterator[None]":
        body, start, way = self.body, self.goal, 1 if mm > 0 else -1
        self.goal = shifted(start, mm, 0, turn_deg) if kind == TO_WALL else moved(start, turn_deg, mm)
        bend = 0 if kind == TO_WALL else turn_deg / mm
        top, (beyond_mm, lead_s) = self.cruise / (1 + abs(bend)), self._what_follows(way)
        edge = self.plan.floor_light * EDGE_PERCENT / 100
        following = Following(kind, edge) if MOVE < kind < TO_TAPE else None
        if following:
            top = min(top, FOLLOWING_MM_PER_S)
        reach_mm = WALL_REACH_MM if kind == TO_WALL else LANDMARK_MM * (kind == TO_TAPE)
        at_mm, was_light, speed = 0.0, False, 0.0
        while True:
            ahead_mm, right_mm, _ = seen_from(moved(start, bend * at_mm, at_mm), body.pose)
            at_mm += ahead_mm
            to_go_mm = way * (mm - at_mm)
            is_near = reach_mm and to_go_mm < reach_mm
            if is_near and (body.is_bumped if kind == TO_WALL else was_light and body.floor_reading < edge):
                if kind == TO_WALL:
                    yield from self._square_up(way)
                else:  # On average it met the tape half a tick ago.
                    self.bearings.found_place(start[2], way * to_go_mm + body.rolled_mm / 2, TAPE_DOUBT_MM)
                    body.drive(speed, 0)
                    yield  # That took all the time that a Technic Hub has in a tick.
                return
            was_light = body.floor_reading >= edge
            if to_go_mm < 1 + (-reach_mm or abs(speed) * lead_s):
                break
            if kind == TO_WALL:
                speed = way * max(self._speed_for(to_go_mm - LANDMARK_MM, top, 0), PRESSING_MM_PER_S)
            else:
                speed = way * self._speed_for(to_go_mm + max(beyond_mm, reach_mm), top, 0)
            off_deg = start[2] + bend * at_mm - body.pose[2]
            back_deg = degrees(atan2(way * right_mm, max(LEAST_LOOK_MM, abs(speed) / 1000 * LOOK_MS)))
            rate = HEADING_GAIN_PER_S * (off_deg - back_deg)
            if following:
                rate = following.turn_rate(body, off_deg, speed, rate)
            body.drive(speed, bend * self.ticker.speeds[0] + rate)
            # The base's own `stalled()` will not do: each order to stand for a moment may start its wait afresh.
            is_stalled = abs(self.ticker.speeds[0]) < min(abs(speed) / HELD_UP_PARTS, STANDING_MM_PER_S)
            self.check_progress(is_stalled or body.is_bumped, BLOCKED_TICKS if is_stalled else BUMPED_TICKS)
            yield
        if following and following.has_line():
            self.bearings.found_place(self.goal[2] + 90, -right_mm, LINE_DOUBT_MM)
        elif kind != MOVE:
            body.drive(0, 0)
            print(NOT_FOUND % (self.step_number, "line" if following else "tape" if kind == TO_TAPE else "wall"))
            if beyond_mm < reach_mm:  # It has gone too far in looking.
                self.goal = shifted(self.goal, way * reach_mm, 0, 0)
                yield from self._travel(MOVE, 0, -way * reach_mm)

    @in_floats
    def _what_follows(self, way: int) -> tuple[int, float]:
        """How far it can go on without stopping, and how early to end the step for an attachment to set off."""
        beyond_mm, lead_s = 0, 0.0
        for kind, turn_deg, mm in self.plan.route_steps[self.step_number :]:
            if kind >= ATTACHMENT and turn_deg < 0:
                lead_s = lead_s if beyond_mm else ARM_LEAD_MS / 1000
            elif kind >= ATTACHMENT or way * mm <= 0:
                break
            elif turn_deg or kind not in (MOVE, TO_TAPE):  # These are slower.
                return beyond_mm + min(way * mm, SHORTEST_PIECE_MM), lead_s
            else:
                beyond_mm += way * mm
        return beyond_mm, lead_s * bool(beyond_mm)

    @in_floats
    def _square_up(self, way: int) -> "Iterator[None]":
        """Against the wall its wheels may spin, so only the gyro counts."""
        body, met = self.body, shifted(self.body.pose, way * BUMPER_TRAVEL_MM, 0, 0)
        for _ in range(PRESSING_TICKS):
            body.drive(way * PRESSING_MM_PER_S, 0)
            yield
        body.stop()
        body.pose = met[0], met[1], body.pose[2]
        self.bearings.found_heading(self.goal[2] - body.pose[2])
        self.bearings.found_place(self.goal[2], -seen_from(self.goal, body.pose)[0], WALL_DOUBT_MM)
