"""A teacher who gives a cue with one hand, such as a board, a tilt or a dial, and answers it with the other."""

from collections.abc import Iterator
from math import radians
from random import Random

from showbot_host.body import STEP_S, steps_in
from showbot_host.world import scenes
from showbot_host.world.hands import STILL, Wish
from showbot_host.world.person import Late, Person
from showbot_host.world.room_plan import Wall
from showbot_host.world.rover import Rover
from showbot_host.world.script import Cue


class Cues:
    def __init__(self, person: Person, rover: Rover, random: Random) -> None:
        self._person, self._rover, self._random = person, rover, random
        self._board: Wall | None = None
        self._gap_mm: float | None = None
        self._wish = STILL

    def stand_board(self, gap_mm: float | None) -> None:
        """With no gap, takes it away."""
        scenes.take_down(self._rover, self._board)
        self._board, self._gap_mm = None if gap_mm is None else scenes.put_up_board(self._rover, gap_mm), gap_mm

    def give(self, cue: Cue) -> Iterator[Wish]:
        rover, person, draw, gauss = self._rover, self._person, self._random.uniform, self._random.gauss
        move_s, lag_s = draw(*cue.move_s), person.reaction_s + draw(*cue.lag_s)
        was_gap_mm, was_tilt_deg, was_wish = self._gap_mm, rover.tilt_deg, self._wish
        was_deg = {name: shaft.pose_deg for name, shaft in rover.motors.items()}
        off_mm = person.aim_mm()
        off_deg = {name: gauss(0.0, person.aim_deg) for name in rover.motors}
        off_tilt_deg = gauss(0.0, person.aim_deg)
        wish = person.pace_mm_per_s * cue.pace_percent / 100, radians(cue.turn_deg_per_s)
        meant_rad, seen = rover.heading_rad, Late(person.reaction_s)
        for step in range(steps_in(lag_s + move_s + draw(*cue.seconds))):
            given, answered = _eased(step * STEP_S / move_s), _eased((step * STEP_S - lag_s) / move_s)
            if cue.board_mm is not None:
                self.stand_board(_between(was_gap_mm or cue.board_mm, cue.board_mm + off_mm, given))
            if cue.tilt_deg:
                pitch_deg, roll_deg = (angle_deg + off_tilt_deg for angle_deg in cue.tilt_deg)
                rover.tilt_deg = _between(was_tilt_deg[0], pitch_deg, given), _between(was_tilt_deg[1], roll_deg, given)
            for angles_deg, share in ((cue.dials_deg, given), (cue.poses_deg, answered)):
                for name, angle_deg in angles_deg.items():
                    rover.posed_deg[name] = _between(was_deg[name], angle_deg + off_deg[name], share)
            self._wish = _between(was_wish[0], wish[0], answered), _between(was_wish[1], wish[1], answered)
            meant_rad += self._wish[1] * STEP_S
            back_rad_per_s = seen(meant_rad - rover.heading_rad) / person.correction_s
            yield self._wish[0], self._wish[1] + back_rad_per_s * bool(self._wish[0])


def _eased(share: float) -> float:
    """From 0 to 1 as a hand moves: slowly at both ends."""
    share = min(max(share, 0.0), 1.0)
    return share * share * (3 - 2 * share)


def _between(start: float, end: float, share: float) -> float:
    return start * (1 - share) + end * share
