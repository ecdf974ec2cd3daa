"""The things a person does with a robot, as steps for a `Trial`.

    [teach(dark), drive(dark)]                                        # The default story.
    [teach(dark), drive(dark), click(), teach(light), drive(light)]   # Stop it, and retrain it.
    [teach(dark), drive(dark), click(), teach(dark, more=True), drive(dark)]
    [wait(1), hold(), drive(dark)]                                    # Run a stored lesson.
    [teach(dark), together(drive(dark), sequence(wait(8), unplug("C")))]

The robot's build is the trial's throughout, so the scenarios of one story must give their sensors the same names.
"""

from collections.abc import Callable, Iterator
from itertools import islice, repeat, zip_longest
from random import Random

from showbot_host.world.hand import Hand
from showbot_host.world.intent import Meaning, steps_in
from showbot_host.world.judge import Judge
from showbot_host.world.room import Room
from showbot_host.world.scenes import draw_pose, play
from showbot_host.world.spec import Scenario
from showbot_host.world.stage import Stage

# A step yields each time that STEP_MS is to pass.
Step = Callable[[Stage], Iterator[None]]

PATIENCE_S = 15
_CLICK_S = 0.14
_HOLD_S = 1.1  # Over the robot's 0.7 s, and well under the 2 s that switch a hub off.
_BEFORE_CLICK_S = 1.0
_BEFORE_PUSH_S = (1.3, 1.7)
_SET_DOWN_S = 0.5  # Held at the start, so that the ramp from wherever the robot was before is not counted as error.
_REACH_S = (0.6, 1.2)


def sequence(*steps: Step) -> Step:
    return lambda stage: (tick for step in steps for tick in step(stage))


def together(*steps: Step) -> Step:
    """Lasts as long as the longest."""
    return lambda stage: (None for _ in zip_longest(*(step(stage) for step in steps)))


def wait(seconds: float) -> Step:
    return lambda _: repeat(None, steps_in(seconds))


def press(seconds: float) -> Step:
    def run(stage: Stage) -> Iterator[None]:
        stage.rover.button_down = True
        yield from wait(seconds)(stage)
        stage.rover.button_down = False
        yield

    return run


def click() -> Step:
    return press(_CLICK_S)


def double_click() -> Step:
    return sequence(click(), wait(_CLICK_S), click())


def hold() -> Step:
    return press(_HOLD_S)


def unplug(port: str) -> Step:
    def run(stage: Stage) -> Iterator[None]:
        del stage.rover.devices[port]
        yield

    return run


def teach(scenario: Scenario, more: bool = False) -> Step:
    """The whole lesson, from setting the robot down to the closing click. `more` opens it with a double click."""
    return sequence(
        set_up(scenario),
        wait(_BEFORE_CLICK_S),
        double_click() if more else click(),
        _dawdle(*_BEFORE_PUSH_S),
        demonstrate(scenario),
        _dawdle(*_REACH_S),
        click(),
    )


def set_up(scenario: Scenario) -> Step:
    """Lays the room out afresh and puts the robot where the demonstration starts."""

    def run(stage: Stage) -> Iterator[None]:
        _enter(stage, scenario, draw_pose(scenario.show.start, stage.random))
        yield

    return run


def demonstrate(scenario: Scenario, seconds: float | None = None) -> Step:
    """Pushes the robot on from where it stands, then lets go. Comes after `set_up(scenario)`."""

    def run(stage: Stage) -> Iterator[None]:
        rover = stage.rover
        hand = Hand(scenario.intent, rover, stage.reaction_ms, stage.random)
        steps = steps_in(scenario.show.seconds if seconds is None else seconds)
        stage.phase = "showing"
        for carried in islice(play(scenario.show.scenes, rover, stage.random), steps):
            speeds = hand.push()
            rover.pushed_dps = None if carried else speeds
            yield
            stage.trace(stage.taught_path)
        stage.phase, rover.pushed_dps = "waiting", None

    return run


def drive(scenario: Scenario) -> Step:
    """Waits for the motors to start, puts the robot at an untaught start, and judges what it does."""

    def run(stage: Stage) -> Iterator[None]:
        rover = stage.rover
        stage.scenario = scenario
        for _ in range(steps_in(PATIENCE_S)):
            if rover.driven:
                break
            yield
        else:
            stage.conclude(stage.result(False, f"the motors did not start within {PATIENCE_S} s"))
            return
        # Its own stream: a seed has the same start whatever was taught, and however long the fit took.
        random = Random(f"drive {stage.seed} {len(stage.results)}")
        pose = draw_pose(random.choice(scenario.drive.starts), random)
        _enter(stage, scenario, pose)
        stage.phase, stage.meant_dps = "driving", Meaning(scenario.intent, rover).cruise()
        for _ in range(steps_in(_SET_DOWN_S)):
            yield
            rover.place(*pose)
        judge = Judge(scenario, rover)
        for _ in islice(play(scenario.drive.scenes, rover, random), steps_in(scenario.drive.seconds)):
            judge.before_step()
            stage.meant_dps = judge.meant_dps
            yield
            judge.after_step()
            stage.trace(stage.driven_path)
        stage.conclude(stage.result(*judge.verdict(), judge.rms_error_dps()))

    return run


def _dawdle(least_s: float, most_s: float) -> Step:
    return lambda stage: wait(stage.random.uniform(least_s, most_s))(stage)


def _enter(stage: Stage, scenario: Scenario, pose: tuple[float, float, float]) -> None:
    stage.scenario = scenario
    stage.rover.room = Room(scenario.room)
    stage.rover.place(*pose)
