"""Runs `check` over a folder of programs, such as examples/pup in pybricks-api, and lists those that it refuses.

python -m tests.bench.check_examples FOLDER
"""

import sys
import time
from pathlib import Path

from showbot_host.checking.check import check
from showbot_host.hubs import HUBS


def hub_for(path):
    """The one that the program is filed under, or else the Prime, which has every Powered Up device."""
    return next(
        (hub for hub in HUBS.values() if {f"hub_{hub.firmware_name}", hub.name} & set(path.parts)), HUBS["prime"]
    )


def main(folder):
    programs, refused, start_s = sorted(folder.rglob("*.py")), 0, time.perf_counter()
    for path in programs:
        if problems := check(path, hub_for(path)).problems:
            refused += 1
            print(problems[0])
    mean_ms = (time.perf_counter() - start_s) / len(programs) * 1000
    print(f"Accepted {len(programs) - refused} of {len(programs)} programs, in {mean_ms:.0f} ms each.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
