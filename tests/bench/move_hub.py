"""The Move Hub's robot: its memory and ticks on the firmware, and how often it does what it was shown."""

import argparse
import random
from pathlib import Path
from tempfile import TemporaryDirectory

from showbot_host.body import Device, Quantity
from showbot_host.brains.firmware import FirmwareBrain
from showbot_host.bundling.bundle import bundle
from showbot_host.hubs import HUBS
from showbot_host.programs import find_program
from showbot_host.simulation import simulate
from showbot_host.telemetry import Mode
from showbot_host.world.scenario import load_scenario, scenario_names
from tests.robot.bench import CLICK, START, UNDO, Bench, Do

SENSORS = {
    "light_seeker": Device.COLOR_DISTANCE,
    "line_follower": Device.COLOR,
    "keep_distance": Device.ULTRASONIC,
    "bump_and_turn": Device.FORCE,
}


class AnySensorBench(Bench):
    """Every sensor follows the script's light."""

    def sense(self, port, quantity):
        scale = {Quantity.DISTANCE_MM: 20, Quantity.FORCE_NEWTONS: 0.01}.get(quantity, 1)
        return scale * super().sense(port, Quantity.AMBIENT_PERCENT)


def on_firmware(script, program):
    """As one file, which is how Pybricks Code sends it, and needs more of the heap than an upload does."""
    bench = AnySensorBench(START + script, {"A": Device.MOTOR, "B": Device.MOTOR, "C": SENSORS[program]})
    bench.brain = FirmwareBrain(HUBS["move"])
    with TemporaryDirectory() as folder:
        (path := Path(folder, "robot.py")).write_text(bundle(find_program(program), HUBS["move"]).source)
        bench.outcome = bench.brain.run(path, bench, bench)
    return bench


def lessons_in_a_row(seed, count):
    """Short lessons, wild or nearly straight, half of them added to the one before. Some are undone."""
    draw, script = random.Random(seed), []
    for _ in range(count):
        script += [*CLICK * draw.choice((1, 2)), Do(0.5)]
        wobble = draw.choice((30, 1200))
        for _ in range(4):
            pace = draw.randint(100, 1200)
            push = pace, max(pace - draw.randint(0, 2 * wobble), -1200)
            script.append(Do(draw.uniform(0.3, 0.7), push, draw.randint(0, 100), flicker=1))
        script += [*CLICK, Do(1.3), Do(draw.uniform(0.1, 0.6), flicker=20), *CLICK, *UNDO * (draw.random() < 0.2)]
    return script


def measure_memory(lessons):
    print("| Program | Bytes | Least free heap | Lessons | Missed ticks | Time spent teaching | Click to driving |")
    print("|---|---|---|---|---|---|---|")
    for program in SENSORS:
        bench = on_firmware(lessons_in_a_row(1, lessons), program)
        outcome, laps, spells = bench.outcome, bench.brain.ticks.teaching, bench.recording.spells
        taught = sum(word in ("learnt", "steady") for word in bench.words)
        share = sum(lap.end_s - lap.start_s for lap in laps) / (0.02 * len(laps))
        ends = [at for at, message in bench.recording.entries if getattr(message, "mode", None) == Mode.TEACHING]
        starts = [spell.start_ms for spell in spells if spell.mode == Mode.RUNNING]
        # From the last status before the click, so up to 0.2 s too long.
        delay_ms = max(start - max(end for end in ends if end < start) for start in starts)
        figures = outcome.program_bytes, outcome.least_free_heap_bytes, outcome.crash or taught, outcome.missed_ticks
        print(f"| {program} | {' | '.join(map(str, figures))} | {share:.1%} | {delay_ms / 1000:.1f} s |", flush=True)


def measure_success(seeds):
    print("\n| Scenario | Succeeds |\n|---|---|")
    for name in scenario_names():
        if (scenario := load_scenario(name)).program in SENSORS:
            wins = sum(simulate(scenario.program, scenario, "move", seed).result.success for seed in seeds)
            print(f"| {name} | {wins} of {len(seeds)} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lessons", type=int, default=100)
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--first-seed", type=int, default=5000)
    arguments = parser.parse_args()
    if arguments.lessons:
        measure_memory(arguments.lessons)
    if arguments.seeds:
        measure_success(range(arguments.first_seed, arguments.first_seed + arguments.seeds))
