"""A teacher who watches the robot follow a line, takes over with the remote where it strays, and hands back."""

from collections.abc import Iterator
from random import Random

from showbot_host.body import steps_in
from showbot_host.world.hands import Hands, hands_for
from showbot_host.world.line_follower import LineFollower
from showbot_host.world.person import Person
from showbot_host.world.rover import Rover
from showbot_host.world.scenes import draw_pose
from showbot_host.world.script import Corrections
from showbot_host.world.track import is_track

_LONGEST_CORRECTION_S = 8.0
_WATCH_ON_S = 2.0  # After the last correction.


def take_over(corrections: Corrections, person: Person, rover: Rover, random: Random) -> Iterator[None]:
    """Run after run from the start, until they have made their corrections or one run needs none."""
    hands, tolerance_mm = hands_for(True, person, rover), random.uniform(*corrections.stray_mm)
    to_make, needed_help = corrections.times, is_track(rover.room.floor.lines)
    try:
        while to_make and needed_help:
            rover.place(*draw_pose(corrections.start, random))
            needed_help = False
            follower = LineFollower(person, rover, corrections.along)
            for _ in range(steps_in(corrections.seconds)):
                follower.look()
                if abs(follower.stray_mm) > tolerance_mm:
                    yield from _steer_back(follower, hands, tolerance_mm / 2)
                    hands.let_go()
                    to_make, needed_help = to_make - 1, True
                    if not to_make:
                        break
                yield
        yield from (None for _ in range(steps_in(_WATCH_ON_S)))
    finally:
        hands.let_go()


def _steer_back(follower: LineFollower, hands: Hands, near_enough_mm: float) -> Iterator[None]:
    for _ in range(steps_in(_LONGEST_CORRECTION_S)):
        hands.obey(0.0, follower.wish()[1])  # It goes on by itself, so they only steer.
        yield
        follower.look()
        if abs(follower.stray_mm) < near_enough_mm:
            return
