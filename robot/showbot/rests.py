"""Where the robot was left standing, with readings unlike those where it set off, it stops."""

from showbot.curves import Fitting
from showbot.fixed import Fixed
from showbot.inputs import Choice
from showbot.outputs import STILL_DPS
from showbot.response import HELD
from showbot.samples import Samples
from showbot.sums import total_at
from showbot.wide import clamp, to_int


def gaps(samples: Samples, first: list[int], second: list[int]) -> list[int]:
    """For each input, how far the first sample is above the second, or 0 if noise or a little drift could do that."""
    found = []
    for place, source in samples.places:
        gap, size = first[place] - second[place], max(abs(first[place]), abs(second[place]))
        slack = max((samples.most[place] - samples.least[place]) // 4, size // 5 + (source.unit + 1) // 2)
        found.append(0 if source.span_ms or (source.is_level and abs(gap) <= slack) else gap)
    return found


def add_stop(fitting: Fitting, samples: Samples, pace: int, start: list[int], rest: list[int]) -> None:
    """There is no start if the robot was simply put there. Only then does a middling reading make a stop."""
    response, furthest, stop = fitting.response, rest[:], []
    own_gaps = gaps(samples, rest, start or list(map(Fixed.rounded, fitting.means)))
    is_slow = response.part(pace, rest) < response.bases[pace] // 3
    # Wherever a held reading happened to be, it was no sign to stop, unless both of a pair changed alike.
    held_sides = [clamp(gap, -1, 1) for gap, role in zip(own_gaps, response.roles) if role == HELD]
    for place, source in response.places:
        gap, role = own_gaps[place], response.roles[place]
        if isinstance(source, Choice) and _was_pushed_on(samples, place, rest[place]):
            gap = 0
        if gap and role and (role != HELD or abs(sum(held_sides)) == 2):
            least, most, side = samples.least[place], samples.most[place], clamp(gap, -1, 1)
            furthest[place] = most if gap > 0 else least
            if isinstance(source, Choice):
                side = gap = 0
            # Past the rest it stays stopped, unless it was pushed well past such readings.
            if (furthest[place] - rest[place]) * side > (most - least) // 2:
                if start:
                    return
                side = 0
            # It stops a little before the rest's reading, as the next shade may be paler; less so if it was slowing.
            gap = min(abs(gap), 150 * source.unit)
            stop += [place + len(own_gaps), rest[place], side, (gap + 2) // (16 if is_slow else 6), gap // 2]
    if stop and response.part(pace, furthest) >= -2 * STILL_DPS:  # A line that backs away stops by itself.
        # It replaces a stop on the same side, so that teaching more can move one. Two are kept.
        others = [old for old in response.stops if (old[0], old[2] or old[1]) != (stop[0], stop[2] or stop[1])]
        response.stops = others[-1:] + [stop]


def _was_pushed_on(samples: Samples, place: int, value: int) -> bool:
    """Whether it moved on that value of a Choice for longer than it takes to come to a stand."""
    for low, _, totals in samples.bands[place]:
        if low == value:
            return to_int(0, total_at(totals, len(samples.least))) > max(samples.count() // 4, 30)
    return False
