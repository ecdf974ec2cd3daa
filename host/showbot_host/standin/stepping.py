"""A robot that its caller advances one tick at a time, with no thread."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from showbot_host.body import STEP_MS, Body
from showbot_host.hubs import Hub
from showbot_host.programs import read_source
from showbot_host.standin.limits import Halt
from showbot_host.standin.machine import Machine
from showbot_host.standin.program_facts import program_facts
from showbot_host.standin.session import Session
from showbot_host.standin.terminal import Terminal


class _ReachedMain(Halt):
    pass


class SteppedHub(Session):
    """Runs `program` up to the `main()` of its Robot or Route. `robot` stays None if it ends or crashes before that."""

    robot: Any = None
    _ticks: Iterator[object]

    def __init__(self, program: Path, hub: Hub, body: Body, terminal: Terminal, storage: bytes = b"") -> None:
        super().__init__(Machine(hub, body, terminal, storage))
        self.supply("showbot.program", lambda: program_facts(program, hub))
        self.attempt(lambda: self._set_up(program))

    def tick(self) -> None:
        """One turn of the robot's loop, and then one step of the body. Does nothing once the program has ended."""
        if self.is_on:
            self.attempt(self._tick)

    def _set_up(self, program: Path) -> None:
        def main(robot: Any) -> None:
            self.robot = robot
            raise _ReachedMain

        kind = "Route" if "showbot.route" in read_source(program) else "Robot"  # Each takes time to load.
        getattr(self.interpreter.module(f"showbot.{kind.lower()}"), kind).main = main
        try:
            self.interpreter.run_main(program)
        except _ReachedMain:
            self._ticks = self.robot.ticks()
        else:
            self.switch_off()

    def _tick(self) -> None:
        due_ms = self.machine.now_ms + STEP_MS
        next(self._ticks)
        self.machine.wait(due_ms - self.machine.now_ms)
