"""What the robot's code costs on the emulated firmware: python -m tests.bench.hub_speed"""

import time
from pathlib import Path
from statistics import fmean

from showbot_host.brains.firmware import FirmwareBrain
from showbot_host.hubs import HUBS
from showbot_host.programs import find_program
from showbot_host.simulation import simulate
from showbot_host.world.scenario import load_scenario
from showbot_host.world.story import click, demonstrate, drive, set_up, wait
from showbot_host.world.trial import Trial
from tests.bench.driving import Silence
from tests.robot.bare import DRAW, READINGS, SPEEDS, fitting, run_bundled
from tests.robot.bench import lessons_in_a_row, play

PEERS_FILE = Path(__file__).with_name("float_peers.py")
CONTENDERS = {
    "Sums": "showbot.sums",
    "FloatSums": "float_peers",
    "SparseFloatSums": "float_peers",
    "FloatWelford": "float_peers",
}
ROUNDS, SAMPLES = 10, 100


def adding(readings, name):
    """Instructions and bytes allocated for each sample, less those of the loop round it."""
    run = run_bundled(
        "technic",
        f"""
import gc
from pybricks.tools import wait
from {CONTENDERS[name]} import {name}
{DRAW}
def main(sums):
    allocated = 0
    for _ in range({ROUNDS}):
        samples = [({readings}, {SPEEDS}) for _ in range({SAMPLES})]
        gc.collect()
        wait(0)
        for readings, speeds in samples:
            pass
        wait(0)
        for readings, speeds in samples:
            sums.add(readings, speeds)
        wait(0)
        gc.collect()
        before = gc.mem_alloc()
        sums.add(readings, speeds)
        allocated += gc.mem_alloc() - before
    print(allocated // {ROUNDS})
main({name}(3, 2))
""",
        PEERS_FILE,
    )
    return (sum(run.laps[1::3]) - sum(run.laps[0::3])) / (ROUNDS * SAMPLES), int(run.output)


def ten_minutes_of_ticks():
    """Five minutes of teaching, then five of driving from one start after another."""
    scenario, brain = load_scenario("light-seeker"), FirmwareBrain(HUBS["move"])
    story = [set_up(scenario), wait(1), click(), wait(1.5), demonstrate(scenario, 300), wait(1), click()]
    trial = Trial(scenario, 1, story + [drive(scenario)] * 15, keep_paths=False)
    start_s = time.process_time()
    outcome = brain.run(find_program("light_seeker"), trial, Silence())
    cpu_s = time.process_time() - start_s
    assert not outcome.crash, outcome.crash
    for mode, laps in (("teaching", brain.ticks.teaching), ("running", brain.ticks.running)):
        costs = [lap.instructions for lap in laps]
        print(f"  {mode}: mean {fmean(costs):,.0f}, most {max(costs):,} in {len(costs):,} ticks")
    emulated_s = brain.ticks.running[-1].end_s - brain.ticks.teaching[0].start_s
    print(f"  {outcome.missed_ticks} missed in {emulated_s:.0f} s, at {emulated_s / cpu_s:.1f}x real time")
    print(f"  {outcome.program_bytes:,} bytes, least free heap {outcome.least_free_heap_bytes:,}")


def auto_fit_seconds(scenario):
    """The longest that auto.py works without waiting, which is its fit."""
    laps = []

    class TimedBrain(FirmwareBrain):
        def _attach_gauges(self):
            heap, meter = super()._attach_gauges(), self.emulator.meter
            log = meter.on_lap
            meter.on_lap = lambda lap: (laps.append(lap.end_s - lap.start_s), log(lap))
            return heap

    outcome = simulate("auto", scenario, "technic", brain=TimedBrain).outcome
    assert not outcome.crash, outcome.crash
    return f"{max(laps):.2f} s, {outcome.missed_ticks} missed ticks, least free heap {outcome.least_free_heap_bytes:,}"


if __name__ == "__main__":
    print("One 3x2 sample on the Technic Hub, in instructions (bytes allocated)")
    for label, readings in READINGS.items():
        costs = ("{} {:,.0f} ({})".format(name, *adding(readings, name)) for name in CONTENDERS)
        print(f"  {label}: {', '.join(costs)}", flush=True)
    print("A 3x2 fit of 4,000 samples on the Move Hub")
    for label, readings in READINGS.items():
        run = run_bundled("move", fitting(readings, 4000))
        print(f"  {label}: {f'{run.laps[0]:,}' if run.laps else run.output}", flush=True)
    print("A tick of light_seeker.py on the Move Hub")
    ten_minutes_of_ticks()
    bench = play(lessons_in_a_row(seed=0, count=60), hub="move", brain=FirmwareBrain)
    assert not bench.outcome.crash, bench.outcome.crash
    print(f"  {len(bench.words)} lessons in a row: least free heap {bench.outcome.least_free_heap_bytes}")
    print("The fit of auto.py on the Technic Hub")
    for scenario in ("light-seeker", "steer-to-lamp", "bump-and-turn"):
        print(f"  {scenario}: {auto_fit_seconds(scenario)}", flush=True)
