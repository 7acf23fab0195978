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

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from helpers.inputs import Array

AIM = 1e-11  # relative gap at which to stop
ACCEPTED = 1e-7  # relative gap that will do, when rounding keeps the aim out of reach
ROUNDING = 1e-15  # of one residual or one multiplier, relative to its terms
BALANCED = 1e-9  # relative imbalance below which the multipliers count as a proof
MAX_STEPS = 200
SHORT_OF_THE_EDGE = 0.9995, 0.9  # bold steps can cycle, so a careful run holds back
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
    """One iterate. `state` holds [[over, under], [high − a, a − low]], all positive."""

    v: Array
    state: Array
    products: float  # their sum, which is the gap in exact arithmetic
    residuals: Array
    multipliers: Array
    imbalance: Array  # Aᵀa − curvature · v

    def at_slopes(self, caution: float = 1.0) -> Array:
        """Say which multipliers are heading for `high`, and which for `low`.

        Each product tends to zero, so its smaller factor is taken to vanish, if it is
        `caution` times smaller. A row that is heading for neither is on its corner.
        """
        return caution * self.state[1] < self.state[0] * np.abs(self.multipliers).max()


def minimise(problem: Problem, cap: float = np.inf) -> Point:
    """Return a point whose multipliers prove it a minimum, or raise.

    No residual counts for more than `cap` when judging how small the gap must be,
    so that one enormous outlier cannot excuse a rough answer.
    """
    best, least = None, ACCEPTED
    for careful in (False, True):
        size = np.inf
        for point in iterates(problem, careful):
            if point.products > 100 * ACCEPTED * size:
                continue  # plainly not there yet
            error, promised = errors(problem, point, cap)
            size = point.products / promised if 0 < promised < np.inf else np.inf
            if error < least:
                best, least = point, error
            if error < AIM or promised < min(error / 1000, AIM):
                break
        if best is not None and (careful or least < 100 * AIM):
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
    v: Array = np.zeros(A.shape[1])
    state: Array = np.empty((2, 2, len(A)))
    state[0] = np.maximum(-SIGNS * target, 0) + (np.abs(target).mean() or 1.0)
    state[1] = (problem.high - problem.low) / 2
    for _ in range(MAX_STEPS):
        a = problem.low + state[1, 1]
        products = float(np.vdot(state[0], state[1]))
        point = Point(
            v, state, products, target - A.dot(v), a, a.dot(A) - curvature * v
        )
        yield point
        try:
            dv, factors = _step(problem, point, careful)
        except (np.linalg.LinAlgError, FloatingPointError):
            return
        v, state = v + dv, state * factors


@np.errstate(all="raise", under="ignore")
def _step(problem: Problem, point: Point, careful: bool) -> tuple[Array, Array]:
    """Return the change in v, and the factors by which the state changes."""
    parts, rooms = point.state[0], point.state[1]
    ratios = parts / rooms
    weights = np.reciprocal(np.sqrt(ratios[0] + ratios[1]))
    solve = _factor(problem.A * weights[:, None], problem.curvature, careful)
    per_room = SIGNS * weights / rooms
    change = np.empty_like(point.state)  # relative to the state

    def direction(misfit: Array, goal: Array | float) -> Array:
        """Solve Newton's equations for products of `goal` + 1 times their size."""
        dv, leftover = solve(weights * misfit, point.imbalance)
        np.multiply(leftover, per_room, out=change[1])
        np.subtract(goal, change[1], out=change[0])
        return dv

    # Predict: how far would the products fall if we aimed straight at zero?
    products = parts * rooms
    direction(point.residuals, -1.0)
    length = 1 / max(1.0, -float(change.flat[change.argmin()]))
    second_order = change[0] * change[1]
    total = point.products
    fall = 1 - length + length**2 * float(np.vdot(products, second_order)) / total
    # Correct: aim at a level to suit that fall, allowing for the second-order term.
    goal = fall**3 * total / products.size / products - length * second_order
    shift = goal * parts
    dv = direction(point.residuals - shift[0] + shift[1], goal - 1)
    edge = SHORT_OF_THE_EDGE[careful]
    length = edge / max(edge, -float(change.flat[change.argmin()]))
    change *= length
    change += 1
    return length * dv, change


def _factor(B: Array, curvature: Array, careful: bool) -> Callable[..., Any]:
    """Prepare to solve (BᵀB + diag(curvature)) x = Bᵀy + push, for x and y − Bx."""
    if careful:
        Q, R = np.linalg.qr(np.vstack([np.diag(np.sqrt(curvature)), B]))
        Q, inverse = Q[len(R) :], np.linalg.inv(R)
    else:
        system = B.T.dot(B)
        system.flat[:: len(system) + 1] += curvature

    def solve(y: Array, push: Array) -> tuple[Array, Array]:
        if careful:
            turned = y @ Q + push @ inverse
            return inverse @ turned, y - Q @ turned
        x = np.linalg.solve(system, y.dot(B) + push)
        return x, y - B.dot(x)

    return solve


def errors(problem: Problem, point: Point, cap: float) -> tuple[float, float]:
    """Return the relative duality gap, and the gap that exact arithmetic would give."""
    v, r, rooms = point.v, point.residuals, point.state[1]
    losses = np.maximum(problem.low * r, problem.high * r)
    size = (problem.curvature * v).dot(v) / 2 + np.minimum(losses, cap).sum()
    if cap < np.inf:  # an exact fit has no loss to compare with, only rounding
        size += len(r) * cap * ROUNDING / AIM
    promised = point.products / size if size else np.inf
    if promised > ACCEPTED:
        return np.inf, promised
    # Rounding in a = low + room is relative to the larger of the two.
    forces = (rooms[1] - problem.low) @ np.abs(problem.A)
    imbalance = np.abs(point.imbalance)
    if (imbalance > BALANCED * (forces.max() + problem.curvature * np.abs(v))).any():
        return np.inf, promised
    # An imbalance is worth at most itself times the distance that v could still move.
    stiff = imbalance < 2 * problem.curvature * np.abs(v)
    moves = np.divide(imbalance, 2 * problem.curvature, out=np.abs(v), where=stiff)
    slack = np.vdot(np.maximum(-SIGNS * r, 0), rooms)
    return (slack + imbalance @ moves) / size, promised
