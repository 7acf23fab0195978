"""Repeat a step until there is a reason to stop."""

import math
from typing import Any

import numpy as np

from helpers import inputs
from helpers.autodiff.derivatives import Function, grad_and_hessian, value_and_grad
from helpers.inputs import Array
from helpers.optimize.outcomes import Outcome, Run, classify, finish
from helpers.optimize.steps import backtrack, downhill_step, escape, newton_step

MAX_VARIABLES = 2000  # for Newton's method, whose Hessian has this many squared entries
MAX_CLASSIFIED = 200  # beyond this, descent will not pay for a Hessian to name its end


class Landscape:
    """A function of a number or an array of any shape, seen as one of a flat vector."""

    def __init__(self, f: Function, shape: tuple[int, ...]) -> None:
        self.f, self.shape = f, shape

    def unflatten(self, w: Array) -> Any:
        return w.reshape(self.shape).copy()[()]

    def height(self, w: Array) -> float:
        return self.f(self.unflatten(w))

    def slope(self, w: Array) -> Array:
        return np.ravel(value_and_grad(self.f, self.unflatten(w))[1])

    def derivatives(self, w: Array) -> tuple[Array, Array]:
        gradient, hessian = grad_and_hessian(self.f, self.unflatten(w))
        return np.ravel(gradient), np.reshape(hessian, (len(w), len(w)))

    def classify(self, w: Array, tolerance: float) -> Outcome:
        near = math.sqrt(max(tolerance, 1e-12))
        return classify(self.slope, w, self.derivatives(w)[1], near)


@np.errstate(all="ignore")  # overflow is an outcome here, not an accident
def gradient_descent(
    f: Function,
    start: Any,
    rate: float,
    *,
    steps: int = 10_000,
    tolerance: float = 1e-10,
) -> Run:
    """Repeat w ← w − rate · ∇f(w), at most `steps` times.

    Stop when the gradient's length is within `tolerance`, both absolutely and
    relative to its length at the start.

    >>> gradient_descent(lambda w: w**2 / 2, 1, rate=1.5, steps=3).points
    array([ 1.   , -0.5  ,  0.25 , -0.125])
    """
    w = _start(f, start, steps, tolerance)
    rate = inputs.number(rate, "The rate", zero=False)
    value, gradient = value_and_grad(f, w)
    points, values = [w], [value]
    length = _length(gradient)
    small = tolerance * min(1, length)
    while small < length < math.inf and len(points) <= steps:
        w = w - rate * gradient
        value, gradient = value_and_grad(f, w)
        if not math.isfinite(value):
            return finish(points, values, Outcome.DIVERGED)
        points.append(w)
        values.append(value)
        length = _length(gradient)
    if not length <= small:
        outcome = Outcome.STEP_LIMIT if length < math.inf else Outcome.DIVERGED
    elif w.size > MAX_CLASSIFIED:
        outcome = Outcome.STATIONARY
    else:
        outcome = Landscape(f, w.shape).classify(w.ravel(), tolerance)
    return finish(points, values, outcome)


@np.errstate(all="ignore")
def newton(
    f: Function,
    start: Any,
    *,
    damped: bool = True,
    steps: int = 200,
    tolerance: float = 1e-10,
) -> Run:
    """Run Newton's method until its step is within `tolerance`, relative to w.

    The damped method never goes uphill, and leaves a maximum or a saddle.
    `damped=False` is the textbook update, with all its ways of failing.

    >>> print(newton(lambda w: w**4 - 2 * w**2, 0.3, damped=False).outcome)
    maximum
    >>> print(newton(lambda w: w**4 - 2 * w**2, 0.3).outcome)
    minimum
    """
    first = _start(f, start, steps, tolerance)
    if first.size > MAX_VARIABLES:
        raise ValueError(
            f"start has {first.size:,} entries, and Newton's method takes at most "
            f"{MAX_VARIABLES:,}. Use gradient_descent."
        )
    return follow_newton(Landscape(f, first.shape), first, damped, steps, tolerance)


@np.errstate(all="ignore")
def follow_newton(
    land: Landscape, start: Array, damped: bool, steps: int, tolerance: float
) -> Run:
    """Run Newton's method on a landscape, which may have formulas of its own."""
    points = [start.ravel()]
    values = [land.height(points[0])]
    outcome = _newton(land, points, values, damped, steps, tolerance)
    return finish([land.unflatten(w) for w in points], values, outcome)


def _newton(
    land: Landscape,
    points: list[Array],
    values: list[float],
    damped: bool,
    steps: int,
    tolerance: float,
) -> Outcome:
    """Extend the lists of points and values, and say why they end."""

    def move(to: Array) -> bool:
        if len(points) > steps or (to == points[-1]).all():
            return False
        points.append(to)
        values.append(land.height(to))
        return True

    steepest = 1.0
    while True:
        w, value = points[-1], values[-1]
        gradient, hessian = land.derivatives(w)
        if not np.isfinite(gradient).all():
            return Outcome.DIVERGED
        if len(points) == 1:
            steepest = max(steepest, abs(gradient).max())
        step = _direction(gradient, hessian, damped, reach=1 + abs(w).max())
        if step is None:
            return Outcome.SINGULAR
        size = (abs(step) / (1 + abs(w))).max()
        arrived = (
            (abs(step) <= tolerance * abs(w)).all()
            # A coordinate that tends to zero has no relative error to speak of.
            or (size <= tolerance and abs(gradient).max() <= tolerance * steepest)
            # Rounding can keep a step from shrinking further.
            or (size**2 <= tolerance and values[-2:-1] == [value])
        )
        if not arrived and len(points) > steps:
            return Outcome.STEP_LIMIT
        to = backtrack(land.height, w, value, gradient, step) if damped else w + step
        moved = move(to)
        if not math.isfinite(values[-1]):
            del points[-1], values[-1]
            return Outcome.DIVERGED
        if arrived or not moved:
            w = points[-1]
            outcome = land.classify(w, tolerance)
            if outcome == Outcome.MINIMUM or not damped:
                return outcome
            if not move(escape(land.height, w, values[-1], np.nan_to_num(hessian))):
                return outcome


def _direction(gradient: Array, hessian: Array, damped: bool, reach: float) -> Any:
    """Return the step to try, or None if the Hessian does not give one."""
    if not gradient.any():
        return np.zeros_like(gradient)
    if not np.isfinite(hessian).all():
        if not damped:
            return None
        hessian = np.zeros_like(hessian)
    try:
        step = (
            downhill_step(gradient, hessian, reach)
            if damped
            else newton_step(gradient, hessian)
        )
    except np.linalg.LinAlgError:
        # The damping was lost to rounding, so the gradient is too small to matter.
        return np.zeros_like(gradient) if damped else None
    return step if np.isfinite(step).all() else None


def _length(gradient: Any) -> float:
    # Unlike a sum of squares, hypot neither overflows nor vanishes.
    return math.hypot(*gradient.ravel().tolist())


def _start(f: Function, start: Any, steps: int, tolerance: float) -> Any:
    inputs.count(steps, "steps")
    inputs.number(tolerance, "The tolerance")
    inputs.features(np.ravel(start), "start")
    w = np.array(start, float)[()]
    value, gradient = value_and_grad(f, w)
    if not (np.isfinite(value) and np.isfinite(gradient).all()):
        raise ValueError(
            f"At the start, f is {value} and its gradient is {gradient}. "
            "Start where both are finite."
        )
    return w
