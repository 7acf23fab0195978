"""Random data for the solvers."""

import numpy as np

from helpers.inputs import Array

Pair = tuple[Array, Array]


def _scored(rng: np.random.Generator, rows: int, columns: int) -> Pair:
    X, direction = rng.normal(size=(rows, columns)), rng.normal(size=columns)
    return X, X @ direction / np.linalg.norm(direction)


def heavy_tailed(rng: np.random.Generator, rows: int, columns: int) -> Pair:
    X, scores = _scored(rng, rows, columns)
    return X, 1 + 3 * scores + rng.standard_t(3, rows)


def overlapping(rng: np.random.Generator, rows: int, columns: int) -> Pair:
    """The best plane gets about a quarter of these wrong."""
    X, scores = _scored(rng, rows, columns)
    return X, np.where(scores + rng.normal(size=rows) > 0.2, 1, -1)


def separated(rng: np.random.Generator, rows: int, columns: int) -> Pair:
    """These have an empty band, 0.4 deviations wide, between the classes."""
    X, scores = _scored(rng, 2 * rows, columns)
    kept = np.flatnonzero(abs(scores - 0.2) > 0.2)[:rows]
    return X[kept], np.where(scores[kept] > 0.2, 1, -1)


def one_wrong_label(rng: np.random.Generator, rows: int, columns: int) -> Pair:
    """Two classes far apart, and one example at the centre of the other class."""
    y = rng.choice([-1, 1], rows)
    X = rng.normal(size=(rows, columns)) + 7 * y[:, None]
    X[0] = -7 * y[0]
    return X, y
