"""How large a program may be, given that it shares the hub's memory with the heap that its Robot needs."""

from showbot_host.bundling.library import Library
from showbot_host.hubs import Hub
from showbot_host.programs import ROBOT_FOLDER

# All measured on the firmware. A Move Hub's Robot of this size has about 300 bytes to spare, as one file.
_MOVE_ROBOT_BYTES = 3_430
_BOOKKEEPING_BYTES = 700
_WORKING_BYTES = 6_700  # The Robot's objects, and the peak of teaching.
# Heap for each byte of program. What a module took to load is freed after its import, but the main one's never is.
_LOADED_APART, _LOADED_IN_MAIN = 0.47, 0.61


def has_robot(library: Library) -> bool:
    return ROBOT_FOLDER / "robot.py" in library.paths


def most_bytes(hub: Hub, library: Library, *, is_apart: bool) -> int:
    """`is_apart` tells whether the library is a module of its own."""
    if not has_robot(library):
        return hub.max_program_bytes
    if hub.has_small_robot:
        return _MOVE_ROBOT_BYTES if hub.is_move else hub.ram_bytes // 2
    shared_bytes = hub.ram_bytes - _BOOKKEEPING_BYTES - _WORKING_BYTES
    return min(hub.max_program_bytes, int(shared_bytes / (1 + (_LOADED_APART if is_apart else _LOADED_IN_MAIN))))
