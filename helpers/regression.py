"""Least squares, plain, weighted or with a ridge penalty, and least absolute error.

Where the data leave the weights undetermined (duplicate columns, more columns than
rows), each fit returns the shortest weights that give its fitted values.
"""

from collections.abc import Iterable

import numpy as np

from helpers import folding, inputs, interior_point
from helpers.design import EPSILON, GRAM_CONDITION, centred, centred_design, independent
from helpers.inputs import Array, Data
from helpers.linear import LinearFit


def least_squares(
    X: Data, y: Data, *, weights: Data | None = None, intercept: bool = True
) -> LinearFit:
    """Minimise rᵀWr, where r = Xw + b − y.

    `weights` is one non-negative number for each row, or a whole positive
    semi-definite matrix W, of which only the symmetric part counts.

    >>> fit = least_squares([0, 1, 2], [1, 3, 5])
    >>> print(fit.coef.round(6), round(fit.intercept, 6))
    [2.] 1.0
    """
    return _fit_squares(X, y, [0.0], weights, intercept)[0]


def ridge(X: Data, y: Data, penalty: float, *, intercept: bool = True) -> LinearFit:
    """Minimise ‖Xw + b − y‖² + penalty ‖w‖².

    >>> ridge([1, 2, 3], [1, 2, 2], 1, intercept=False).coef * 15
    array([11.])
    """
    return ridge_path(X, y, [penalty], intercept=intercept)[0]


def ridge_path(
    X: Data, y: Data, penalties: Iterable[float], *, intercept: bool = True
) -> list[LinearFit]:
    """Return the ridge fit for each penalty, factoring the data only once.

    >>> fits = ridge_path([1, 2, 3], [1, 2, 3], [0, 2, 6])
    >>> [round(float(fit.coef[0]), 6) for fit in fits]
    [1.0, 0.5, 0.25]
    """
    if not np.iterable(penalties):
        raise TypeError(f"penalties must be a list of numbers, not {penalties!r}.")
    checked = [inputs.number(penalty, "The penalty") for penalty in penalties]
    return _fit_squares(X, y, checked, None, intercept)


def least_absolute(X: Data, y: Data, *, intercept: bool = True) -> LinearFit:
    """Minimise Σ abs(xᵢ·w + b − yᵢ). If many fits tie, return one of them.

    >>> least_absolute([0, 1, 2, 3, 4], [0, 1, 500, 3, 4]).coef.round(6)
    array([1.])
    """
    A = inputs.features(X)
    target = inputs.vector(y, len(A))
    if intercept:
        (design, centre), level = centred_design(A), float(np.median(target))
    else:
        design, centre, level = independent(A), np.zeros(A.shape[1]), 0.0
    rank, constant = len(design.root), len(A) ** -0.5
    basis = np.full((len(A), rank + bool(intercept)), constant, order="F")
    basis[:, :rank] = design.basis
    v = _least_absolute_coordinates(basis, target - level)
    coef = design.directions @ np.linalg.solve(design.root, v[:rank])
    offset = level + constant * v[rank:].sum() - centre @ coef
    return LinearFit(coef, float(offset), inputs.column_names(X))


def solve_ridge(X: Array, y: Array, penalty: float) -> Array:
    """Minimise ‖Xw − y‖² + penalty ‖w‖², as least squares with extra rows."""
    d = X.shape[1]
    rows = np.vstack([np.sqrt(penalty) * np.eye(d), X])
    targets = np.concatenate([np.zeros(d), y])
    Q, R = np.linalg.qr(rows)
    return np.linalg.solve(R, Q.T @ targets)


def _fit_squares(
    X: Data, y: Data, penalties: list[float], weights: Data | None, intercept: bool
) -> list[LinearFit]:
    A = inputs.features(X)
    target = inputs.vector(y, len(A))
    root = None if weights is None else _root_of_weights(weights, len(A))
    if root is not None and root.ndim == 1:
        # Heavy rows go first, which keeps the light ones' digits; zeros drop out.
        order = np.argsort(-root)[: np.count_nonzero(root)]
        A, target, root = A[order], target[order], root[order]

    def weigh(values: Array) -> Array:
        if root is None:
            return values
        return root @ values if root.ndim == 2 else (root * values.T).T

    centre, level, offsets = np.zeros(A.shape[1]), np.zeros(()), 0.0
    if intercept:
        ones = weigh(np.ones(len(A)))
        shares = None if root is None else _shares(root, ones)
        (A, centre), (target, level) = centred(A, shares), centred(target, shares)
        offsets = float(np.linalg.norm(ones if root is None else root))
    design = independent(weigh(A), offsets * np.abs(centre))
    projected = design.project(weigh(target))
    coefs = _solve_for_each(design.root, projected, penalties) @ design.directions.T
    intercepts, names = (level - coefs @ centre).tolist(), inputs.column_names(X)
    return [LinearFit(w, b, names) for w, b in zip(coefs, intercepts)]


