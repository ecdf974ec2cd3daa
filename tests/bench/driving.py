"""How often each learner does what it was shown, driving from untaught starts: python -m tests.bench.driving

`showbot` is the scenario's own program, and `auto` finds its own sensors. `no-rules` is `showbot` without its rules for
rests, following, rims and light. `network+rules` keeps those, and has a network in place of least squares. The other
methods have neither Showbot's fit nor its rules.
"""

import argparse
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import replace

from showbot_host.hubs import HUBS
from showbot_host.programs import find_program
from showbot_host.standin.machine import Machine
from showbot_host.standin.program_facts import program_facts
from showbot_host.standin.session import Session
from showbot_host.world.scenario import load_scenario, scenario_names
from showbot_host.world.stage import Result
from showbot_host.world.trial import Trial
from tests.bench.peers import PEERS, Transplant, take_rules_away
from tests.bench.ruled_network import RuledNetwork

TEACHERS = Path(__file__).parent / "teachers"
BLIND = Path(__file__).parent / "blind"  # Written from the users' guides, with no look at the learner.
ABLATIONS = {"no-rules": take_rules_away, "network+rules": RuledNetwork}
METHODS = ("showbot", "auto", *ABLATIONS, *PEERS, "uncorrected")
USUAL_METHODS = ("showbot", "auto", *ABLATIONS, "lines", "nearest-5", "network")
WARNING_METHODS = ("showbot", "auto")
BEYOND_AUTO = ("hold_heading", "tilt_steer", "dial")  # The programs that read a gyro, tilt or a dial.
scenario_called = cache(load_scenario)


class Silence:
    def write(self, output):
        pass

    def read(self):
        return b""


class Listener(Silence):
    def __init__(self):
        self._printed = bytearray()

    def write(self, output):
        self._printed += output

    def warnings(self):
        """All that the hub said but `learnt`. The lines that begin with ~ are for the computer."""
        return [line for line in self._printed.decode().splitlines() if line != "learnt" and not line.startswith("~")]


class Outcome(NamedTuple):
    result: Result
    warnings: list[str]


def played(program, trial, hub="prime", peer=None, *, ablation=None, terminal=None):
    session = Session(Machine(HUBS[hub], trial, terminal or Silence(), b""), guard=False)
    session.supply("showbot.program", lambda: program_facts(program, HUBS[hub]))
    if peer:
        Transplant(peer, session.interpreter)
    if ablation:
        ablation(session.interpreter)
    session.run(program)
    return session


def outcome_of(method, name, seed, hub="prime"):
    """Teaches one scenario and then drives it. A robot that crashes has stopped itself with a message."""
    scenario = scenario_called(name)
    if method == "uncorrected":
        scenario = replace(scenario, corrections=None)
    trial, listener = Trial(scenario, seed, keep_paths=False), Listener()
    program = find_program(scenario.program if method != "auto" or scenario.build.remote else "auto")
    crash = played(program, trial, hub, PEERS.get(method), ablation=ABLATIONS.get(method), terminal=listener).crash
    if crash:
        return Outcome(trial.stage.result(False, f"crashed: {crash.message}"), [crash.message])
    return Outcome(trial.result(), listener.warnings())


def attempt(method, name, seed, hub="prime"):
    return outcome_of(method, name, seed, hub).result


def is_counted(method, name):
    return method != "auto" or scenario_called(name).program not in BEYOND_AUTO


def family_of(name):
    """All that are judged by their progress along a line are one family. Any other belongs with what it is `like`."""
    scenario = scenario_called(name)
    if any(check.measure == "line-progress" for check in scenario.success):
        return "line"
    return family_of(scenario.like) if scenario.like else scenario.name


def successes(outcomes):
    return sum(outcome.result.success for outcome in outcomes)


