"""Is there a plane between two classes, and how wide is the best one?"""

from collections.abc import Iterable
from typing import Literal

import numpy as np

from helpers import folding, inputs, interior_point, labels
from helpers.design import EPSILON, independent
from helpers.inputs import Array, Data
from helpers.interior_point import Problem

# Classes whose hulls come this close, relative to their spread, count as touching.
TOUCHING = 1e-14
SAMPLE = 500  # rows enough to find a typical value


def is_separable(X: Data, y: Data) -> bool:
    """Say whether some plane has the two classes strictly on opposite sides.

    >>> square = [[0, 0], [0, 1], [1, 0], [1, 1]]
    >>> is_separable(square, [0, 0, 0, 1]), is_separable(square, [0, 1, 1, 0])
    (True, False)
    """
    A = inputs.features(X)
    return separating_plane(A, labels.two_classes(y, len(A))[1]) is not None


def signed_examples(X: Data, y: Data) -> Array:
    """Return each row of X with a last feature 1, times its label as −1 or +1.

    >>> signed_examples([3, 5], ["no", "yes"])
    array([[-3., -1.],
           [ 5.,  1.]])
    """
    A = inputs.features(X)
    return signed(A, labels.two_classes(y, len(A))[1])


def best_separator(X: Data, y: Data) -> tuple[Array, float]:
    """Return the unit vector u that maximises the least u·z, and that least value γ.

    The z are the signed examples, so the intercept is the last entry of u.
    """
    A = inputs.features(X)
    signs = labels.two_classes(y, len(A))[1]
    plane = require_plane(A, signs, "so no margin and no mistake bound exist.")
    z = signed(A, signs)
    # Only wide data need a smaller basis: elsewhere the penalty settles every weight.
    axes = np.linalg.qr(z.T).Q if len(z) < z.shape[1] else np.eye(z.shape[1])
    problem = hinge_problem(z @ axes, np.ones(axes.shape[1]), ample_cost(plane))
    w = axes @ folding.minimise(problem).v
    u = w / np.linalg.norm(w)
    return u, float((z @ u).min())


def signed(A: Array, signs: Array, order: Literal["C", "F"] = "F") -> Array:
    """Return the signed examples of checked data, stored by columns or by rows."""
    z = np.empty((len(A), A.shape[1] + 1), order=order)
    z[:, :-1], z[:, -1] = A, 1
    z *= signs[:, None]
    return z


def hinge_problem(z: Array, curvature: Array, cost: float) -> Problem:
    """Pose: minimise ½ Σⱼ curvatureⱼ vⱼ² + cost · Σᵢ max(0, 1 − zᵢ·v)."""
    return Problem(np.asfortranarray(z), np.ones(len(z)), curvature, 0.0, cost)


def ample_cost(weights: Array) -> float:
    """Return a hinge cost that gives the hard margin, from any weights that meet it.

    The hard margin's multipliers add up to its own ‖w‖², which is the least possible.
    So none of them can reach this cost, and the cost then caps nothing.
    """
    return 2 * float(weights @ weights)


def require_plane(A: Array, signs: Array, consequence: str) -> Array:
    """Return a separating plane, or raise an error that ends with the consequence."""
    plane = separating_plane(A, signs)
    if plane is None:
        raise ValueError(f"The classes are not linearly separable, {consequence}")
    return plane


def separating_plane(A: Array, signs: Array) -> Array | None:
    """Return weights, the intercept last, whose least signed score is 1; or None.

    With no penalty, the least hinge loss is zero if the classes are separable. If they
    are not, its multipliers give a point that is an average of each class.
    """
    if _stride(A) > 4 and sample_overlaps(A, signs):
        return None
    # Rescaling a column or a signed example changes nothing. Use both freedoms, with
    # medians, so that neither units nor distant points can hide a gap.
    sample = np.sort(A[:: len(A) // SAMPLE + 1], axis=0)
    centre = sample[len(sample) // 2]
    units = _typical_sizes(abs(sample - centre), np.ptp(A, axis=0))
    rows = signed((A - centre) / units, signs)
    lengths = np.linalg.norm(rows, axis=1)
    rows /= lengths[:, None]
    offsets = np.append(abs(centre) / units, 0)
    design = independent(rows, offsets * np.linalg.norm(1 / lengths))
    to_weights = design.directions @ np.linalg.inv(design.root)
    problem = hinge_problem(design.basis, np.zeros(len(design.root)), 1.0)
    for careful in (False, True):
        for point in interior_point.iterates(problem, careful):
            if point.residuals.max() < 1:
                v = to_weights @ point.v
                w = v[:-1] / units
                b = v[-1] - centre @ w
                scores = signs * (A @ w + b)
                if (scores > 2 * EPSILON * (abs(A) @ abs(w) + abs(b))).all():
                    return np.append(w, b) / scores.min()
            a = point.multipliers
            rounding = TOUCHING * a.sum() + 4 * EPSILON * offsets * (a @ (1 / lengths))
            if (abs(a @ rows) <= rounding).all():
                return None
            if point.residuals.max() <= 0 and a.sum() < TOUCHING:
                return None  # the gap is no wider than the data's own rounding
    raise ValueError(
        "The classes come so close to touching that rounding error hides the answer."
    )


def sample_overlaps(A: Array, signs: Array, suspects: Iterable[int] = ()) -> bool:
    """Say whether a sample of the rows, with any suspects, proves A inseparable."""
    chosen = sorted({*range(0, len(A), _stride(A)), *suspects})
    try:
        return separating_plane(A[chosen], signs[chosen]) is None
    except ValueError:  # too close to call, so no proof
        return False


def _stride(A: Array) -> int:
    return max(1, len(A) // (SAMPLE + 20 * A.shape[1]))


def _typical_sizes(distances: Array, ranges: Array) -> Array:
    """Return each column's lower median among its distances that are not zero."""
    ordered = np.sort(distances, axis=0)
    middle = (len(ordered) - 1 + (ordered == 0).sum(axis=0)) // 2
    sizes = ordered[middle, np.arange(len(ranges))]
    return np.where(sizes > 0, sizes, np.where(ranges > 0, ranges, 1))
