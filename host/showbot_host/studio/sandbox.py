"""A simulated room: the real robot code under the overflow guard, a tick at a time, between the user's hands."""

from math import atan2, degrees, dist, remainder
from random import Random
from typing import cast

from msgspec.structs import replace

from showbot_host.body import STEP_MS, STEP_S
from showbot_host.errors import UserError
from showbot_host.hubs import HUBS
from showbot_host.lessons.layout import Layout
from showbot_host.lessons.learning import lesson_in_hand
from showbot_host.lessons.lesson import Lesson
from showbot_host.lessons.route import RouteLesson, route_in_hand
from showbot_host.lessons.storing import stored_with
from showbot_host.programs import ready_made
from showbot_host.standin.stepping import SteppedHub
from showbot_host.studio.aims import room_aim
from showbot_host.studio.assistant import Assistant, pose_at, pose_of
from showbot_host.studio.coach import Coach
from showbot_host.studio.commands import Arrange, Control, Edit, Pace, Press, Pull, Slide, Steer, Turn, Use, Work
from showbot_host.studio.following import can_practise, is_practised, practice_in_hand
from showbot_host.studio.hands import Hands
from showbot_host.studio.laps import AS_TAUGHT, PRACTISED, PRACTISING
from showbot_host.studio.notebook import Notebook
from showbot_host.studio.robot_watcher import RobotWatcher
from showbot_host.studio.room_view import RoomView
from showbot_host.studio.rooms import furnished, is_table, rearrange, scenario_text, tools_for, with_mat
from showbot_host.studio.route_steps import edited
from showbot_host.studio.source import FAST_FORWARD, Frame, Hint, View
from showbot_host.studio.table import TableAssistant, TableCoach
from showbot_host.studio.wording import Wording
from showbot_host.telemetry import Mode, TelemetryReader
from showbot_host.world.room import Room
from showbot_host.world.rover import Rover
from showbot_host.world.script import Start
from showbot_host.world.spec import Scenario
from showbot_host.world.stage import Pose, Stage
from showbot_host.world.values import Item

_HUB = HUBS["prime"]  # It has ports for every scenario's robot.
_HURRY = 25  # Times real speed, while the hub's button is worked.
_MOST_CATCH_UP_S = 0.1
_REACTION_MS = 300
_LOOK_STEPS, _DRAFT_STEPS = 5, 50


