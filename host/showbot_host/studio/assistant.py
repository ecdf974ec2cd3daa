"""Does for the page's buttons what a person would do: presses the hub's button, and carries the robot.

It adds nothing to a lesson. The robot learns only from what the user, or the teacher of Show me, does with it.
"""

from collections.abc import Callable, Generator, Iterator
from itertools import repeat, takewhile
from math import radians
from typing import Literal

from showbot.limits import HANDS_CLEAR_TICKS
from showbot_host.studio.commands import Action
from showbot_host.studio.following import can_get_lost, can_practise
from showbot_host.studio.hands import Hands
from showbot_host.studio.notebook import Notebook
from showbot_host.studio.robot_watcher import RobotWatcher
from showbot_host.telemetry import Mode
from showbot_host.world.rover import Rover
from showbot_host.world.scenes import carry
from showbot_host.world.script import Start
from showbot_host.world.stage import Pose, Stage
from showbot_host.world.story import (
    PATIENCE_S,
    Step,
    click,
    click_and_hold,
    correct,
    demonstrate,
    double_click,
    hold,
    sequence,
    set_up,
    wait,
)

Task = Literal["", "pressing", "probing", "carrying", "showing"]

_CARRY_STEPS = HANDS_CLEAR_TICKS - 3  # After its word, it is down again before it sets off.


