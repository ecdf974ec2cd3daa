"""How a hub lies and turns, for its motion sensor to feel."""

from dataclasses import dataclass, field
from math import cos, radians, sin

from showbot_host.body import Motion


@dataclass(slots=True)
class Posture:
    motion: Motion = field(default_factory=Motion)  # The firmware works its own heading out from the rates.
    watched: bool = False  # Whether a program reads the gyro.

    def upwards(self) -> tuple[float, float, float]:
        """The unit vector against gravity, along the hub's own axes."""
        pitch, roll = radians(self.motion.pitch_deg), radians(self.motion.roll_deg)
        return -sin(pitch), cos(pitch) * sin(roll), cos(pitch) * cos(roll)
