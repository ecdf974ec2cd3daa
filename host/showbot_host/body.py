"""Where a world meets a brain: all that a hub can feel of the robot it sits in, and all that it can move."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

STEP_MS = 20


class Device(StrEnum):
    MOTOR = "motor"
    COLOR = "color"
    COLOR_DISTANCE = "color-distance"
    FORCE = "force"
    ULTRASONIC = "ultrasonic"


class Quantity(StrEnum):
    AMBIENT_PERCENT = "ambient"
    REFLECTION_PERCENT = "reflection"
    DISTANCE_MM = "distance"
    FORCE_NEWTONS = "force"


@dataclass(slots=True)
class Shaft:
    """A motor's axle. The brain writes `driven_dps`; the world writes the rest."""

    driven_dps: float | None = None  # The speed that the motor gives itself; None while it coasts.
    speed_dps: float = 0.0
    angle_deg: float = 0.0


class Body(Protocol):
    @property
    def devices(self) -> Mapping[str, Device]:
        """What is plugged in now, by port name."""

    @property
    def shafts(self) -> Mapping[str, Shaft]:
        """By port name. A shaft stays here when its cable is pulled."""

    @property
    def button_down(self) -> bool: ...

    @property
    def finished(self) -> bool:
        """True once there is nothing left to simulate; the brain then stops its program."""

    def sense(self, port: str, quantity: Quantity) -> float:
        """The physical value with its noise. Rounding and range belong to the brain's model of the device."""

    def step(self) -> None:
        """Lets STEP_MS pass."""
