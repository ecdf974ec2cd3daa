"""How much faster than real time a whole `simulate` runs on the stand-in, report included."""

import statistics
import time
from functools import partial

from showbot_host.brains.cpython import CPythonBrain
from showbot_host.simulation import simulate

PROGRAMS = ("light_seeker", "half_light", "rilybot")
SEEDS = range(5)
SETTINGS = {"as `sim` runs it": (True, True), "no static check": (False, True), "nor guard": (False, False)}


def times_real_time(program: str, static_check: bool, guard: bool, seed: int) -> float:
    start_s = time.process_time()
    simulation = simulate(program, seed=seed, brain=partial(CPythonBrain, guard=guard), static_check=static_check)
    simulation.report.as_text()
    return simulation.simulated_ms / 1000 / (time.process_time() - start_s)


if __name__ == "__main__":
    print(f"| Program | {' | '.join(SETTINGS)} |\n|---|---|---|---|")
    for program in PROGRAMS:
        speeds = [
            statistics.median(times_real_time(program, *setting, seed) for seed in SEEDS)
            for setting in SETTINGS.values()
        ]
        print(f"| `{program}` | {' | '.join(f'{speed:,.0f}' for speed in speeds)} |")
