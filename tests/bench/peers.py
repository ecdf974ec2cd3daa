"""Other ways to learn from the same pushing. Each takes arrays of readings and speeds and gives a predictor."""

import warnings

import numpy as np

STORED_SAMPLES = 200
NEIGHBOUR_COUNTS = (1, 3, 5, 9, 15, 25, 40, 65)


def added_lines(readings, speeds):
    """One line for each sensor and motor, with the slopes added about the means."""
    centre, mean_speeds = readings.mean(0), speeds.mean(0)
    centred = readings - centre
    spread = (centred**2).sum(0)
    slopes = centred.T @ (speeds - mean_speeds) / np.where(spread > 0, spread, 1)[:, None]
    return lambda now: mean_speeds + (now - centre) @ slopes


def nearest_neighbours(k):
    """The mean speeds of the k nearest of 200 evenly spaced samples, with each input scaled to its range."""

    def learn(readings, speeds):
        kept = np.linspace(0, len(readings) - 1, STORED_SAMPLES).astype(int)
        scale = np.maximum(np.ptp(readings, axis=0), 1)
        stored, shown = readings[kept] / scale, speeds[kept]

        def predict(now):
            distances = ((stored - now / scale) ** 2).sum(1)
            # Every sample that ties with the k-th counts too.
            return shown[distances <= np.partition(distances, k - 1)[k - 1]].mean(0)

        return predict

    return learn


def small_network(readings, speeds):
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.neural_network import MLPRegressor

    centre, scale, unit = readings.mean(0), np.maximum(readings.std(0), 1), speeds.std() or 1
    network = MLPRegressor(hidden_layer_sizes=(16,), solver="lbfgs", alpha=1, max_iter=200, random_state=0)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        network.fit((readings - centre) / scale, speeds / unit)
    (hidden, output), (hidden_bias, output_bias) = network.coefs_, network.intercepts_
    return lambda now: (np.maximum((now - centre) / scale @ hidden + hidden_bias, 0) @ output + output_bias) * unit


NEIGHBOURS = {f"nearest {k}": nearest_neighbours(k) for k in NEIGHBOUR_COUNTS}
PEERS = {"added lines": added_lines, **NEIGHBOURS, "network": small_network}
