"""What each kind of hub has, from the Pybricks firmware's build settings."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Hub:
    name: str  # As typed after --hub.
    title: str
    firmware_name: str  # What `pybricks.version[0]` says.
    max_program_bytes: int
    storage_bytes: int
    motor_ports: tuple[str, ...]
    sensor_ports: tuple[str, ...]
    has_floats: bool = True
    has_display: bool = False  # The hubs with a display also have a speaker.

    def whole_storage(self, start: bytes) -> bytes:
        """`start`, cut or filled with zeros to the size of the storage."""
        return start[: self.storage_bytes].ljust(self.storage_bytes, b"\0")


HUBS = {
    hub.name: hub
    for hub in (
        Hub("move", "BOOST Move Hub", "movehub", 3_940, 128, tuple("ABCD"), tuple("CD"), has_floats=False),
        Hub("city", "City Hub", "cityhub", 16_228, 128, tuple("AB"), tuple("AB")),
        Hub("technic", "Technic Hub", "technichub", 16_164, 128, tuple("ABCD"), tuple("ABCD")),
        Hub("essential", "SPIKE Essential Hub", "essentialhub", 261_544, 512, tuple("AB"), tuple("AB")),
        Hub(
            "prime",
            "Prime or Inventor Hub",
            "primehub",
            52_300,
            512,
            tuple("ABCDEF"),
            tuple("ABCDEF"),
            has_display=True,
        ),
        Hub("ev3", "EV3 Brick", "ev3", 196_468, 512, tuple("ABCD"), ("S1", "S2", "S3", "S4"), has_display=True),
    )
}

# Every hub's integers are 31-bit, and leaving the range raises OverflowError.
HUB_INT_MIN, HUB_INT_MAX = -(2**30), 2**30 - 1
# Showbot's own code on the hub keeps to 16 bits.
ROBOT_INT_MIN, ROBOT_INT_MAX = -(2**15), 2**15 - 1
