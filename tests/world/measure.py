"""The figures in docs/scenarios.md: `uv run python -m tests.world.measure [--seeds N] [--log FILE.csv]`."""

import argparse
import time

import numpy as np

from showbot_host.body import STEP_MS
from showbot_host.world.scenario import load_scenario, scenario_names
from showbot_host.world.trial import Trial
from tests.world.drivers import drive_by_intent, learn_and_drive
from tests.world.roughness import roughness, steady_push

FIRST_SEED = 10_000  # Clear of the seeds that the tests use.


def real_tracks(path):
    log = np.genfromtxt(path, delimiter=",", names=True)
    for track_id in np.unique(log["track_id"]):
        rows = log[log["track_id"] == track_id]
        times_ms = np.arange(rows["time"][0], rows["time"][-1], STEP_MS)
        wheels = [np.interp(times_ms, rows["time"], rows[f"{side}_motor_speed"]) for side in ("left", "right")]
        track = np.transpose(wheels)
        moving = np.flatnonzero(track.any(axis=1))
        yield track[moving[0] : moving[-1]]


def step_microseconds(scenario, seed):
    """The mean over a whole story, with one sensor read a step."""
    trial, steps = Trial(scenario, seed), 0
    port, quantity = scenario.build.sensors[0].port, scenario.build.sensors[0].quantity
    began = time.process_time()
    while not trial.finished:
        if trial.stage.taught_path and trial.stage.phase != "showing":
            trial.rover.left.driven_dps, trial.rover.right.driven_dps = trial.stage.meant_dps
        trial.sense(port, quantity)
        trial.step()
        steps += 1
    return (time.process_time() - began) / steps * 1e6


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=200)
    parser.add_argument("--log", help="data/test_example.csv of github.com/stashvala/ann_linefollowing")
    arguments = parser.parse_args()
    seeds = range(FIRST_SEED, FIRST_SEED + arguments.seeds)
    hands = {"simulated": [steady_push(seed) for seed in seeds]}
    if arguments.log:
        hands["real"] = list(real_tracks(arguments.log))
    for name, tracks in hands.items():
        print("{} hand: spread {:.2f}, correlation time {:.2f} s, shared {:.2f}".format(name, *roughness(tracks)))
    for name in scenario_names():
        scenario = load_scenario(name)
        meant = sum(drive_by_intent(scenario, seed).success for seed in seeds)
        learnt = sum(learn_and_drive(scenario, seed).success for seed in seeds)
        cost = np.median([step_microseconds(scenario, seed) for seed in seeds[:5]])
        print(f"{name:17} intent {meant}/{len(seeds)}, least squares {learnt}/{len(seeds)}, {cost:.1f} µs a step")


if __name__ == "__main__":
    main()
