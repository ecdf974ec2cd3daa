"""Batch gradient descent on the squared error, with Nesterov's momentum and a step worked out from the data."""

from dataclasses import dataclass

import numpy as np

from showbot_host.tables.table import Floats

MAX_STEPS = 100_000
TOLERANCE = 1e-11  # On the distance to the minimum, in standardised units.


@dataclass(frozen=True)
class Descent:
    weights: Floats
    losses: Floats  # Before each step and after the last.
    converged: bool

    @property
    def steps(self) -> int:
        return len(self.losses) - 1


def descend(inputs: Floats, output: Floats) -> Descent:
    """Minimises |inputs @ weights - output|², starting from zero.

    Any rotation of the rows has the same loss and gradient, so the caller may pass a few rows that stand for millions.
    """
    singular_values = np.linalg.svd(inputs, compute_uv=False)
    steepest, flattest = singular_values[0] ** 2, singular_values[-1] ** 2
    weights = ahead = np.zeros(inputs.shape[1])
    losses = [float(output @ output)]
    run = 0
    for _ in range(MAX_STEPS):
        gradient = inputs.T @ (inputs @ ahead - output)
        previous, weights = weights, ahead - gradient / steepest  # The longest step that can never overshoot.
        error = inputs @ weights - output
        losses.append(float(error @ error))
        # In a long, flat valley a small gradient proves nothing. Over the least curvature, it bounds the distance.
        if np.sqrt(gradient @ gradient) / flattest <= TOLERANCE * max(1.0, np.sqrt(weights @ weights)):
            return Descent(weights, np.array(losses), True)
        moved = weights - previous
        run = 0 if gradient @ moved > 0 else run + 1  # Momentum is dropped once it carries uphill.
        ahead = weights + run / (run + 3) * moved
    return Descent(weights, np.array(losses), False)
