"""Keep rounding from spoiling the proof that comes with a support vector machine."""

from collections.abc import Callable
from typing import Any

import numpy as np

from helpers._numerics.conditioning import Basis
from helpers._numerics.interior_point import Point, Problem
from helpers.inputs import EPSILON, Array

# Duality gaps, relative to the objective: the one to try for, and the largest returned.
WANTED, CERTIFIED = 1e-8, 1e-6
ON_MARGIN = 1e-5  # a score this close to ±1 could be carried across by rounding


def clear_of_margin(z: Array, v: Array, point: Point) -> Array:
    """Lengthen v by a score's rounding error, which a large C would magnify."""
    near = abs(point.residuals) < ON_MARGIN
    drift = 1 - z[near] @ v - point.residuals[near]
    return v * (1 + (abs(drift) + EPSILON * (abs(z[near]) @ abs(v))).max(initial=0))


def prove(
    z: Array, w: Array, objective: float, gap_of: Callable[..., float], *solved: Any
) -> tuple[Array, float]:
    """Return multipliers that prove w the best for z, and their gap; or raise."""
    best, least = None, 2 * CERTIFIED * objective
    # In degenerate data it is unclear which multipliers are zero; the gap decides.
    for caution in 1, 1e3, 1e6, 1e9, 1e12, np.inf:
        alpha = _settled(z, caution, *solved)
        gap = gap_of(alpha, mismatch=w - _weighted_sum(alpha, z)[:-1])
        if gap <= least / 2:  # a smaller gain is not worth more support vectors
            best, least = alpha, gap
        if least <= WANTED * objective:
            break
    if best is None:
        raise ValueError(
            "Rounding error is too large to prove this fit. Subtract a typical value "
            "from each feature, bring the features to similar sizes, drop any column "
            "that repeats others, or lower C."
        )
    return best, least


def _settled(
    z: Array, caution: float, basis: Basis, problem: Problem, point: Point
) -> Array:
    """Put multipliers that are heading for 0 or C there, and rebalance the rest."""
    cost, (at_cost, at_zero) = problem.high, point.at_slopes(caution)
    alpha = np.where(at_zero, 0, np.where(at_cost, cost, point.multipliers))
    free = ~(at_cost | at_zero)
    rows, room = problem.A[free], np.minimum(alpha, cost - alpha)[free].clip(0) ** 0.5
    pull = _weighted_sum(alpha, z)
    pull = np.append((pull[:-1] - pull[-1] * basis.centre) @ basis.axes, pull[-1])
    priority = np.ones(len(pull))
    priority[-1] = 1e3 * abs(rows).max(initial=1)  # the classes' balance comes first
    imbalance = priority * (problem.curvature * point.v - pull)
    alpha[free] += room * np.linalg.lstsq((rows * priority).T * room, imbalance)[0]
    alpha = alpha.clip(0, cost)
    # The dual is a lower bound only if the two classes pull equally hard.
    if abs(excess := alpha @ z[:, -1]) > 4 * EPSILON * alpha.sum():
        heavier = z[:, -1] * excess > 0
        alpha[heavier] *= 1 - abs(excess) / alpha[heavier].sum()
    return alpha


def _weighted_sum(alpha: Array, z: Array) -> Array:
    """Return alpha @ z with digits to spare, though its terms all but cancel."""
    alpha, z = alpha[alpha > 0], z[alpha > 0]
    bits = (52 - len(z).bit_length()) // 2  # so few that the heads' product is exact

    def head(x: Array) -> Array:
        unit = np.ldexp(1.0, np.frexp(abs(x).max(axis=0, initial=0))[1] - bits)
        return np.rint(x / unit) * unit

    a, Z = head(alpha), head(z)
    return a @ Z + (a @ (z - Z) + (alpha - a) @ z)
