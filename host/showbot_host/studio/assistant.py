"""Does for the page's buttons what a person would do: presses the hub's button, waits, and carries the robot."""

from collections.abc import Callable, Iterator
from itertools import islice, takewhile
from math import degrees
from typing import Literal

from showbot_host.studio.commands import Action
from showbot_host.studio.first_room import FIRST_ROOM
from showbot_host.studio.watch import Watch
from showbot_host.telemetry import Mode
from showbot_host.world.intent import steps_in
from showbot_host.world.scenes import play
from showbot_host.world.spec import Scene, Start
from showbot_host.world.stage import Stage
from showbot_host.world.story import (
    PATIENCE_S,
    Step,
    click,
    demonstrate,
    double_click,
    drive,
    hold,
    sequence,
    set_up,
    wait,
)

Task = Literal["", "pressing", "carrying", "showing"]

# The robot drops the last 1.5 s of a lesson as the reach for its button. A click on Go needs no reach.
_REACH_S = 1.5
# A beginner presses Go at once, and the robot would never see that it is meant to stay in the shade. So in the
# first room it is left to rest, for longer after a slower drag.
_LEAST_REST_S, _MOST_REST_S, _REST_S_PER_SAMPLE = 8.0, 30.0, 0.3
_CARRY_S = 0.7


class Assistant:
    def __init__(self, stage: Stage, watch: Watch) -> None:
        self.task: Task = "pressing"
        self._stage, self._watch, self._is_first_room = stage, watch, stage.scenario is FIRST_ROOM
        self._home = stage.scenario.show.start  # Where the lesson began.
        self._asked: Action | None = None
        self._story = self._pressing(self._until(lambda: watch.mode == Mode.IDLE))(stage)

    @property
    def is_busy(self) -> bool:
        return self.task in ("pressing", "carrying")

    def ask(self, action: Action) -> None:
        self._asked = action

    def stand_back(self) -> None:
        """Hands a demonstration, or the drive that follows it, over to the user."""
        if not self.is_busy:
            self._begin(sequence())

    def step(self) -> None:
        if self._asked and not self.is_busy:
            if story := self._story_for(self._asked):
                self._begin(story)
            self._asked = None
        next(self._story, None)

    def _begin(self, story: Step) -> None:
        self.task, self._stage.rover.pushed_dps = "", None
        self._story = story(self._stage)

    def _story_for(self, action: Action) -> Step | None:
        """None if the action makes no sense just now."""
        mode, scenario = self._watch.mode, self._stage.scenario
        if mode == Mode.TEACHING:
            if action != "go":
                return None
            if self.task == "showing":
                return sequence(self._close_lesson(0), drive(scenario))
            return sequence(self._close_lesson(self._rest_s()), self._go_home)
        stop = self._press_for(Mode.IDLE, click()) if mode == Mode.RUNNING else sequence()
        teach = sequence(self._note_home, self._press_for(Mode.TEACHING, click()))
        has_lesson = self._watch.lesson is not None
        match action:
            case "teach" if mode == Mode.RUNNING or (self._is_first_room and not has_lesson):
                return sequence(stop, self._go_home, teach)
            case "teach":
                return teach
            case "more" if has_lesson:
                return sequence(stop, self._press_for(Mode.TEACHING, double_click()))
            case "go" if has_lesson and mode == Mode.IDLE:
                return self._press_for(Mode.RUNNING, hold())
            case "stop":
                return stop
            case "show":
                showing = self._doing("showing", demonstrate(scenario))
                return sequence(stop, set_up(scenario), teach, showing, self._close_lesson(1), drive(scenario))
        return None

    def _rest_s(self) -> float:
        if not self._is_first_room:
            return _REACH_S
        return min(max(self._watch.new_samples * _REST_S_PER_SAMPLE, _LEAST_REST_S), _MOST_REST_S)

    def _close_lesson(self, rest_s: float) -> Step:
        return self._pressing(wait(rest_s), click(), self._until(lambda: self._watch.mode != Mode.TEACHING))

    def _press_for(self, mode: Mode, gesture: Step) -> Step:
        return self._pressing(gesture, self._until(lambda: self._watch.mode == mode))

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
        self._home = Start((stage.rover.x_mm, stage.rover.y_mm), degrees(stage.rover.heading_rad))
        return iter(())

    def _go_home(self, stage: Stage) -> Iterator[None]:
        if (stage.rover.x_mm, stage.rover.y_mm) == self._home.at_mm:
            return iter(())
        carrying = islice(play([Scene(_CARRY_S, carry_to=self._home)], stage.rover, stage.random), steps_in(_CARRY_S))
        return self._doing("carrying", lambda _: (None for _ in carrying))(stage)
