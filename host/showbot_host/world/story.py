"""The things a person does with a robot, as steps for a `Trial`.

    [teach(dark), drive(dark)]                                        # The default story.
    [teach(dark), drive(dark), click(), teach(light), drive(light)]   # Stop it, and retrain it.
    [teach(dark), drive(dark), click(), teach(dark, more=True), drive(dark)]
    [wait(1), hold(), drive(dark)]                                    # Run a stored lesson.
    [teach(dark), together(drive(dark), sequence(wait(8), unplug("C")))]

The robot's build is the trial's throughout, so the scenarios of one story must give their sensors the same names.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice, repeat, takewhile, zip_longest
from random import Random

from showbot_host.body import steps_in
from showbot_host.world.corrections import take_over
from showbot_host.world.intent import Meaning
from showbot_host.world.intent_hand import Hand
from showbot_host.world.judge import Judge
from showbot_host.world.person import Person
from showbot_host.world.room import Room
from showbot_host.world.scenes import draw_pose, hands_on, play
from showbot_host.world.script import Rest
from showbot_host.world.shafts import FASTEST_POSING_DPS
from showbot_host.world.spec import Scenario, Scene
from showbot_host.world.stage import Stage
from showbot_host.world.teacher import Teacher
from showbot_host.world.visits import Visits

# A step yields each time that STEP_MS is to pass.
Step = Callable[[Stage], Iterator[None]]

PATIENCE_S = 15
_CLICK_S = 0.14
_HOLD_S = 1.1  # Over what the robot takes for a hold, and well under the 2 s that switch a hub off.
_BEFORE_CLICK_S = 1.0
_BEFORE_PUSH_S = (1.3, 1.7)
_SET_DOWN_S = 0.5  # Held at the start, so that the ramp from wherever the robot was before is not counted as error.
_REACH_S = (0.6, 1.2)
_FIT_S = 3.0
_BEFORE_PROBE_S, _PROBE_S = 2.5, 2.5  # At most.
_AT_POSE_S = 0.3
_ROUTE_SENT_S = 4.0
_LONGEST_SHOW_S = 600


def sequence(*steps: Step) -> Step:
    return lambda stage: (tick for step in steps for tick in step(stage))


def together(*steps: Step) -> Step:
    """Lasts as long as the longest."""
    return lambda stage: (None for _ in zip_longest(*(step(stage) for step in steps)))


def wait(seconds: float) -> Step:
    return lambda _: repeat(None, steps_in(seconds))


def press(seconds: float, by_remote: bool = False) -> Step:
    def run(stage: Stage) -> Iterator[None]:
        remote_button = "A" if stage.rover.build.remote == "xbox" else "CENTER"
        scene = (
            Scene(seconds, remote_buttons=(remote_button,)) if by_remote else Scene(seconds, hub_buttons=("CENTER",))
        )
        with hands_on(scene, stage.rover):
            yield from wait(seconds)(stage)
        yield

    return run


def click(by_remote: bool = False) -> Step:
    return press(_CLICK_S, by_remote)


def double_click(by_remote: bool = False) -> Step:
    return sequence(click(by_remote), wait(_CLICK_S), click(by_remote))


def hold() -> Step:
    return press(_HOLD_S)


def click_and_hold() -> Step:
    """Starts a practice."""
    return sequence(click(), wait(_CLICK_S), hold())


def turn_by_hand(motor: str, *poses_deg: float) -> Step:
    """Turns a free motor to each pose and lets go."""

    def run(stage: Stage) -> Iterator[None]:
        for pose_deg in poses_deg:
            stage.rover.posed_deg[motor] = pose_deg
            turn_deg = abs(pose_deg - stage.rover.motors[motor].pose_deg)
            yield from wait(turn_deg / FASTEST_POSING_DPS + _AT_POSE_S)(stage)
        del stage.rover.posed_deg[motor]

    return run


def unplug(port: str) -> Step:
    def run(stage: Stage) -> Iterator[None]:
        del stage.rover.devices[port]
        yield

    return run


def teach(scenario: Scenario, more: bool = False) -> Step:
    """The whole lesson, from setting the robot down to any corrections. `more` opens it with a double click."""
    by_remote = scenario.show.by == "remote"
    return sequence(
        set_up(scenario),
        wait(_BEFORE_CLICK_S),
        double_click(by_remote) if more else click(by_remote),
        _dawdle(*_BEFORE_PUSH_S),
        demonstrate(scenario),
        sequence() if scenario.show.steps else _dawdle(*_REACH_S),
        click(by_remote),
        let_it_probe,
        correct(scenario),
    )


def let_it_probe(stage: Stage) -> Iterator[None]:
    """A follower backs up after its lesson, to try some turns. They leave it alone until it has done that."""
    rover = stage.rover
    yield from takewhile(lambda _: not rover.driven, wait(_BEFORE_PROBE_S)(stage))
    yield from repeat(None, 3 * rover.driven)
    if rover.driven and rover.left.speed_dps < 0 and rover.right.speed_dps < 0:
        yield from takewhile(lambda _: rover.driven, wait(_PROBE_S)(stage))


def set_up(scenario: Scenario, fresh_room: bool = True) -> Step:
    """Lays the room out afresh and puts the robot where the demonstration starts."""

    def run(stage: Stage) -> Iterator[None]:
        stage.rover.is_later = False
        _enter(stage, scenario, draw_pose(scenario.show.start, stage.random), fresh_room)
        yield

    return run


def demonstrate(scenario: Scenario, seconds: float | None = None) -> Step:
    """Shows the lesson from where the robot stands, for `seconds` at most. Comes after `set_up(scenario)`."""

    def run(stage: Stage) -> Iterator[None]:
        stage.phase = "showing"
        if scenario.show.steps:
            showing = islice(_play_steps(scenario, stage), steps_in(seconds or _LONGEST_SHOW_S))
        else:
            showing = islice(_play_intent(scenario, stage), steps_in(seconds or scenario.show.seconds))
        shown = Visits(stage.rover)
        for _ in showing:
            yield
            shown.watch()
            stage.trace(stage.taught_path)
        stage.shown = shown
        stage.phase, stage.narration, stage.rover.pushed_dps = "waiting", "", None

    return run


def correct(scenario: Scenario) -> Step:
    """Plays the scenario's corrections, if it has any, with the robot running."""

    def run(stage: Stage) -> Iterator[None]:
        if scenario.corrections:
            yield from wait(_FIT_S)(stage)
            stage.phase, stage.narration = "showing", "Watch it drive. Where it strays, steer it back and let go."
            for _ in take_over(scenario.corrections, _person(scenario, stage), stage.rover, stage.random):
                yield
                stage.trace(stage.taught_path)
            stage.phase, stage.narration = "waiting", ""

    return run


