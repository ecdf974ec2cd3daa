"""The `Robot` of a rehearsal. It learns and drives nothing, and notes what it is given."""

import sys
from pathlib import Path
from types import FunctionType
from typing import Any

from showbot.routes.steps import ROUTE_MARK
from showbot_host.standin.errors import PowerOff
from showbot_host.standin.findings import InputUse, MotorUse, Place, Rehearsal, RobotCall, RobotUse, Trace
from showbot_host.standin.motor import DCMotor, Motor
from showbot_host.standin.readings import describe_reading
from showbot_host.standin.rehearsal_machine import RehearsalMachine
from showbot_host.standin.sensors import Sensor

_MOST_ROBOTS = 200  # A loop may make Robots without end.


class RobotRecorder:
    def __init__(self, machine: RehearsalMachine, builtins: dict[str, Any], found: Rehearsal) -> None:
        self._machine, self._builtins, self._found = machine, builtins, found
        self._made: dict[object, Any] = {}
        # In the order of first use, which is when a Robot's inputs are ready to be read.
        self._described: dict[object, tuple[RobotUse, list[list[Trace]]]] = {}
        self._until_traces: dict[object, list[Trace]] = {}
        self._noted: set[object] = set()

    def robot_class(self) -> type:
        recorder, machine = self, self._machine

        class Robot:
            lesson = None

            def __init__(self, inputs: Any, motors: Any, name: object = "", *others: object, **more: object) -> None:
                self.inputs, self.motors, self.name = list(inputs), list(motors), str(name or "")
                self._place, self._keywords = _place_of_caller(), tuple(more)
                self._key = self.name, self._place, *(str(getattr(each, "label", "")) for each in self.inputs)
                if len(recorder._made) < _MOST_ROBOTS:
                    recorder._made.setdefault(self._key, self)
                machine.note(self.name, "Robot")

            def main(self) -> None:
                recorder._use(self, "main", _place_of_caller(), ())
                raise PowerOff

            ticks = main

            def teach(self, *arguments: object, **keywords: object) -> Any:
                recorder._use(self, "teach", _place_of_caller(), tuple(keywords))
                return machine.wait(1)

            def practise(self, *arguments: object, **keywords: object) -> Any:
                recorder._use(self, "practise", _place_of_caller(), tuple(keywords))
                return machine.wait(1)

            def run(self, until: Any = None, *arguments: object, **keywords: object) -> Any:
                recorder._use(self, "run", _place_of_caller(), tuple(keywords), until)
                return machine.wait(1)

        return Robot

    def route_class(self) -> type:
        class Route(self.robot_class()):  # type: ignore[misc]
            is_route = True

            def __init__(self, base: Any, motors: Any = (), inputs: Any = (), name: Any = "", **more: Any) -> None:
                super().__init__(inputs, motors, f"{ROUTE_MARK}{name}", **more)

        return Route

    def finish(self) -> None:
        for robot in list(self._made.values()):
            self._note(robot, "", robot._place, robot._keywords)
            if all(known.name != robot.name for known in self._found.robots):
                self._found.robots.append(next(use for use, _ in self._described.values() if use.name == robot.name))

    def _use(self, robot: Any, method: str, place: Place, keywords: tuple[str, ...], until: Any = None) -> None:
        if robot._key in self._made:
            if (robot.name, method) not in self._found.calls:
                self._found.calls.append((robot.name, method))
            self._note(robot, method, place, keywords, until)

    def _note(self, robot: Any, method: str, place: Place, keywords: tuple[str, ...], until: Any = None) -> None:
        if robot._key not in self._described:
            self._described[robot._key] = self._describe(robot)
        use, input_traces = self._described[robot._key]
        function = until.__code__ if isinstance(until, FunctionType) else until
        if until and function not in self._until_traces:
            self._until_traces[function] = describe_reading(until, self._machine, self._builtins)[1]
        if (key := (robot._key, method, place, function)) not in self._noted:
            self._noted.add(key)
            untils = self._until_traces[function] if until else [Trace(set(), False)] * 2
            ticks = [
                ending.readings.union(*(each.readings for each in inputs))
                for ending, *inputs in zip(untils, *input_traces, strict=True)
                if not ending.gives_true
            ]
            self._found.robot_calls.append(RobotCall(place, use, method, keywords, ticks))

    def _describe(self, robot: Any) -> tuple[RobotUse, list[list[Trace]]]:
        inputs, input_traces = [], []
        for each in robot.inputs:
            read = getattr(each, "read", None)
            reading, traces = describe_reading(read, self._machine, self._builtins)
            kind, label, shape = (str(getattr(each, word, "")) for word in ("kind", "label", "shape"))
            inputs.append(InputUse(kind, label, reading, shape, _plain_method(read), callable(read)))
            input_traces.append(traces)
        motors = ((getattr(each, "motor", each), hasattr(each, "motor")) for each in robot.motors)
        uses = tuple(MotorUse(motor._port, is_angle) for motor, is_angle in motors if isinstance(motor, DCMotor))
        return RobotUse(robot.name, tuple(inputs), uses, hasattr(robot, "is_route")), input_traces


def _place_of_caller() -> Place:
    frame = sys._getframe(2)
    if frame.f_code.co_filename == __file__:  # A Route's making passes through its own class.
        frame = sys._getframe(3)
    return Path(frame.f_code.co_filename), frame.f_lineno


def _plain_method(read: Any) -> str:
    owner = getattr(read, "__self__", None)
    is_plain = isinstance(owner, Sensor | Motor) and "_machine" in vars(type(owner))  # And not a program's subclass.
    return f"{type(owner).__name__}.{read.__name__}" if is_plain else ""
