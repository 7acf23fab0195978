"""One move of each method. Points and gradients here are flat vectors."""

from collections.abc import Callable
from contextlib import suppress

import numpy as np

from helpers.inputs import Array

Objective = Callable[[Array], float]

SUFFICIENT = 1e-4  # the share of the slope's promise that a step must deliver


def newton_step(gradient: Array, hessian: Array) -> Array:
    """Return the move to the stationary point of the matching quadratic."""
    return np.linalg.solve(hessian, -gradient)


def downhill_step(gradient: Array, hessian: Array, reach: float) -> Array:
    """Return Newton's step if the quadratic is a bowl; if not, make it one first."""
    with suppress(np.linalg.LinAlgError):
        np.linalg.cholesky(hessian)  # succeeds only if it is positive definite
        step = newton_step(gradient, hessian)
        if -np.inf < gradient @ step < 0:
            return step
    lowest = np.linalg.eigvalsh(hessian)[0]
    damping = 2 * abs(lowest) + abs(gradient).max() / reach
    return newton_step(gradient, hessian + damping * np.eye(len(gradient)))


def backtrack(
    f: Objective, w: Array, value: float, gradient: Array, step: Array
) -> Array:
    """Halve the step until f falls by a fair share of what its slope promises."""
    while (w + step != w).any():
        if f(w + step) <= value + SUFFICIENT * (gradient @ step):
            return w + step
        step = step / 2
    return w


def escape(f: Objective, w: Array, value: float, hessian: Array) -> Array:
    """Look for a lower point near a stationary one, least curved directions first."""
    axes = np.linalg.eigh(hessian).eigenvectors.T
    rounding = 8 * np.spacing(abs(value))
    for axis in (*axes, axes.sum(axis=0)):
        for length in (1 + abs(w).max()) * 0.25 ** np.arange(12):
            for nearby in w + length * axis, w - length * axis:
                if f(nearby) < value - rounding:
                    return nearby
    return w
