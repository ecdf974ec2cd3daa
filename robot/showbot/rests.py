"""Where the robot was left standing, with readings unlike those where it set off, it stops."""

from showbot.division import share
from showbot.outputs import STILL_DPS
from showbot.response import HELD, Response
from showbot.samples import Samples
from showbot.wide import clamp


def gaps(samples: Samples, first: list[int], second: list[int]) -> list[int]:
    """For each input, how far the first sample is above the second, or 0 if noise or a little drift could do that."""
    found = []
    for place, source in samples.places:
        gap, size = first[place] - second[place], max(abs(first[place]), abs(second[place]))
        slack = max((samples.most[place] - samples.least[place]) // 4, size // 5 + source.unit // 2)
        found.append(gap * (abs(gap) > slack if source.is_level else not source.span_ms))
    return found


def add_stop(response: Response, samples: Samples, pace: int, start: list[int], rest: list[int], is_sure: bool) -> None:
    """Only a sure rest, where the robot was put or rested twice, makes a stop at a middling reading."""
    full_pace = max(response.part(pace, start), 1)
    haste = clamp(response.part(pace, rest), full_pace // 4, full_pace)
    furthest, own_gaps, stop = rest[:], gaps(samples, rest, start), []
    # Wherever a held reading happened to be, it was no sign to stop, unless both of a pair changed alike.
    held_sides = [clamp(gap, -1, 1) for gap, role in zip(own_gaps, response.roles) if role == HELD]
    for place, source in response.places:
        gap, role, reading = own_gaps[place], response.roles[place], rest[place]
        if gap and role and (role != HELD or abs(sum(held_sides)) == 2):
            least, most, side = samples.least[place], samples.most[place], clamp(gap, -1, 1) * source.is_level
            furthest[place] = most if gap > 0 else least
            # Past the rest it stays stopped, unless it was pushed well past such readings.
            if (furthest[place] - reading) * side > (most - least) // 3:
                if not is_sure:
                    return
                side = 0
            # It stops a little before the rest's reading, as the next shade may be paler; less so if it was slowing.
            gap = min(abs(gap), 150 * source.unit) * source.is_level
            stop += [place + len(own_gaps), reading, side, share(gap // 6, haste, full_pace), gap // 2]
    if stop and response.part(pace, furthest) >= -2 * STILL_DPS:  # A line that backs away stops by itself.
        # It replaces a stop on the same side, so that teaching more can move one. Two are kept.
        others = [
            old for old in response.stops if (old[::5], old[2::5]) != (stop[::5], stop[2::5]) or not any(old[2::5])
        ]
        response.stops = others[-1:] + [stop]
