"""Idle, teaching and running. Each is a generator that pauses once a tick."""

from pybricks.parameters import Color

from showbot.demonstration import REACH_SAMPLES, Demonstration
from showbot.hub import has_computer, hub, show, tell
from showbot.response import ROLLS
from showbot.rig import Rig
from showbot.storage import Keeper
from showbot.teachers import Keys
from showbot.telemetry import IDLE, RUNNING, TEACHING
from showbot.wide import clamp
from showbot.wiring import IS_STEERED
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
    # Between the teaching and the driving: how long that has taken, and whether a click has said not to set off.
    _waited_ticks = 0
    _is_cancelled = False

    def __init__(self, rig: Rig, keeper: Keeper) -> None:
        self.rig = rig
        self.keeper = keeper

    def obey_button(self) -> "Work[None]":
        rig, keeper = self.rig, self.keeper
        if IS_STEERED:
            rig.teachers.append(Keys())
        while True:
            clicks = yield from self._idle()
            self._waited_ticks, self._is_cancelled, word = 0, False, "nothing"
            if clicks in (1, 2):
                word = yield from self._teach(clicks == 2)
            elif clicks and keeper.earlier:
                keeper.undo()
                self._open()
                word = "undone"
            elif not clicks and not self._open():
                word = self._verdict()
            tell(word)
            for _ in range(max(HANDS_CLEAR_TICKS - self._waited_ticks, WORD_TICKS)):
                self._is_cancelled = self._is_cancelled or rig.is_pressed
                yield
            if word in ("learnt", "steady") and not (self._is_cancelled or rig.fault):
                show(Color.GREEN)
                yield from self._run(lambda: rig.is_pressed)
            if rig.fault:
                print(rig.fault)

    def teach_step(self, is_more: bool) -> "Work[None]":
        rig = self.rig
        yield from self._released()
        teachers = rig.teachers
        if IS_STEERED:
            rig.teachers = teachers + [Keys()]
        try:
            tell((yield from self._teach(is_more)))
        finally:
            rig.teachers = teachers  # What is typed belongs to the program again.
        self._waited_ticks = 0
        while rig.unsent:
            yield

    def run_step(self, until: "Callable[[], Any] | None") -> "Work[None]":
        if reason := self._open():
            raise ValueError(reason)
        yield from self._run(lambda: until and answer(until()))
        if self.rig.fault:
            raise OSError(self.rig.fault)

    def _released(self) -> "Work[None]":
        """Also lets any job finish."""
        while self.rig.is_pressed or self.rig.job:
            yield

    def _idle(self) -> "Work[int]":
        """Gives the number of clicks, or 0 for a hold."""
        rig = self.rig
        rig.begin(IDLE, [], [])
        show(Color.MAGENTA)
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
                    show(Color.WHITE)
                    yield from self._released()
                    return 0
                clicks, quiet_ticks = min(clicks + 1, 3), 0
            if not quiet_ticks % 500 and has_computer():
                quiet_ticks = 0
            if quiet_ticks == SWITCH_OFF_TICKS:
                hub.system.shutdown()  # In the ordinary way, which saves the storage.
            yield
        return clicks

    def _open(self) -> str:
        """Gives the reason if there is no lesson, and otherwise sends it to the computer."""
        if reason := self.keeper.open():
            print(reason)
        else:
            self._announce()
        return reason

    def _announce(self) -> None:
        ways, self.rig.unsent = self.keeper.lesson.response.ways, self.keeper.sealed()
        if not IS_STEERED or ways != [ROLLS] * len(ways):  # A lesson of version 1 does not know which way is forward.
            self.rig.ways = ways

    def _verdict(self) -> str:
        if self.keeper.lesson.response.is_learnt():
            return "learnt"
        print("Rest it, or weave on a line.")
        return "steady"

    def _teach(self, is_more: bool) -> "Work[str]":
        """Gives the word."""
        rig, lesson = self.rig, self.keeper.begin(is_more)
        demonstration = self.demonstration = Demonstration(lesson)
        rig.begin(TEACHING, lesson.response.least, lesson.response.most)
        show(Color.RED)
        while not (rig.is_pressed or rig.fault):
            if rig.controls or rig.is_sampling:  # Letting the motors go need not be done on every tick.
                rig.move([None] * len(rig.outputs), 0)
            if rig.is_sampling:
                rig.job = demonstration.adding(rig.speeds, rig.angles, rig.readings, 1)
                rig.count, rig.has_angles = (lesson.poses + [lesson.pushes])[0].count(), bool(lesson.poses)
            yield
        rig.release()
        rig.mode, rig.count, self.demonstration = IDLE, 0, None
        show(Color.MAGENTA)
        yield from self._released()  # If the button stays down, the hub switches off with its stored lesson.
        if not demonstration.end():
            print("Push it for longer.")
            return "nothing"
        rig.job = self._learn(True)
        while rig.job:
            self._is_cancelled = self._is_cancelled or rig.is_pressed
            self._waited_ticks += 1
            yield
        return self._verdict()

    def _learn(self, is_new: bool) -> "Work[None]":
        yield from self.keeper.learn(is_new)
        yield
        self._announce()

    def _run(self, is_done: "Callable[[], Any]") -> "Work[None]":
        """Whatever a teacher steers meanwhile is learnt as a correction."""
        rig, lesson = self.rig, self.keeper.lesson
        corrections, response = Demonstration(lesson), lesson.response
        weight = clamp(response.count // 30, 2, 16)  # A second then weighs a third of all before it.
        is_first, samples_to_go = True, -1
        rig.begin(RUNNING, response.least, response.most)
        response.start(25)
        while not (is_done() or rig.fault):
            rig.move(lesson.response.drive(rig.readings), response.top_dps)
            if IS_STEERED and rig.is_sampling:
                is_steered = bool(rig.controls)
                rig.job = corrections.adding(rig.speeds, rig.angles, rig.readings, weight * is_steered)
                samples_to_go = REACH_SAMPLES + 2 if is_steered else max(samples_to_go - 1, -1)
                if not samples_to_go:  # The correction's last sample has been learnt.
                    lesson.is_corrected, rig.job, is_first = True, self._learn(is_first), False
                    corrections = Demonstration(lesson)  # The fit needs the memory of the samples that wait.
            yield
        rig.release()
        while rig.job:
            yield
