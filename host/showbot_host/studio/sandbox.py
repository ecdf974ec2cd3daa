"""One tab's simulation: the real robot code under the overflow guard, in its own thread, at the pace of the clock."""

import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from random import Random
from threading import Thread

from showbot.inputs import SAMPLE_MS
from showbot_host.body import STEP_MS
from showbot_host.brains.cpython import CPythonBrain
from showbot_host.hubs import HUBS
from showbot_host.programs import ready_made
from showbot_host.studio.assistant import Assistant
from showbot_host.studio.commands import Arrange, Control, Pace, Press, Pull, Steer
from showbot_host.studio.first_room import FIRST_ROOM
from showbot_host.studio.grip import Grip
from showbot_host.studio.live_sums import running_totals
from showbot_host.studio.rooms import RoomView, arrange, shipped_scenarios
from showbot_host.studio.source import FAST_FORWARD, Source, View, hub_view
from showbot_host.studio.watch import Watch
from showbot_host.telemetry import Mode
from showbot_host.world.room import Room
from showbot_host.world.rover import STEP_S, Rover
from showbot_host.world.scenes import draw_pose
from showbot_host.world.spec import Scenario
from showbot_host.world.stage import Stage

_HUB = HUBS["prime"]  # It has ports for every scenario's robot.
_HURRY = 25  # Times real speed, while the hub's button is worked.
_MOST_CATCH_UP_S = 0.1
_REACTION_MS = 300


def sandboxes() -> dict[str, Callable[[], Source]]:
    """For each room, by name, a way to start a fresh simulation of it."""
    return {name: partial(_start, scenario) for name, scenario in shipped_scenarios().items()}


def _start(scenario: Scenario) -> Source:
    sandbox = Sandbox(scenario)
    Thread(target=sandbox.run_until_closed, name="sandbox", daemon=True).start()
    return sandbox


class Sandbox:
    """The brain's Body and Terminal. Only `view`, `obey` and `close` are for other threads."""

    def __init__(self, scenario: Scenario, seed: int = 0) -> None:
        self.watch = Watch()
        self.program = scenario.program
        self.rover = Rover(Room(scenario.room), scenario.build, seed)
        self.devices, self.shafts, self.sense = self.rover.devices, self.rover.shafts, self.rover.sense
        self.finished = False
        self.now_ms = 0
        self._stage = Stage(scenario, self.rover, seed, Random(seed), _REACTION_MS, keep_paths=False)
        self.rover.place(*draw_pose(scenario.show.start, self._stage.random))
        self.assistant = Assistant(self._stage, self.watch)
        self._grip, self._room_view = Grip(self.rover), RoomView(scenario.room)
        self._brain = CPythonBrain(_HUB)
        self._controls: SimpleQueue[Control] = SimpleQueue()
        self._pace = Pace(paused=False, fast=False)
        self._due_s = 0.0
        self._trouble = ""

    def run(self) -> None:
        try:
            crash = self._brain.run(ready_made()[self.program], self, self).crash
            cause = crash.message if crash else "it ended"
        except Exception:
            traceback.print_exc()
            cause = "the simulator failed; its terminal says why"
        self._trouble = f"The robot's program stopped ({cause}). Press Reset."

    def run_until_closed(self) -> None:
        self.run()
        while not self.finished:  # After a crash, the recording can still be saved.
            self._controls.get()
        self.watch.close()

    def obey(self, control: Control) -> None:
        self._controls.put(control)

    def close(self) -> None:
        self.finished = True
        self.obey(Pace(paused=False, fast=False))

    def view(self) -> View:
        rover, scenario, task = self.rover, self._stage.scenario, self.assistant.task
        return {
            "source": {
                "kind": "room",
                "name": scenario.name,
                "description": scenario.description,
                "is_first_room": scenario is FIRST_ROOM,
                "build": scenario.build,
            },
            "room": self._room_view.of(rover.room),
            "robot": {
                "at_mm": (round(rover.x_mm, 1), round(rover.y_mm, 1)),
                "heading_rad": round(rover.heading_rad, 3),
                "wheels_deg": (round(rover.left.angle_deg), round(rover.right.angle_deg)),
                "is_lifted": task == "carrying" or (self._grip.is_held and (rover.driven or self._pace.paused)),
            },
            "task": task,
            "pace": self._pace,
            "seconds": self.now_ms // 1000,
            "trouble": self._trouble,
            **hub_view(self.watch),
        }

    @property
    def button_down(self) -> bool:
        return self.rover.button_down

    def write(self, output: bytes) -> None:
        self.watch.feed(self.now_ms, output)

    def read(self) -> bytes:
        return b""

    def step(self) -> None:
        self.await_step()
        rover, grip, assistant = self.rover, self._grip, self.assistant
        if grip.is_held:
            assistant.stand_back()
        assistant.step()
        pose = self._pose()
        if assistant.task == "carrying":
            rover.pushed_dps = None
            grip.forget()
        elif assistant.task != "showing":
            rover.pushed_dps = grip.push()
        rover.step()
        if rover.driven and not assistant.is_busy:
            grip.carry(pose)
        self.now_ms += STEP_MS
        is_sampled = self.watch.mode == Mode.TEACHING and not self.now_ms % SAMPLE_MS
        if is_sampled and (totals := running_totals(self._brain)):
            self.watch.show_totals(totals)

    def await_step(self) -> None:
        """Takes the page's controls until the next step is due."""
        is_fast = self._pace.fast and not self._grip.is_held
        speed = _HURRY if self.assistant.task == "pressing" else FAST_FORWARD if is_fast else 1
        self._due_s = max(self._due_s, time.monotonic() - _MOST_CATCH_UP_S / speed) + STEP_S / speed
        while not self.finished:
            with suppress(Empty):
                wait_s = STEP_S if self._pace.paused else max(self._due_s - time.monotonic(), 0)
                self.apply(self._controls.get(timeout=wait_s))
                if not self._pace.paused:
                    continue
            if not self._pace.paused:
                return
            self._grip.carry(self._pose())

    def apply(self, control: Control) -> None:
        match control:
            case Press():
                self.assistant.ask(control.action)
                self._pace = Pace(paused=False, fast=self._pace.fast and control.action not in ("teach", "more"))
            case Pull():
                self._grip.pull(control.to_mm)
            case Steer():
                self._grip.steer(control.forward, control.left)
            case Arrange():
                arrange(self.rover.room, control)
            case Pace():
                self._pace = control

    def _pose(self) -> tuple[float, float, float]:
        return self.rover.x_mm, self.rover.y_mm, self.rover.heading_rad
