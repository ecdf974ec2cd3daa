"""What each kind of hub has, from the Pybricks firmware's build settings. hub_python.py tells of its language."""

from dataclasses import dataclass

from showbot_host.errors import UserError


@dataclass(frozen=True, kw_only=True)
class Hub:
    name: str  # As typed after --hub.
    other_names: tuple[str, ...] = ()
    title: str
    firmware_name: str  # What `pybricks.version[0]` says.
    kind_id: int  # How it names its kind to a computer, and the "device-id" in a firmware zip.
    max_program_bytes: int  # The emulated firmware takes this many and no more. The EV3's is calculated.
    ram_bytes: int  # For the program and its heap together.
    storage_bytes: int = 128
    motor_ports: tuple[str, ...]
    sensor_ports: tuple[str, ...]
    max_motor_dps: int  # The speed limit of the motor that it is sold with; for the City Hub, of the BOOST motor.
    has_small_robot: bool = False  # For want of memory.
    has_floats: bool = True
    has_display: bool = False  # The hubs with a display also have a speaker.
    has_accelerometer: bool = True
    has_gyro: bool = True
    has_bluetooth: bool = True  # Low Energy, for a computer and for a Remote.
    has_charger: bool = False  # Its battery charges from USB.
    buttons: tuple[str, ...] = ("CENTER",)
    default_program: str = "auto"  # The ready-made one that it gets when none is named.
    power_button: str = "centre"
    firmware_version: tuple[int, int] = (4, 0)  # The current release, unless a connected hub says otherwise.

    @property
    def has_large_heap(self) -> bool:
        """As showbot.platform has it."""
        return self.name in ("prime", "essential", "ev3")

    @property
    def is_move(self) -> bool:
        return self.name == "move"

    @property
    def is_ev3(self) -> bool:
        return self.name == "ev3"

    def whole_storage(self, start: bytes) -> bytes:
        """`start`, cut or filled with zeros to the size of the storage."""
        return start[: self.storage_bytes].ljust(self.storage_bytes, b"\0")


_KINDS = (
    Hub(
        name="move",
        other_names=("boost",),
        title="BOOST Move Hub",
        firmware_name="movehub",
        kind_id=0x40,
        max_program_bytes=3_940,
        ram_bytes=7 * 1024,
        has_small_robot=True,
        motor_ports=tuple("ABCD"),
        sensor_ports=tuple("CD"),
        max_motor_dps=1500,
        default_program="light_seeker",
        has_floats=False,
        has_gyro=False,
    ),
    Hub(
        name="city",
        title="City Hub",
        firmware_name="cityhub",
        kind_id=0x41,
        max_program_bytes=16_228,
        ram_bytes=20 * 1024,
        has_small_robot=True,
        motor_ports=tuple("AB"),
        sensor_ports=tuple("AB"),
        max_motor_dps=1200,
        has_accelerometer=False,
        has_gyro=False,
    ),
    Hub(
        name="technic",
        title="Technic Hub",
        firmware_name="technichub",
        kind_id=0x80,
        max_program_bytes=16_164,
        ram_bytes=32 * 1024,
        motor_ports=tuple("ABCD"),
        sensor_ports=tuple("ABCD"),
        max_motor_dps=1500,
    ),
    Hub(
        name="essential",
        title="SPIKE Essential Hub",
        firmware_name="essentialhub",
        kind_id=0x83,
        max_program_bytes=261_544,
        ram_bytes=258 * 1024,
        storage_bytes=512,
        motor_ports=tuple("AB"),
        sensor_ports=tuple("AB"),
        max_motor_dps=620,
        has_charger=True,
    ),
    Hub(
        name="prime",
        other_names=("spike", "inventor"),
        title="Prime or Inventor Hub",
        firmware_name="primehub",
        kind_id=0x81,
        max_program_bytes=52_300,
        ram_bytes=272 * 1024,
        storage_bytes=512,
        motor_ports=tuple("ABCDEF"),
        sensor_ports=tuple("ABCDEF"),
        max_motor_dps=1000,
        has_display=True,
        has_charger=True,
        buttons=("CENTER", "RIGHT", "LEFT", "BLUETOOTH"),
    ),
    Hub(
        name="ev3",
        title="EV3 Brick",
        firmware_name="ev3",
        kind_id=0xE2,
        max_program_bytes=196_468,
        ram_bytes=1024 * 1024,
        storage_bytes=512,
        motor_ports=tuple("ABCD"),
        sensor_ports=("S1", "S2", "S3", "S4"),
        max_motor_dps=800,
        has_display=True,
        has_accelerometer=False,
        has_gyro=False,
        has_bluetooth=False,
        buttons=("CENTER", "RIGHT", "LEFT", "UP", "DOWN"),
        power_button="back",
    ),
)
HUBS = {hub.name: hub for hub in _KINDS}
HUBS_BY_KIND_ID = {hub.kind_id: hub for hub in _KINDS}
_NAMES = {spelling: hub.name for hub in _KINDS for spelling in (hub.name, hub.firmware_name, *hub.other_names)}

_OLDEST_FIRMWARE = 3, 6  # Older ones lack `system.info()`.

# Every hub's integers are 31-bit, and leaving the range raises OverflowError.
HUB_INT_MIN, HUB_INT_MAX = -(2**30), 2**30 - 1
# Showbot's own code on the hub keeps to 16 bits.
ROBOT_INT_MIN, ROBOT_INT_MAX = -(2**15), 2**15 - 1


def hub_name(typed: str) -> str:
    """The key in HUBS for what a user typed, such as "SPIKE". Use it as argparse's `type`, with `choices=HUBS`."""
    return _NAMES.get(typed.lower(), typed)


def require_usable_firmware(version: tuple[int, int], spelling: str) -> None:
    """`spelling` is the whole version, as the hub gives it."""
    if version < _OLDEST_FIRMWARE:
        raise UserError(
            f"The hub has Pybricks {spelling}, and Showbot needs 3.6 or later. "
            "Install the newest at https://code.pybricks.com."
        )


def hub_named(typed: str) -> Hub:
    if hub := HUBS.get(hub_name(typed)):
        return hub
    raise UserError(f"There is no hub called {typed!r}. Choose one of: {', '.join(HUBS)}.")
