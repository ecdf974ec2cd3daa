"""How much faster than real time a whole `simulate` runs on the CPython brain, static check and report included."""

import statistics
import time
from functools import partial

from showbot_host.brains.cpython import CPythonBrain
from showbot_host.simulation import simulate

PROGRAMS = ("light_seeker", "half_light", "rilybot")
SEEDS = range(5)


def times_real_time(program: str, guard: bool, seed: int) -> float:
    start_s = time.process_time()
    simulation = simulate(program, seed=seed, brain=partial(CPythonBrain, guard=guard))
    simulation.report.as_text()
    return simulation.simulated_ms / 1000 / (time.process_time() - start_s)


if __name__ == "__main__":
    print(f"{'program':<14}{'unchecked':>10}{'guarded':>10}")
    for program in PROGRAMS:
        speeds = [statistics.median(times_real_time(program, guard, seed) for seed in SEEDS) for guard in (False, True)]
        print(f"{program:<14}{speeds[0]:>9,.0f}x{speeds[1]:>9,.0f}x")
