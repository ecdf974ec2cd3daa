"""Learns what the hand held, where least squares would learn only its wobble.

Someone who keeps a robot on a line steers for bends that the sensor cannot see, so the reading explains little of the
steering. But a reading that keeps swinging to and fro was being held. So steer to keep it in the middle of its range,
against the way that turning was seen to move it.
"""

from showbot.curves import Fitting, square
from showbot.fixed import ZERO, Fixed, whole
from showbot.outputs import STILL_DPS
from showbot.response import HELD, Response
from showbot.sums import SUM_LIMBS, add_products, total_at
from showbot.wide import HALF_MAX, ONE, accumulate, clamp, held, split

TYPE_CHECKING = False
if TYPE_CHECKING:
    from showbot.lesson import Lesson
    from showbot.work import Work

# Any faster, and the motors' ramp lets the sensor overshoot a 20 mm line.
TOP_PACE_DPS = 400
# On full black or white the inner wheel goes a quarter backwards: less loses square corners, and more overshoots.
FIRM_GRIP = 5
# A follower that had to be corrected pivots, for hairpins.
PIVOT_GRIP = 8
# The sum of the turn over all samples, in deg/s: about 30 degrees of heading on a small robot.
LEAST_BENDS = 600


def add_swings(lesson: "Lesson", queue: list[list[int]]) -> None:
    """For each input: Σ its change times each motor's swerve, and then Σ |its change in half a second|."""
    first, before, now, after, last = queue[0], queue[5], queue[6], queue[7], queue[12]
    # Taking off the speed at both ends leaves a swerve, without the bend of the line that it was on.
    swerves = [held(now[motor] - (first[motor] + last[motor]) // 2) for motor in range(len(lesson.outputs))]
    for place, totals in enumerate(lesson.swings, -len(lesson.swings)):
        add_products(totals, split(after[place] - before[place]), swerves)
        accumulate(totals, ONE, split(abs(before[place] - first[place])), len(swerves) * SUM_LIMBS)


def hold(lesson: "Lesson", fitting: Fitting, steering: Fitting, pace: int, turn: int) -> "Work[None]":
    """Takes the place of the lines if a reading, or the difference of two like ones, was being held.

    `steering` is the fitting of the motor that turns, which in a car is not a wheel.
    """
    response, old = fitting.response, lesson.response
    yield
    for sense in "reflection", "hsv", "heading", "ambient":
        # A reading of an unknown kind may be of the floor, as hsv() is.
        eyes = [place for place, source in old.places if source.is_level and sense in (source.source or "hsv")][:2]
        if eyes and (sense == "heading" or old.roles[eyes[0]] == HELD or _was_held(lesson, fitting, turn, sense, eyes)):
            break
    else:
        return
    yield
    speed = clamp(response.bases[pace], STILL_DPS, TOP_PACE_DPS)
    variance, veer, slight = Fixed(steering.variances[turn]), steering.means[turn], square(speed // 6)
    link, least, most = ZERO, HALF_MAX, 0
    for place in eyes[::-1]:
        link = (yield from _link(lesson, steering, place, turn, sense, variance > slight)) - link
        least, most = min(least, response.least[place]), max(most, response.most[place])
        response.roles[place] = HELD
    # The plain line stays if it explains the hand, and turns firmly both ways.
    is_plain = response.curves[turn][place] and steering.explained > max(variance / 3, slight, veer * veer)
    response.grip = PIVOT_GRIP if lesson.is_corrected else old.grip or (0 if is_plain else FIRM_GRIP)
    if response.grip:
        # A careful hand never shows full black or white, so allow for both.
        low, high = min(least, most // 3), held(max(most, least + 45 * old.inputs[place].unit))
        if sense == "heading":
            low, high = -15, 15
        bite = _set_limits(lesson, response, pace, turn, speed) // (-len(eyes) if link > 0 else len(eyes))
        for place in eyes:
            response.curves[pace][place], response.curves[turn][place] = [], [low, -bite, high, bite]
            bite = -bite


def _was_held(lesson: "Lesson", fitting: Fitting, turn: int, sense: str, eyes: list[int]) -> bool:
    response, count = fitting.response, fitting.count
    swing, eye = max([(whole(total_at(lesson.swings[place], len(response.ways))), place) for place in eyes])
    unit, least, most = response.inputs[eye].unit, response.least[eye], response.most[eye]
    mean, variance = fitting.means[eye].rounded(), Fixed(fitting.variances[eye])
    if sense == "ambient":  # Two eyes that were turned to a lamp both brighten.
        return len(eyes) > 1 and mean - (lesson.start or response.most)[eye] > (most - least) // 8 + unit
    # A reading that is passed through moves a sixth of its spread in half a second; a held one, a half or more.
    is_restless = variance > 2 * unit * unit and swing * swing * 25 > variance * count * count
    has_bends = abs((fitting.means[turn] * count).rounded()) > LEAST_BENDS
    may_be_line = response.roles[eye] or least < 15 * unit  # Not stripes of colour.
    # A careful hand shows little but the bends; and down the middle of a wide line, only black.
    if may_be_line and (has_bends or (lesson.has_poser and not response.ways[turn])):
        return is_restless or (sense == "reflection" and mean < 20 * unit)
    # Black against white, to and fro three times over: not a patch that was driven onto, nor a mottled floor.
    return is_restless and most // 2 > least + 4 * unit and swing - count * unit > (ZERO + (most - least)) * 15


def _link(lesson: "Lesson", steering: Fitting, place: int, turn: int, sense: str, is_rough: bool) -> "Work[Fixed]":
    """Positive if turning raises the reading."""
    answer = steering.turn_total(steering.sums.rows[place], 1, turn)  # Σ reading · turn
    yield
    link = ZERO  # A lamp is too far off for a swerve to show, so only the hand's answer tells.
    if sense != "ambient":
        link = steering.turn_total(lesson.swings[place], 0, turn)
        answer -= steering.means[place] * steering.means[turn] * steering.count
    yield
    # A rough hand's swerves show little, but it steers back from where it strayed, so its answer counts too. A smooth
    # hand may be cutting corners, so its answer only decides where there are no swerves, as after a restart.
    link -= answer / (25 if is_rough else 16000)
    yield
    return link


def _set_limits(lesson: "Lesson", response: Response, pace: int, turn: int, speed: int) -> int:
    """Gives the most that it may turn."""
    response.bases[pace] = speed
    if lesson.has_poser and not response.ways[turn]:  # A car steers from lock to lock.
        bite = (response.most[turn] - response.least[turn]) // 2
        response.bases[turn] = response.least[turn] + bite
        return bite
    # The outer wheel keeps the pace, and the inner one slows.
    response.bases[turn], bite = 0, speed // 4 * response.grip
    for motor in pace, turn:
        response.least[motor], response.most[motor] = speed - bite, speed
    return bite
