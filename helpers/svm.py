"""The linear support vector machine, with a certificate for its answer."""

import math
from dataclasses import dataclass, field

import numpy as np

from helpers import folding, inputs, labels, separation
from helpers.design import EPSILON, centred_design
from helpers.inputs import Array, Data
from helpers.interior_point import Point, Problem
from helpers.linear import LinearClassifier

# Duality gaps, relative to the objective: the one to try for, and the largest returned.
WANTED, CERTIFIED = 1e-8, 1e-6
ON_MARGIN = 1e-5  # a score this close to ±1 could be carried across by rounding


@dataclass(frozen=True, eq=False)
class SupportVectorFit(LinearClassifier):
    """A fit with its proof: no other has an objective below `objective − gap`.

    `multipliers` holds αᵢ for each row. As in every linear classifier, the boundary
    is in `coef` and `intercept`, and the two labels are in `classes`.
    """

    multipliers: Array = field(repr=False)
    objective: float
    gap: float

    @property
    def margin(self) -> float:
        """The distance 1/‖w‖ from the boundary to where the score is ±1."""
        length = float(np.linalg.norm(self.coef))
        return 1 / length if length else math.inf

    @property
    def support(self) -> Array:
        """The positions, from 0, of the rows whose multiplier is not zero."""
        return np.flatnonzero(self.multipliers)


def fit(X: Data, y: Data, C: float = 1.0) -> SupportVectorFit:
    """Minimise ½‖w‖² + C Σ max(0, 1 − yᵢ(w·xᵢ + b)). `C=math.inf` is the hard margin.

    >>> model = fit([0, 1, 3, 7], ["a", "a", "b", "b"], C=math.inf)
    >>> round(model.margin, 6), model.support.tolist()
    (1.0, [1, 2])
    """
    A = inputs.features(X)
    classes, signs = labels.two_classes(y, len(A))
    cost = inputs.cost(C)
    if cost == math.inf:
        advice = "so there is no hard margin. Give a finite C, which allows violations."
        cost = separation.ample_cost(separation.require_plane(A, signs, advice)[:-1])
    design, centre = centred_design(A)
    z = separation.signed(design.columns, signs)
    penalised = np.append(np.ones(z.shape[1] - 1), 0)
    problem = separation.hinge_problem(z, penalised, cost)
    point = folding.minimise(problem)

    w = design.directions @ point.v[:-1]
    b = point.v[-1] - centre @ w
    # Lengthen the weights by the rounding error of a score. Otherwise that error
    # could push a support vector inside the margin, where a large C magnifies it.
    near = abs(point.residuals) < ON_MARGIN
    drift = 1 - signs[near] * (A[near] @ w + b) - point.residuals[near]
    rounding = EPSILON * (abs(A[near]) @ abs(w) + abs(b))
    stretch = 1 + (abs(drift) + rounding).max(initial=0)
    w, b = stretch * w, stretch * b
    shortfalls = 1 - signs * (A @ w + b)
    objective = w @ w / 2 + cost * np.maximum(shortfalls, 0).sum()
    # In degenerate data it is unclear which multipliers are zero; the gap decides.
    for caution in 1, 1e3, 1e6, 1e9, 1e12, math.inf:
        multipliers = _settled_multipliers(problem, point, caution)
        mismatch = _mismatch(problem, stretch * point.v, multipliers)
        gap = duality_gap(shortfalls, multipliers, cost, mismatch)
        if gap <= (WANTED + 10 * (stretch - 1)) * objective:
            break
    if not gap <= CERTIFIED * objective:
        raise ValueError(
            "Rounding error is too large to prove this fit. Subtract a typical value "
            "from each feature, bring the features to similar sizes, or lower C."
        )
    names = inputs.column_names(X)
    return SupportVectorFit(
        w, float(b), names, classes, multipliers, float(objective), gap
    )


def duality_gap(shortfalls: Array, alpha: Array, C: float, mismatch: Array) -> float:
    """Return objective − dual, as a sum of terms that cannot be negative.

    A shortfall is 1 − y(w·x + b), and the mismatch is w − Σ αᵢ yᵢ xᵢ.
    """
    inside = (C - alpha) @ np.maximum(shortfalls, 0)
    outside = alpha @ np.maximum(-shortfalls, 0)
    return float(inside + outside + mismatch @ mismatch / 2)


def _settled_multipliers(problem: Problem, point: Point, caution: float) -> Array:
    """Put multipliers that are heading for 0 or C there, and rebalance the rest."""
    z, cost = problem.A, problem.high
    at_cost, at_zero = point.at_slopes(caution)
    alpha = np.where(at_zero, 0, np.where(at_cost, cost, point.multipliers))
    free = ~(at_cost | at_zero)
    room = np.minimum(alpha, cost - alpha)[free].clip(0) ** 0.5
    priority = np.ones(z.shape[1])
    priority[-1] = 1e3 * abs(z[free]).max(initial=1)  # the classes' balance comes first
    imbalance = priority * (problem.curvature * point.v - alpha @ z)
    alpha[free] += room * np.linalg.lstsq((z[free] * priority).T * room, imbalance)[0]
    alpha = alpha.clip(0, cost)
    # The dual is a lower bound only if the two classes pull equally hard.
    excess = alpha @ z[:, -1]
    if abs(excess) > 4 * EPSILON * alpha.sum():
        heavier = z[:, -1] * excess > 0
        alpha[heavier] *= 1 - abs(excess) / alpha[heavier].sum()
    return alpha


def _mismatch(problem: Problem, v: Array, alpha: Array) -> Array:
    """Return the size of w − Σ αᵢ yᵢ xᵢ, less what rounding that sum could explain."""
    used = np.flatnonzero(alpha)
    z, alpha = problem.A[used, :-1], alpha[used]
    return np.maximum(abs(v[:-1] - alpha @ z) - 16 * EPSILON * (alpha @ abs(z)), 0)
