"""How rough a pair of wheel-speed series is, measured alike for a real log and for the simulated hand."""

import numpy as np
from msgspec.structs import replace

from showbot_host.body import STEP_MS
from showbot_host.world.room_plan import RoomPlan
from showbot_host.world.spec import Intent, Show, Start
from showbot_host.world.story import demonstrate
from showbot_host.world.trial import Trial
from tests.world.old_files import VERSION_1


def correlation_time_s(speeds):
    """The first lag at which the autocorrelation is under 1/e."""
    centred = speeds - speeds.mean()
    products = np.correlate(centred, centred, "full")[len(centred) - 1 :]
    return np.argmax(products < products[0] / np.e) * STEP_MS / 1000


def roughness(tracks):
    """Means over tracks of (left, right) rows: spread over mean, correlation time, and the wheels' correlation."""
    wheels = [wheel for track in tracks for wheel in track.T]
    return (
        np.mean([wheel.std() / wheel.mean() for wheel in wheels]),
        np.mean([correlation_time_s(wheel) for wheel in wheels]),
        np.mean([np.corrcoef(track.T)[0, 1] for track in tracks]),
    )


def steady_push(seed):
    """42 s of meaning 130 deg/s: the real log's mean track."""
    scenario = replace(
        VERSION_1["light-seeker"],
        room=RoomPlan((20_000, 20_000)),
        intent=Intent((130, 130)),
        show=Show(42, Start((10_000, 10_000))),
    )
    trial, speeds = Trial(scenario, seed, [demonstrate(scenario)], keep_paths=False), []
    while not trial.finished:
        trial.step()
        speeds.append((trial.rover.left.speed_dps, trial.rover.right.speed_dps))
    return np.array(speeds)
