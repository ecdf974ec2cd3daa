"""Watches one push through a route, a tick at a time."""

from showbot.floats import in_floats
from showbot.hub import hub
from showbot.limits import (
    LEAST_SPIN_DEG,
    LIFTED_DEG,
    LONGEST_PUSH_MM,
    LONGEST_PUSH_TICKS,
    MOST_PLACES,
    PRESSED_TICKS,
    SAMPLE_TICKS,
    SKID_DEG,
    SKID_FORGIVEN_DEG,
    SMALL_HEAP_PLACES,
    STANDING_MM_PER_S,
    TICK_MS,
    TRACK_ERROR_PARTS,
)
from showbot.platform import HAS_LARGE_HEAP, IS_EV3
from showbot.routes.attachments import ArmMoves
from showbot.routes.body import MEASURES_SLIP, Body
from showbot.routes.floor import FloorMarks
from showbot.routes.planning import plan_steps
from showbot.routes.steps import ATTACHMENT, BASE_AXES, FULL_GRIP, TO_WALL, Plan
from showbot.routes.stretches import Stretches
from showbot.routes.trail import note_place
from showbot.ticker import COLLECTING_TICK, Ticker

LAST_PLACES = 8  # One tick and the click may note this many beyond the limit.


class Showing:
    ticks_shown = moving_ticks = pressed_ticks = 0
    skid_deg: float = 0

    def __init__(self, body: Body, ticker: Ticker, old: "Plan | None", step: int) -> None:
        """The push takes the place of that step of the `old` route, or with 0, goes on from its end."""
        self.body, self.ticker, self.old_plan, self.shown_step = body, ticker, old, step
        # A list keeps the room that it once had. Later in the push, a small heap has no piece large enough to grow it.
        self.trail: list[list[int]] = [[]] * (SMALL_HEAP_PLACES + LAST_PLACES)
        del self.trail[:]
        self.stretches, self.floor_marks = Stretches(self.trail), FloorMarks(self.trail)
        self.first_angles = [output.angle() for output in ticker.outputs[BASE_AXES:]]
        self.arms = [ArmMoves(ATTACHMENT + at, angle) for at, angle in enumerate(self.first_angles)]
        if not IS_EV3:
            self.first_tilt = hub.imu.tilt()

    def watch_tick(self) -> str:
        """Gives the reason if this push cannot be learnt."""
        body, ticker, stretches = self.body, self.ticker, self.stretches
        body.reckon(ticker)
        self.ticks_shown += 1
        now = self.ticks_shown, body.pose
        is_moving = abs(ticker.speeds[0]) + abs(ticker.speeds[1]) > STANDING_MM_PER_S
        self.moving_ticks += is_moving
        # The Technic Hub has no time for a stride on a tick that collects garbage, or samples the floor and the tilt.
        if (ticker.tick + 1) % SAMPLE_TICKS not in (0, COLLECTING_TICK):
            stretches.watch_move(now)
        self.floor_marks.watch_floor(now, body, stretches.way)
        if stretches.sampled is not now:  # Nor has it time for the attachments after a stride.
            for arm, output in zip(self.arms, ticker.outputs[BASE_AXES:]):
                arm.watch_arm(now, output.angle(), stretches)
        self.pressed_ticks = self.pressed_ticks + 1 if body.is_bumped and not is_moving else 0
        if self.pressed_ticks == PRESSED_TICKS and stretches.is_open and stretches.way:
            stretches.cut_at(now)
            note_place(self.trail, now, TO_WALL, 0, stretches.way)
        most_places = MOST_PLACES if HAS_LARGE_HEAP else SMALL_HEAP_PLACES
        if (
            len(self.trail) > most_places
            or self.ticks_shown > LONGEST_PUSH_TICKS
            or stretches.pushed_mm > LONGEST_PUSH_MM
        ):
            return "The route is too long. Teach it as two routes."
        return "" if IS_EV3 else self._mishap()

    @in_floats
    def _mishap(self) -> str:
        """The wheels and the gyro may disagree a little, and a wall may skid the robot as it squares it up."""
        body = self.body
        skid_deg = self.skid_deg + body.skidded_deg * (not body.is_bumped)
        forgiven_deg = SKID_FORGIVEN_DEG * TICK_MS / 1000 + abs(body.turned_deg) / TRACK_ERROR_PARTS
        self.skid_deg = skid_deg - max(-forgiven_deg, min(skid_deg, forgiven_deg))
        if abs(self.skid_deg) > SKID_DEG:
            return "The wheels skidded. Teach it again, and press down so that both wheels roll."
        if not self.ticks_shown % SAMPLE_TICKS:
            for now_deg, first_deg in zip(hub.imu.tilt(), self.first_tilt):
                if abs((now_deg - first_deg + 180) % 360 - 180) > LIFTED_DEG:
                    return "The robot was lifted. Teach it again, and click before you pick it up."
        return ""

    @in_floats
    def as_plan(self) -> "Plan | None":
        """The whole route, or None if this push has no step."""
        stretches = self.stretches
        for arm in self.arms:
            arm.end_move(stretches)
        self.floor_marks.leave_mark()
        stretches.cut_at((self.ticks_shown, self.body.pose))
        pace = stretches.pushed_mm / (self.moving_ticks + 1) * (1000 / TICK_MS)
        steps = plan_steps(self.trail, self.body.pose[2])
        if not steps:
            return None
        plan = self.old_plan or Plan(max(round(pace), STANDING_MM_PER_S), 0, self.first_angles, [])
        at = self.shown_step or len(plan.route_steps) + 1
        plan.route_steps[at - 1 : at] = steps
        plan.floor_light = max(plan.floor_light, self.floor_marks.brightest)
        if MEASURES_SLIP and self.body.wheels_spun_deg > LEAST_SPIN_DEG and not plan.spin_grip:
            plan.spin_grip = round(self.body.gyro_spun_deg / self.body.wheels_spun_deg * FULL_GRIP)
        return plan
