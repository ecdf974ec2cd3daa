"""What only the computer can tell about a program. It rehearses the program, and fills these in for the hub."""

# For each Robot's name, what each of its inputs really reads, such as "C ambient".
READINGS: dict[str, tuple[str, ...]] = {}
FIRST_READING = ""
SETS_STOP_BUTTON = False
USES_RUN_TASK = True
# The hashes by which a lesson of version 1 may know this program. None, if there is no room to open one.
VERSION_1_CODES: tuple[int, ...] = (0,)
# Then the program is sent once beforehand with this set, so that it does nothing but convert that lesson.
ONLY_CONVERTS = False
# False in a pasted program that has neither a remote nor room for the arrow keys, which only Showbot sends.
IS_STEERED = True
# What showbot.devices leaves out, in this order, if the hub still has no room.
FINDS_COLOURS = True
FINDS_POSES = True
