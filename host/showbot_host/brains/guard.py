"""The robot's modules, loaded under the overflow guard, for use without a simulated room."""

from pathlib import Path
from types import ModuleType

from showbot_host.hubs import HUBS, Hub
from showbot_host.programs import ROBOT_FOLDER
from showbot_host.standin.interpreter import Interpreter


class GuardedRobot:
    """`GuardedRobot().module("showbot.sums").Sums` raises `limits.Violation` if it leaves 16 bits or uses a float."""

    def __init__(self, hub: Hub = HUBS["technic"], robot_folder: Path = ROBOT_FOLDER) -> None:
        self._interpreter = Interpreter(hub, robot_folder=robot_folder)

    def module(self, name: str) -> ModuleType:
        return self._interpreter.module(name)

    @property
    def largest_value(self) -> int:
        """The result farthest from zero so far."""
        return self._interpreter.limits.largest_value
