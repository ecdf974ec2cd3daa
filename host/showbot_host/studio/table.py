"""The competition table. Its robot learns a route, which has a start and an end where other lessons go on for ever."""

from collections.abc import Iterator, Sequence
from math import cos, dist, radians, sin

from showbot_host.errors import UserError
from showbot_host.lessons.route import AttachmentMove, Drive, RouteLesson
from showbot_host.studio.assistant import Assistant, pose_of
from showbot_host.studio.coach import Coach
from showbot_host.studio.commands import Action
from showbot_host.studio.source import Hint
from showbot_host.telemetry import Mode
from showbot_host.world import story
from showbot_host.world.stage import Pose, Stage

_READY_S = 1.0  # After a run or a teaching, a Route ignores its button for a little less.
_ARRIVED_MM = 40.0
_AGAIN = "Press Teach to try again."


def end_of(route: RouteLesson, start: Pose) -> Pose:
    ahead_mm, right_mm = route.paths()[-1][-1] if route.steps else (0, 0)
    right_deg = sum(step.right_deg for step in route.steps if isinstance(step, Drive))
    along, across = cos(start.heading_rad), sin(start.heading_rad)
    x_mm, y_mm = start.x_mm + ahead_mm * along + right_mm * across, start.y_mm + ahead_mm * across - right_mm * along
    return Pose(x_mm, y_mm, start.heading_rad - radians(right_deg))


class TableAssistant(Assistant):
    """It carries the robot to the route's start for each run and each new push, and to its end for Teach more."""

    _placed: Pose | None = None  # Where the user has since put the robot, to try the route from there.
    _was_moved = False  # In the last step.

    @property
    def origin(self) -> Pose:
        return self._placed or self.home

    def step(self, is_rolling: bool) -> None:
        if self._notebook.mode == Mode.TEACHING:
            self._placed = None
        elif self._notebook.mode == Mode.IDLE and not self.task and self._was_moved:
            self._placed = pose_of(self._stage.rover)
        self._was_moved = self._hands.are_busy
        super().step(is_rolling)

    def ask(self, action: Action) -> None:
        if action == "home" and self._notebook.mode == Mode.TEACHING and not self.is_at_outset:
            raise UserError("It cannot be carried in the middle of a route. To begin again, press Go and then Teach.")
        super().ask(action)

    def _story_for(self, action: Action) -> story.Step | None:
        if action == "home" and self._notebook.mode != Mode.TEACHING:
            self._placed = None
            return story.sequence(self._stopping(), self._go_home)
        return super()._story_for(action)

    def _stopping(self) -> story.Step:
        """A click just after the run has ended by itself would begin a teaching."""
        gesture = story.click() if self._stage.rover.driven else story.sequence()
        return self._press_for(Mode.IDLE, story.sequence(gesture, story.wait(_READY_S)))

    def _closing(self) -> story.Step:
        def drive(stage: Stage) -> Iterator[None]:
            if not self.came_to_nothing:
                yield from story.sequence(self._preparing("go"), self._press_for(Mode.RUNNING, story.hold()))(stage)

        is_told = self._until(lambda: not self._notebook.awaits_lesson)
        return story.sequence(self._pressing(story.click(), is_told, story.wait(_READY_S), self._note_outcome), drive)

    def _preparing(self, action: Action) -> story.Step:
        route = self._notebook.lesson
        if action == "show":
            return self._setting_arms([motor.start_deg for motor in self._stage.rover.build.motors])
        if action == "more" and isinstance(route, RouteLesson):
            targets = {step.motor: step.target_deg for step in route.steps if isinstance(step, AttachmentMove)}
            angles = [targets.get(motor, angle) for motor, angle in enumerate(route.start_angles)]
            self.home = self._earlier_home = self.origin
            return story.sequence(self._setting_arms(angles), self._carry_to(end_of(route, self.home)))
        return self._carry_to(self.origin)

    def _setting_arms(self, angles_deg: Sequence[float]) -> story.Step:
        def set_arms(_: Stage) -> Iterator[None]:
            for slider, angle_deg in zip(self._hands.sliders.values(), angles_deg, strict=False):
                slider.set(angle_deg)
            return iter(())

        return self._pressing(set_arms, self._until(lambda: not self._hands.are_sliding))


class TableCoach(Coach):
    def look(self) -> None:
        """A route is judged where it ends."""

    def hint(self) -> Hint:
        if self.assistant.came_to_nothing and not self.assistant.task and "not changed" in self.notebook.complaint:
            return Hint(self.notebook.complaint, _AGAIN, "teach")
        return super().hint()

    @property
    def _teach_again(self) -> str:
        return _AGAIN

    def _beginning(self) -> Hint:
        if self.assistant.is_at_outset:
            return Hint(self._pushing, self._how)
        return Hint(f"It is at the end of its route. {self._pushing}", "Show it what comes next. Then press Go.")

    def _teaching(self) -> Hint:
        if self.notebook.complaint:
            return Hint(self.notebook.complaint, "Press Go to end this push.", "go", is_trouble=True)
        if self.hands.arm_awaits_robot:
            return Hint("The arm will move when the robot has caught up.", self._how)
        if self.watcher.has_halted and isinstance(route := self.notebook.draft, RouteLesson):
            return Hint(f"It has {_counted(route)} so far. Press Go, or show more.", self._how, "go")
        return Hint("It is learning from what you do.", "Pull straight back to reverse. ← and → turn it.")

    def _driving(self, route: RouteLesson) -> Hint:  # type: ignore[override]
        drive, mend = self.watcher.drive, f"Choose a step to change or delete it. {_AGAIN}"
        if self.notebook.mode == Mode.RUNNING:
            return Hint("It is driving its route.", self.notebook.complaint or "Watch: does it go where you showed it?")
        if dist(drive.here_mm, end_of(route, self.assistant.origin)[:2]) < _ARRIVED_MM and not self._is_blocked:
            next_step = "Choose a step to change or delete it. For the code, press Save and then Program."
            return Hint(f"You did it! {self.aim.done}", next_step, is_success=True)
        if self._is_blocked or drive.bumps or drive.rover.near_wall:
            return Hint(self.notebook.complaint or "It ran into a wall.", mend, is_trouble=True)
        return Hint("It did not end where its steps do.", "Press Go, and leave it to drive by itself.", "go")

    @property
    def _is_blocked(self) -> bool:
        return "blocked" in self.notebook.complaint


def _counted(route: RouteLesson) -> str:
    return f"{len(route.steps)} step{'s' * (len(route.steps) != 1)}"
