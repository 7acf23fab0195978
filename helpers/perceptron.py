"""The perceptron, and the bound on how many corrections it can make."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from helpers import inputs, labels, separation
from helpers.design import EPSILON
from helpers.inputs import Array, Data
from helpers.linear import LinearClassifier

# Scoring this many numbers takes about as long as asking NumPy to do anything at all.
FIRST_BLOCK = 2000
MAX_CORRECTIONS = 100_000
# Where mistakes are rare, each correction costs a pass over the whole table. After
# reading this many numbers, which takes a second or two, ask if the run can ever end.
PATIENCE = 2_000_000_000


@dataclass(frozen=True, eq=False)
class PerceptronFit(LinearClassifier):
    """The last weights of a run, and how it reached them.

    `rows` lists the example used in each correction. `converged` says whether every
    example now clears the threshold.
    """

    corrections: int
    converged: bool
    rows: Array = field(repr=False)
    _start: Array = field(repr=False)
    _moves: Array = field(repr=False)

    @cached_property
    def path(self) -> Array:
        """The weights, intercept last, at the start and after each correction."""
        return np.cumsum(np.vstack([self._start, self._moves[self.rows]]), axis=0)


def learn(
    z: Array, w: Array, threshold: float, rate: float
) -> Iterator[tuple[int, Array]]:
    """Go round the signed examples; yield each one corrected, with the new weights."""
    row = -1
    while (row := next_mistake(z, w, threshold, after=row)) >= 0:
        w = w + rate * z[row]
        yield row, w


def next_mistake(z: Array, w: Array, threshold: float, after: int) -> int:
    """Return the next row, going round, whose score is at most the threshold, or −1."""
    rows = len(z)
    first, size, cleared = after + 1, FIRST_BLOCK // len(w) + 1, 0
    while cleared < rows:
        first %= rows
        wrong = z[first : first + size].dot(w) <= threshold
        if wrong[k := wrong.argmax()]:
            return first + int(k)
        first, size, cleared = first + len(wrong), 2 * size, cleared + len(wrong)
    # A score that clears the threshold only by rounding error is really a tie.
    least = int(z.dot(w).argmin())
    rounding = len(w) * EPSILON * (abs(z[least]) @ abs(w))
    return least if z[least] @ w - rounding <= threshold else -1


def train(
    X: Data,
    y: Data,
    *,
    threshold: float = 0.0,
    rate: float = 1.0,
    start: Data | None = None,
    max_corrections: int | None = None,
) -> PerceptronFit:
    """Present the rows in order, again and again, until all clear the threshold.

    `start` has one weight for each feature, then the intercept. A run that needs more
    than `max_corrections` stops there, with `converged` false. The default cap is
    100,000 corrections. On a large table it comes sooner, after reading 2 billion
    numbers, if the classes can then be proved not to be separable.

    >>> fit = train([[0, 0], [0, 1], [1, 0], [1, 1]], ["no", "no", "no", "yes"])
    >>> fit.corrections, fit.converged, fit.predict([[1, 1]]).tolist()
    (18, True, ['yes'])
    """
    A = inputs.features(X)
    classes, signs = labels.two_classes(y, len(A))
    z = separation.signed(A, signs, order="C")
    threshold, rate, first = _settings(threshold, rate, start, z.shape[1])
    patience: float
    if max_corrections is None:
        limit, patience = MAX_CORRECTIONS, math.ceil(PATIENCE / z.size)
    else:
        limit, patience = inputs.count(max_corrections, "max_corrections"), math.inf
    rows: list[int] = []
    w, passes, converged = first, 0, False
    for row, corrected in learn(z, first, threshold, rate):
        if len(rows) == limit:
            break
        if rows and row <= rows[-1]:
            passes += 1
            if passes % patience == 0 and separation.sample_overlaps(A, signs, rows):
                break
        rows.append(row)
        w = corrected
    else:
        converged = True
    return PerceptronFit(
        coef=w[:-1],
        intercept=float(w[-1]),
        columns=inputs.column_names(X),
        classes=classes,
        corrections=len(rows),
        converged=converged,
        rows=np.array(rows, int),
        _start=first.copy(),
        _moves=z if rate == 1 else rate * z,
    )


def bound(z: Array, u: Array, start: Array, threshold: float, rate: float) -> float:
    """Return the most corrections possible, given a unit vector u that separates z."""
    margin = (z @ u).min()
    radius_squared = (z**2).sum(axis=1).max()
    reach = (rate * radius_squared + 2 * threshold) / (2 * margin)
    return (reach - start @ u + np.linalg.norm(start - reach * u)) / (rate * margin)


def mistake_bound(
    X: Data,
    y: Data,
    *,
    threshold: float = 0.0,
    rate: float = 1.0,
    start: Data | None = None,
) -> float:
    """Return a number of corrections that `train` cannot exceed, in any order of rows.

    With the default settings it is (R/γ)², for the best margin γ through the origin
    of the signed examples.

    >>> round(mistake_bound([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1]))
    51
    """
    z = separation.signed_examples(X, y)
    threshold, rate, first = _settings(threshold, rate, start, z.shape[1])
    u, _ = separation.best_separator(X, y)
    # Round up, so that a run which attains the bound is not above it.
    return float(bound(z, u, first, threshold, rate)) * (1 + 16 * EPSILON)


def _settings(
    threshold: float, rate: float, start: Data | None, size: int
) -> tuple[float, float, Array]:
    first = (
        np.zeros(size) if start is None else inputs.features(start, "start").flatten()
    )
    if len(first) != size:
        raise ValueError(
            f"start needs {size} numbers, one for each feature and then the intercept, "
            f"but it has {len(first)}."
        )
    rate = inputs.number(rate, "The rate", zero=False)
    inputs.features([rate], "The rate")  # within the range where scores cannot overflow
    return inputs.number(threshold, "The threshold"), rate, first
