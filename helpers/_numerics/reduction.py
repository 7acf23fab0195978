"""Solve a tall two-slope problem by merging the rows that are far from their corner.

Rows on one side of the corner have a linear loss, so their sum can stand for them all.
The merged problem's loss is never more than the whole one's, and the two are equal
when every merged row is on its supposed side. Then the small answer is the true one.
The idea is Portnoy and Koenker's, for quantile regression.
"""

from contextlib import suppress
from dataclasses import replace
from itertools import islice

import numpy as np

from helpers._numerics import interior_point
from helpers._numerics.interior_point import Point, Problem
from helpers.inputs import Array

WORTHWHILE = 3  # merge only when that leaves under a third of the rows
FEW_ROWS = 3000  # below this, the number of steps matters more than their size
ROUGH = 1e-3  # relative gap for the first guess, which only has to rank the rows


def minimise(problem: Problem, cap: float = np.inf) -> Point:
    """Give the answer of `interior_point.minimise`, sooner if there are many rows."""
    rows, columns = problem.A.shape
    # A sample of this size errs by about the width of a band that holds as many rows.
    size = int((3.5 * rows * columns**0.5) ** (2 / 3))
    if rows > max(WORTHWHILE * size, FEW_ROWS):
        residuals = _guess(problem, size)
        squares = problem.A**2
        reach = np.sqrt(squares @ (1 / squares.sum(axis=0).clip(1e-300)))
        clearance = abs(residuals) / reach.clip(1e-150)  # a long row is less certain
        kept = np.zeros(rows, bool)
        kept[np.argpartition(clearance, size)[:size]] = True
        above = residuals > 0
        with suppress(ValueError):  # a merged problem can be the more degenerate
            while WORTHWHILE * kept.sum() < 2 * rows:
                groups = [g for g in (above & ~kept, ~above & ~kept) if g.any()]
                point = interior_point.minimise(_merge(problem, kept, groups), cap)
                now = problem.target - problem.A @ point.v
                wrong = np.flatnonzero(~kept & np.where(above, now < 0, now > 0))
                if not len(wrong):
                    return _restore(point, now, kept, groups)
                if len(wrong) > size // 10:  # the guess was poor: widen the band
                    size = min(2 * size, rows - 1)
                    kept[np.argpartition(clearance, size)[:size]] = True
                kept[wrong[: size // 2]] = True
    return interior_point.minimise(problem, cap)


def _guess(problem: Problem, size: int) -> Array:
    """Return every row's residual under a rough fit to a sample of the rows."""
    rows = len(problem.A)
    chosen = np.random.default_rng(0).choice(rows, size, replace=False)
    sample = replace(
        problem,
        A=np.asfortranarray(problem.A[chosen]),
        target=problem.target[chosen],
        curvature=problem.curvature * size / rows,
    )
    for point in islice(interior_point.iterates(sample, careful=False), 40):
        if interior_point.errors(sample, point, np.inf)[1] < ROUGH:
            break
    return problem.target - problem.A @ point.v


def _merge(problem: Problem, kept: Array, groups: list[Array]) -> Problem:
    members = np.array(groups, float)
    return replace(
        problem,
        A=np.asfortranarray(np.vstack([problem.A[kept], members @ problem.A])),
        target=np.concatenate([problem.target[kept], members @ problem.target]),
    )


def _restore(point: Point, residuals: Array, kept: Array, groups: list[Array]) -> Point:
    """Give each merged row the multiplier of the row that stood for it."""
    source = np.cumsum(kept) - 1
    for number, group in enumerate(groups, int(kept.sum())):
        source[group] = number
    return replace(
        point,
        state=point.state[..., source],
        residuals=residuals,
        multipliers=point.multipliers[source],
    )
