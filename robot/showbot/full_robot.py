"""The robot: a whole program with `main()`, or one step of a program with `teach()` and `run()`."""

from pybricks.parameters import Color
from pybricks.tools import wait

from showbot.awaiting import take_ticks
from showbot.button import obey_button
from showbot.hub import give_button_back, show, take_button, tell
from showbot.layout import one_field
from showbot.level import Level
from showbot.limits import MOST_PACE_PERCENT, PRACTICE_S
from showbot.platform import HAS_LARGE_HEAP, HAS_SMALL_ROBOT
from showbot.program import BRANCH_READINGS, READINGS, SETS_STOP_BUTTON
from showbot.remote import Handset
from showbot.running import run_lesson
from showbot.storage import StoredLesson
from showbot.telemetry import IDLE
from showbot.ticker import Ticker
from showbot.trainer import Trainer
from showbot.wheel import Wheel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

if HAS_SMALL_ROBOT:
    from showbot.small.city import open_lesson, small_main

MOST_PARTS = 8
ERROR_LIGHT_MS = 1000


def _branch_readings(name: str, inputs: list[Level]) -> "Any":
    key = tuple([name] + [source.kind + str(source.label) for source in inputs])
    return BRANCH_READINGS.get(key) or READINGS.get(name, ())  # type: ignore[union-attr]


class Robot:
    trainer: "Trainer | None" = None  # Made when it is first needed, as only teaching needs it.
    handset: "Handset | None" = None

    def __init__(self, inputs: list[Level], motors: "list[Any]", *, name: str = "", remote: "Any" = None) -> None:
        if not (0 < len(motors) <= MOST_PARTS and 0 < len(inputs) <= MOST_PARTS):
            faulty = "sensor" if 0 < len(motors) <= MOST_PARTS else "motor"
            raise ValueError("There is no %s, or there are over 8. Check the cables, and start again." % faulty)
        if READINGS:
            for source, reads in zip(
                [source for source in inputs if not source.reads],  # What find_inputs() gives knows already.
                _branch_readings(name, inputs) if BRANCH_READINGS else READINGS.get(name, ()),
            ):
                source.reads = reads
        name = one_field(name)
        outputs = [motor if isinstance(motor, Wheel) else Wheel(motor) for motor in motors]
        self.ticker = Ticker(name, outputs, inputs)
        self.stored = StoredLesson(name, outputs + inputs, len(outputs))
        if HAS_LARGE_HEAP and inputs[0].facing:
            inputs[0].facing.serve(self.ticker, self.stored)
        if remote is not None:
            self.handset = Handset(remote)

    def main(self) -> None:
        """Never returns. From idle, a click teaches, two teach more, three undo, a hold runs, and a click and a hold practise."""
        if HAS_SMALL_ROBOT:
            small_main(self.ticker)
        else:
            try:
                for spare_ms in self.ticks():
                    wait(spare_ms)
            except Exception:
                show(Color.ORANGE)
                wait(ERROR_LIGHT_MS)
                raise

    def ticks(self) -> "Iterator[int]":
        """`main()`, a tick at a time."""
        take_button()
        return self.ticker.spare_times(obey_button(self._trainer(True)))

    def teach(self, more: bool = False) -> "Any":
        """One demonstration, ended by a click. It is stored if it is worth it."""
        trainer = self._trainer(True)
        if lack := trainer.lack_of_room():
            raise ValueError(lack)
        return self._step(self._until_click(trainer, self._teaching(trainer, more)))

    def run(self, until: "Callable[[], Any] | None" = None, *, pace: "int | None" = None) -> "Any":
        """Drives the lesson until `until()` is true, then stops the motors.

        `pace` is in percent of that shown. Without it, a robot that has practised goes as fast as it learnt to.
        """
        if pace is not None and not 0 < pace <= MOST_PACE_PERCENT:
            raise ValueError("Give a pace from 1 to 500 percent.")
        if self.handset:
            return self._step(self._correctable_run(self._trainer(False), until, pace))
        self.ticker.steering = None  # What is typed belongs to the program.
        lesson = open_lesson(self.stored, self.ticker) if HAS_SMALL_ROBOT else self.stored.opened()
        return self._step(run_lesson(self.ticker, self.stored, lesson, until, pace))

    def practise(self, seconds: int = PRACTICE_S) -> "Any":
        """Follows its line for that long, or until a click. It finds how fast it safely can, and stores that."""
        trainer = self._trainer(False)
        return self._step(self._until_click(trainer, self._practising(trainer, seconds)))

    def _trainer(self, takes_keys: bool) -> Trainer:
        if not self.trainer:
            self.trainer = Trainer(self.ticker, self.stored)
            if self.handset:
                self.trainer.steering.handset = self.handset
        self.ticker.steering = self.trainer.steering
        self.trainer.steering.takes_keys = takes_keys
        return self.trainer

    def _until_click(self, trainer: Trainer, steps: "Iterator[None]") -> "Iterator[None]":
        """A click must not end the program. One that has chosen its own stop button has seen to that."""
        if not SETS_STOP_BUTTON:
            take_button()
        try:
            self.ticker.enter(IDLE, None)
            yield from trainer.settled()
            yield from steps
            while self.ticker.sending or self.ticker.unsent:
                yield
        finally:
            if not SETS_STOP_BUTTON:
                give_button_back()

    def _teaching(self, trainer: Trainer, is_more: bool) -> "Iterator[None]":
        tell((yield from trainer.demonstrate(is_more)))

    def _practising(self, trainer: Trainer, seconds: int) -> "Iterator[None]":
        yield from trainer.practise(seconds)
        if self.ticker.fault:
            raise OSError(self.ticker.fault)

    def _correctable_run(
        self, trainer: Trainer, until: "Callable[[], Any] | None", pace: "int | None"
    ) -> "Iterator[None]":
        trainer.take_up()
        trainer.announce()
        yield from trainer.drive_corrected(until, pace)
        if self.ticker.fault:
            raise OSError(self.ticker.fault)

    def _step(self, steps: "Iterator[None]") -> "Any":
        return take_ticks(self.ticker.spare_times(steps))
