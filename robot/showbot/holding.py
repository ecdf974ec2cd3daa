"""Learns what the hand held, where least squares would learn only its wobble.

Someone who keeps a robot on a line steers for bends that the sensor cannot see, so the reading explains little of the
steering. But a reading that keeps swinging to and fro was being held. So steer to keep it in the middle of its range,
against the way that turning was seen to move it.
"""

from showbot.curves import Fitting
from showbot.fixed import ZERO
from showbot.response import HELD
from showbot.sums import add_products
from showbot.wide import from_int, held

TYPE_CHECKING = False
if TYPE_CHECKING:
    from showbot.lesson import Lesson
    from showbot.work import Work

# Any faster, and the motors' ramp lets the sensor overshoot a 20 mm line.
TOP_PACE_DPS = 400


def add_swings(lesson: "Lesson", queue: list[list[int]]) -> None:
    """For each input: Σ its change times each motor's swerve, and then Σ |its change in half a second|."""
    motors = len(lesson.outputs)
    # Taking off the speed before and after leaves a swerve, without the bend of the line that it was on.
    swerves = [held(queue[6][motor] - (queue[0][motor] + queue[12][motor]) // 2) for motor in range(motors)]
    for place, totals in enumerate(lesson.swings, motors):
        add_products(totals, from_int(queue[7][place] - queue[5][place]), swerves)
        add_products(totals, from_int(abs(queue[5][place] - queue[0][place])), [0] * motors + [1])


def hold(fitting: Fitting, lesson: "Lesson") -> "Work[None]":
    """Takes the place of the lines if a reading, or the difference of two, was being held."""
    response, means, covariances, count = fitting.response, fitting.means, fitting.covariances, fitting.count
    motors, (pace, turn) = len(response.ways), response.pair()
    candidates = []
    for place in fitting.places:
        source = response.inputs[place - motors]
        sense = source.source.split(" ")[-1]
        if (response.most[place] - response.least[place]) // source.unit <= 100 or sense == "heading":
            swings = fitting.totals_as_parts(lesson.swings[place - motors])
            candidates.append((sense in ("reflection", "heading"), swings[-1].rounded(), place, sense, swings))
            yield
    if not candidates:
        return
    _, _, first, sense, swings = max(candidates)
    unit, link, kept = response.inputs[first - motors].unit, swings[turn], [first]
    for _, _, place, other_sense, other_swings in candidates:  # Two like sensors are a pair, one on each side.
        if kept == [first] != [place] and other_sense == sense and response.inputs[place - motors].unit == unit:
            kept.append(place)
            link -= other_swings[turn]
    twin = (kept + [-1])[1]
    least = min(response.least[first], response.least[kept[-1]])
    most = max(response.most[first], response.most[kept[-1]])
    variance, swing, veer = covariances[first][first], swings[-1] / count, means[turn] * count
    answer = covariances[first][turn] - covariances[twin][turn]
    yield

    # A reading that is passed through moves a sixth of its spread in half a second; a held one, a half or more.
    is_restless = swing * swing * 25 > variance
    # Black against white, to and fro three times over: not a patch that was driven onto, nor a mottled floor.
    weaves = most // 2 > least + 4 * unit and (swing - unit) * count > (ZERO + (most - least)) * 15
    # A careful hand shows only bends of 30 degrees in all; and down the middle of a wide line, only black.
    has_bends = veer > 600 or ZERO > veer + 600
    is_black = sense == "reflection" and ZERO + 20 * unit > means[first]
    is_on_line = (is_restless and (weaves or (has_bends and variance > 2 * unit * unit))) or (has_bends and is_black)
    yield
    if sense != "heading" and (sense in ("ambient", "distance") or not is_on_line):
        # Two eyes that were turned to a lamp both brighten. Their link is faint, so go by how the hand answered.
        rise = means[first] - (lesson.start or response.least)[first]
        if twin < 0 or sense == "reflection" or not (rise > 2 * unit and rise * rise * 4 > variance):
            return
        link = (means[twin] - means[first]) * means[turn] - answer
    for place in kept:
        response.roles[place - motors] = HELD

    # The plain line stays if it explains the hand, and turns firmly both ways within the readings shown.
    speed = min(means[pace].rounded(), TOP_PACE_DPS)
    readings, turns = [mean.rounded() for mean in means], []
    for readings[twin], readings[first] in (least, most), (most, least):
        turns.append(response.part(turn, readings[motors:]))
    is_firm = min(turns) < -speed // 3 and max(turns) > speed // 3
    if is_firm and covariances[turn][turn] * 7 > fitting.unexplained(turn) * 10 and not lesson.is_corrected:
        return

    # A careful hand never shows full black or white, so allow for both.
    low, high = (-15, 15) if sense == "heading" else (min(least, most // 3), held(max(most, least + 45 * unit)))
    # The outer wheel keeps the pace and the inner one slows, to a quarter backwards on full black or white: less
    # loses square corners, and more overshoots. A follower that had to be corrected pivots, for hairpins.
    bite = speed * 2 if lesson.is_corrected else speed + speed // 4
    for motor in pace, turn:
        response.curves[motor] = [
            curve * bool(source.span_ms) for curve, source in zip(response.curves[motor], response.inputs)
        ]
        response.least[motor], response.most[motor] = speed - bite, speed
    response.bases[pace], response.bases[turn] = speed, 0
    bite //= len(kept) if ZERO > link else -len(kept)
    for place in kept:
        response.curves[turn][place - motors] = [low, -bite, high, bite]
        bite = -bite
