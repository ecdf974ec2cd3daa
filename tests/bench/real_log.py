"""How much of a real person's steering each learner explains: python -m tests.bench.real_log FILE

FILE is data/test_example.csv of github.com/stashvala/ann_linefollowing: an EV3 moved along six tracks by hand.
"""

import sys

import numpy as np
import pandas as pd

from showbot.fit import fit
from showbot.inputs import SAMPLE_MS, STILL_DPS, Curve
from showbot.sums import Sums
from showbot_host.lessons.layout import Layout
from showbot_host.lessons.lesson import Lesson, wide_value
from tests.bench.peers import NEIGHBOURS, PEERS

READINGS, SPEEDS = ["left_color_intensity", "right_color_intensity"], ["left_motor_speed", "right_motor_speed"]
KNOTS = Curve(int, pieces=7).knots


def every_sample(track):
    """The rows that a robot would have sampled."""
    times = track["time"].to_numpy()
    return track.iloc[np.searchsorted(times, np.arange(times[0], times[-1], SAMPLE_MS))]


def showbot(shape, tracks):
    rows = pd.concat(map(every_sample, tracks))
    samples = [
        (readings, speeds, max(map(abs, speeds)) < STILL_DPS)
        for readings, speeds in zip(rows[READINGS].to_numpy().tolist(), rows[SPEEDS].to_numpy().tolist(), strict=True)
    ]
    lesson = Lesson.from_demonstration(Layout.parse(f"0 2|left 0{shape}|right 0{shape}"), samples)
    return lambda now: lesson.speeds([int(reading) for reading in now])


def peer(name, tracks):
    rows = pd.concat(tracks)
    return PEERS[name](rows[READINGS].to_numpy(float), rows[SPEEDS].to_numpy(float))


def explained(learn, tracks):
    """R² of left minus right speed on held-out tracks: at the same moment as the readings, and 300 ms later."""
    predicted, steered = [], []
    for held_out in tracks:
        predict, rows = learn([track for track in tracks if track is not held_out]), every_sample(held_out)
        predicted.append(np.array([np.subtract(*predict(now)) for now in rows[READINGS].to_numpy(float)]))
        steered.append(np.subtract(*rows[SPEEDS].to_numpy(float).T))
    shares = []
    for lag in (0, 3):
        guess = np.concatenate([part[: len(part) - lag] for part in predicted])
        truth = np.concatenate([part[lag:] for part in steered])
        shares.append(1 - ((truth - guess) ** 2).mean() / truth.var())
    return shares


def main(path):
    log = pd.read_csv(path)
    sums = Sums(2, 2)
    for readings, speeds in zip(log[READINGS].to_numpy().tolist(), log[SPEEDS].to_numpy().tolist(), strict=True):
        sums.add(readings, speeds)
    fitted = fit(sums)
    for name, line in zip(SPEEDS, fitted.lines, strict=True):
        print(name, "= {:.3f} {:+.4f} L {:+.4f} R".format(*(wide_value(part) / 128**fitted.point for part in line)))
    tracks = [track for _, track in log.groupby("track_id")]
    scores = {name: explained(lambda kept, name=name: peer(name, kept), tracks) for name in PEERS}
    best = max(NEIGHBOURS, key=lambda name: max(scores[name]))
    scores = {name: score for name, score in scores.items() if name == best or name not in NEIGHBOURS}
    for name, shape in (("Showbot, lines", ""), ("Showbot, curves", f" {KNOTS}"), ("Showbot, auto", f" {KNOTS}?")):
        scores[name] = explained(lambda kept, shape=shape: showbot(shape, kept), tracks)
    for name, (now, later) in scores.items():
        print(f"{name:<16} {now:6.1%} at once {later:6.1%} 300 ms later")


if __name__ == "__main__":
    main(*sys.argv[1:])
