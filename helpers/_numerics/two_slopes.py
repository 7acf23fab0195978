"""Pose the hinge and the absolute error as problems for the interior point."""

import numpy as np

from helpers._numerics import reduction
from helpers._numerics.interior_point import Problem
from helpers.inputs import Array


def hinge(z: Array, curvature: Array, cost: float) -> Problem:
    """Pose: minimise ½ Σⱼ curvatureⱼ vⱼ² + cost · Σᵢ max(0, 1 − zᵢ·v)."""
    return Problem(np.asfortranarray(z), np.ones(len(z)), curvature, 0.0, cost)


def ample_cost(weights: Array) -> float:
    """Return a hinge cost that gives the hard margin, from any weights that meet it.

    The hard margin's multipliers add up to its own ‖w‖², which is the least possible.
    So none of them can reach this cost, and the cost then caps nothing.
    """
    return 2 * float(weights @ weights)


def least_absolute(A: Array, target: Array) -> Array:
    """Minimise Σ abs(Av − target), for well-conditioned columns."""
    flat = np.zeros(A.shape[1])
    if not (target.any() and flat.size):
        return flat
    # Measure y by a typical value, which no outlier can inflate.
    unit = np.quantile(np.abs(target[target != 0]), 0.5, method="lower")
    point = reduction.minimise(Problem(A, target / unit, flat, -1.0, 1.0), cap=1.0)
    # The solver stops just short of the rows that the fit passes through. Land on
    # them, unless that would raise the loss.
    r, through = point.residuals, ~point.at_slopes().any(axis=0)
    both = np.column_stack([target[through] / unit, r[through]])
    solutions, _, rank, _ = np.linalg.lstsq(A[through], both)
    landed = solutions[:, 0] if rank == len(flat) else point.v + solutions[:, 1]
    moves = A @ (landed - point.v)
    rise = np.where(abs(moves) < abs(r), -np.sign(r) * moves, abs(r - moves) - abs(r))
    return unit * (landed if rise.sum() <= 0 else point.v)
