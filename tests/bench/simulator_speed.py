"""How much faster than real time a whole `simulate` runs on the stand-in, report included."""

import statistics
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from showbot_host.brains.cpython import CPythonBrain
from showbot_host.programs import find_program
from showbot_host.simulation import simulate

PROGRAMS = ("light_seeker", "half_light", "rilybot")
SEEDS = range(5)
EDIT = "team = 'the Otters'.upper()\nprint('Hello from', team)"
SETTINGS = {"checked before": (True, True), "no static check": (False, True), "nor guard": (False, False)}


def times_real_time(program: Path, static_check: bool, guard: bool, seed: int) -> float:
    start_s = time.process_time()
    simulation = simulate(program, seed=seed, brain=partial(CPythonBrain, guard=guard), static_check=static_check)
    simulation.report.as_text()
    return simulation.simulated_ms / 1000 / (time.process_time() - start_s)


def speeds(program: str, seed: int) -> list[float]:
    """The first is with an empty cache, and the second after lines are added to the program."""
    with TemporaryDirectory() as cache, patch("platformdirs.user_cache_path", return_value=Path(cache)):
        (copy := Path(cache, f"{program}.py")).write_text(text := find_program(program).read_text())
        new = times_real_time(copy, True, True, seed)
        copy.write_text(text.replace("\nfrom showbot", f"\n{EDIT}\nfrom showbot", 1))
        return [new, *(times_real_time(copy, *setting, seed) for setting in [(True, True), *SETTINGS.values()])]


if __name__ == "__main__":
    print(f"| Program | new | just edited | {' | '.join(SETTINGS)} |\n|---|---|---|---|---|---|")
    for program in PROGRAMS:
        medians = map(statistics.median, zip(*(speeds(program, seed) for seed in SEEDS), strict=True))
        print(f"| `{program}` | {' | '.join(f'{speed:,.0f}' for speed in medians)} |")
