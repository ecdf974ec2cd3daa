"""What the ready-made programs cost on the emulated firmware: python -m tests.bench.hub_speed [HUB] [SCENARIO...]"""

import argparse
from statistics import fmean

from msgspec.structs import replace

from showbot_host.brains.firmware import FirmwareBrain
from showbot_host.hubs import HUBS
from showbot_host.simulation import simulate
from showbot_host.world.scenario import load_scenario

SCENARIOS = ("dark-seeker", "steer-to-lamp", "two-sensor-line", "half-light", "bump-and-turn", "colours", "pointer")
DRIVE_S = 10


def row(program, name, hub, seed):
    scenario, brain = load_scenario(name), FirmwareBrain(HUBS[hub])
    scenario = replace(scenario, drive=replace(scenario.drive, seconds=DRIVE_S), success=())
    outcome = simulate(program or scenario.program, scenario, hub, seed, brain=lambda _: brain).outcome
    if outcome.crash:
        return f"| {program or scenario.program} | {name} | {outcome.crash.message} |"
    teaching, running = brain.ticks.teaching, brain.ticks.running
    busy = sum(lap.end_s - lap.start_s for lap in teaching) / (teaching[-1].end_s - teaching[0].start_s)
    figures = [
        f"{outcome.program_bytes:,}",
        f"{outcome.least_free_heap_bytes:,}",
        *(f"{fmean(lap.instructions for lap in laps):,.0f}" for laps in (teaching, running)),
        f"{outcome.most_tick_instructions:,}",
        f"{busy:.1%}",
        str(outcome.missed_ticks),
        f"{running[0].start_s - teaching[-1].end_s:.2f} s",
    ]
    return f"| {program or scenario.program} | {name} | {' | '.join(figures)} |"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hub", nargs="?", default="technic", choices=("technic", "prime"))
    parser.add_argument("scenarios", nargs="*", default=SCENARIOS)
    parser.add_argument("--programs", nargs="+", default=["", "auto"], help="'' is the scenario's own")
    parser.add_argument("--seed", type=int, default=5000)
    arguments = parser.parse_args()
    print("| Program | Scenario | Bytes | Free heap | Teaching | Running | Costliest | Busy | Missed | Drives after |")
    print("|---" * 10 + "|")
    for name in arguments.scenarios:
        for program in arguments.programs:
            print(row(program, name, arguments.hub, arguments.seed), flush=True)


if __name__ == "__main__":
    main()
