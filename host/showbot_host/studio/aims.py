"""What each room asks of a pupil, in words that name only what is on the page."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from showbot_host.lessons.lesson import Lesson
from showbot_host.studio import aim_checks as checks
from showbot_host.studio.following import is_practised
from showbot_host.studio.robot_watcher import Trouble
from showbot_host.studio.rooms import TABLE, is_table
from showbot_host.world.room_plan import RoomPlan
from showbot_host.world.spec import Scenario
from showbot_host.world.values import Point


@dataclass(frozen=True)
class Aim:
    how: str
    done: str  # What the robot did.
    is_done: checks.Sight
    is_taught: Callable[[Lesson], bool] = checks.notices_sensors
    untaught: str = ""  # What the lesson lacks, if it is not.
    has_rest: bool = False
    try_it: str = ""  # What the pupil must do before the robot can show what it learnt.
    next_step: str = ""  # Once it is done.
    has_next_step: Callable[[Lesson], bool] = bool  # Whether the pupil has taken it.
    is_on_line: bool = False
    harmless: tuple[Trouble, ...] = ()  # What even a perfect lesson comes to.
    needs: Callable[[RoomPlan], object] = bool  # Whatever the pupil may have erased.
    opposite: "tuple[checks.Place, Aim] | None" = None  # For a lesson that begins where this one ends.


def _stop(how: str, done: str, is_done: checks.Sight) -> Aim:
    return Aim(f"{how} Let go, and count to three.", done, is_done, has_rest=True)


_LINE = Aim(
    "Push it along the line, most of the way round.",
    "It follows the line by itself.",
    checks.lapped,
    next_step="Once it has a lap time, press Practise, and see if it can beat that.",
    has_next_step=is_practised,
    is_on_line=True,
    needs=lambda room: room.floor.lines,
)
_LAMP = replace(
    _stop("Push it up to the lamp.", "It found the lamp, and stopped.", checks.stopped_in(checks.by_lamp)),
    needs=lambda room: room.lamps,
)
_WALL = _stop(
    "Push it towards the wall, and stop a little short.", "It stopped before the wall.", checks.stopped_at_wall
)
_BOUNCE = Aim(
    "Push it into a wall, then away to one side. Do that three times, always to the same side.",
    "It turns away from the walls by itself.",
    checks.roamed,
    checks.turns_after_bump,
    "It does not turn after a bump.",
)

AIMS = {
    "dark-seeker": replace(
        _stop("Push it well into the shade.", "It stopped in the shade by itself.", checks.stopped_in(checks.in_shade)),
        needs=lambda room: room.shades,
        opposite=(
            checks.well_in_shade,
            _stop(
                "Push it far out into the light.",
                "It stopped in the light.",
                checks.stopped_in(checks.well_in_shade, False),
            ),
        ),
    ),
    "light-seeker": replace(
        _LAMP,
        opposite=(
            checks.by_lamp,
            _stop(
                "Push it far away into the dark.", "It stopped in the dark.", checks.stopped_in(checks.by_lamp, False)
            ),
        ),
    ),
    "steer-to-lamp": _LAMP,
    "stop-at-wall": _WALL,
    "remote": replace(_WALL, how="Drive it towards the wall, and let go a little short. Count to three."),
    "follow-line": _LINE,
    "two-sensor-line": _LINE,
    "bounce": _BOUNCE,
    "bump-and-turn": replace(
        _BOUNCE,
        next_step="Now press Teach more, then To start. Pull it backwards into a wall, and push it far forwards.",
        has_next_step=checks.knows_two_bumpers,
    ),
    "reverse-pause-go": Aim(
        "Push it into the wall, pull it back a little, and hold still for one second. Do that four times.",
        "It reverses, pauses and goes on.",
        checks.bumped_again_and_again,
        checks.pauses_after_bump,
        "It does not reverse and pause after a bump.",
    ),
    "slow-in-shade": Aim(
        "Push it right across the room without stopping: fast in the light, and slowly in the shade.",
        "It slows down in the shade, and speeds up again.",
        checks.reached_light,
        checks.slows_in_dark,
        "It does not go slowly in the shade.",
        harmless=("stuck",),
        needs=lambda room: room.shades,
    ),
    "half-light": Aim(
        "Push it across the room and back, twice: slowly in the dark, fast in half light, slowly in the light.",
        "It is fast only in half light.",
        checks.reached_light,
        checks.hurries_in_half_light,
        "It does not go slowly in both the dark and the light.",
        harmless=("stuck",),
        needs=lambda room: room.shades[1:],
    ),
    "colours": Aim(
        "Push it fast on white and slowly on yellow. Leave it on red, and count to three.",
        "It slows down on yellow, and stops on red.",
        checks.stopped_on_red,
        checks.obeys_colours,
        "It does not slow down on yellow and stop on red.",
        has_rest=True,
        needs=lambda room: {"red", "yellow"} <= {patch.color for patch in room.floor.patches},
    ),
    "keep-distance": Aim(
        "Push it near the wall, and count to three. Slide the board close, pull the robot back, and count to three.",
        "It keeps its distance.",
        checks.backed_away,
        checks.backs_away,
        "It does not both come closer and back away.",
        has_rest=True,
        try_it="Slide the board close to it.",
    ),
    "pointer": Aim(
        "Slide the board to 100 mm, then the pointer to the left. Move both on a step, five times, up to 500 mm.",
        "Its pointer shows how far off the board is.",
        checks.saw_board_move,
        checks.moves_with_distance,
        "Its pointer does not follow the board.",
        try_it="Slide the board near, then far.",
    ),
    "gate": Aim(
        "Slide the board near, and open the gate. Take the board away, and shut the gate. Do that twice.",
        "The gate opens and shuts by itself.",
        checks.saw_board_move,
        checks.opens_when_near,
        "The gate does not open for the board.",
        try_it="Slide the board near, then take it away.",
    ),
    "dial": Aim(
        "Set the dial half way, and push slowly. Set it to the top, and push fast. Set it to 0, and count to three.",
        "The dial sets its speed.",
        checks.met_most_readings,
        checks.obeys_dial,
        "The dial does not set its speed.",
        has_rest=True,
        try_it="Slide the dial to the top, then to 0.",
        harmless=("stuck",),
    ),
    "tilt-steer": Aim(
        "Push it straight. Slide the tilt left, and push it in a curve that way. Then right, left and right.",
        "It steers the way that you tilt it.",
        checks.met_most_readings,
        checks.steers_with_reading,
        "It does not steer the way that you tilt it.",
        try_it="Slide the tilt left, then right.",
        harmless=("stuck", "circling"),
    ),
    "hold-heading": Aim(
        "Push it straight. Skid it with the slider, and push it straight on again. Do that to each side, twice.",
        "It comes back to its heading.",
        checks.came_back_on_course,
        checks.steers_against_reading,
        "It does not steer back after a skid.",
        try_it="Skid it with the slider.",
        harmless=("stuck",),
    ),
    TABLE: Aim(
        "Push it through the whole run. Stop to slide the arm wherever it should move.",
        "It drove the whole route by itself.",
        checks.stopped,
    ),
}
OWN_IDEA = Aim(
    "Push it as it should drive. Where it should stop, let go and count to three.",
    "It does what you showed it.",
    checks.stopped_or_drove_on,
    has_rest=True,
)
_OWN_POSES = replace(OWN_IDEA, is_done=checks.met_most_readings, try_it="Move the sliders that it can sense.")


def room_aim(name: str | None, scenario: Scenario) -> Aim:
    """A room that came from a file has only its own words."""
    return AIMS.get(TABLE if is_table(scenario) else name or "") or replace(
        OWN_IDEA if scenario.build.wheels else _OWN_POSES, how=scenario.how_to_teach
    )


def aim_from(aim: Aim, room: RoomPlan, start_mm: Point) -> Aim:
    """What a lesson that begins there can be for, in the room as it is now."""
    if not aim.needs(room):
        return OWN_IDEA
    return aim.opposite[1] if aim.opposite and aim.opposite[0](room, start_mm) else aim
