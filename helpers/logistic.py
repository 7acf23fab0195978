"""Logistic regression, by the damped Newton method of `helpers.optimize`."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from helpers import inputs, labels, separation
from helpers.design import centred_design
from helpers.inputs import Array, Data
from helpers.linear import LinearClassifier
from helpers.optimize.methods import Landscape, follow_newton
from helpers.optimize.outcomes import FLAT, Outcome

TOLERANCE = 1e-6  # on the last Newton step, which then squares this error
MAX_STEPS = 300
BLOCK = 4096  # rows to work on at once, so that they stay in the cache
ROWS_PER_WEIGHT = 50  # in the sample that gives a tall table its starting point


@dataclass(frozen=True, eq=False)
class LogisticFit(LinearClassifier):
    """A classifier whose score is the log-odds of `classes[1]`."""

    def probability(self, X: Data) -> Array:
        """Return the probability of `classes[1]` for each row of X."""
        return np.exp(-np.logaddexp(0, -self.scores(X)))


def fit(X: Data, y: Data, C: float = 1.0) -> LogisticFit:
    """Minimise ½‖w‖² + C Σ ln(1 + exp(−yᵢ(w·xᵢ + b))). `C=math.inf` has no penalty.

    >>> fit([0, 0, 0, 1, 1], [0, 0, 1, 0, 1], C=math.inf).probability([0, 1]).round(3)
    array([0.333, 0.5  ])
    """
    A = inputs.features(X)
    classes, signs = labels.two_classes(y, len(A))
    cost = inputs.cost(C)
    design, centre = centred_design(A)
    # Newton's steps ignore units, but its tests for having arrived do not.
    if cost == math.inf:
        z, root = separation.signed(design.basis, signs), design.root
        sizes, curvature = np.ones(len(root)), np.zeros(len(root))
    else:
        sizes = np.linalg.norm(design.root, axis=0)
        z, root = separation.signed(design.columns, signs), np.diag(sizes)
        curvature = 1 / (cost * sizes**2)
    z[:, :-1] *= len(A) ** 0.5 / sizes
    loss = LogisticLoss(z, np.append(curvature, 0))
    start = np.zeros(z.shape[1])
    start[-1] = math.log((signs > 0).sum() / (signs < 0).sum())
    if (stride := len(z) // (ROWS_PER_WEIGHT * z.shape[1] + 500)) > 3:
        sample = LogisticLoss(np.asfortranarray(z[::stride]), loss.curvature)
        rough = follow_newton(sample, start, damped=True, steps=6, tolerance=0.05)
        with np.errstate(all="ignore"):
            start = min(start, rough.points[-1], key=loss.height)
    run = follow_newton(loss, start, damped=True, steps=MAX_STEPS, tolerance=TOLERANCE)
    if run.outcome != Outcome.MINIMUM:
        raise ValueError(
            "The loss has no finite minimiser: the classes are separable, apart "
            "perhaps from points on the boundary, so longer weights always do better. "
            "Give a finite C."
            if cost == math.inf
            else "Rounding error kept Newton's method from the minimum. Lower C."
        )
    v = run.points[-1]
    w = design.directions @ np.linalg.solve(root, v[:-1]) * len(A) ** 0.5
    return LogisticFit(w, float(v[-1] - centre @ w), inputs.column_names(X), classes)


class LogisticLoss(Landscape):
    """The mean logistic cost of signed examples, plus ½ Σⱼ curvatureⱼ vⱼ²."""

    def __init__(self, z: Array, curvature: Array) -> None:
        super().__init__(self.height, curvature.shape)
        self.z, self.curvature = z, curvature
        # Newton's method asks about each point several times.
        self._at = lru_cache(1)(lambda key: self._evaluate(np.frombuffer(key)))

    def _evaluate(self, v: Array) -> tuple[float, Array, Array]:
        scores = self.z @ v
        odds = np.exp(-abs(scores))  # of the less likely class, so never above 1
        costs = np.log1p(odds).sum() - np.minimum(scores, 0).sum()
        return costs / len(scores) + self.curvature @ v**2 / 2, scores, odds

    def height(self, v: Array) -> float:
        return self._at(v.tobytes())[0]

    def derivatives(self, v: Array) -> tuple[Array, Array]:
        z, (_, scores, odds) = self.z, self._at(v.tobytes())
        likelier = 1 / (1 + odds)
        doubt = np.maximum(odds, scores < 0) * likelier  # the wrong class's probability
        spread = np.sqrt(odds) * likelier
        pull, stiffness = np.zeros(len(v)), np.zeros((len(v), len(v)))
        for first in range(0, len(z), BLOCK):
            rows = slice(first, first + BLOCK)
            weighted = z[rows] * spread[rows, None]
            pull += doubt[rows] @ z[rows]
            stiffness += weighted.T @ weighted
        self._gradient = self.curvature * v - pull / len(z)
        self._hessian = stiffness / len(z) + np.diag(self.curvature)
        return self._gradient, self._hessian

    def classify(self, v: Array, tolerance: float) -> Outcome:
        """The loss is convex, so it is least where the last step gained nothing."""
        gradient, hessian = self._gradient, self._hessian
        if not self.curvature.any():
            # Far along a separating direction, rounding swallows slope and curvature.
            spreads = np.linalg.eigvalsh(hessian)
            if spreads[0] <= FLAT * spreads[-1]:
                return Outcome.SINGULAR
        decrease = gradient @ np.linalg.solve(hessian, gradient)
        settled = abs(decrease) <= tolerance * self.height(v)
        return Outcome.MINIMUM if settled else Outcome.STATIONARY
