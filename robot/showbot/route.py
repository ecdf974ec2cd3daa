"""`Route`: push the robot through a whole run once, and it drives to the same places."""

from pybricks.parameters import Color
from pybricks.tools import wait

from showbot.awaiting import answer, take_ticks
from showbot.button import HOLD, TEACH_MORE, UNDO, await_clicks
from showbot.hub import give_button_back, show, take_button, tell
from showbot.layout import fingerprint, one_field
from showbot.level import Level
from showbot.limits import FEWEST_STEPS, HANDS_CLEAR_TICKS, MOST_PACE_PERCENT, ROUTE_BYTES, STEP_BYTES, USUAL_STEPS
from showbot.packing import pack
from showbot.parts import awaits_a_hand
from showbot.platform import HAS_SMALL_ROBOT
from showbot.program import SETS_STOP_BUTTON
from showbot.remote import Handset
from showbot.routes.body import Attachment, BaseAxis, Body, Reading
from showbot.routes.driving import Driving
from showbot.routes.showing import Showing
from showbot.routes.steps import ATTACHMENT, BASE_AXES, ROUTE_MARK, Plan, pack_plan, unpack_plan
from showbot.steering import Steering
from showbot.storage import StoredLesson
from showbot.telemetry import IDLE, RUNNING, TEACHING
from showbot.ticker import Ticker
from showbot.trainer import FULL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Iterator, Sequence
    from typing import Any

NO_ROOM = "The hub has no room for more steps."
MOST_ATTACHMENTS = 4


