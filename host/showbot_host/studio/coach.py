"""The hint above the room. It reasons from the room's aim, the lesson, and what the robot has been seen to do.

No advice is given twice for the same failure: a drive that fails from the lesson's own start needs a better lesson.
"""

from dataclasses import dataclass
from functools import lru_cache
from math import cos, dist, radians

from msgspec.structs import replace

from showbot.drive import holds
from showbot.limits import PRACTICE_S, REST_SAMPLES, SAMPLE_MS
from showbot_host.lessons.lesson import Lesson
from showbot_host.studio.aim_checks import notices_sensors, on_line
from showbot_host.studio.aims import Aim, aim_from
from showbot_host.studio.assistant import Assistant
from showbot_host.studio.following import is_practised
from showbot_host.studio.hands import Hands
from showbot_host.studio.notebook import Notebook
from showbot_host.studio.robot_watcher import HALT_S, RobotWatcher
from showbot_host.studio.rooms import is_near_start
from showbot_host.studio.source import Hint
from showbot_host.studio.wording import loss_in
from showbot_host.telemetry import Mode
from showbot_host.world.script import Go
from showbot_host.world.stage import Stage
from showbot_host.world.values import Point

_REST_S = REST_SAMPLES * SAMPLE_MS / 1000 + HALT_S
_STANDING_S = 3.0  # Longer than any pause after a bump.
_PATIENCE_S = 120.0
_HOME_MM, _HOME_COSINE = 60.0, cos(radians(30))
_TROUBLES = {
    "stuck": "It is stuck at a wall.",
    "lost": "It has lost the line.",
    "turned back": "It has turned back along the line.",
    "circling": "It is going round in circles.",
}
_WATCH = "Watch: does it do what you showed it?"
_PROBING = Hint(
    "Wait: it is trying a wiggle.", "It backs up and turns each way, to find out which way it should steer."
)
_PUSHING = {
    "mouse": "Drag the robot to push it.",
    "touch": "Drag the robot with your finger to push it.",
    "keys": "Hold ↑ to push it. ← and → turn it, and S slows it.",
}
_PLAYING = {
    "mouse": "Drag it somewhere else, change the room, or take over with the arrow keys.",
    "touch": "Drag it somewhere else, or change the room.",
    "keys": "Take over with the arrow keys, or change the room with Shift and the arrows.",
}


