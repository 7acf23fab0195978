"""Check the weights of a least-squares problem, and take their square root."""

import numpy as np

from helpers import inputs
from helpers.inputs import EPSILON, Array, Data


def square_root(weights: Data, rows: int, intercept: bool) -> Array:
    """Return S with SᵀS = W: a vector, if W is given by its diagonal."""
    W = inputs.features(weights, "weights")
    if W.shape[1] > 1 and W.shape != (rows, rows):
        raise ValueError(f"A weight matrix must be {rows} by {rows}, not {W.shape}.")
    diagonal = W.diagonal() if W.shape[1] > 1 else inputs.one_column(W, rows, "weights")
    if diagonal[row := int(diagonal.argmin())] < 0:
        cell = inputs.place(weights, "weights", row, row if W.shape[1] > 1 else 0)
        raise ValueError(f"{cell} is negative, so larger errors would lower the loss.")
    if not W.any():
        raise ValueError("The weights are all zero, so there is nothing to fit.")
    if np.count_nonzero(W) == np.count_nonzero(diagonal):
        return np.sqrt(diagonal)
    sizes = np.sqrt(np.where(diagonal > 0, diagonal, diagonal.max() or 1))
    values, vectors = np.linalg.eigh((W + W.T) / 2 / sizes / sizes[:, None])
    noise = 4 * rows * EPSILON * values[-1]
    if values[0] < -noise or values[-1] <= 0:
        raise ValueError(
            "The weight matrix is indefinite: it has a negative eigenvalue, so some "
            "errors lower the loss. It must be positive semi-definite."
        )
    kept = values > noise
    S = (vectors[:, kept] * np.sqrt(values[kept])).T * sizes
    if intercept and (S.sum(axis=1) ** 2).sum() <= EPSILON * np.vdot(S, S):
        # W is blind to a constant, so let the mean residual settle the intercept.
        return np.vstack([np.full(rows, abs(S).max()), S])
    return S
