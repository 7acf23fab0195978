"""Logistic regression, by the damped Newton method of `helpers.optimize`."""

import math
from dataclasses import dataclass

import numpy as np

from helpers import inputs, labels, separation
from helpers.design import centred, independent
from helpers.inputs import Array, Data
from helpers.linear import LinearClassifier
from helpers.optimize.methods import Landscape, follow_newton
from helpers.optimize.outcomes import FLAT, Outcome

TOLERANCE = 1e-7  # on the last Newton step, which then squares this error
MAX_STEPS = 300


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
    moved, centre = centred(A)
    design = independent(moved, len(A) ** 0.5 * abs(centre))
    # Newton's steps ignore units, but its tests for having arrived do not.
    if cost == math.inf:
        columns, root = design.basis, design.root
        curvature = np.zeros(len(root))
    else:
        sizes = np.linalg.norm(design.root, axis=0)
        columns, root = design.columns / sizes, np.diag(sizes)
        curvature = 1 / (cost * sizes**2)
    z = separation.signed(columns * len(A) ** 0.5, signs)
    loss = LogisticLoss(z, np.append(curvature, 0))
    start = np.zeros(z.shape[1])
    start[-1] = math.log((signs > 0).sum() / (signs < 0).sum())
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
        self.z, self.curvature = np.asfortranarray(z), curvature

    def height(self, v: Array) -> float:
        scores = self.z @ v
        costs = np.log1p(np.exp(-abs(scores))).sum() - np.minimum(scores, 0).sum()
        return costs / len(scores) + self.curvature @ v**2 / 2

    def derivatives(self, v: Array) -> tuple[Array, Array]:
        z, scores = self.z, self.z @ v
        doubt = 1 / (1 + np.exp(scores))  # the probability given to the wrong class
        gradient = self.curvature * v - doubt @ z / len(z)
        weighted = z * (0.5 / np.cosh(scores / 2))[:, None]  # √(doubt · (1 − doubt))
        return gradient, weighted.T @ weighted / len(z) + np.diag(self.curvature)

    def classify(self, v: Array, tolerance: float) -> Outcome:
        """The loss is convex, so a point is the minimum unless Newton would go on."""
        gradient, hessian = self.derivatives(v)
        if not self.curvature.any():
            # Far along a separating direction, rounding swallows slope and curvature.
            spreads = np.linalg.eigvalsh(hessian)
            if spreads[0] <= FLAT * spreads[-1]:
                return Outcome.SINGULAR
        decrease = gradient @ np.linalg.solve(hessian, gradient)
        settled = abs(decrease) <= tolerance * self.height(v)
        return Outcome.MINIMUM if settled else Outcome.STATIONARY