class Assistant:
    def __init__(self, stage: Stage, notebook: Notebook, watcher: RobotWatcher, hands: Hands) -> None:
        self.task: Task = "pressing"
        self.home = self._earlier_home = pose_of(stage.rover)  # Where the lesson began.
        self.is_afresh = False  # The user is teaching a new lesson, which will have a home of its own.
        self.is_practising = False
        self.came_to_nothing = False  # The teaching that was the last thing asked for.
        self._stage, self._notebook, self._watcher, self._hands = stage, notebook, watcher, hands
        self._asked: Action | None = None
        self._story = self._telling(self._press_for(Mode.IDLE, sequence()))

    @property
    def is_busy(self) -> bool:
        return self.task in ("pressing", "probing", "carrying")

    @property
    def origin(self) -> Pose:
        """Where Go starts a route."""
        return self.home

    @property
    def is_asked(self) -> bool:
        return self._asked is not None

    @property
    def is_at_outset(self) -> bool:
        """Of a new lesson. It has no home yet, so To start means the room's own start."""
        return self._notebook.mode == Mode.TEACHING and self.is_afresh and not self._watcher.has_moved

    def ask(self, action: Action) -> None:
        self._asked = action

    def stand_back(self) -> None:
        """Hands a demonstration over to the user. Closing it takes its board away."""
        if self.task == "showing":
            self._begin(sequence())

    def step(self, is_rolling: bool) -> None:
        """A robot that `is_rolling` after the pointer gets there before its lesson ends."""
        self.is_practising &= self._notebook.mode != Mode.IDLE
        if self._asked and not self.is_busy and not is_rolling:
            if story := self._story_for(self._asked):
                self._begin(story)
            self._asked = None
        next(self._story, None)

    def _begin(self, story: Step) -> None:
        self._story.close()
        self.task, self._story = "", self._telling(story)

    def _telling(self, story: Step) -> Generator[None, None, None]:
        yield from story(self._stage)

    def _story_for(self, action: Action) -> Step | None:
        """None if the action makes no sense just now."""
        mode, scenario, has_lesson = self._notebook.mode, self._stage.scenario, self._notebook.lesson is not None
        if action == "home" and mode == Mode.RUNNING and can_get_lost(self._notebook.lesson):  # In the air, it would.
            return sequence(self._stopping(), self._go_home, self._press_for(Mode.RUNNING, hold()))
        if action == "home":
            return self._carry_to(pose_at(scenario.show.start)) if self.is_at_outset else self._go_home
        if mode == Mode.TEACHING:
            return self._closing() if action == "go" else None
        stop = self._stopping() if mode != Mode.IDLE else sequence()
        self.is_afresh, self.came_to_nothing, self._earlier_home = action == "teach", False, self.home
        if action not in ("go", "stop"):
            self._notebook.is_adding = action in ("more", "practise")
        match action:
            case "teach":
                return sequence(stop, self._preparing(action), self._press_for(Mode.TEACHING, click()))
            case "more" if has_lesson:
                return sequence(stop, self._preparing(action), self._press_for(Mode.TEACHING, double_click()))
            case "go" if has_lesson and mode == Mode.IDLE:
                return sequence(self._preparing(action), self._press_for(Mode.RUNNING, hold()))
            case "practise" if can_practise(self._notebook.lesson):
                begin = self._press_for(Mode.RUNNING, click_and_hold())
                return sequence(stop, self._go_home, begin, self._note_practice)
            case "stop":
                return stop
            case "show":
                begin = sequence(
                    stop, self._preparing(action), self._pressing(set_up(scenario, False), self._note_home)
                )
                showing = self._doing("showing", sequence(wait(1), demonstrate(scenario)))
                correcting = self._doing("showing", correct(scenario))
                return sequence(begin, self._press_for(Mode.TEACHING, click()), showing, self._closing(), correcting)
        return None

    def _stopping(self) -> Step:
        """It may have stopped by itself since it last said. A click would then begin a teaching or a practice."""

        def stop(stage: Stage) -> Iterator[None]:
            stale = self._notebook.status
            yield from self._until(lambda: self._notebook.status is not stale)(stage)
            if self._notebook.mode != Mode.IDLE:
                yield from click()(stage)

        return self._press_for(Mode.IDLE, stop)

    def _preparing(self, action: Action) -> Step:
        """What is done with a robot that has stopped, before its button is pressed."""
        return sequence()

    def _closing(self) -> Step:
        """Ends a teaching, and lets the robot drive from where that began. Until its word, it may try some turns."""
        notebook, rover = self._notebook, self._stage.rover
        return sequence(
            self._pressing(click(), self._until(lambda: bool(notebook.recording.word or rover.driven))),
            self._doing("probing", self._until(lambda: bool(notebook.recording.word))),
            self._go_home,
            self._pressing(self._until(lambda: notebook.mode == Mode.RUNNING or notebook.recording.word == "nothing")),
            self._pressing(self._note_outcome),
        )

    def _press_for(self, mode: Mode, gesture: Step) -> Step:
        return self._pressing(gesture, self._until(lambda: self._notebook.mode == mode))

    def _pressing(self, *steps: Step) -> Step:
        return self._doing("pressing", sequence(*steps))

    def _doing(self, task: Task, step: Step) -> Step:
        def run(stage: Stage) -> Iterator[None]:
            self.task = task
            yield from step(stage)
            self.task = ""

        return run

    @staticmethod
    def _until(condition: Callable[[], bool]) -> Step:
        return lambda stage: takewhile(lambda _: not condition(), wait(PATIENCE_S)(stage))

    def _note_home(self, stage: Stage) -> Iterator[None]:
        self.home = pose_of(stage.rover)
        return iter(())

    def _note_practice(self, _: Stage) -> Iterator[None]:
        self.is_practising = self._notebook.mode == Mode.RUNNING
        return iter(())

    def _note_outcome(self, _: Stage) -> Iterator[None]:
        """A hub takes no notice of its button while it leaves time to let go."""
        if self._notebook.recording.word == "nothing":
            self.came_to_nothing, self.home = True, self._earlier_home
            yield from repeat(None, HANDS_CLEAR_TICKS)

    def _go_home(self, stage: Stage) -> Iterator[None]:
        return self._carry_to(self.home)(stage)

    def _carry_to(self, pose: Pose) -> Step:
        steps = _CARRY_STEPS if self._stage.scenario.build.wheels else 0
        return self._doing("carrying", lambda stage: (None for _ in carry(stage.rover, pose[:3], steps)))


def pose_of(rover: Rover) -> Pose:
    return Pose(rover.x_mm, rover.y_mm, rover.heading_rad)


def pose_at(start: Start) -> Pose:
    return Pose(*start.at_mm, radians(start.heading_deg))