class Sandbox:
    """Also the computer at the other end of the hub's `print`."""

    def __init__(self, scenario: Scenario, work: Work, seed: int = 0) -> None:
        tools, self._is_table = tools_for(scenario), is_table(scenario)
        scenario = with_mat(scenario, work.mat_mm) if work.mat_mm else scenario
        scenario = furnished(scenario, work.things) if work.things else scenario
        self.notebook = notebook = Notebook.of(work)
        self._room_name: str | None = scenario.name
        lesson = None if self._is_table else notebook.lesson
        if lesson and not lesson.scenario and lesson.forward == (1, 1) and scenario.build.mirrored:
            # It was taught on a robot with no mirrored wheel, and would spin this one.
            scenario, self._room_name = replace(scenario, build=replace(scenario.build, mirrored="none")), None
        self.rover = rover = Rover(Room(scenario.room), scenario.build, seed, scenario.flaws)
        rover.place(*pose_at(work.start or scenario.show.start)[:3])
        self.stage = Stage(scenario, rover, seed, Random(seed), _REACTION_MS, keep_paths=False)
        self.hands, self.watcher = Hands(scenario, rover), RobotWatcher(rover)
        assistant, coach = (TableAssistant, TableCoach) if self._is_table else (Assistant, Coach)
        self.assistant = assistant(self.stage, notebook, self.watcher, self.hands)
        self.about: View = {"kind": "room", "build": scenario.build, **tools, **self.hands.about}
        self.about |= {"is_table": self._is_table, "mat_mm": work.mat_mm}
        aim = room_aim(scenario.name, scenario)
        self._coach = coach(aim, self.stage, notebook, self.assistant, self.hands, self.watcher)
        self.pace = Pace()
        self.now_ms = self._start_ms = notebook.end_ms
        self._room_view, self._reader = RoomView(), TelemetryReader()
        notebook.wording = Wording(scenario.build)
        self._owed_s = self._farthest_mm = 0.0
        self._is_drafting = False
        storage = stored_with(b"", notebook.lesson, _HUB)[0] if notebook.lesson else b""
        self._hub = SteppedHub(ready_made()[scenario.program], _HUB, rover, self, storage)
        if self._is_table and self._hub.robot:  # A simulated robot's grip must not be compared with a real one's.
            self._hub.robot.body.adds_spins = False
        notebook.lesson_in_hand = self._draft

    @property
    def lesson_start(self) -> Start:
        return _as_start(self.assistant.home)

    @property
    def has_own_aim(self) -> bool:
        return self._coach.aim is not self._coach.room_aim

    def room_text(self) -> bytes:
        """Its robot starts where the lesson began, or with no lesson, where it stands."""
        start = self.lesson_start if self.notebook.lesson_on_screen else _as_start(pose_of(self.rover))
        scenario = replace(self.stage.scenario, how_to_teach=self._coach.room_aim.how)
        return scenario_text(scenario, start, self.has_own_aim)

    def edited(self, edit: Edit) -> View:
        """The part of the work that an edit replaces. The route stays where it is drawn."""
        return {"lesson": edited(self.notebook, edit), "start": _as_start(self.assistant.origin)}

    def write(self, output: bytes) -> None:
        for message in () if self._is_drafting else self._reader.feed(output):
            self.notebook.add(self.now_ms, self._labelled(message))

    def read(self) -> bytes:
        return self.rover.take_typed()

    def obey(self, control: Control) -> None:
        match control:
            case Press(action="show") if not self.stage.scenario.has_teacher:
                raise UserError("This room's file has no teacher to watch. Press Teach, and push the robot yourself.")
            case Press():
                self.assistant.ask(control.action)
                if control.action == "go":
                    self.hands.drag.end()
                if control.action == "show" or (control.action == "home" and self.assistant.is_at_outset):
                    self.hands.clear_away()
                self.pace = Pace(fast=self.pace.fast and control.action not in ("teach", "more"))
            case Arrange():
                before, self.stage.scenario = self.stage.scenario, furnished(self.stage.scenario, control.things)
                rearrange(self.rover.room, before, self.stage.scenario)
                self.watcher.forget_drive()
                if control.things.lines != before.room.floor.lines:
                    self.watcher.laps.forget()
            case Use():
                self.hands.means = control.means
            case Pace():
                self.pace = control
            case Pull() | Turn() | Steer() | Slide():
                self.assistant.stand_back()
                self.hands.obey(control)
                is_mid_route = self._is_table and self.notebook.mode == Mode.TEACHING
                if self.pace.paused and isinstance(control, Pull | Turn) and not is_mid_route:
                    self.hands.lift(pose_of(self.rover))
                    self.watcher.forget_drive()

    def advance(self, frame: Frame) -> None:
        """Whatever a hurry leaves undone is dropped, so that a slow computer is only less fast."""
        if self.pace.paused or not self._hub.is_on:
            return
        self._owed_s = min(self._owed_s + frame.seconds, _MOST_CATCH_UP_S)
        real_steps = self._owed_s // STEP_S
        while self._owed_s >= (step_s := STEP_S / self._speed()):
            if real_steps <= 0 and not frame.has_time():
                self._owed_s = 0
                break
            self._owed_s, real_steps = self._owed_s - step_s, real_steps - 1
            self.step()

    def step(self) -> None:
        hands, assistant, mode, task = self.hands, self.assistant, self.notebook.mode, self.assistant.task
        assistant.step(is_rolling=not hands.drag.has_finished or (mode == Mode.TEACHING and hands.are_sliding))
        if task == "showing" != assistant.task:  # Its teacher may have moved a lamp.
            rearrange(self.rover.room, self.stage.scenario, self.stage.scenario)
        if assistant.task == "carrying":
            hands.drag.begin_afresh()
        if assistant.task != "showing":
            hands.work(None if assistant.is_busy else mode, self.watcher.still_s)
        pose, had_moved = pose_of(self.rover), self.watcher.has_moved
        self.tick()
        if mode != Mode.TEACHING and not assistant.is_busy:
            hands.lift(pose)
        self._watch(mode)
        if mode != self.notebook.mode:
            self.watcher.has_moved = False
        elif mode == Mode.TEACHING and assistant.is_afresh and self.watcher.has_moved:
            self._note_home(pose, is_first_move=not had_moved)

    def _watch(self, mode: Mode | None) -> None:
        """A drive that the robot ends by itself is remembered, so that the coach can say what went wrong."""
        watcher = self.watcher
        is_handled = bool(self.assistant.task) or self._is_lifted() or mode in (Mode.TEACHING, Mode.CORRECTING)
        watcher.step(self.notebook.readings, is_driving=mode == Mode.RUNNING and not is_handled)
        if is_handled:
            watcher.forget_drive(is_corrected=mode == Mode.CORRECTING)
        elif mode == Mode.RUNNING and not self.rover.steps % _LOOK_STEPS:
            self._coach.look()
        self._watch_practice(is_driving=mode == Mode.RUNNING and not is_handled)

    def _watch_practice(self, is_driving: bool) -> None:
        """A practice is a draft until the hub has sent what came of it, so that a reload keeps it."""
        notebook, laps, is_practising = self.notebook, self.watcher.laps, self.assistant.is_practising
        if is_practising and notebook.layout:
            laps.forget(PRACTISED)
            if notebook.mode == Mode.IDLE or not self.rover.steps % _DRAFT_STEPS:
                notebook.draft = self._labelled(practice_in_hand(notebook.layout, self._hub.robot))
        if notebook.awaits_lesson and self.watcher.has_moved:
            laps.forget()
        elif is_driving and can_practise(lesson := notebook.lesson_on_screen):
            laps.step(PRACTISING if is_practising else PRACTISED if is_practised(lesson) else AS_TAUGHT)

    def tick(self) -> None:
        """The hub and the room, with no one's hands."""
        self._hub.tick()
        self.now_ms += STEP_MS

    def view(self) -> View:
        rover, hands = self.rover, self.hands
        return {
            "room": self._room_view.of(self.stage.scenario, rover.room),
            "robot": {
                "at_mm": (round(rover.x_mm, 1), round(rover.y_mm, 1)),
                "heading_rad": round(rover.heading_rad, 3),
                "wheels_deg": [round(wheel.angle_deg) for wheel in (rover.left, rover.right) if rover.build.wheels],
                "arms_deg": [round(shaft.pose_deg) for shaft in rover.motors.values()],
                "is_lifted": self._is_lifted(),
                "route_mm": hands.drag.path.outline(),
            },
            "origin": self.assistant.origin if self._is_table else None,
            "has_arrows": rover.build.geared or bool(rover.build.remote) or self._is_table,
            "slid": hands.slid(),
            "laps": [] if self.notebook.awaits_lesson else self.watcher.laps.view(),
            "can_practise": can_practise(self.notebook.lesson)
            and not (self.notebook.awaits_lesson or self.notebook.draft),
            "coach": self._hint(),
            "task": self.assistant.task,
            "pace": self.pace,
            "seconds": (self.now_ms - self._start_ms) // 1000,
        }

    def _draft(self, layout: Layout) -> Lesson | None:
        """What the robot's code prints about a draft may not be true of the finished lesson, and so is not heard."""
        self._is_drafting = True
        draft = (route_in_hand if self._is_table else lesson_in_hand)(layout, self._hub.robot)
        self._is_drafting = False
        return self._labelled(draft)

    def _labelled(self, said: Item) -> Item:
        """A lesson's file names the program and the room that it was taught in. A route keeps its real sensors."""
        if isinstance(said, RouteLesson) and isinstance(earlier := self.notebook.lesson, RouteLesson):
            return cast(Item, RouteLesson(earlier.layout, said.sealed, earlier.program, earlier.scenario))
        if isinstance(said, Lesson):
            said.program, said.scenario = self.stage.scenario.program, self._room_name
        return said

    def _hint(self) -> Hint:
        if not self._hub.is_on:
            cause = self._hub.crash.message if self._hub.crash else "It switched off."
            return Hint("The robot's program has stopped.", f"{cause} Press Reset.", is_trouble=True)
        if self.pace.paused:
            return Hint("Time has stopped.", "Lift the robot or move anything you like, then press Pause again.")
        return self._coach.hint()

    def _speed(self) -> int:
        if self.assistant.task == "pressing":
            return _HURRY
        return FAST_FORWARD if self.assistant.is_asked or (self.pace.fast and not self.hands.are_busy) else 1

    def _note_home(self, pose: Pose, is_first_move: bool) -> None:
        """A robot that cannot tell left from right has to be aimed, so it is set down facing where it was taken."""
        if is_first_move:
            self.assistant.home, self._farthest_mm = pose, 0.0
        home = self.assistant.home
        if not self.hands.drag.finds_its_way and (away_mm := dist(home[:2], pose[:2])) > self._farthest_mm:
            self._farthest_mm = away_mm
            self.assistant.home = Pose(*home[:2], atan2(pose.y_mm - home.y_mm, pose.x_mm - home.x_mm))

    def _is_lifted(self) -> bool:
        is_pushed = self.notebook.mode == Mode.TEACHING and not self.pace.paused
        return self.assistant.task == "carrying" or (self.hands.drag.path.pointer_mm is not None and not is_pushed)


def _as_start(pose: Pose) -> Start:
    return Start((round(pose.x_mm, 1), round(pose.y_mm, 1)), round(remainder(degrees(pose.heading_rad), 360), 1))
