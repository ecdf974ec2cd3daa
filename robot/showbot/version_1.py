"""Opens a lesson of version 1, which drives as it always did. docs/formats.md has its layout."""

from showbot.curves import Fitting
from showbot.fit import eliminate
from showbot.fixed import POINT, ZERO, Fixed
from showbot.inputs import Curve, Level
from showbot.packing import checksum, take, unpack
from showbot.response import ADDS, Response
from showbot.sums import SUM_LIMBS, Sums
from showbot.wide import ONE, ZERO_LIMB, accumulate, held, to_int
from showbot.work import finish

NOISE_VARIANCE = 2


def old_knots(stored: bytes, codes: "tuple[int, ...]", response: Response) -> list[list[int]]:
    """For each input, where its curve could bend. Nothing, unless the lesson is whole and for this robot."""
    for code in codes * bool(stored):
        layout, knots = "%d %d" % (code, len(response.ways)), []
        for source in response.inputs:
            if source.kind != "spare":  # Those come last.
                own = []
                if isinstance(source, Curve):
                    width, spare = divmod(source.high - source.low, source.pieces)
                    own = [source.low + width * at + spare * at // source.pieces for at in range(1, source.pieces)]
                layout += "|%s %d" % (source.label, source.span_ms)
                layout += " %s%s" % (own, "?" * (source.kind == "either")) * bool(own)
                knots.append(own)
        if checksum(bytes(layout, "utf-8") + stored[5:]) == stored[3] | stored[4] << 7:
            return knots
    return []


def restore(response: Response, stored: bytes, knots: list[list[int]]) -> None:
    """Each input has a term for its reading L, and one for each knot, max(0, knot - L)."""
    motors, numbers = len(response.ways), list(unpack(stored[5:]))
    for place in list(range(motors, motors + len(knots))) + list(range(motors)):
        response.least[place], response.most[place] = to_int(0, numbers.pop(0)), to_int(0, numbers.pop(0))
    terms = len(knots) + sum(map(len, knots))
    if len(numbers) == motors * (1 + terms):  # It had room only for its lines.
        lines = [[Fixed(ZERO_LIMB + number) for number in take(numbers, 1 + terms)] for _ in range(motors)]
    else:
        lines = _fit(response.inputs, old_sums(numbers, terms, motors), knots)
    for motor, line in enumerate(lines):
        base = line.pop(0)
        for index, own in enumerate(knots):
            response.roles[index], response.inputs[index].unit = ADDS, 1
            slope, *bends = take(line, 1 + len(own))
            least, most = response.least[motors + index], response.most[motors + index]
            low, high = held(least - (most - least) // 4), held(most + (most - least) // 4)
            curve: list[int] = []
            for reading in (
                [low] + [knot for knot, bend in zip(own, bends) if bend.limbs and low < knot < high] + [high]
            ):
                value = slope * reading
                for knot, bend in zip(own, bends):
                    value += bend * max(knot - reading, 0)
                if not curve:  # The base takes in the first corner, so that the others stay small.
                    first = value
                    base += first
                curve += [reading, (value - first).rounded()]
            response.curves[motor][index] = curve * any(curve[1::2])
        response.bases[motor] = base.rounded()
    response.count = 100  # How much it weighs against more teaching.


def old_sums(numbers: list[bytes], terms: int, motors: int) -> Sums:
    """It kept no products of two motors."""
    sums = Sums(terms, motors)
    for row, totals in enumerate(sums.rows):
        for column in range(row + 1):
            if column <= terms or column == row:
                accumulate(totals, numbers.pop(0), ONE, column * SUM_LIMBS)
    return sums


def _fit(inputs: list[Level], sums: Sums, knots: list[list[int]]) -> list[list[Fixed]]:
    fitting = Fitting(Response(0, []), sums)
    finish(fitting.measure())
    measured, outputs, start = fitting.matrix, range(sums.inputs, len(sums.rows) - 1), 0
    places: list[int] = []
    optional: list[list[int]] = []  # A LineOrCurve bends only if that is worthwhile.
    for source, own in zip(inputs, knots):
        bends = list(range(start + 1, start + 1 + len(own)))
        for place in bends:  # A bend costs as much as one more sample that says there is none.
            width = own[1] - own[0] if own[1:] else 1
            measured[place][place] = ((ZERO + width) * width / fitting.count + Fixed(measured[place][place])).limbs
        places += [start] * (Fixed(measured[start][start]) > NOISE_VARIANCE) + bends * (source.kind != "either")
        optional.append(bends * (source.kind == "either"))
        start += 1 + len(own)
    left = ZERO
    for bends in [[]] + optional + [[]]:
        fitting.matrix, fitting.places = [row[:] for row in measured], sorted(places + bends)
        # Straight lines are held to the noise. A bend's own cost sees to that.
        floor = ZERO + NOISE_VARIANCE * (not any(knots))
        finish(eliminate(fitting.matrix, fitting.places, POINT, floor.limbs))
        bent_left = sum(map(fitting.unexplained, outputs), ZERO)
        if not bends or fitting.is_worthwhile(left - bent_left, bent_left, len(bends)):
            places, left = places + bends, bent_left
    lines = []
    for output in outputs:
        line = [fitting.means[output]]
        for place in range(sums.inputs):
            line.append(fitting.slope(output, place))
            line[0] -= line[-1] * fitting.means[place]
        lines.append(line)
    return lines
