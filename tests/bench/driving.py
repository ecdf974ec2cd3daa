"""How often each learner does what it was shown, driving from untaught starts: python -m tests.bench.driving"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from itertools import repeat
from pathlib import Path
from statistics import fmean

from msgspec.structs import replace

from showbot_host.hubs import HUBS
from showbot_host.programs import find_program
from showbot_host.standin.machine import Machine
from showbot_host.standin.program_facts import program_facts
from showbot_host.standin.session import Session
from showbot_host.world.scenario import load_scenario, scenario_names
from showbot_host.world.trial import Trial
from tests.bench.peers import PEERS, Transplant

TEACHERS = Path(__file__).parent / "teachers"
METHODS = ("showbot", "auto", *PEERS)
scenario_called = cache(load_scenario)


class Silence:
    def write(self, output):
        pass

    def read(self):
        return b""


def played(program, trial, hub="prime", peer=None):
    session = Session(Machine(HUBS[hub], trial, Silence(), b""), guard=False)
    session.supply("showbot.program", lambda: program_facts(program, HUBS[hub]))
    if peer:
        Transplant(peer, session.interpreter)
    session.run(program)
    return session


def attempt(method, name, seed, hub="prime"):
    """The result of teaching one scenario and then driving it."""
    scenario = scenario_called(name)
    if method == "uncorrected":
        scenario = replace(scenario, corrections=None)
    trial = Trial(scenario, seed, keep_paths=False)
    program = find_program(scenario.program if method != "auto" or scenario.build.remote else "auto")
    session = played(program, trial, hub, PEERS.get(method))
    return trial.stage.result(False, f"crashed: {session.crash.message}") if session.crash else trial.result()


def angle_error(results):
    """For a pointer, the mean of how far it was from the middle of each range of angles that was wanted."""
    errors = [
        abs(result.measured[check.name] - (check.at_least + check.at_most) / 2)
        for result in results
        for check in result.scenario.success
        if result.scenario.program == "pointer" and result.measured
    ]
    return f" ({fmean(errors):.1f}°)" if errors else ""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", default=scenario_names(), help="names or files; by default, all")
    parser.add_argument("--methods", nargs="+", choices=(*METHODS, "uncorrected"), default=METHODS)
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
                failed = {
                    seed: result.reason for seed, result in zip(seeds, results, strict=True) if not result.success
                }
                totals[method] += len(seeds) - len(failed)
                cells.append(f"{len(seeds) - len(failed)}{angle_error(results)}")
                failures += [f"    {method} {seed}: {reason}" for seed, reason in failed.items()] * arguments.why
            print(f"| {name} | {' | '.join(cells)} |", *failures, sep="\n", flush=True)
    trials = len(seeds) * len(arguments.scenarios)
    print(f"| All | {' | '.join(f'{total / trials:.1%}' for total in totals.values())} |")


if __name__ == "__main__":
    main()