@dataclass
class Coach:
    room_aim: Aim
    stage: Stage
    notebook: Notebook
    assistant: Assistant
    hands: Hands
    watcher: RobotWatcher

    @property
    def aim(self) -> Aim:
        rover = self.stage.rover
        start_mm = rover.at_mm if self.assistant.is_at_outset else self.assistant.home[:2]
        return aim_from(self.room_aim, self.stage.scenario.room, start_mm)

    def look(self) -> None:
        """Called while it drives, as what shows success may be over before the next hint is asked for."""
        drive, lesson = self.watcher.drive, self.notebook.lesson
        if lesson and not (drive.has_succeeded or self.notebook.awaits_lesson):
            aim = self.aim
            is_well = not drive.trouble or drive.trouble in aim.harmless
            drive.has_succeeded = is_well and _is_taught(aim, lesson) and aim.is_done(drive, lesson)

    def hint(self) -> Hint:
        mode, lesson, task = self.notebook.mode, self.notebook.lesson, self.assistant.task
        if task == "showing":
            return Hint(self.stage.narration or "Watch the hand teach it.", "Take hold of the robot to take over.")
        if task == "probing":
            return _PROBING
        if task == "carrying":
            return Hint("Back to the start…")
        if task or self.assistant.is_asked:
            return Hint("One moment…")
        if mode == Mode.TEACHING:
            return self._teaching() if self.watcher.has_moved else self._beginning()
        if mode == Mode.CORRECTING:
            return Hint("You have taken over.", "Let go, and it drives on with your correction learnt.")
        if self.assistant.came_to_nothing:
            kept = " It still knows its earlier lesson." if lesson else ""
            return Hint(f"That was too little to learn from.{kept}", self._teach_again, "teach")
        hint = self._practice() or self._outcome()
        return replace(hint, detail=f"{self.notebook.warning} {hint.detail}".strip())

    def _practice(self) -> Hint | None:
        lesson, drive = self.notebook.lesson_on_screen, self.watcher.drive
        if not lesson or drive.trouble or self._loss:
            return None
        pace = f"{lesson.rules.practised_percent / 100:.1f} times its first pace"
        if self.assistant.is_practising:
            how = f"For {PRACTICE_S} seconds it speeds up, and backs off if it nearly loses the line. Stop ends it."
            return Hint(f"It is practising, at {pace}.", how)
        if self.notebook.mode == Mode.IDLE and is_practised(lesson):
            after = "Press Go, and compare its lap times. Undo takes the practice back."
            return Hint(f"It has practised, and now goes at {pace}.", after, "go")
        return None

    @property
    def _loss(self) -> str:
        return loss_in(self.notebook.complaint, self.notebook.lesson)

    def _outcome(self) -> Hint:
        mode, lesson = self.notebook.mode, self.notebook.lesson
        if mode == Mode.RUNNING and (self.notebook.awaits_lesson or not lesson):
            return Hint("It is driving by itself.", _WATCH)
        if self._loss and not self._began_at_home():
            return Hint(self._loss, "Press To start, then Go.", "home", True)
        if lesson and (mode == Mode.RUNNING or self.watcher.drive.seconds):
            return self._driving(lesson)
        if lesson:
            return Hint(
                "It knows its lesson. Press Go.", "Teach more adds to the lesson, and Teach starts afresh.", "go"
            )
        aim = f"The aim: {self.stage.scenario.description} Or teach it your own idea."
        return Hint("Press Teach, or watch Show me.", aim, "teach")

    @property
    def _how(self) -> str:
        return f"{self.aim.how} Then press Go."

    @property
    def _pushing(self) -> str:
        return "Drive it with the arrows." if self.stage.rover.build.geared else _PUSHING[self.hands.means]

    @property
    def _teach_again(self) -> str:
        if not self.stage.rover.build.wheels:
            return "Press Teach to try again."
        if self._is_start_off_line:
            return "Put it on the line, and press Teach."
        is_opposite = self.room_aim.opposite and self.aim is self.room_aim.opposite[1]
        return "Press To start, then Teach." if is_opposite else "Press Teach, then To start."

    @property
    def _is_start_off_line(self) -> bool:
        """The pupil has drawn a line of their own, and To start would carry the robot away from it."""
        return self.aim.is_on_line and not on_line(self.stage.rover.room, self.stage.scenario.show.start.at_mm)

    def _beginning(self) -> Hint:
        rover, aim, pushing = self.stage.rover, self.aim, self._pushing
        if not rover.build.wheels:
            return Hint("Use the sliders under the room.", self._how)
        if not self.assistant.is_at_outset:
            return Hint(pushing, "Show it what to do differently from here. Then press Go.")
        if self.room_aim.opposite and aim is self.room_aim.opposite[1]:
            return Hint(f"From here, teach it the opposite. {pushing}", self._how)
        if aim is not self.room_aim or self._is_start_off_line:
            return Hint(pushing, self._how)
        if not is_near_start(self.stage.scenario, rover.at_mm):
            return Hint(
                "Press To start for this room's lesson.", f"Or teach your own idea from here. {pushing}", "home"
            )
        return Hint(pushing, self._how, towards_mm=self._first_goal())

    def _first_goal(self) -> Point | None:
        """Only while the room still has what its teacher goes to."""
        step, room = next(iter(self.stage.scenario.show.steps), None), self.stage.rover.room
        if not isinstance(step, Go):
            return None
        if step.to_mm is None:
            return room.lamps[0].at_mm if room.lamps else None
        return step.to_mm if any(dist(shade.at_mm, step.to_mm) < shade.radius_mm for shade in room.shades) else None

    def _teaching(self) -> Hint:
        draft, still_s = self.notebook.draft, self.watcher.still_s
        if self.hands.drag.path.is_far_ahead:
            return Hint("Drag more slowly, so that it can keep up.", self._how)
        if not self.watcher.has_halted:
            return Hint("It is learning from what you do.", self._how)
        if still_s < _REST_S:
            return Hint(self._halted(), self._how)
        if draft is None:
            return Hint("That is too little to learn from yet.", self._how)
        if not notices_sensors(draft):
            return Hint("No reading has made a difference yet.", self._how)
        if not _is_taught(self.aim, draft):
            return Hint("It has more to learn in this room.", self._how)
        learnt = "It has learnt to stop here" if self._stops_here(draft) else "It has learnt something"
        return Hint(f"{learnt}. Press Go, or show more.", self._how, "go")

    def _halted(self) -> str:
        """Standing still is a lesson too, whether or not it is meant as one."""
        if not self.stage.rover.build.wheels:
            return "Hold that pose for a moment."
        return "Wait if it should stop here, or go on." if self.aim.has_rest else "A long rest teaches it to stop."

    def _stops_here(self, lesson: Lesson) -> bool:
        counts = [round(reading * lesson.unit(source)) for source, reading in enumerate(self.notebook.readings)]
        return any(holds(stop, counts, False) for stop in lesson.rules.stops if counts)

    def _driving(self, lesson: Lesson) -> Hint:
        aim, drive = self.aim, self.watcher.drive
        is_harmless = drive.trouble in aim.harmless
        if drive.has_succeeded and (is_harmless or not drive.trouble):
            return Hint(f"You did it! {aim.done}", self._next_step(aim, lesson), is_success=True)
        is_trouble = bool(drive.trouble) and not is_harmless
        if not _is_taught(aim, lesson):
            lack = aim.untaught if notices_sensors(lesson) else "It takes no notice of its sensors."
            hint, cause = (_TROUBLES[drive.trouble], f"{lack} ") if is_trouble else (lack, "")
            return Hint(hint, cause + self._teach_again, "teach", is_trouble)
        if not (failure := self._failure(aim, lesson)):
            return Hint("Now try it out.", aim.try_it) if aim.try_it else Hint("It is driving by itself.", _WATCH)
        if not self._began_at_home() or (is_harmless and aim.try_it):
            to_start = "Press To start." if self.notebook.mode == Mode.RUNNING else "Press To start, then Go."
            return Hint(failure, f"{to_start} {aim.try_it or 'Does it work from there?'}", "home", is_trouble)
        if is_practised(lesson):
            return Hint(failure, f"Undo takes its practice back. Or start afresh. {self._teach_again}", "teach", True)
        cause = "It was not left to rest, so it never stops. " * (
            aim.has_rest and is_trouble and not lesson.rules.stops
        )
        return Hint(failure, cause + self._teach_again, "teach", True)

    def _next_step(self, aim: Aim, lesson: Lesson) -> str:
        if self._loss and self.watcher.drive.is_at_line_end:
            return "It stops where the line ends. For lap times and practice, draw a loop."
        if not aim.has_next_step(lesson):
            return aim.next_step
        return "Now try other places on the sliders." if aim.try_it else _PLAYING[self.hands.means]

    def _failure(self, aim: Aim, lesson: Lesson) -> str:
        """Why there is no use in watching this drive any longer, if there is none."""
        drive = self.watcher.drive
        if self._loss:
            return self._loss
        if drive.trouble == "stuck" or (drive.trouble and drive.trouble not in aim.harmless):
            return _TROUBLES[drive.trouble]
        if self.notebook.mode != Mode.RUNNING:
            return "It has given up."
        if aim.try_it:
            return ""
        if drive.still_s > _STANDING_S:
            inputs = zip(lesson.layout.inputs, lesson.roles, self.notebook.readings, strict=False)
            if any(source.is_choice and role and reading < 0 for source, role, reading in inputs):
                return "It waits, as it was never shown this colour."
            return "It has stopped here." if drive.path_mm else "It stays where it is."
        return "It has not got there yet." if drive.seconds > _PATIENCE_S else ""

    def _began_at_home(self) -> bool:
        drive, home = self.watcher.drive, self.assistant.home
        return dist(drive.from_mm, home[:2]) < _HOME_MM and cos(drive.from_rad - home.heading_rad) > _HOME_COSINE


@lru_cache(maxsize=1)
def _is_taught(aim: Aim, lesson: Lesson) -> bool:
    return notices_sensors(lesson) and aim.is_taught(lesson)
