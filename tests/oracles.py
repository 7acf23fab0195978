"""Answers from code that shares nothing with `helpers`."""

import mpmath
import numpy as np
from hypothesis import strategies as st
from scipy.optimize import linprog

generators = st.integers(0, 2**32).map(np.random.default_rng)


def with_ones(X):
    return np.column_stack([X, np.ones(len(X))])


def exact_ridge(X, y, penalty=0, weights=None):
    """Solve the normal equations to 200 digits; return the weights, then b."""
    with mpmath.workdps(200):
        A, target = mpmath.matrix(with_ones(X).tolist()), mpmath.matrix(list(y))
        left = A.T if weights is None else A.T * mpmath.matrix(weights.tolist())
        system = left * A + mpmath.diag([penalty] * (A.cols - 1) + [0])
        return np.array([float(v) for v in mpmath.lu_solve(system, left * target)])


def least_absolute_loss(X, y):
    """Solve the dual linear programme with HiGHS."""
    A = with_ones(X)
    return -linprog(-y, A_eq=A.T, b_eq=np.zeros(A.shape[1]), bounds=(-1, 1)).fun
