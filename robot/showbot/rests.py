"""Where the robot was left standing, with readings unlike those where it set off, it stops."""

from showbot.division import share
from showbot.inputs import Level
from showbot.outputs import STILL_DPS
from showbot.response import HELD, Response
from showbot.samples import Samples
from showbot.wide import clamp

MOST_STOPS = 2


def gaps(samples: Samples, first: list[int], second: list[int]) -> list[int]:
    """For each input, how far the first sample is above the second, or 0 if noise or a little drift could do that."""
    return [
        _gap(source, first[place], second[place], samples.most[place] - samples.least[place])
        for place, source, _ in samples.inputs
    ]


def _gap(source: Level, first: int, second: int, width: int) -> int:
    slack = max(width // 4, max(abs(first), abs(second)) // 5 + source.unit // 2)
    return (first - second) * bool(source.values or (abs(first - second) > slack and not source.span_ms))


def add_stop(response: Response, samples: Samples, start: list[int], rest: list[int], is_sure: bool) -> None:
    """Only a sure rest, where the robot was put or rested twice, makes a stop at a middling reading."""
    motors = len(response.ways)
    pace = list(map(bool, response.ways)).index(True)
    full_pace = max(response.part(pace, start[motors:]), 1)
    haste = clamp(response.part(pace, rest[motors:]), full_pace // 4, full_pace)
    readings, own_gaps = rest[motors:], gaps(samples, rest, start)
    # Wherever a held reading happened to be, it was no sign to stop, unless both of a pair changed alike.
    held_sides = [clamp(gap, -1, 1) for gap, role in zip(own_gaps, response.roles) if role == HELD]
    stop = []
    for index, (source, role, gap) in enumerate(zip(response.inputs, response.roles, own_gaps)):
        if gap and role and (role != HELD or abs(sum(held_sides)) == 2):
            least, most, reading = samples.least[motors + index], samples.most[motors + index], readings[index]
            side = clamp(gap, -1, 1) * (not source.values)
            readings[index] = most if gap > 0 else least
            # Past the rest it stays stopped, unless it was pushed well past such readings.
            if (readings[index] - reading) * side > (most - least) // 3:
                if not is_sure:
                    return
                side = 0
            # It stops a little before the rest's reading, as the next shade may be paler; less so if it was slowing.
            gap = min(abs(gap), 150 * source.unit) * (not source.values)
            stop += [index, reading, side, share(gap // 6, haste, full_pace), gap // 2]
    if stop and response.part(pace, readings) >= -2 * STILL_DPS:  # A line that backs away stops by itself.
        # It replaces a stop on the same side, so that teaching more can move one.
        others = [
            old for old in response.stops if (old[::5], old[2::5]) != (stop[::5], stop[2::5]) or not any(old[2::5])
        ]
        response.stops = (others + [stop])[-MOST_STOPS:]
