"""What only the computer can tell about a program. It rehearses the program, and fills these in for the hub."""

# For each Robot's name, what each of its inputs really reads, such as "C ambient".
READINGS: dict[str, tuple[str, ...]] = {}
FIRST_READING = ""
SETS_STOP_BUTTON = False
# The hashes by which a lesson of version 1 may know this program.
VERSION_1_CODES: tuple[int, ...] = (0,)
