"""How rough a pair of wheel-speed series is, measured alike for a real log and for a simulated teacher.

python -m tests.world.roughness FILE compares them. FILE is data/test_example.csv of stashvala/ann_linefollowing.
"""

import sys

import numpy as np

from showbot_host.body import STEP_MS
from showbot_host.world.scenario import load_scenario
from showbot_host.world.story import demonstrate
from showbot_host.world.trial import Trial


def correlation_time_s(speeds):
    """The first lag at which the autocorrelation is under 1/e."""
    centred = speeds - speeds.mean()
    products = np.correlate(centred, centred, "full")[len(centred) - 1 :]
    return np.argmax(products < products[0] / np.e) * STEP_MS / 1000


def roughness(tracks):
    """Means over tracks of (left, right) rows: speed, spread over speed, correlation time, the wheels' correlation."""
    moving = [track[slice(*np.flatnonzero(track.any(axis=1))[[0, -1]])] for track in tracks]
    wheels = [wheel for track in moving for wheel in track.T]
    return (
        np.mean([wheel.mean() for wheel in wheels]),
        np.mean([wheel.std() / wheel.mean() for wheel in wheels]),
        np.mean([correlation_time_s(wheel) for wheel in wheels]),
        np.mean([np.corrcoef(track.T)[0, 1] for track in moving]),
    )


def pushed_speeds(scenario, seed):
    trial, speeds = Trial(scenario, seed, [demonstrate(scenario)], keep_paths=False), []
    while not trial.finished:
        trial.step()
        speeds.append((trial.rover.left.speed_dps, trial.rover.right.speed_dps))
    return np.array(speeds)


def real_tracks(path):
    log = np.genfromtxt(path, delimiter=",", names=True)
    for track_id in np.unique(log["track_id"]):
        rows = log[log["track_id"] == track_id]
        times_ms = np.arange(rows["time"][0], rows["time"][-1], STEP_MS)
        wheels = [np.interp(times_ms, rows["time"], rows[f"{side}_motor_speed"]) for side in ("left", "right")]
        yield np.transpose(wheels)


if __name__ == "__main__":
    sloppy = load_scenario("sloppy-line")
    for name, tracks in (
        ("real", real_tracks(sys.argv[1])),
        ("sloppy", (pushed_speeds(sloppy, n) for n in range(100))),
    ):
        print("{}: {:.0f} deg/s, spread {:.2f}, lasting {:.2f} s, shared {:.2f}".format(name, *roughness(tracks)))
