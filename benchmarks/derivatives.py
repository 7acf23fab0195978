"""Our engine beside autograd and micrograd."""

from collections.abc import Callable
from functools import partial
from typing import Any

import autograd
import autograd.numpy as anp
import numpy as np
from micrograd.engine import Value

from benchmarks import problems
from benchmarks.timing import best_times, header, row
from helpers import autodiff, optimize
from helpers.inputs import Array

STEPS, RATE = 50_000, 0.001


def rosenbrock(w: Any) -> Any:
    w1, w2 = w
    return 100 * (w2 - w1**2) ** 2 + (w1 - 1) ** 2


def logistic_loss(library: Any, X: Array, y: Array, w: Any) -> Any:
    return library.mean(library.logaddexp(0, -y * (X @ w)))


def descend_with_autograd(w: Array) -> Array:
    gradient = autograd.grad(rosenbrock)
    for _ in range(STEPS):
        w = w - RATE * gradient(w)
    return w


def descend_with_micrograd(start: Array) -> list[float]:
    w = start.tolist()
    for _ in range(STEPS):
        leaves = [Value(entry) for entry in w]
        rosenbrock(leaves).backward()
        w = [leaf.data - RATE * leaf.grad for leaf in leaves]
    return w


def compare(
    task: str, rival: str, ours: Callable[[], Any], theirs: Callable[[], Any]
) -> None:
    np.testing.assert_allclose(ours(), theirs(), rtol=1e-9, atol=1e-12)
    own, other = best_times(ours, theirs)
    row(task, 1000 * own, other / own, rival)


def run(rng: np.random.Generator) -> None:
    header("Task", "Ours, ms", "Ratio", "Rival")
    start = rng.uniform(-1, 1, 2)

    def descend() -> Array:
        return optimize.gradient_descent(
            rosenbrock, start, RATE, steps=STEPS, tolerance=0
        ).points[-1]

    task = f"{STEPS:,} descent steps on Rosenbrock"
    compare(task, "autograd", descend, partial(descend_with_autograd, start))
    compare(task, "micrograd", descend, partial(descend_with_micrograd, start))
    cases: list[tuple[str, Any, Any, Array]] = [
        ("Rosenbrock", rosenbrock, rosenbrock, start)
    ]
    for shape in (100, 2), (10_000, 2), (10_000, 20), (10_000, 100):
        X, y = problems.overlapping(rng, *shape)
        ours, theirs = (partial(logistic_loss, lib, X, y) for lib in (np, anp))
        name = "logistic loss, {:,} × {}".format(*shape)
        cases.append((name, ours, theirs, rng.normal(size=shape[1]) / 3))
    for kind in "grad", "hessian":
        for name, f, g, w in cases:
            own, other = getattr(autodiff, kind)(f), getattr(autograd, kind)(g)
            compare(
                f"`{kind}` of {name}", "autograd", partial(own, w), partial(other, w)
            )
