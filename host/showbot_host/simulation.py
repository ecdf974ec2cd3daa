"""A program, a hub and a scenario, run together: `simulate("light_seeker", "dark-seeker", seed=3).report`."""

import ast
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from showbot_host.body import STEP_MS
from showbot_host.brains.brain import Brain, Outcome
from showbot_host.brains.cpython import CPythonBrain
from showbot_host.checking.check import runnable_bundle
from showbot_host.errors import UserError
from showbot_host.hubs import HUBS, Hub
from showbot_host.lessons.lesson import Lesson
from showbot_host.programs import find_program, parse_source
from showbot_host.reports.recording import Recording
from showbot_host.reports.recording_file import RecordingWriter
from showbot_host.reports.report import Report
from showbot_host.standin.machine import EV3_SENSOR_PORTS
from showbot_host.world.ports import fold, rename_ports, repack
from showbot_host.world.scenario import Scenario, load_scenario, scenario_names
from showbot_host.world.stage import Result, Stage
from showbot_host.world.story import Step, drive, hold, sequence, teach, wait
from showbot_host.world.trial import Trial

DEFAULT_SCENARIO = "dark-seeker"
_HUB_PREFERENCE = ("technic", "prime", "move", "city", "essential", "ev3")
_START_UP_MS = 3000


@dataclass(frozen=True)
class Simulation:
    program: Path
    hub: Hub
    seed: int
    recording: Recording
    outcome: Outcome
    result: Result  # Of the last drive.
    results: list[Result]  # Of every drive that was completed.
    simulated_ms: int

    @property
    def report(self) -> Report:
        title = f"{self.program.name} on the {self.hub.title}, in {self.result.scenario.name}, seed {self.seed}"
        return Report(self.recording, title, self.hub, self.outcome, self.result)


class _RecordedTrial(Trial):
    """Also the computer at the other end of the hub's `print`."""

    now_ms = 0
    recording: Recording

    def step(self) -> None:
        self.now_ms += STEP_MS
        super().step()

    def write(self, output: bytes) -> None:
        self.recording.feed(self.now_ms, output)

    def read(self) -> bytes:
        return b""


def simulate(
    program: str | Path,
    scenario: str | Path | Scenario | None = None,
    hub: str | None = None,
    seed: int = 0,
    *,
    brain: Callable[[Hub], Brain] = CPythonBrain,
    lesson: Lesson | None = None,
    story: Sequence[Step] | None = None,
    record: Path | None = None,
    static_check: bool = True,
) -> Simulation:
    """The hand teaches the scenario, or runs `lesson` from storage, or plays `story`; then the drive is judged.

    What the hub would refuse raises UserError. A crash does not: it is in the outcome.
    """
    path = find_program(str(program))
    if not isinstance(scenario, Scenario):
        scenario = load_scenario(scenario) if scenario else default_scenario(path)
    hubs = [HUBS[hub]] if hub else _hubs_for(scenario)
    chosen = runnable_bundle(path, hubs)[0] if static_check else hubs[0]
    scenario = _plug_in(scenario, path, chosen)
    storage = lesson.stored_on(chosen) if lesson else b""
    runner = brain(chosen)
    with ExitStack() as files:
        recording = Recording(listener=files.enter_context(RecordingWriter(record)).write if record else None)
        opening = sequence(wait(1), hold()) if lesson else teach(scenario)
        trial = _RecordedTrial(scenario, seed, story or [_unless_it_drives_off(opening, recording), drive(scenario)])
        trial.recording = recording
        outcome = runner.run(path, trial, trial, storage)
        recording.flush(trial.now_ms)
    if lesson and recording.layout != lesson.layout and not outcome.crash:
        raise UserError(
            f"That lesson is for a robot with other sensors, ports or motors than {path.name} has. "
            "Name the program that it was taught with."
        )
    return Simulation(path, chosen, seed, recording, outcome, trial.result(), trial.results, trial.now_ms)


def default_scenario(program: Path) -> Scenario:
    for name in scenario_names():
        if (scenario := load_scenario(name)).program == program.stem.removesuffix("_ev3"):
            return scenario
    return load_scenario(DEFAULT_SCENARIO)


def _hubs_for(scenario: Scenario) -> list[Hub]:
    """First those that take the robot's cables where they are."""
    ports = {sensor.port for sensor in scenario.build.sensors if sensor.port}
    return sorted((HUBS[name] for name in _HUB_PREFERENCE), key=lambda hub: not ports <= set(hub.sensor_ports))


def _plug_in(scenario: Scenario, program: Path, hub: Hub) -> Scenario:
    """Moves the robot's cables to ports that the hub has and the program expects."""
    if hub.name == "ev3":
        scenario = rename_ports(scenario, {plain: ev3 for ev3, plain in EV3_SENSOR_PORTS.items()})
    elif _has_one_motor_and_two_ports(parse_source(program)) and "B" in hub.sensor_ports:
        return fold(scenario)
    return repack(scenario, hub.motor_ports, hub.sensor_ports)


def _has_one_motor_and_two_ports(program: ast.Module) -> bool:
    nodes = list(ast.walk(program))
    ports = {node.attr for node in nodes if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "Port"}
    motors = sum(isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Motor" for node in nodes)
    return motors == 1 and ports == {"A", "B"}


def _unless_it_drives_off(opening: Step, recording: Recording) -> Step:
    """A plain Pybricks program needs no teaching, and the button would only stop it."""

    def run(stage: Stage) -> Iterator[None]:
        for _ in range(_START_UP_MS // STEP_MS):
            if stage.rover.driven:
                return
            if recording.layout:
                break
            yield
        yield from opening(stage)

    return run
