"""What ten times the rows cost."""

import tracemalloc
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from benchmarks import problems
from benchmarks.timing import best_times, header, row
from helpers import logistic, perceptron, regression, separation, svm

SOLVERS: list[tuple[str, Callable[..., Any], Callable[..., problems.Pair]]] = [
    ("least squares", regression.least_squares, problems.heavy_tailed),
    ("least absolute", regression.least_absolute, problems.heavy_tailed),
    ("perceptron, separable", perceptron.train, problems.separated),
    ("perceptron, to its cap", perceptron.train, problems.overlapping),
    ("perceptron, one wrong label", perceptron.train, problems.one_wrong_label),
    ("is_separable, overlapping", separation.is_separable, problems.overlapping),
    ("is_separable, separable", separation.is_separable, problems.separated),
    ("SVM", svm.fit, problems.overlapping),
    ("logistic", logistic.fit, problems.overlapping),
]


def peak_megabytes(call: Callable[[], Any]) -> float:
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def run(rng: np.random.Generator) -> None:
    header(
        "100,000 × 20", "ms", "Times that of 10,000", "Peak MB", "Times that of 10,000"
    )
    for name, solver, data in SOLVERS:
        calls = [partial(solver, *data(rng, rows, 20)) for rows in (10_000, 100_000)]
        (quick, slow), (small, large) = best_times(*calls), map(peak_megabytes, calls)
        row(name, 1000 * slow, slow / quick, large, large / small)
