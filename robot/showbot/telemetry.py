"""What the robot and the computer agree on. docs/formats.md has the lines that the robot prints."""

IDLE = 0
TEACHING = 1
RUNNING = 2
CORRECTING = 3
# A line of this many fits the hub's Bluetooth buffer, so `print` need not wait.
PIECE_BYTES = 12
# The other way, the computer types FIRST_KEY + 3 (pace + 1) + (turn + 1) ten times a second while an arrow key is held.
FIRST_KEY = 0x10