def angle_error(outcomes):
    """For a pointer, the mean of how far it was from the middle of each range of angles that was wanted."""
    errors = [
        abs(result.measured[check.name] - (check.at_least + check.at_most) / 2)
        for result, _ in outcomes
        for check in result.scenario.success
        if result.scenario.program == "pointer" and result.measured
    ]
    return f" ({fmean(errors):.1f}°)" if errors else ""


def share(part, whole):
    return f"{part} of {whole} ({part / whole:.0%})" if whole else "none"


def totals(method, outcomes):
    """The cells at the foot of a method's column, by their rows' titles. `outcomes` are by scenario."""
    trials, families = [each for own in outcomes.values() for each in own], defaultdict(list)
    for name, own in outcomes.items():
        families[family_of(name)] += own
    family_mean = fmean(successes(own) / len(own) for own in families.values())
    fewest = min(map(successes, outcomes.values()))
    worst = [scenario_called(name).name for name, own in outcomes.items() if successes(own) == fewest]
    cells = {
        "All trials": share(successes(trials), len(trials)),
        "Mean over families": f"{family_mean:.0%} over {len(families)}",
        "Worst teacher": f"{fewest}: {worst[0]}" + (f" and {len(worst) - 1} more" if worst[1:] else ""),
    }
    if method in WARNING_METHODS:
        is_unwarned = [not warnings for result, warnings in trials if not result.success]
        cells["Failures with no warning"] = share(sum(is_unwarned), len(is_unwarned))
    return cells


def print_row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def print_table(title, names, arguments, pool):
    methods, seeds = arguments.methods, range(arguments.first_seed, arguments.first_seed + arguments.seeds)
    names = sorted(names, key=family_of)
    pending = {
        (method, name): [pool.submit(outcome_of, method, name, seed, arguments.hub) for seed in seeds]
        for name in names
        for method in methods
        if is_counted(method, name)
    }
    print_row(f"{title}: successes of {len(seeds)}", "Family", *methods)
    print_row(*["---"] * (len(methods) + 2))
    outcomes = defaultdict(dict)
    for name in names:
        cells, failures = dict.fromkeys(methods, "-"), []
        for method in methods:
            if is_counted(method, name):
                own = outcomes[method][name] = [each.result() for each in pending[method, name]]
                cells[method] = f"{successes(own)}{angle_error(own)}"
                failures += [
                    f"    {method} {seed}: {result.reason} {warnings or '[no warning]'}\n"
                    for seed, (result, warnings) in zip(seeds, own, strict=True)
                    if not result.success
                ]
        print_row(scenario_called(name).name, family_of(name), *cells.values())
        print(*failures * arguments.why, sep="", end="")
    columns = {method: totals(method, own) for method, own in outcomes.items()}
    for row in dict.fromkeys(row for column in columns.values() for row in column):
        print_row(row, "", *(columns.get(method, {}).get(row, "") for method in methods))
    if len(pending) < len(names) * len(methods):
        print("\n`auto` reads no gyro, tilt or dial, so its totals leave out the scenarios marked -.")
    print()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", help="names or files; by default, all, with the blind ones apart")
    parser.add_argument("--methods", nargs="+", choices=METHODS, default=USUAL_METHODS)
    parser.add_argument("--first-seed", type=int, default=5000, help="tune on seeds below 1000 only")
    parser.add_argument("--seeds", type=int, default=40)
    parser.add_argument("--hub", choices=HUBS, default="prime")
    parser.add_argument("--why", action="store_true", help="print each failure's seed, reason and warnings")
    parser.add_argument("--jobs", type=int)
    arguments = parser.parse_args()
    tables = {
        "Written with the learner": [*scenario_names(), *sorted(TEACHERS.glob("*.toml"))],
        "Written blind": sorted(BLIND.glob("*.toml")),
    }
    pool = ProcessPoolExecutor(arguments.jobs)
    try:
        for title, names in ({"Chosen": arguments.scenarios} if arguments.scenarios else tables).items():
            print_table(title, names, arguments, pool)
    finally:
        pool.shutdown(cancel_futures=True)


if __name__ == "__main__":
    main()
