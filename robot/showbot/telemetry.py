"""What the robot prints for the computer. Lines that start with ~ are checked there. docs/formats.md has them all."""

from showbot.packing import check_text, checksum

IDLE = 0
TEACHING = 1
RUNNING = 2
CORRECTING = 3
# A line of this many fits the hub's Bluetooth buffer, so `print` need not wait.
PIECE_BYTES = 12
# The other way, the computer types FIRST_KEY + 3 (pace + 1) + (turn + 1) ten times a second while an arrow key is held.
FIRST_KEY = 0x10


def send_layout(text: str) -> None:
    print("~R", text, check_text(text))


def send_status(numbers: list[int]) -> None:
    print("~", *numbers + [checksum(numbers)])


def send_piece(sealed: bytes, start: int) -> None:
    print(("~+" if start else "~=") + "".join(["%02x" % byte for byte in sealed[start : start + PIECE_BYTES]]))
