"""Where a world meets a brain: all that a hub can feel of the robot it sits in, and all that it can move."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from math import inf
from typing import NamedTuple, Protocol

STEP_MS = 20
STEP_S = STEP_MS / 1000
FULL_BATTERY_VOLTS = 8.4
TOUCHED_NEWTONS = 0.75  # A force sensor's button does not move for less. LEGO gives 0.5 to 1 N.
PRESSED_NEWTONS, FULL_FORCE_NEWTONS = 3.0, 10.0  # Where its `pressed()` turns true, and the most that it feels.


def steps_in(seconds: float) -> int:
    return round(seconds * 1000 / STEP_MS)


class Device(StrEnum):
    """An EV3 or NXT device counts as the Powered Up one that does its job: a touch sensor is FORCE."""

    MOTOR = "motor"
    DC_MOTOR = "dc-motor"  # Has a shaft, but cannot measure it.
    COLOR = "color"
    COLOR_DISTANCE = "color-distance"
    FORCE = "force"
    ULTRASONIC = "ultrasonic"
    INFRARED = "infrared"
    TILT = "tilt"  # TILT and GYRO lie as the hub does, so they read `Body.motion`.
    GYRO = "gyro"
    SOUND = "sound"  # The room is silent.
    LIGHT = "light"  # LIGHT and MATRIX shine on nothing.
    MATRIX = "matrix"


class Quantity(StrEnum):
    AMBIENT_PERCENT = "ambient"
    REFLECTION_PERCENT = "reflection"
    RED_PERCENT = "red"  # Of each colour of the sensor's own light, how much comes back.
    GREEN_PERCENT = "green"
    BLUE_PERCENT = "blue"
    DISTANCE_MM = "distance"
    FORCE_NEWTONS = "force"


RGB = (Quantity.RED_PERCENT, Quantity.GREEN_PERCENT, Quantity.BLUE_PERCENT)


@dataclass(slots=True)
class Shaft:
    """A motor's axle, counted as `Direction.CLOCKWISE` does. The brain writes `driven_dps`; the world the rest."""

    driven_dps: float | None = None  # The speed that the motor gives itself; None while it coasts.
    speed_dps: float = 0.0
    angle_deg: float = 0.0  # From the zero mark on the motor, so it may start anywhere.
    stops_deg: tuple[float, float] = (-inf, inf)  # The angle cannot pass these.
    has_zero_mark: bool = True  # False for an EV3 or BOOST motor, which counts from where it stood at power-on.
    supply_volts: float = FULL_BATTERY_VOLTS  # The most that the battery can give the motor.
    overpowered: bool = False  # In the last step a stop, a load or a hand set the speed, against the motor.


class Motion(NamedTuple):
    """How the hub lies and moves, with signs as in Pybricks: x is ahead, y to the left and z up."""

    heading_deg: float = 0.0  # Clockwise from power-on, and on past 360.
    pitch_deg: float = 0.0  # About y: nose down.
    roll_deg: float = 0.0  # About x: left side up.
    rates_dps: tuple[float, float, float] = (0.0, 0.0, 0.0)  # About x, y and z; z's is anticlockwise.


@dataclass(slots=True)
class Controller:
    """A `Remote` or an `XboxController`, whichever the program asks for. The world writes it."""

    connected: bool = False  # False while there is none to find, and once it is lost.
    pressed: set[str] = field(default_factory=set)  # Names in `Button`, such as "LEFT_PLUS" or "A".
    left_stick_percent: tuple[float, float] = (0.0, 0.0)  # To the right, and up.
    right_stick_percent: tuple[float, float] = (0.0, 0.0)
    triggers_percent: tuple[float, float] = (0.0, 0.0)  # Left and right.


class Body(Protocol):
    @property
    def devices(self) -> Mapping[str, Device]:
        """What is plugged in now, by port name."""

    @property
    def shafts(self) -> Mapping[str, Shaft]:
        """By port name. A shaft stays here when its cable is pulled."""

    @property
    def controller(self) -> Controller: ...

    @property
    def button_down(self) -> bool: ...

    @property
    def other_buttons(self) -> set[str]:
        """Those held on the hub besides the centre one, by their names in `Button`."""

    @property
    def finished(self) -> bool:
        """True once there is nothing left to simulate; the brain then stops its program."""

    def sense(self, port: str, quantity: Quantity) -> float:
        """The physical value with its noise. Rounding and range belong to the brain's model of the device."""

    def motion(self) -> Motion: ...

    def step(self) -> None:
        """Lets STEP_MS pass."""
