"""How often a pupil who does what each hint says is told "You did it" within five hints, from each kind of beginning.

uv run python -m tests.bench.studio_coach [ROOM ...] [--rounds 1] [--first-seed 2000] [--why]

Each lesson that the coach praised is then driven again from its start, and judged by the room's own checks.
"""

import argparse
from itertools import count

from showbot_host.studio.rooms import ROOMS, TABLE
from tests.studio.first_lessons import judged
from tests.studio.obedient import BEGINNINGS, coached


def judged_again(room):
    room.hands.clear_away()
    for action in "stop", "home", "go":
        room.press(action)
    return judged(room)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("rooms", nargs="*", default=list(ROOMS))
    parser.add_argument("--rounds", type=int, default=1)
    parser.add_argument("--first-seed", type=int, default=2000, help="those below 2000 are for tuning")
    parser.add_argument("--why", action="store_true", help="print the hints of each failure")
    options = parser.parse_args()
    trials, totals = list(BEGINNINGS) * options.rounds, [0, 0, 0]
    for name in options.rooms:
        praised = checked = passed = 0
        for beginning, seed in zip(trials, count(options.first_seed)):
            room, hints = coached(name, beginning, seed)
            praised += hints[-1].is_success
            if not hints[-1].is_success and options.why:
                print(
                    f"    {beginning}, seed {seed}:",
                    *(f"{each.hint} {each.detail}"[:90] for each in hints),
                    sep="\n      ",
                )
            is_scribbled_route = name == TABLE and not room.stage.shown  # It has no places to be judged by.
            if hints[-1].is_success and not (room.has_own_aim or is_scribbled_route):
                checked, passed = checked + 1, passed + (result := judged_again(room)).success
                if options.why and not result.success:
                    print(f"    {beginning}, seed {seed}, praised: {result.reason}")
        print(f"{name:18} {praised} of {len(trials)}; {passed} of {checked} pass the room's checks", flush=True)
        totals = [total + more for total, more in zip(totals, (praised, passed, checked), strict=True)]
    print("{:18} {} of {}; {} of {} pass".format("all", totals[0], len(trials) * len(options.rooms), *totals[1:]))
