"""Minimise a quadratic plus a sum of two-slope losses.

The problem is to choose v to minimise

    ½ Σⱼ curvatureⱼ vⱼ² + Σᵢ max(low rᵢ, high rᵢ),   where r = target − A v.

Slopes (−1, 1) give least absolute deviations, and (0, C) the support vector machine.
At the minimum each row has a multiplier aᵢ between the slopes: `high` if rᵢ > 0, `low`
if rᵢ < 0, anything between at the corner rᵢ = 0. They balance: curvature · v = Aᵀa.

The method is Mehrotra's predictor-corrector, which is Newton's method on those
conditions. Write r = over − under. The conditions say that both products,
over · (high − a) and under · (a − low), are zero. Each step aims for products that
are all equal and smaller than before, and stops short of making any factor negative.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from helpers.inputs import Array

AIM = 1e-11  # relative gap at which to stop
ACCEPTED = 1e-7  # relative gap that will do, when rounding keeps the aim out of reach
ROUNDING = 1e-15  # of one residual or one multiplier, relative to its terms
BALANCED = 1e-9  # relative imbalance below which the multipliers count as a proof
MAX_STEPS = 200
SHORT_OF_THE_EDGE = 0.9995
SIGNS = np.array([[-1.0], [1.0]])  # how the two rooms change when a multiplier grows


@dataclass(frozen=True)
class Problem:
    """The data of the problem in this module's description."""

    A: Array
    target: Array
    curvature: Array
    low: float
    high: float


@dataclass(frozen=True)
class Point:
    """One iterate. Each of `parts` and `rooms` has two rows, all positive."""

    v: Array
    parts: Array  # over, under
    rooms: Array  # high − a, a − low
    residuals: Array
    multipliers: Array
    imbalance: Array  # Aᵀa − curvature · v


def minimise(problem: Problem, cap: float = np.inf) -> Point:
    """Return a point whose multipliers prove it a minimum, or raise.

    No residual counts for more than `cap` when judging how small the gap must be,
    so that one enormous outlier cannot excuse a rough answer.
    """
    best, least = None, ACCEPTED
    for careful in (False, True):
        for point in iterates(problem, careful):
            error, promised = _errors(problem, point, cap)
            if error < least:
                best, least = point, error
            if error < AIM or promised < AIM**1.5:
                break
        if best is not None:
            return best
    raise ValueError(
        "Rounding error kept the solver from proving its answer. The data are too "
        "close to degenerate: rescale the features, or drop near-duplicates."
    )


def iterates(problem: Problem, careful: bool) -> Iterator[Point]:
    """Yield the points on the way to the minimum, for as long as rounding allows.

    A careful run factors each system by QR, which is slower and keeps more digits.
    """
    A, target, curvature = problem.A, problem.target, problem.curvature
    v = np.zeros(A.shape[1])
    state = np.empty((2, 2, len(A)))
    state[0] = np.maximum(-SIGNS * target, 0) + (np.abs(target).mean() or 1.0)
    state[1] = (problem.high - problem.low) / 2
    for _ in range(MAX_STEPS):
        parts, rooms = state
        a = problem.low + rooms[1]
        point = Point(v, parts, rooms, target - A @ v, a, a @ A - curvature * v)
        yield point
        try:
            with np.errstate(all="raise", under="ignore"):
                v, state = _step(problem, point, state, careful)
        except (np.linalg.LinAlgError, FloatingPointError):
            return


def _step(
    problem: Problem, point: Point, state: Array, careful: bool
) -> tuple[Array, Array]:
    A, parts, rooms = problem.A, point.parts, point.rooms
    ratios = parts / rooms
    stiffness = 1 / (ratios[0] + ratios[1])
    inverse = _inverse_root(A, stiffness, problem.curvature, careful)

    def direction(misfit: Array, goal: Array | float) -> tuple[Array, Array]:
        """Solve Newton's equations; give the change in state relative to state."""
        pull = stiffness * misfit
        dv = inverse @ ((point.imbalance + pull @ A) @ inverse)
        da = pull - stiffness * (A @ dv)
        change = np.empty_like(state)
        np.divide(SIGNS * da, rooms, out=change[1])
        np.subtract(goal - 1, change[1], out=change[0])
        return dv, change

    # Predict: how far would the products fall if we aimed straight at zero?
    products = parts * rooms
    _, change = direction(point.residuals, 0.0)
    length = 1 / max(1.0, -change.min())
    second_order = change[0] * change[1]
    total = products.sum()
    fall = 1 - length + length**2 * np.vdot(products, second_order) / total
    # Correct: aim at a level to suit that fall, allowing for the second-order term.
    goal = fall**3 * total / products.size / products - length * second_order
    shift = goal * parts
    dv, change = direction(point.residuals - shift[0] + shift[1], goal)
    length = SHORT_OF_THE_EDGE / max(SHORT_OF_THE_EDGE, -change.min())
    change *= length
    change += 1
    change *= state
    return point.v + length * dv, change


def _inverse_root(A: Array, stiffness: Array, curvature: Array, careful: bool) -> Array:
    """Return R⁻¹, where RᵀR = Aᵀ diag(stiffness) A + diag(curvature)."""
    scaled = A * np.sqrt(stiffness)[:, None]
    if careful:
        stacked = np.vstack([scaled, np.diag(np.sqrt(curvature))])
        return np.linalg.inv(np.linalg.qr(stacked, mode="r"))
    system = scaled.T @ scaled
    system.flat[:: len(system) + 1] += curvature
    return np.linalg.inv(np.linalg.cholesky(system).T)


def _errors(problem: Problem, point: Point, cap: float) -> tuple[float, float]:
    """Return the relative duality gap, and the gap that exact arithmetic would give."""
    v, r = point.v, point.residuals
    losses = np.maximum(problem.low * r, problem.high * r)
    size = problem.curvature @ v**2 / 2 + np.minimum(losses, cap).sum()
    if np.isfinite(cap):  # an exact fit has no loss to compare with, only rounding
        size += len(r) * cap * ROUNDING / AIM
    promised = np.vdot(point.parts, point.rooms) / size
    if promised > 10 * ACCEPTED:
        return np.inf, promised
    # Rounding in a = low + room is relative to the larger of the two.
    forces = (point.rooms[1] - problem.low) @ np.abs(problem.A)
    imbalance = np.abs(point.imbalance)
    if (imbalance > BALANCED * (forces.max() + problem.curvature * np.abs(v))).any():
        return np.inf, promised
    slack = np.vdot(np.maximum(-SIGNS * r, 0), point.rooms)
    return (slack + imbalance @ np.abs(v)) / size, promised
