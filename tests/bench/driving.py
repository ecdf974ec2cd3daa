"""How often each learner does what it was shown, driving from untaught starts: python -m tests.bench.driving"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from itertools import repeat

from showbot_host.brains.cpython import CPythonBrain
from showbot_host.hubs import HUBS
from showbot_host.programs import find_program
from showbot_host.world.scenario import load_scenario, scenario_names
from showbot_host.world.trial import Trial

METHODS = ("showbot", "auto")
scenario_called = cache(load_scenario)


class Silence:
    def write(self, output):
        pass

    def read(self):
        return b""


def attempt(method, name, seed, hub="prime"):
    scenario = scenario_called(name)
    trial = Trial(scenario, seed, keep_paths=False)
    program = find_program("auto" if method == "auto" else scenario.program)
    crash = CPythonBrain(HUBS[hub], guard=False).run(program, trial, Silence()).crash
    return (False, f"crashed: {crash.message}") if crash else (trial.result().success, trial.result().reason)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", default=scenario_names(), help="names or files; by default, all")
    parser.add_argument("--methods", nargs="+", choices=METHODS, default=METHODS)
    parser.add_argument("--first-seed", type=int, default=5000, help="tune on seeds below 1000 only")
    parser.add_argument("--seeds", type=int, default=40)
    parser.add_argument("--hub", choices=HUBS, default="prime")
    parser.add_argument("--why", action="store_true", help="print each failure's seed and reason")
    parser.add_argument("--jobs", type=int)
    arguments = parser.parse_args()
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.seeds)
    totals = dict.fromkeys(arguments.methods, 0)
    print(f"| Successes of {len(seeds)} | {' | '.join(totals)} |\n|---|{'---|' * len(totals)}")
    with ProcessPoolExecutor(arguments.jobs) as pool:
        for name in arguments.scenarios:
            cells, failures = [], []
            for method in totals:
                results = list(pool.map(attempt, repeat(method), repeat(name), seeds, repeat(arguments.hub)))
                cells.append(sum(success for success, _ in results))
                totals[method] += cells[-1]
                failures += [
                    f"    {method} {seed}: {why}" for seed, (ok, why) in zip(seeds, results, strict=True) if not ok
                ]
            print(f"| {name} | {' | '.join(map(str, cells))} |", *failures * arguments.why, sep="\n", flush=True)
    trials = len(seeds) * len(arguments.scenarios)
    print(f"| All | {' | '.join(f'{total / trials:.1%}' for total in totals.values())} |")


if __name__ == "__main__":
    main()