def _person(scenario: Scenario, stage: Stage) -> Person:
    return Person(scenario.teacher, stage.seed, stage.reaction_ms, stage.random)


def _play_steps(scenario: Scenario, stage: Stage) -> Iterator[None]:
    teacher = Teacher(_person(scenario, stage), stage.rover, stage.random, scenario.show.by == "remote")
    try:
        moves = scenario.show.steps * stage.random.randint(*scenario.show.rounds)
        if not isinstance(moves[-1], Rest):  # Otherwise they reach for the button while it rests.
            moves += (Rest(_REACH_S),)
        for move, then in zip(moves, (*moves[1:], None), strict=True):
            stage.narration = move.say or stage.narration
            yield from teacher.play(move, then)
    finally:
        teacher.let_go()


def _play_intent(scenario: Scenario, stage: Stage) -> Iterator[None]:
    hand = Hand(scenario.intent, stage.rover, stage.reaction_ms, stage.random)
    for carried in play(scenario.show.scenes, stage.rover, stage.random):
        speeds = hand.push()
        stage.rover.pushed_dps = None if carried else speeds
        yield


def drive(scenario: Scenario) -> Step:
    """Puts the robot at an untaught start once its motors run, and judges what it does."""

    def run(stage: Stage) -> Iterator[None]:
        rover = stage.rover
        stage.scenario, rover.is_later = scenario, True
        random = _drive_random(stage)
        pose = draw_pose(random.choice(scenario.drive.starts), random)
        for step in range(steps_in(PATIENCE_S)):
            if rover.driven or (step == steps_in(_FIT_S) and not rover.build.wheels):  # A shut gate needs no power.
                break
            if step == steps_in(_FIT_S):  # It may be resting, where it was taught to.
                _enter(stage, scenario, pose)
            yield
        else:
            stage.conclude(stage.result(False, f"the motors did not start within {PATIENCE_S} s"))
            return
        _enter(stage, scenario, pose)
        stage.phase, stage.meant_dps = "driving", Meaning(scenario.intent, rover).cruise()
        for _ in range(0 if rover.room.floor.lines else steps_in(_SET_DOWN_S)):  # Held still, a follower gets lost.
            yield
            rover.place(*pose)
        yield from _judge(scenario, stage, random)

    return sequence(wait(_ROUTE_SENT_S), put_back(scenario), hold(), watch(scenario)) if scenario.show.route else run


def put_back(scenario: Scenario) -> Step:
    """Sets the robot down at a start of the drive, with its attachments as they were at first."""

    def run(stage: Stage) -> Iterator[None]:
        random = _drive_random(stage)
        stage.rover.posed_deg.update({motor.name: motor.start_deg for motor in scenario.build.motors})
        yield from wait(_SET_DOWN_S)(stage)
        stage.rover.posed_deg.clear()
        _enter(stage, scenario, draw_pose(random.choice(scenario.drive.starts), random))

    return run


def watch(scenario: Scenario) -> Step:
    """Judges the robot from now, and from where it stands: for a program that needs no teaching."""
    return lambda stage: _judge(scenario, stage, _drive_random(stage))


def _judge(scenario: Scenario, stage: Stage, random: Random) -> Iterator[None]:
    stage.scenario, stage.phase, stage.rover.is_later = scenario, "driving", True
    judge = Judge(scenario, stage.rover, stage.shown)
    for is_carried in islice(play(scenario.drive.scenes, stage.rover, random), steps_in(scenario.drive.seconds)):
        judge.before_step()
        stage.meant_dps = judge.meant_dps
        yield
        judge.after_step(is_carried)
        stage.trace(stage.driven_path)
    stage.conclude(replace(stage.result(*judge.verdict(), judge.rms_error_dps()), measured=judge.measured()))


def _drive_random(stage: Stage) -> Random:
    """Its own stream: a seed has the same start whatever was taught, and however long the fit took."""
    return Random(f"drive {stage.seed} {len(stage.results)}")


def _dawdle(least_s: float, most_s: float) -> Step:
    return lambda stage: wait(stage.random.uniform(least_s, most_s))(stage)


def _enter(stage: Stage, scenario: Scenario, pose: tuple[float, float, float], fresh_room: bool = True) -> None:
    stage.scenario = scenario
    if fresh_room:
        stage.rover.room = Room(scenario.room)
    stage.rover.place(*pose)
