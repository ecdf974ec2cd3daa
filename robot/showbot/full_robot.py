"""The robot: a whole program with `main()`, or one step of a program with `teach()` and `run()`."""

from pybricks.parameters import Color
from pybricks.tools import run_task, wait

from showbot.hub import give_button_back, show, take_button
from showbot.inputs import Level
from showbot.layout import describe, one_field
from showbot.modes import Modes
from showbot.outputs import Wheel
from showbot.rig import Rig
from showbot.storage import Keeper
from showbot.teachers import Handset
from showbot.wiring import ONLY_CONVERTS, READINGS, SETS_STOP_BUTTON, USES_RUN_TASK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from showbot.work import Work

MAX_PARTS = 8


class Robot:
    def __init__(self, inputs: list[Level], motors: "list[Any]", *, name: str = "", remote: "Any" = None) -> None:
        if not (0 < len(motors) <= MAX_PARTS and 0 < len(inputs) <= MAX_PARTS):
            raise ValueError("There is no %s, or over 8. Plug one in." % ("sensor" if motors else "motor"))
        if READINGS:  # What find_inputs() gives knows already what it reads.
            for source, reads in zip([source for source in inputs if not source.source], READINGS.get(name, ())):
                source.source = reads
        outputs = [motor if isinstance(motor, Wheel) else Wheel(motor) for motor in motors]
        parts, name = describe(outputs, inputs), one_field(name)
        self.modes = Modes(Rig(outputs, inputs, "|".join([name] + parts)), Keeper(name, parts, outputs, inputs))
        if remote is not None:
            self.modes.rig.teachers.append(Handset(remote))

    def main(self) -> None:
        """Never returns. From idle, a click teaches, two teach more, three undo, and a hold runs the lesson."""
        if ONLY_CONVERTS:
            self.modes.keeper.convert()
            raise SystemExit
        else:
            try:
                for spare_ms in self.ticks():
                    wait(spare_ms)
            except Exception:
                show(Color.ORANGE)
                wait(1000)
                raise

    def ticks(self) -> "Iterator[int]":
        """`main()`, a tick at a time."""
        take_button()
        return self.modes.rig.ticks(self.modes.obey_button())

    def teach(self, more: bool = False) -> "Any":
        """One demonstration, ended by a click. It is stored if it is worth it."""
        return self._step(self._borrowing_button(self.modes.teach_step(more)))

    def run(self, until: "Callable[[], Any] | None" = None) -> "Any":
        """Drives the lesson until `until()` is true, then stops the motors."""
        return self._step(self.modes.run_step(until))

    def _borrowing_button(self, steps: "Work[None]") -> "Work[None]":
        """A click must not end the program. One that has chosen its own stop button has seen to that."""
        if not SETS_STOP_BUTTON:
            take_button()
        try:
            yield from steps
        finally:
            if not SETS_STOP_BUTTON:
                give_button_back()

    def _step(self, steps: "Work[None]") -> "Any":
        ticks = self.modes.rig.ticks(steps)
        if USES_RUN_TASK and run_task():  # type: ignore[call-arg]
            return _awaiting(ticks)
        try:
            for spare_ms in ticks:
                wait(spare_ms)
        finally:
            ticks.close()
        return None


async def _awaiting(ticks: "Any") -> None:
    try:
        for spare_ms in ticks:
            await wait(spare_ms)
    except TypeError:
        print("Under run_task, a function that works with a reading must be `async def`, and `await` the reading.")
        raise
    finally:
        ticks.close()  # Stops the motors if another task has won a race.
