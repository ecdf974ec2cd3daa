"""Turns the places of a push into steps.

Each step aims at its place from wherever the steps before it end, so neither wobble nor rounding adds up.
"""

from umath import radians, sin

from showbot.floats import in_floats
from showbot.limits import ARC_DEG, CORNER_MM, FACING_DEG, PLACE_MM, SHORTEST_PIECE_MM
from showbot.routes.geometry import START, bearing_deg, moved, seen_from, shifted
from showbot.routes.steps import ATTACHMENT, MOST_TURN_DEG, MOVE, TO_TAPE, TO_WALL
from showbot.routes.trail import BEND, HEADING, KIND, LINE_END, WAY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from showbot.routes.geometry import Pose
    from showbot.routes.steps import Step

AIMING_ROUNDS = 3  # Lengthening an arc moves its end, so the aim is taken again.


class Leg:
    """One straight, arc or turn, with the other places that it passes."""

    def __init__(self, start: "Pose", turn_deg: int, mm: int, passed: list[list[int]]) -> None:
        self.leg_start, self.leg_deg, self.leg_mm, self.passed = start, turn_deg, mm, passed

    def leg_end(self) -> "Pose":
        return moved(self.leg_start, self.leg_deg, self.leg_mm)


def plan_steps(trail: list[list[int]], last_heading_deg: float) -> "list[Step]":
    _tidy(trail)
    legs = [Leg(START, 0, 0, [])]
    passed: list[list[int]] = []
    steps: list[Step] = []
    kind = MOVE
    while trail:
        place = trail.pop(0)
        while legs[1:]:  # Only the last can still change, and a small heap has no room for them all.
            kind = _add_steps(steps, legs.pop(0), kind)
        if place[KIND] == MOVE and place[WAY]:
            for mark in passed[:]:  # An attachment that sets off well aside of a straight makes a corner of it.
                if (
                    mark[KIND] >= ATTACHMENT
                    and not place[BEND]
                    and _aside_mm(legs[-1].leg_end(), mark, place) > PLACE_MM
                ):
                    count = passed.index(mark) + 1
                    _reach(legs, mark[:BEND] + [0, place[WAY]], passed[:count], PLACE_MM // 2)
                    passed = passed[count:]
            _reach(legs, place, passed, PLACE_MM if passed or _is_goal(place, trail) else CORNER_MM)
            passed = []
        elif place[KIND] == MOVE or _is_stand(place):
            if passed:
                legs.append(Leg(legs[-1].leg_end(), 0, 0, passed))
            passed = []
            _face(legs, place[HEADING])
            if place[KIND] != MOVE:
                legs.append(Leg(legs[-1].leg_end(), 0, 0, [place]))
        else:
            passed.append(place)
    _face(legs, last_heading_deg)
    for leg in legs + [Leg(START, 0, 0, passed)]:
        kind = _add_steps(steps, leg, kind)
    return steps


def _is_goal(place: list[int], later: list[list[int]]) -> bool:
    """Whether it does something at the end of that stretch: works an attachment, backs away, or finishes."""
    for then in later:
        if _is_stand(then) or (then[KIND] == MOVE and then[WAY]):
            return _is_stand(then) or then[WAY] < place[WAY]
    return True


def _is_stand(place: list[int]) -> bool:
    return place[KIND] == TO_WALL or (place[KIND] >= ATTACHMENT and place[BEND] > 0)


@in_floats
def _tidy(trail: list[list[int]]) -> None:
    """A turn on the spot drifts, so the stretch before it goes on to where it ended. Straights in line are one."""
    start: Pose = START
    last = None
    for place in trail[:]:
        if _is_stand(place) and last:
            start, last = last, None
        elif place[KIND] == MOVE and not place[WAY]:
            if last:
                last[:HEADING] = place[:HEADING]
            start, last = place, None
        elif place[KIND] == MOVE:
            are_straight = last and last[WAY] == place[WAY] and not (last[BEND] or place[BEND])
            if last and are_straight and _aside_mm(start, last, place) < CORNER_MM:
                trail.remove(last)
            elif last:
                start = last
            last = place


@in_floats
def _aside_mm(start: "Pose", middle: "Pose", end: "Pose") -> float:
    return abs(seen_from(shifted(start, 0, 0, bearing_deg(start, end, 1)), middle)[1])


@in_floats
def _reach(legs: list[Leg], place: list[int], passed: list[list[int]], slack_mm: int) -> None:
    """First it aims, by more or less of the turn that it has just made, or else by a small turn if it must."""
    way, bend_deg, last = place[WAY], place[BEND], legs[-1]
    if last.leg_deg and not (bend_deg and last.leg_mm):
        for _ in range(AIMING_ROUNDS):
            pose = last.leg_end()
            _turn_further(last, bearing_deg(pose, place, way) - bend_deg / 2, abs(seen_from(pose, place)[0]) / 3)
    pose = last.leg_end()
    aim_deg = bearing_deg(pose, place, way) - bend_deg / 2
    if abs(aim_deg) > ARC_DEG / 2 if bend_deg else abs(seen_from(pose, place)[1]) > slack_mm and round(aim_deg):
        legs.append(Leg(pose, round(aim_deg), 0, []))
        pose = legs[-1].leg_end()
    half_deg = bearing_deg(pose, place, way) if bend_deg else 0
    chord_mm = seen_from(shifted(pose, 0, 0, half_deg), place)[0]
    mm = chord_mm * radians(half_deg) / sin(radians(half_deg)) if half_deg else chord_mm
    legs.append(Leg(pose, round(2 * half_deg), round(mm), passed))


@in_floats
def _turn_further(leg: Leg, by_deg: float, most_mm: float) -> None:
    """An arc may grow or shrink only by `most_mm`, or it might pass the place that it aims at."""
    turn_deg = leg.leg_deg + round(by_deg)
    if not leg.leg_mm or abs(by_deg) < abs(leg.leg_deg) * min(0.5, most_mm / abs(leg.leg_mm)):
        leg.leg_mm, leg.leg_deg = round(leg.leg_mm / (leg.leg_deg or 1) * turn_deg), turn_deg


@in_floats
def _face(legs: list[Leg], heading_deg: float) -> None:
    last = legs[-1]
    askew_deg = heading_deg - last.leg_end()[2]
    if last.leg_deg and not last.leg_mm:
        last.leg_deg += round(askew_deg)
    elif abs(askew_deg) >= FACING_DEG:
        legs.append(Leg(last.leg_end(), round(askew_deg), 0, []))


@in_floats
def _add_steps(steps: "list[Step]", leg: Leg, kind: int) -> int:
    """A leg is split where it meets tape, where a line begins or ends, and where an attachment sets off.

    `kind` tells whether it begins on a line. Gives the same for its end.
    """
    mm, turn_deg, done_mm, done_deg = leg.leg_mm, leg.leg_deg, 0, 0
    for place in leg.passed:
        at_mm, own = float(done_mm), place[KIND]
        for _ in range(AIMING_ROUNDS * bool(mm)):
            at_mm += seen_from(moved(leg.leg_start, turn_deg * at_mm / mm, at_mm), place)[0]
        way = -1 if mm < 0 else 1
        is_inside = way * (at_mm - done_mm) > SHORTEST_PIECE_MM and way * (mm - at_mm) > SHORTEST_PIECE_MM
        if not is_inside and own != TO_TAPE and abs(mm - at_mm) < abs(at_mm - done_mm):
            at_mm, is_inside = float(mm), True
        if is_inside and not (own == TO_TAPE and turn_deg):
            piece_mm, piece_deg = round(at_mm) - done_mm, round(turn_deg * at_mm / mm) - done_deg
            steps.append((own if own == TO_TAPE else kind, piece_deg, piece_mm))
            done_mm, done_deg = done_mm + piece_mm, done_deg + piece_deg
        if own == TO_WALL:
            _end_at_wall(steps, place[WAY])
        elif own >= ATTACHMENT:
            steps.append((own, place[BEND], place[WAY]))
        elif own != TO_TAPE:
            kind = MOVE if own == LINE_END else own
    if mm != done_mm or turn_deg != done_deg:
        turn_deg = max(-MOST_TURN_DEG, min(turn_deg - done_deg, MOST_TURN_DEG))
        steps.append((kind if mm > 0 else MOVE, turn_deg, mm - done_mm))
    return kind


def _end_at_wall(steps: "list[Step]", way: int) -> None:
    """The wall makes the last small turn, and ends the straight before it."""
    turn_deg = steps.pop()[1] if steps and not steps[-1][2] and steps[-1][0] == MOVE else 0
    steps.append((TO_WALL, turn_deg, steps.pop()[2] if steps and steps[-1][:2] == (MOVE, 0) else way))
