"""What the simulated person does for a program, going by what its Robot says that it is doing."""

from collections.abc import Iterator, Sequence
from random import Random

from showbot_host.body import steps_in
from showbot_host.reports.recording import Recording
from showbot_host.simulation.lost_motors import LostMotors
from showbot_host.simulation.roles import Roles
from showbot_host.telemetry import Mode
from showbot_host.world.scenes import draw_pose
from showbot_host.world.spec import Scenario
from showbot_host.world.stage import Stage
from showbot_host.world.story import (
    Step,
    click,
    demonstrate,
    drive,
    hold,
    let_it_probe,
    put_back,
    sequence,
    set_up,
    teach,
    wait,
    watch,
)

_START_UP_S = 30
_BEFORE_PUSH_S = 1.5


def attend(scenario: Scenario, roles: Roles, recording: Recording, has_lesson: bool, more: bool) -> Step:
    """Watches the program run. A Robot in its button loop, or in `teach()`, is attended to, and so is a lost motor."""
    # A route's drive begins with the hold.
    recall = sequence() if scenario.show.route else sequence(wait(0.5), put_back(scenario), hold())
    opening = recall if has_lesson and not more else teach(scenario, more)
    shown_once = sequence(set_up(scenario), wait(_BEFORE_PUSH_S), demonstrate(scenario), click(), let_it_probe)
    awaits_robot = any(method != "run" for _, method in roles.rehearsal.calls[:1])
    # The modes in which the Robot waits for something that this person can give it.
    calling = [Mode.TEACHING] * scenario.has_teacher
    calling += [Mode.IDLE] * (roles.has_button_loop and (has_lesson or scenario.has_teacher))

    def run(stage: Stage) -> Iterator[None]:
        _set_down(scenario, stage)
        for _ in range(steps_in(_START_UP_S) * awaits_robot):
            if recording.spells or stage.rover.driven:
                break
            yield
        attended, lost_motors = 0, LostMotors(scenario, recording)
        while True:
            for _ in watch(scenario)(stage):
                is_called = len(recording.spells) > attended and recording.spells[-1].mode in calling
                if is_called or lost_motors.are_waiting():
                    break
                yield
            else:
                return
            attended, stage.phase, stage.driven_path = len(recording.spells), "waiting", []
            if is_called and recording.spells[-1].mode is Mode.IDLE:
                for _ in sequence(opening, drive(scenario))(stage):
                    yield
                    yield from lost_motors.show_travel(stage)
                return
            yield from lost_motors.show_travel(stage)
            if is_called:
                yield from shown_once(stage)
            _set_down(scenario, stage)

    return run


def type_lines(lines: Sequence[str]) -> Step:
    """One each second."""

    def run(stage: Stage) -> Iterator[None]:
        for line in lines:
            yield from wait(1)(stage)
            stage.rover.typed += f"{line}\r".encode(errors="replace")

    return run


def set_down(scenario: Scenario) -> Step:
    def run(stage: Stage) -> Iterator[None]:
        _set_down(scenario, stage)
        yield

    return run


def _set_down(scenario: Scenario, stage: Stage) -> None:
    random = Random(f"set down {stage.seed}")
    stage.rover.place(*draw_pose(random.choice(scenario.drive.starts), random))
