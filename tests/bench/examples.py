"""How many of Pybricks' own examples `showbot sim FILE` runs, with no scenario and no other option.

    python -m tests.bench.examples pybricks-api/examples/pup

One runs if the command exits with 0: it passed the static check, and ended or lasted 60 s without an error.
"""

import argparse
import io
import json
import statistics
import time
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

from showbot_host.cli.main import main


def failure(example: Path) -> str | None:
    with redirect_stdout(io.StringIO()) as report, redirect_stderr(io.StringIO()) as refusal:
        if not main(["sim", str(example), "--json"]):
            return None
    return " ".join((refusal.getvalue() or json.loads(report.getvalue())["crash"]["message"]).split())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    if not (examples := sorted(folder.rglob("*.py"))):
        parser.error(f"there are no Python files in {folder}")
    ran, costs_s = 0, {}
    for example in examples:
        start_s = time.process_time()
        if reason := failure(example):
            print(f"{example.relative_to(folder)}: {reason}")
        ran += not reason
        costs_s[example] = time.process_time() - start_s
    slowest = max(examples, key=costs_s.__getitem__)
    print(f"{ran} of {len(examples)} run ({ran / len(examples):.0%}).")
    print(
        f"CPU time: median {statistics.median(costs_s.values()):.2f} s, most {costs_s[slowest]:.2f} s ({slowest.name})."
    )
