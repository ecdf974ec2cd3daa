"""The quick brain: CPython with a hub's limits and a stand-in for `pybricks`."""

import traceback
from pathlib import Path

from showbot_host.body import Body
from showbot_host.brains.brain import Outcome, Terminal
from showbot_host.errors import Crash
from showbot_host.hubs import Hub
from showbot_host.programs import parse_source
from showbot_host.standin import rewrite
from showbot_host.standin.errors import HostFault, PowerOff, RemoteInterrupt, Unsimulated
from showbot_host.standin.interpreter import Interpreter, make_module
from showbot_host.standin.limits import Halt, Violation
from showbot_host.standin.machine import Machine
from showbot_host.standin.modules import builtin_modules
from showbot_host.wiring import wiring_code


class CPythonBrain:
    """Runs one program at a time. Use one brain for each thread: they share nothing that changes.

    From the start of a run, `interpreter.modules` holds the program (`__main__`) and the robot's modules,
    `interpreter.limits` the largest value so far, and `machine` the hub's clock, light, display and storage.
    """

    interpreter: Interpreter
    machine: Machine

    def __init__(self, hub: Hub, guard: bool = True) -> None:
        self.hub = hub
        self.guard = guard

    def run(self, program: Path, body: Body, terminal: Terminal, storage: bytes = b"") -> Outcome:
        machine = self.machine = Machine(self.hub, body, terminal, storage)
        interpreter = self.interpreter = Interpreter(self.hub, self.guard)
        for module in builtin_modules(machine):
            interpreter.add(module)
        interpreter.add(make_module("showbot.wiring", WIRING=wiring_code(parse_source(program))))
        interpreter.provide({name: Unsimulated(f"{name}()") for name in ("help", "input", "open")})
        interpreter.provide({"print": machine.print, rewrite.LOOP_TURN: machine.loop_turn})
        crash = None
        try:
            interpreter.run_main(program)
        except (SystemExit, PowerOff):
            pass
        except HostFault as fault:
            raise fault.__cause__ or fault from None
        except (Exception, RemoteInterrupt) as error:
            crash = self._place(error)
        finally:
            for servo in machine.servos.values():
                servo.stop()
        # A program with none of the robot's modules, such as a bundle, leaves the guard nothing to measure.
        return Outcome(
            bytes(machine.storage), crash, (interpreter.limits.largest_value or None) if self.guard else None
        )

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
