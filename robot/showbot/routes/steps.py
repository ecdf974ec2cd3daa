"""A route as plain data, and as the numbers that a hub stores. docs/formats.md has their order."""

from showbot.packing import pack, take, unpack

TYPE_CHECKING = False
if TYPE_CHECKING:
    # Its kind; then degrees to the right, and millimetres forward. A turn on the spot has no millimetres.
    # For an attachment: its speed in tens of deg/s, negative if the robot drives on meanwhile; and then its target.
    Step = tuple[int, int, int]

ROUTE_MARK = "@"  # Begins a route's stored name, so that a Robot of the same name keeps a lesson of its own.
# Both are odd, which tells StoredLesson that a route is always worth storing.
ROUTE_VERSION = 3
VERSION_WITHOUT_GRIP = 1
# A grip shares two bytes with the floor's light, or a Prime would have no room for six long routes.
FULL_GRIP = 256
LEAST_GRIP = 192
GRIPS = 128
MIDDLE_LIGHT = 64

MOVE = 0
DARK_ON_LEFT = 1  # It follows a line's edge.
DARK_ON_RIGHT = 2
TO_TAPE = 3  # A straight that ends where the sensor meets tape.
TO_WALL = 4  # A straight that ends against a wall. Its degrees are those by which the wall then turns the robot.
ATTACHMENT = 8  # Plus the motor's place in the list.
KINDS = 16
SPEED_UNIT_DPS = 10
MOST_SPEED_UNITS = 150  # No LEGO motor is faster.
MOST_TURN_DEG = 1800  # More would not fit beside a step's kind in 16 bits.
BASE_AXES = 2  # In telemetry the base is two motors, which come before the attachments.


class Plan:
    spin_grip = 0  # How far the gyro turned for each FULL_GRIP degrees that the pushed wheels counted, if known.

    def __init__(self, pace_mm_per_s: int, floor_light: int, start_angles: list[int], steps: "list[Step]") -> None:
        self.pace_mm_per_s = pace_mm_per_s  # A turn on the spot takes as many degrees a second.
        self.floor_light = floor_light  # What the bare floor read beside its tape and lines.
        self.start_angles = start_angles  # Of the attachments.
        self.route_steps = steps


def pack_plan(plan: Plan) -> bytes:
    version, floor = VERSION_WITHOUT_GRIP, plan.floor_light
    if 0 <= (grip := plan.spin_grip - LEAST_GRIP) < GRIPS:
        version, floor = ROUTE_VERSION, (floor - MIDDLE_LIGHT) * GRIPS + grip
    packed = pack([version, plan.pace_mm_per_s, floor] + plan.start_angles)
    for kind, degrees, amount in plan.route_steps:
        packed += pack([degrees * KINDS + kind, amount])
    return packed


def unpack_plan(packed: bytes, checks: bytes, attachments: int) -> Plan:
    """`packed` ends with the `checks` of its attachments. Raises ValueError if the route is not this robot's."""
    numbers = unpack(packed[: len(packed) - len(checks)])
    if not packed.endswith(checks) or (version := next(numbers)) not in (ROUTE_VERSION, VERSION_WITHOUT_GRIP):
        raise ValueError("The route is for other attachments, or a newer Showbot. Put them back, or teach it again.")
    plan = Plan(next(numbers), next(numbers), take(numbers, attachments), [])
    if version == ROUTE_VERSION:
        light, grip = divmod(plan.floor_light, GRIPS)
        plan.floor_light, plan.spin_grip = light + MIDDLE_LIGHT, grip + LEAST_GRIP
    for first in numbers:
        plan.route_steps.append((first % KINDS, first // KINDS, next(numbers)))
    return plan
