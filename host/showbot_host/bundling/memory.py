"""How large a program may be, given that it shares the hub's memory with the heap that its Robot needs."""

import ast

from showbot.limits import MOST_VALUES
from showbot_host.bundling.library import Library
from showbot_host.bundling.program import Program
from showbot_host.bundling.tree import Function, is_local, is_read, name_of
from showbot_host.hubs import Hub
from showbot_host.programs import ROBOT_FOLDER
from showbot_host.standin.findings import InputUse, Rehearsal, RobotUse
from showbot_host.standin.rehearsal import rehearse

# All measured on the firmware. A Move Hub's Robot of this size has about 300 bytes to spare, as one file.
_MOVE_ROBOT_BYTES = 3_430
_AMPLE_RAM_BYTES = 100_000
_BOOKKEEPING_BYTES = 1_400
# At the peak of teaching: for each motor or input, for poses, and for each band of a curve.
_PART_BYTES, _POSES_BYTES = 1_100, 1_300
_BAND_BYTES, _BAND_BYTES_A_PART = 70, 14
_ANY_FOUND_BUILD_BYTES = 6_300
_ROUTE_BYTES = 5_000  # For the longest route that the Technic Hub takes.
_KEPT_PARTS = 3  # A Robot keeps about this part of its peak while another is taught.
_GAPS_BYTES = 1_000  # Between objects, as a hub never moves them together.
# Heap for each byte of program. What a module took to load is freed after its import, but the main one's never is.
_LOADED_APART, _LOADED_IN_MAIN = 0.47, 0.61
# Each of the user's own names takes more heap than its bytes tell. The figures above allow for a ready-made program's.
_NAME_BYTES, _FUNCTION_BYTES, _USUAL_NAMES_BYTES = 24, 24, 300


def has_robot(library: Library) -> bool:
    return ROBOT_FOLDER / "robot.py" in library.paths


def has_route(library: Library) -> bool:
    return ROBOT_FOLDER / "route.py" in library.paths


def is_short_of_memory(hub: Hub) -> bool:
    return hub.ram_bytes < _AMPLE_RAM_BYTES


def most_bytes(program: Program, library: Library, *, is_apart: bool) -> int:
    """`is_apart` tells whether the library is a module of its own."""
    hub = program.hub
    if not (has_robot(library) or has_route(library)):
        return hub.max_program_bytes
    if hub.has_small_robot:
        return _MOVE_ROBOT_BYTES if hub.is_move else hub.ram_bytes // 2
    shared_bytes = hub.ram_bytes - _BOOKKEEPING_BYTES - _GAPS_BYTES - _working_bytes(rehearse(program.path, hub))
    shared_bytes -= max(_names_bytes(program) - _USUAL_NAMES_BYTES, 0)
    return min(hub.max_program_bytes, int(shared_bytes / (1 + (_LOADED_APART if is_apart else _LOADED_IN_MAIN))))


def _names_bytes(program: Program) -> int:
    nodes = [node for source in program.sources.values() for node in source.nodes]
    names = {node.attr for node in nodes if isinstance(node, ast.Attribute) and not is_read(node)}
    names |= {name for node in nodes if (name := name_of(node)) and not (is_read(node) or is_local(name))}
    return len(names) * _NAME_BYTES + sum(isinstance(node, Function | ast.Lambda) for node in nodes) * _FUNCTION_BYTES


def _working_bytes(found: Rehearsal) -> int:
    """Of the Robots that share a name, only one is made."""
    robots = sorted(found.every_robot, key=_robot_bytes)
    by_name = {robot.is_route or robot.name: _robot_bytes(robot) for robot in robots}  # An idle Route keeps little.
    *others, largest = sorted([0, *by_name.values()])
    return max(largest, _ANY_FOUND_BUILD_BYTES if found.probes else 0) + sum(others) // _KEPT_PARTS


def _robot_bytes(robot: RobotUse) -> int:
    if robot.is_route:
        return _ROUTE_BYTES
    parts, is_posed = len(robot.inputs) + len(robot.motors), any(motor.is_angle for motor in robot.motors)
    bands = sum(map(_bands, robot.inputs)) * (1 + is_posed)
    return parts * _PART_BYTES + is_posed * _POSES_BYTES + bands * (_BAND_BYTES + parts * _BAND_BYTES_A_PART)


def _bands(source: InputUse) -> int:
    """A curve has two more than its pieces, which its shape gives first."""
    if source.kind == "choice":
        return MOST_VALUES + 1
    return int(source.shape.split()[0]) + 2 if source.shape else 0