class Route:
    showing: "Showing | None" = None  # The push under way.

    def __init__(
        self,
        base: "Any",
        motors: "Sequence[Any]" = (),
        inputs: "Sequence[Level]" = (),
        *,
        name: str = "",
        remote: "Any" = None,
    ) -> None:
        """`motors` are the attachments. Of the `inputs`, a Follow watches the floor, and each Event is a bumper."""
        if HAS_SMALL_ROBOT:
            raise ValueError("This hub is too small for a Route. Use a Prime, Essential, Technic or EV3 hub.")
        readings: list[Level] = [Reading(source) for source in inputs]
        if len(motors) > MOST_ATTACHMENTS or [each.kind for each in readings].count("mat") > 1:
            raise ValueError("A Route takes up to 4 attachments, one Follow for the floor, and Events for bumpers.")
        name = ROUTE_MARK + one_field(name)
        self.body = Body(base)
        attachments: list[Any] = [Attachment(getattr(motor, "motor", motor)) for motor in motors]
        self.ticker = Ticker(name, [BaseAxis(self.body, axis) for axis in range(BASE_AXES)] + attachments, readings)
        self.ticker.has_angles = True
        self.stored = StoredLesson(name, attachments, len(attachments))
        self.steering = Steering([])
        if remote is not None:
            self.steering.handset = Handset(remote)

    def main(self) -> None:
        """Never returns. From idle, a click teaches, two teach more, three undo, and a hold runs the route."""
        for spare_ms in self.ticks():
            wait(spare_ms)

    def ticks(self) -> "Iterator[int]":
        """`main()`, a tick at a time."""
        take_button()
        return self._ticks(self._obey_button(), True)

    def teach(self, more: bool = False, *, step: int = 0) -> "Any":
        """One push, ended by a click. With `more` it adds to the end, and with `step` it takes that step's place."""
        old = self._plan() if step or (more and self.stored.look().own) else None
        if step and old and not 0 < step <= len(old.route_steps):
            raise ValueError("There is no step %d. The route has %d." % (step, len(old.route_steps)))
        if lack := self._lack_of_room(old):
            raise ValueError(lack)
        return take_ticks(self._ticks(self._teaching(old, step), True))

    def run(self, until: "Callable[[], Any] | None" = None, *, pace: int = 100) -> "Any":
        """Drives to the end, or until `until()` is true. `pace` is in percent. Raises OSError if a step is blocked."""
        if not 0 < pace <= MOST_PACE_PERCENT:
            raise ValueError("Give a pace from 1 to 500 percent.")
        return take_ticks(self._ticks(self._running(self._plan(), until, pace), False))

    def settled(self) -> "Iterator[None]":
        while self.steering.is_pressed:
            yield

    def _ticks(self, steps: "Iterator[None]", takes_keys: bool) -> "Generator[int, None, None]":
        self.ticker.steering, self.steering.takes_keys = self.steering, takes_keys
        ticks = self.ticker.spare_times(steps)
        try:
            for spare_ms in ticks:
                self.body.obey_order()
                yield spare_ms
        finally:
            ticks.close()

    def _obey_button(self) -> "Iterator[None]":
        while True:
            clicks = yield from await_clicks(self)  # type: ignore[arg-type]
            try:
                if clicks <= HOLD:  # A route has no practice, so a click and then a hold also run it.
                    plan = self._plan()
                    yield from self._pause()
                    show(Color.GREEN)
                    yield from self._running(plan, lambda: self.steering.is_pressed, 100)
                elif clicks == UNDO:
                    tell(self._undo())
                else:
                    old = self._plan() if clicks == TEACH_MORE and self.stored.look().own else None
                    if lack := self._lack_of_room(old):
                        print(lack)
                        tell("full")
                    else:
                        yield from self._showing(old, 0)
            except (ValueError, OSError) as reason:
                if not (isinstance(reason, ValueError) or self.ticker.fault):
                    raise  # Only Pybricks can say which cable has come out.
                print(reason)
                show(Color.ORANGE)
            yield from self._pause()

    def _pause(self) -> "Iterator[None]":
        for _ in range(HANDS_CLEAR_TICKS):
            yield

    def _undo(self) -> str:
        if not self.stored.earlier:
            return "nothing"
        self.stored.undo()
        for attachment in self.stored.parts:
            attachment.home.is_known = False  # The earlier route may be from another day.
        self._announce()
        return "undone"

    def _plan(self) -> Plan:
        stored = self.stored
        stored.look()
        if not stored.in_hand:
            raise ValueError("There is no route yet. Click the button to teach one, or call teach().")
        return unpack_plan(stored.in_hand, pack(fingerprint(stored.parts)), stored.motors)

    def _announce(self) -> None:
        self.ticker.send_records([self.stored.prefix + self.stored.in_hand])

    def _lack_of_room(self, old: "Plan | None") -> str:
        records = self.stored.look()
        steps = (records.room - ROUTE_BYTES) // STEP_BYTES - self.stored.motors
        if old:
            steps = (records.room - len(records.own)) // STEP_BYTES
        if steps < (1 if old else FEWEST_STEPS):
            return NO_ROOM if records.oldest is None else FULL % str(records.oldest, "utf-8")
        if steps < USUAL_STEPS:
            print("There is room for about %d new steps." % steps)
        return ""

    def _set_out(self, mode: int, plan: "Plan | None") -> None:
        self.ticker.release()
        attachments: list[Any] = self.stored.parts
        for at, attachment in enumerate(attachments):
            if plan:
                targets = [step[2] for step in plan.route_steps if step[0] == ATTACHMENT + at]
                attachment.line_up(targets + [plan.start_angles[at]])
            else:
                attachment.home.line_up(0, 0)
        self.body.set_out()
        self.ticker.enter(mode, None)

    def _teaching(self, old: "Plan | None", step: int) -> "Iterator[None]":
        if not SETS_STOP_BUTTON:
            take_button()
        try:
            self.ticker.enter(IDLE, None)
            yield from self.settled()
            yield from self._showing(old, step)
            while self.ticker.sending or self.ticker.unsent:
                yield
        finally:
            if not SETS_STOP_BUTTON:
                give_button_back()

    def _showing(self, old: "Plan | None", step: int) -> "Iterator[None]":
        ticker, body, stored = self.ticker, self.body, self.stored
        self._set_out(TEACHING, old)
        while awaits_a_hand(stored.parts) and not self.steering.is_pressed:
            yield
        show(Color.RED)
        showing = self.showing = Showing(body, ticker, old, step)
        mishap = ""
        while not self.steering.is_pressed:
            if not mishap and (mishap := showing.watch_tick() or ticker.fault):
                ticker.release()
                self.showing = None
                print(mishap)
                show(Color.ORANGE)
            if not mishap:
                self._obey_controls()
            ticker.sample_count = showing.stretches.stride_count
            yield
        ticker.release()
        body.use_gyro(True)
        ticker.mode, ticker.sample_count, self.showing = IDLE, 0, None
        yield from self.settled()
        plan = None if mishap else showing.as_plan()
        if not plan:
            print("The route was not changed." if mishap else "The robot hardly moved. Teach it again.")
            tell("nothing")
            return
        stored.keep(pack_plan(plan) + pack(fingerprint(stored.parts)), True)
        tell("learnt" if stored.in_hand == stored.last_seen else "full")
        self._announce()

    def _obey_controls(self) -> None:
        """The keys or a remote. Their degrees of a wheel come to about twice as many as the base's mm and degrees."""
        if self.steering.is_steered():
            pace, turn, arm = self.steering.controls
            self.body.drive(pace // 2, turn // 2)
            for output in self.ticker.outputs[BASE_AXES:][:1]:
                output.turn(arm or None)
        else:
            self.ticker.release()

    def _running(self, plan: Plan, until: "Callable[[], Any] | None", pace: int) -> "Iterator[None]":
        ticker, body = self.ticker, self.body
        self._announce()
        self._set_out(RUNNING, plan)
        for _ in Driving(body, ticker, plan, pace).drive_steps():
            if ticker.fault or (until and answer(until())):
                break
            yield
            body.reckon(ticker)
        ticker.release()
        body.use_gyro(True)
        if ticker.fault:
            raise OSError(ticker.fault)
