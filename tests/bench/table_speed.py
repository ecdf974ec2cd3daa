"""`showbot fit` against a pandas and scikit-learn script: whole processes, in alternating runs.

uv run python -m tests.bench.table_speed [--large]
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import polars as pl

SHOWBOT = [str(Path(sys.executable).with_name("showbot"))]
PEER = """
import json, sys
import pandas
from sklearn.linear_model import LinearRegression
table = pandas.read_csv(sys.argv[1], usecols=["a", "b", "y"], **json.loads(sys.argv[2])).dropna()
if table["a"].dtype.kind == "M":
    table["a"] = (table["a"] - table["a"].iloc[0]).dt.total_seconds()
inputs, output = table[["a", "b"]].to_numpy(), table["y"].to_numpy()
model = LinearRegression().fit(inputs, output)
print(json.dumps({"fits": [{"slopes": model.coef_.tolist(), "r_squared": model.score(inputs, output)}]}))
"""
# How polars writes each kind of file, and what the peer is told about it. Showbot is told nothing.
KINDS = {
    "commas": ({}, {}),
    "decimal commas": ({"separator": ";", "decimal_comma": True}, {"sep": ";", "decimal": ","}),
    "blanks": ({"separator": " "}, {"sep": r"\s+"}),
    "quoted, CRLF": ({"quote_style": "always", "line_terminator": "\r\n"}, {}),
    "12 columns, gaps": ({}, {}),
    "dates and times": ({}, {"parse_dates": ["a"]}),
}


def write_table(path, rows, kind):
    random = np.random.default_rng(rows)
    a, b = random.uniform(0, 100, (2, rows))
    table = pl.DataFrame({"a": a, "b": b, "y": 3 + 2 * a - b / 2 + random.normal(0, 5, rows)})
    if kind == "12 columns, gaps":
        extra = {f"extra{index}": random.integers(0, 1000, rows) for index in range(8)}
        gaps = table["y"].scatter(np.arange(5, rows, 100), None)
        table = pl.DataFrame({"label": pl.repeat("left lamp", rows, eager=True), **extra, **table.to_dict(), "y": gaps})
    if kind == "dates and times":
        table = table.with_columns(a=pl.from_epoch((1.8e12 + pl.col("a") * 1e6).cast(pl.Int64), "ms"))
    table.write_csv(path, float_precision=4, **KINDS[kind][0])


def measure(command):
    """Wall seconds, CPU seconds and peak megabytes; then the output."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return (time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024), output


def compare(path, rows, kind, repeats):
    # In a process of its own, because a child's peak memory starts from its parent's.
    writer = f"from tests.bench.table_speed import write_table; write_table({str(path)!r}, {rows}, {kind!r})"
    subprocess.run([sys.executable, "-c", writer], check=True)
    ours = [*SHOWBOT, "fit", str(path), "-x", "a", "-x", "b", "-y", "y", "--json"]
    peer = [sys.executable, "-c", PEER, str(path), json.dumps(KINDS[kind][1])]
    runs = [measure(command) for _ in range(repeats) for command in (ours, peer)]
    np.testing.assert_allclose(*(json.loads(output)["fits"][0]["slopes"] for _, output in runs[:2]), rtol=1e-9)
    our_cost, peer_cost = (np.median([cost for cost, _ in runs[side::2]], axis=0) for side in (0, 1))
    costs = ("{:5.2f} s, {:5.2f} CPU s, {:4.0f} MB".format(*cost) for cost in (our_cost, peer_cost))
    print(
        f"{rows:>10,} {kind:<17}",
        *costs,
        "{:.1f} and {:.1f} times as fast".format(*peer_cost / our_cost),
        sep=" | ",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--large", action="store_true", help="also ten million rows")
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Showbot sets this for itself, so the peer gets it too.
    for words in (["--help"], ["fit", "--help"]):
        seconds = statistics.median(measure([*SHOWBOT, *words])[0][0] for _ in range(5))
        print(f"showbot {' '.join(words)}: {seconds:.2f} s")
    print("rows and kind | showbot | pandas and scikit-learn | by wall and CPU time")
    sizes = [1_000_000, *[10_000_000] * arguments.large]
    cases = [(100, "commas"), *((rows, kind) for rows in sizes for kind in KINDS)]
    with tempfile.TemporaryDirectory() as folder:
        for rows, kind in cases:
            compare(Path(folder) / "table.csv", rows, kind, arguments.repeats)


if __name__ == "__main__":
    main()
