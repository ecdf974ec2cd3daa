"""A machine and its Python, from power-on until the program ends."""

import traceback
from collections.abc import Callable
from pathlib import Path

from showbot_host.errors import Crash
from showbot_host.standin import syntax
from showbot_host.standin.errors import HostFault, PowerOff, RemoteInterrupt, Unsimulated
from showbot_host.standin.interpreter import Interpreter, make_module
from showbot_host.standin.limits import Halt, Violation
from showbot_host.standin.machine import Machine
from showbot_host.standin.modules import module_makers


class Session:
    def __init__(self, machine: Machine, guard: bool = True) -> None:
        self.machine = machine
        self.crash: Crash | None = None
        interpreter = self.interpreter = Interpreter(machine.hub, guard)
        interpreter.makers |= module_makers(machine)
        interpreter.makers["builtins"] = lambda: make_module("builtins", **interpreter.builtins)
        interpreter.provide({name: Unsimulated(f"{name}()") for name in ("help", "open")})
        interpreter.provide({"KeyboardInterrupt": RemoteInterrupt})
        console = machine.console
        interpreter.provide({"print": console.print, "input": console.input, syntax.LOOP_TURN: machine.loop_turn})

    @property
    def is_on(self) -> bool:
        return not self.interpreter.limits.is_switched_off

    def supply(self, name: str, members: Callable[[], dict[str, object]]) -> None:
        """Puts a module in place of one of the robot's."""
        self.interpreter.makers[name] = lambda: make_module(name, **members())

    def run(self, program: Path) -> None:
        self.attempt(lambda: self.interpreter.run_main(program))
        self.switch_off()

    def attempt(self, work: Callable[[], object]) -> None:
        """If the hub's code ends the program, `crash` tells whether by a fault. The computer's faults are raised."""
        try:
            work()
        except (SystemExit, PowerOff) as end:
            self.switch_off()
            if isinstance(end, SystemExit) and not self.machine.body.finished:
                self.attempt(lambda: self.machine.console.print("The program was stopped (SystemExit)."))
        except HostFault as fault:
            self.switch_off()
            raise fault.__cause__ or fault from None
        except BaseException as error:
            self.switch_off()
            if type(error) is KeyboardInterrupt:  # At the computer. The program's own is a RemoteInterrupt.
                raise
            self.crash = self._place(error)

    def switch_off(self) -> None:
        self.interpreter.limits.is_switched_off = True
        for servo in self.machine.servos.values():
            servo.stop()

    def _place(self, error: BaseException) -> Crash:
        if isinstance(error, Violation):
            return Crash(f"Overflow guard: {error.reason}", error.file, error.line)
        if isinstance(error, SyntaxError) and error.filename:
            return Crash(f"SyntaxError: {error.msg}", Path(error.filename), error.lineno)
        kind = "KeyboardInterrupt" if isinstance(error, RemoteInterrupt) else type(error).__name__
        message = str(error) if isinstance(error, Halt) else f"{kind}: {error}".removesuffix(": ")
        for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
            if frame.f_builtins is self.interpreter.builtins:
                return Crash(message, Path(frame.f_code.co_filename), line)
        return Crash(message)
