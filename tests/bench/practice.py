"""Lap times after practice, beside the teacher's and the best PD follower's: python -m tests.bench.practice"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise, product
from math import cos, dist, inf, radians, sin
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from showbot_host.programs import find_program
from showbot_host.world import story
from showbot_host.world.person import Person
from showbot_host.world.scenario import load_scenario
from showbot_host.world.spec import Check
from showbot_host.world.trial import Trial
from tests.bench.driving import TEACHERS, played

TRACKS = ("thin-line", "line-middle", TEACHERS / "slalom.toml")
PRACTICE_S, DRIVE_S = 90, 40
GRID = {"speed": range(500, 1001, 100), "kp": (3, 5, 7, 10, 14), "kd": (0, 10, 25)}
# It is told the floor's grey and the side of the line, and reads twice as often as Showbot.
PD_FOLLOWER = """
from pybricks.parameters import Direction, Port
from pybricks.pupdevices import ColorSensor, Motor
from pybricks.tools import wait

left, right, eye, last = Motor(Port.A, Direction.COUNTERCLOCKWISE), Motor(Port.B), ColorSensor(Port.C), 0
other = ColorSensor(Port.D) if {sensors} == 2 else None
while True:
    error = (eye.reflection() - other.reflection()) / 2 if other else eye.reflection() - 46
    turn, last = {kp} * error + {kd} * (error - last), error
    left.run({speed} + turn)
    right.run({speed} - turn)
    wait(10)
"""


def laid_out(track, sensors):
    """One sensor keeps to the left edge of the line, and two lie on either side of it."""
    scenario = load_scenario(track)
    was_on_edge = scenario.show.steps[0].along == "left edge"
    shift_mm = 10 * ((sensors == 1) - was_on_edge)

    def shifted(start):
        (x_mm, y_mm), heading_rad = start.at_mm, radians(start.heading_deg)
        return replace(start, at_mm=(x_mm - shift_mm * sin(heading_rad), y_mm + shift_mm * cos(heading_rad)))

    step = replace(scenario.show.steps[0], along="left edge" if sensors == 1 else "middle")
    return replace(
        scenario,
        build=scenario.build if sensors == 1 else load_scenario("two-sensor-line").build,
        show=replace(scenario.show, start=shifted(scenario.show.start), steps=(step,)),
        drive=replace(scenario.drive, seconds=DRIVE_S, starts=tuple(map(shifted, scenario.drive.starts))),
        success=(
            Check("along", "line-progress", sensor="eye", at_least=1),
            Check("still going", "top-speed", from_s=DRIVE_S - 1, at_least=1),
        ),
    )


def lap_mm(scenario):
    return sum(dist(*segment) for segment in pairwise(scenario.room.floor.lines[0].points_mm))


def laps(scenario, trial):
    """Those that it held, whether it then lost one, and the seconds that each took."""
    result = trial.result()
    driven = (result.measured.get("along") or 0) / lap_mm(scenario)
    is_lost = not result.success
    return int(driven), is_lost, inf if is_lost else DRIVE_S / driven


def practised(scenario, seed):
    steps = [story.teach(scenario), story.wait(2), story.click(), story.wait(1), story.put_back(scenario)]
    steps += [story.click_and_hold(), story.wait(PRACTICE_S + 3), story.put_back(scenario), story.hold()]
    trial = Trial(scenario, seed, [*steps, story.drive(scenario)], keep_paths=False)
    played(find_program("auto"), trial)
    person = Person(scenario.teacher, seed, trial.reaction_ms, trial.stage.random)
    return *laps(scenario, trial), lap_mm(scenario) / person.pace_mm_per_s


def typed(scenario, seeds, gains):
    """It gives up on gains once they have lost the line twice."""
    runs = []
    with TemporaryDirectory() as folder:
        program = Path(folder) / "pd.py"
        program.write_text(PD_FOLLOWER.format(sensors=len(scenario.build.sensors), **gains))
        for seed in seeds:
            trial = Trial(scenario, seed, [story.drive(scenario)], keep_paths=False)
            played(program, trial)
            runs.append(laps(scenario, trial))
            if sum(run[1] for run in runs) > 1:
                break
    return runs


def held_share(runs):
    held = sum(run[0] for run in runs)
    return held / (held + sum(run[1] for run in runs) or 1)


def best_typed(pool, scenario, seeds):
    """The quickest on the grid that holds 95% of its laps, on the very seeds that it is judged on."""
    best = (inf, 0, None)
    for speed in reversed(GRID["speed"]):
        grid = [{"speed": speed, "kp": kp, "kd": kd} for kp, kd in product(GRID["kp"], GRID["kd"])]
        for gains, runs in zip(grid, pool.map(partial(typed, scenario, seeds), grid), strict=True):
            if held_share(runs) >= 0.95 and len(runs) == len(seeds):
                best = min(best, (median(run[2] for run in runs), held_share(runs), gains), key=lambda each: each[0])
        if best[0] < lap_mm(scenario) / ((speed - 100) * 0.489):  # No slower speed could beat it.
            break
    return best


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first-seed", type=int, default=5000, help="tune on seeds below 1000 only")
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--no-peer", action="store_true")
    arguments = parser.parse_args()
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.seeds)
    print("| Track | Sensors | Teacher | Practised | Laps held | Best PD | Its gains |\n|---|---|---|---|---|---|---|")
    with ProcessPoolExecutor() as pool:
        for track, sensors in product(TRACKS, (1, 2)):
            scenario = laid_out(track, sensors)
            runs = list(pool.map(partial(practised, scenario), seeds))
            teacher_s, own_s = (median(run[place] for run in runs) for place in (3, 2))
            peer_s, _, gains = (inf, 0, None) if arguments.no_peer else best_typed(pool, scenario, seeds)
            cells = f"{teacher_s:.1f} s | {own_s:.1f} s | {held_share(runs):.0%} | {peer_s:.1f} s | {gains}"
            print(f"| {scenario.name} | {sensors} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
