"""One simulation, from a program's name to its report."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from showbot_host.brains.brain import Brain, Outcome
from showbot_host.brains.cpython import CPythonBrain
from showbot_host.bundling.bundle import converter
from showbot_host.errors import UserError
from showbot_host.hubs import Hub
from showbot_host.lessons.installing import conversion_refusal, version_1_among, with_lessons
from showbot_host.lessons.layout import Layout
from showbot_host.lessons.lesson import Lesson
from showbot_host.lessons.matching import program_for
from showbot_host.programs import find_program
from showbot_host.reports.recording import Recording
from showbot_host.reports.recording_file import RecordingWriter
from showbot_host.simulation.account import SimulationReport
from showbot_host.simulation.recorded_trial import RecordedTrial
from showbot_host.simulation.staging import Staging, choose_hub, stage
from showbot_host.simulation.stories import attend, type_lines
from showbot_host.telemetry import Text
from showbot_host.world.scenario import load_scenario
from showbot_host.world.spec import Scenario
from showbot_host.world.stage import Result
from showbot_host.world.story import Step, together, wait

_CONVERTING_S = 30


@dataclass(frozen=True)
class Simulation:
    program: Path
    hub: Hub
    seed: int
    recording: Recording
    outcome: Outcome
    result: Result  # Of the last drive.
    results: list[Result]  # Of every drive that was completed.
    simulated_ms: int  # While the program ran.
    ended_by_itself: bool
    staging: Staging

    @property
    def report(self) -> SimulationReport:
        title = f"{self.program.name} on the {self.hub.title}, in {self.result.scenario.name}, seed {self.seed}"
        ended_s = self.simulated_ms / 1000 if self.ended_by_itself else None
        return SimulationReport(
            self.recording,
            title,
            self.hub,
            self.outcome,
            result=self.result,
            assumed=self.staging.assumed,
            ended_s=ended_s,
        )


def simulate(
    program: str | Path,
    scenario: str | Path | Scenario | None = None,
    hub: str | None = None,
    seed: int = 0,
    *,
    brain: Callable[[Hub], Brain] = CPythonBrain,
    lesson: Lesson | Sequence[Lesson] | None = None,
    more: bool = False,
    seconds: float | None = None,
    typed: Sequence[str] = (),
    story: Sequence[Step] | None = None,
    record: Path | None = None,
    static_check: bool = True,
) -> Simulation:
    """A teacher teaches the scenario, or runs `lesson` from storage, or plays `story`; then the drive is judged.

    What the hub would refuse raises UserError. A crash does not: it is in the outcome.
    """
    path = find_program(str(program))
    lessons = [lesson] if isinstance(lesson, Lesson) else list(lesson or ())
    named = load_scenario(scenario) if isinstance(scenario, str | Path) else scenario
    chosen = choose_hub(path, hub, named, static_check, lessons)
    _check_lessons_belong(lessons, path, chosen)
    staging = stage(path, chosen, named, lessons, typed, seed)
    staged = staging.scenario
    storage = _storage(lessons, path, chosen, staged)
    if seconds:
        staged = replace(staged, drive=replace(staged.drive, seconds=seconds))
    has_lesson = any((each.layout.name, "main") in staging.roles.rehearsal.calls for each in lessons)
    if more and not (has_lesson and staged.has_teacher):
        raise UserError(
            "--more needs a --lesson for a Robot in main(), and a scenario with a [show]. "
            "A step of a program is taught more by teach(more=True)."
        )
    runner = brain(chosen)
    with ExitStack() as files:
        recording = Recording(listener=files.enter_context(RecordingWriter(record)).write if record else None)
        story = story or [together(type_lines(typed), attend(staged, staging.roles, recording, has_lesson, more))]
        trial = RecordedTrial(staged, seed, story, recording)
        outcome = runner.run(path, trial, trial, storage)
        recording.flush(trial.now_ms)
    _check_lessons_fit(lessons, recording, staged)
    ended = not (trial.finished or outcome.crash)
    result = trial.result_after_the_end() if ended else trial.result()
    return Simulation(path, chosen, seed, recording, outcome, result, trial.results, trial.now_ms, ended, staging)


def _check_lessons_belong(lessons: Sequence[Lesson], program: Path, hub: Hub) -> None:
    if len({lesson.layout.name for lesson in lessons}) < len(lessons):
        raise UserError("Two of those lessons have the same name, and a Robot runs only one. Leave the other out.")
    for lesson in lessons:
        program_for(lesson, str(program), hub)  # Refuses a lesson that is known to be another's.


def _storage(lessons: Sequence[Lesson], program: Path, hub: Hub, scenario: Scenario) -> bytes:
    """As an upload would leave it."""
    storage, _ = with_lessons(b"", lessons, program, hub)
    if not (old := version_1_among(lessons)):
        return storage
    trial = RecordedTrial(scenario, 0, [wait(_CONVERTING_S)], Recording())
    with TemporaryDirectory() as folder:
        (file := Path(folder, "converter.py")).write_text(converter(program, hub, old).source, encoding="utf-8")
        storage = CPythonBrain(hub).run(file, trial, trial, storage).storage
    said = [message.line for _, message in trial.recording.entries if isinstance(message, Text)]
    if refusal := conversion_refusal(said):
        raise refusal
    return storage


def _check_lessons_fit(lessons: Sequence[Lesson], recording: Recording, scenario: Scenario) -> None:
    """Only the run can tell, for a program that finds its own devices."""
    layouts = {message for _, message in recording.entries if isinstance(message, Layout)}
    if any(layout.name == lesson.layout.name and not lesson.is_for(layout) for lesson in lessons for layout in layouts):
        raise UserError(
            f"That lesson is for a robot with other sensors, ports or motors than that of {scenario.name}. "
            "Name a scenario with the robot that it was taught on."
        )