def _solve_for_each(root: Array, y: Array, penalties: list[float]) -> Array:
    """Return the ridge weights for each penalty, as rows."""
    if len(penalties) > 1 and len(root):
        # Along its singular axes, the problem is one of a single feature for each.
        # Finding them mixes the columns, which costs digits if their sizes differ.
        left, spreads, axes = np.linalg.svd(root)
        if spreads[0] < GRAM_CONDITION * spreads[-1]:
            return spreads * (y @ left) / np.add.outer(penalties, spreads**2) @ axes
    solutions = [solve_ridge(root, y, penalty) for penalty in penalties]
    return np.reshape(solutions, (len(penalties), len(root)))


def _shares(root: Array, ones: Array) -> Array | None:
    """Return each row's share in the weighted mean: W1 / 1ᵀW1."""
    if ones @ ones <= EPSILON * (root**2).sum():
        return None  # W is blind to a constant, so any intercept is as good
    return (ones @ root if root.ndim == 2 else ones * root) / (ones @ ones)


def _root_of_weights(weights: Data, rows: int) -> Array:
    """Return S with SᵀS = W: a vector, if W is given by its diagonal."""
    W = inputs.features(weights, "weights")
    if W.shape[1] > 1 and W.shape != (rows, rows):
        raise ValueError(
            f"A weight matrix must be {rows} by {rows}, as X has {rows} rows; "
            f"its shape is {W.shape}."
        )
    diagonal = W.diagonal() if W.shape[1] > 1 else inputs.one_column(W, rows, "weights")
    if diagonal.min() < 0:
        row = int(diagonal.argmin())
        cell = inputs.place(weights, "weights", row, row if W.shape[1] > 1 else 0)
        raise ValueError(
            f"{cell} is negative ({diagonal[row]:g}), so the weights are not "
            "positive semi-definite."
        )
    if not W.any():
        raise ValueError("The weights are all zero, so there is nothing to fit.")
    if np.count_nonzero(W) == np.count_nonzero(diagonal):
        return np.sqrt(diagonal)
    sizes = np.sqrt(np.where(diagonal > 0, diagonal, diagonal.max() or 1))
    values, vectors = np.linalg.eigh((W + W.T) / 2 / sizes / sizes[:, None])
    noise = 4 * rows * EPSILON * values[-1]
    if values[0] < -noise or values[-1] <= 0:
        raise ValueError(
            "The weight matrix is indefinite: it has a negative eigenvalue, so some "
            "errors lower the loss. It must be positive semi-definite."
        )
    kept = values > noise
    return (vectors[:, kept] * np.sqrt(values[kept])).T * sizes


def _least_absolute_coordinates(basis: Array, target: Array) -> Array:
    flat = np.zeros(basis.shape[1])
    if not (target.any() and flat.size):
        return flat
    # Measure y by a typical value, which no outlier can inflate.
    unit = np.quantile(np.abs(target[target != 0]), 0.5, method="lower")
    problem = interior_point.Problem(basis, target / unit, flat, low=-1.0, high=1.0)
    point = folding.minimise(problem, cap=1.0)
    # The solver stops just short of the rows that the fit passes through. Land on
    # them, unless that would raise the loss.
    r = point.residuals
    through = ~point.at_slopes().any(axis=0)
    both = np.column_stack([problem.target, r])[through]
    solutions, _, rank, _ = np.linalg.lstsq(basis[through], both)
    landed = solutions[:, 0] if rank == len(flat) else point.v + solutions[:, 1]
    moves = basis @ (landed - point.v)
    rise = np.where(abs(moves) < abs(r), -np.sign(r) * moves, abs(r - moves) - abs(r))
    return unit * (landed if rise.sum() <= 0 else point.v)
