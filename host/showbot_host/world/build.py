"""What a scenario file may say of the robot. Angles run anticlockwise from straight ahead."""

from typing import Annotated, Literal

from msgspec import Meta

from showbot_host.body import Quantity
from showbot_host.world.values import Angle, Name, Port, Some, Table


class Sensor(Table, frozen=True):
    name: Name
    device: Literal["color", "color-distance", "force", "ultrasonic"]
    port: Port | None  # None only once `ports.repack` has dropped it.
    looks: Literal["out", "down"] = "out"
    angle_deg: Angle = 0

    @property
    def quantity(self) -> Quantity:
        """What the hand and the checks mean by this sensor's reading."""
        if self.device == "force":
            return Quantity.FORCE_NEWTONS
        if self.device == "ultrasonic":
            return Quantity.DISTANCE_MM
        return Quantity.REFLECTION_PERCENT if self.looks == "down" else Quantity.AMBIENT_PERCENT


class Build(Table, frozen=True):
    sensors: Some[Sensor]
    left_motor: Port = "A"
    right_motor: Port = "B"  # The same as the left where one motor drives both wheels.
    wheel_mm: Annotated[float, Meta(ge=20, le=120)] = 56
    track_mm: Annotated[float, Meta(ge=40, le=400)] = 112
    radius_mm: Annotated[float, Meta(ge=40, le=300)] = 80

    def sensor(self, name: str) -> Sensor:
        return {sensor.name: sensor for sensor in self.sensors}[name]
