"""Idle, teaching and running. Each is a generator that pauses once a tick."""

from pybricks.parameters import Color

from showbot.demonstration import REACH_SAMPLES, Demonstration
from showbot.hub import has_computer, hub, show, tell
from showbot.lesson import Lesson
from showbot.platform import IS_EV3
from showbot.records import seal
from showbot.rig import Rig
from showbot.storage import Keeper
from showbot.teachers import Keys
from showbot.telemetry import IDLE, RUNNING, TEACHING
from showbot.wide import clamp
from showbot.work import answer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from showbot.work import Work

# In ticks of 20 ms.
HOLD_TICKS = 30
NEXT_CLICK_TICKS = 20
WORD_TICKS = 15
HANDS_CLEAR_TICKS = 50
SWITCH_OFF_TICKS = 30000


class Modes:
    demonstration: "Demonstration | None" = None  # While teaching.
    _sums_are_for = None  # The packed lesson whose sums the lesson in hand has.

    def __init__(self, rig: Rig, keeper: Keeper) -> None:
        self.rig = rig
        self.keeper = keeper
        self.lesson = Lesson(rig.outputs, rig.inputs)

    def obey_button(self) -> "Work[None]":
        rig, keeper = self.rig, self.keeper
        rig.keys = Keys()
        while True:
            clicks = yield from self._idle()
            self._is_cancelled, self._waited_ticks = False, 0
            if clicks in (1, 2):
                word = yield from self._teach(clicks == 2)
            elif clicks and keeper.earlier:
                keeper.undo()
                self._recall()
                word = "undone"
            else:
                word = "nothing" if clicks or self._recall() else self._verdict()
            tell(word)
            while self._waited_ticks < HANDS_CLEAR_TICKS:
                yield self._wait()
            if word in ("learnt", "steady") and not (self._is_cancelled or rig.fault):
                show("Running", Color.GREEN)
                yield from self._run(lambda: rig.is_pressed)
            if rig.fault:
                print(rig.fault)

    def teach_step(self, is_more: bool) -> "Work[None]":
        rig = self.rig
        rig.keys, self._is_cancelled, self._waited_ticks = Keys(), False, 0
        yield from self._released()
        tell((yield from self._teach(is_more)))
        rig.keys = None
        while rig.sent_bytes < len(rig.unsent):
            yield

    def run_step(self, until: "Callable[[], Any] | None") -> "Work[None]":
        if reason := self._recall():
            raise ValueError(reason)
        yield from self._run(lambda: until and answer(until()))
        if self.rig.fault:
            raise OSError(self.rig.fault)

    def _wait(self) -> None:
        """A tick between teaching and driving, in which a click means: do not set off."""
        self._is_cancelled = self._is_cancelled or self.rig.is_pressed
        self._waited_ticks += 1

    def _released(self) -> "Work[None]":
        while self.rig.is_pressed:
            yield

    def _idle(self) -> "Work[int]":
        """Gives the number of clicks, or 0 for a hold."""
        rig = self.rig
        rig.begin(IDLE, self.lesson.response)
        show("Idle", Color.MAGENTA)
        yield from self._released()
        clicks = quiet_ticks = 0
        while not clicks or quiet_ticks < NEXT_CLICK_TICKS:
            quiet_ticks += 1
            if rig.is_pressed:
                for _ in range(HOLD_TICKS):
                    if not rig.is_pressed:
                        break
                    yield
                else:
                    show("Go", Color.GREEN if IS_EV3 else Color.WHITE)
                    yield from self._released()
                    return 0
                clicks, quiet_ticks = min(clicks + 1, 3), 0
            if not quiet_ticks % 500 and has_computer():
                quiet_ticks = 0
            if quiet_ticks == SWITCH_OFF_TICKS:
                hub.system.shutdown()  # In the ordinary way, which saves the storage.
            yield
        return clicks

    def _recall(self) -> str:
        """Gives the reason if there is no lesson."""
        rig, keeper = self.rig, self.keeper
        if keeper.packed is not self._sums_are_for:
            self.lesson, self._sums_are_for = Lesson(rig.outputs, rig.inputs), None
        if reason := keeper.recall(self.lesson.response):
            print(reason)
        else:
            rig.ways = self.lesson.response.ways
            self._send()
        return reason

    def _send(self) -> None:
        """The lesson, and then its sums if they are at hand."""
        rig, keeper, lesson = self.rig, self.keeper, self.lesson
        rig.unsent, rig.sent_bytes = seal(keeper.name + b"|" + keeper.packed), 0
        if keeper.packed is self._sums_are_for:
            rig.unsent += seal(b"".join([bytes(row) for samples in lesson.fitted for row in samples.sums.rows]))

    def _verdict(self) -> str:
        if self.lesson.response.is_learnt():
            return "learnt"
        print("No reading mattered. Rest it where it should stop, or weave across the line.")
        return "steady"

    def _teach(self, is_more: bool) -> "Work[str]":
        """Gives the word."""
        rig, keeper = self.rig, self.keeper
        keeper.check_room(self.lesson.response)
        # Recalled in any case, so that undo has something to go back to.
        if not (keeper.recall(self.lesson.response) or not is_more or self._recall()):
            yield from self._have_sums()
        else:
            for source in rig.inputs:
                source.forget()
            self.lesson = Lesson(rig.outputs, rig.inputs)
        self._sums_are_for = None
        lesson = self.lesson
        demonstration = self.demonstration = Demonstration(lesson)
        rig.begin(TEACHING, lesson.response)
        show("Teaching", Color.RED)
        while not (rig.is_pressed or rig.fault):
            rig.move([None] * len(rig.outputs), 0)
            if rig.is_sampling():
                demonstration.add(rig.speeds, rig.angles, rig.readings, 1)
                rig.count, rig.has_angles = (lesson.poses + [lesson.pushes])[0].count(), bool(lesson.poses)
            yield
        rig.release()
        rig.mode, rig.count, self.demonstration = IDLE, 0, None
        yield from self._released()  # If the button stays down, the hub switches off with its stored lesson.
        if not demonstration.end():
            print("Push it for a few seconds between the clicks.")
            return "nothing"
        rig.job = self._learn(True)
        while rig.job:
            yield self._wait()
        self._waited_ticks = min(self._waited_ticks, HANDS_CLEAR_TICKS - WORD_TICKS)
        return self._verdict()

    def _have_sums(self) -> "Work[None]":
        if self.keeper.packed is not self._sums_are_for:
            yield from self.lesson.replay()

    def _learn(self, is_new: bool) -> "Work[None]":
        yield from self.lesson.fit()
        yield from self.keeper.keep(self.lesson.response, is_new)
        self._sums_are_for = self.keeper.packed
        yield
        self._recall()

    def _run(self, is_done: "Callable[[], Any]") -> "Work[None]":
        """Whatever a teacher steers meanwhile is learnt as a correction."""
        rig, lesson = self.rig, self.lesson
        if rig.keys or rig.handset:
            yield from self._have_sums()
        corrections = Demonstration(lesson)
        weight = clamp(lesson.response.count // 30, 2, 16)  # A second then weighs a third of all before it.
        is_first, samples_to_go = True, 0
        rig.begin(RUNNING, lesson.response)
        lesson.response.start()
        while not (is_done() or rig.fault):
            rig.move(lesson.response.drive(rig.readings), lesson.response.top_dps)
            if rig.is_sampling():
                is_steered = any(rig.controls)
                corrections.add(rig.speeds, rig.angles, rig.readings, weight * is_steered)
                samples_to_go = REACH_SAMPLES + 1 if is_steered else max(samples_to_go - 1, -1)
                if not samples_to_go and lesson.pushes.count():  # The correction's last sample has been learnt.
                    lesson.is_corrected, rig.job, is_first = True, self._learn(is_first), False
            yield
        rig.release()
        while rig.job:
            yield
