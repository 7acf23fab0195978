"""Put a matrix of features into a form on which every solver keeps its digits."""

from dataclasses import dataclass

import numpy as np

from helpers.inputs import Array

EPSILON = float(np.finfo(float).eps)
# Forming AᵀA is several times faster than factoring A, but it costs as many digits
# as its condition number has. Four of the sixteen can be spared.
GRAM_CONDITION = 1e4
# A column's part in a set of orthonormal axes is rounding error below this.
NEGLIGIBLE = 1e-13


@dataclass(frozen=True)
class Design:
    """Independent columns that make the same predictions as a matrix A.

    `columns` is `A @ directions`, and `directions` is orthonormal, so weights v
    for the columns stand for weights w for A of the same length. Also
    `columns = basis @ root`, with `basis` orthonormal and `root` square.
    """

    columns: Array
    directions: Array
    root: Array
    householder: Array | None = None  # the basis, where it was needed to find root

    @property
    def basis(self) -> Array:
        if self.householder is not None:
            return self.householder
        return (np.linalg.inv(self.root).T @ self.columns.T).T

    def project(self, y: Array) -> Array:
        """Return `basis.T @ y` without forming the basis."""
        if self.householder is not None:
            return y @ self.householder
        return np.linalg.solve(self.root.T, y @ self.columns)


def centred(A: Array, shares: Array | None = None) -> tuple[Array, Array]:
    """Return A less its mean row, and that mean. The shares of the rows sum to 1."""
    if shares is None:
        shares = np.full(len(A), 1 / len(A))
    # Subtracting one of the rows first is exact where the offset is large, and
    # leaves a constant column exactly zero.
    anchor = A[shares.argmax()]
    # NumPy is slow along short rows, so store narrow data by columns.
    moved = np.subtract(A, anchor, order="F" if A.shape[-1] < 8 else "K")
    rest = shares @ moved
    moved -= rest
    return moved, anchor + rest


def centred_design(A: Array) -> tuple[Design, Array]:
    """Return the independent columns of A less its mean row, and that mean."""
    moved, centre = centred(A)
    return independent(moved, len(A) ** 0.5 * abs(centre)), centre


def independent(A: Array, offsets: Array | float = 0.0) -> Design:
    """Drop the directions in which A varies by no more than its own rounding.

    `offsets` is the length that centring took out of each column. A value's
    rounding depends on its size before centring, so it counts here.
    """
    rows, count = A.shape
    if rows <= count and (design := _from_rows(A, offsets)):
        return design
    design = _factor(A, np.eye(count)) if rows > count else None
    small = design.root if design else A
    lengths = np.sqrt(np.einsum("ij,ij->j", small, small))
    sizes = np.hypot(lengths, offsets)
    sizes[sizes == 0] = 1
    # Columns that suit AᵀA, and vary by far more than their rounding, need no test.
    if design and design.householder is None and (lengths > 1e-8 * sizes).all():
        return design
    _, spreads, axes = np.linalg.svd(small / sizes, full_matrices=False)
    noise = 2 * EPSILON * (count**0.5 + spreads[0] * max(count, rows**0.5))
    axes = axes[spreads > noise].T
    if design and axes.shape[1] == count:
        return design
    directions = _in_own_units(axes, sizes)
    return _factor(A @ directions, directions)


def _factor(columns: Array, directions: Array) -> Design:
    gram = columns.T @ columns
    lengths = np.sqrt(gram.diagonal())
    if lengths.size and lengths.all():
        spreads = np.linalg.eigvalsh(gram / lengths / lengths[:, None])
        if spreads[0] * GRAM_CONDITION > spreads[-1]:
            return Design(columns, directions, np.linalg.cholesky(gram).T)
    basis, root = np.linalg.qr(columns)
    return Design(columns, directions, root, basis)


def _from_rows(A: Array, offsets: Array | float) -> Design | None:
    """Use the small matrix AAᵀ for wide data, if its rows are plainly independent."""
    squares, basis = np.linalg.eigh(A @ A.T)
    kept = squares * GRAM_CONDITION > squares[-1]
    leftover = np.abs(basis[:, ~kept].T @ A)  # centring leaves one such direction
    sizes = np.hypot(np.sqrt(np.einsum("ij,ij->j", A, A)), offsets)
    if (
        not kept.any()
        or (leftover > GRAM_CONDITION * EPSILON * (sizes - offsets)).any()
        or squares[kept][0] ** 0.5 < GRAM_CONDITION * EPSILON * np.linalg.norm(sizes)
    ):
        return None
    spreads, basis = np.sqrt(squares[kept]), basis[:, kept]
    return Design(basis * spreads, A.T @ (basis / spreads), np.diag(spreads), basis)


def _in_own_units(axes: Array, sizes: Array) -> Array:
    """Turn axes found for rescaled columns into orthonormal ones for the originals.

    A column that depends on no other keeps an axis to itself. Otherwise the
    rounding in a pair of large duplicates could stand in for a small column.
    """
    shares = (axes**2).sum(axis=1)
    alone, constant = shares > 1 - NEGLIGIBLE, shares < NEGLIGIBLE**2
    directions = np.zeros_like(axes)
    own = int(alone.sum())
    directions[alone, :own] = np.eye(own)
    # Householder's method is accurate in every row when the largest rows come first.
    tied = np.flatnonzero(~alone & ~constant)
    tied = tied[np.argsort(-sizes[tied])]
    shared = axes[tied]
    if own:
        shared = np.linalg.svd(shared, full_matrices=False).U[:, : axes.shape[1] - own]
    directions[tied, own:] = np.linalg.qr(shared * sizes[tied, None]).Q
    return directions
